/* Stores that pass the caches by, for outputs too large to stay in them. Where there is no such
 * instruction they are ordinary stores. */
#ifndef POOLPROOF_FAST_VECTOR_STREAM_H
#define POOLPROOF_FAST_VECTOR_STREAM_H

#include "fast/vector/vector.h"

#define PPI_LINE_FLOATS 16
#define PPI_HAS_STREAMS (PPI_LANES >= PPI_LANES_avx2)

/* `to` is aligned to the size of a vector. This pays only if whole cache lines are written. */
PPI_INLINE void ppi_vstream_f32(float *to, ppi_v_f32 v)
{
#if PPI_LANES == PPI_LANES_avx512
    _mm512_stream_ps(to, v);
#elif PPI_LANES == PPI_LANES_avx2
    _mm256_stream_ps(to, v);
#else
    ppi_vstore_f32(to, v);
#endif
}

/* A thread that streamed calls this before another may read what it wrote. */
PPI_INLINE void ppi_end_streams(void)
{
#if PPI_HAS_STREAMS
    _mm_sfence();
#endif
}

#endif
