/* Arrays of floats, a vector at a time. */
#ifndef POOLPROOF_FAST_COMMON_ARRAYS_H
#define POOLPROOF_FAST_COMMON_ARRAYS_H

#include "fast/common/extents.h"
#include "fast/vector/stream.h"

/* The vector at `at` in an array of `count` floats. Lanes past the end are zero, or not stored. */

PPI_INLINE ppi_v_f32 ppi_load_up_to(const float *from, int64_t at, int64_t count)
{
    if (at + PPI_LANES <= count)
        return ppi_vload_f32(from + at);
    return at < count ? ppi_vload_first_f32(from + at, count - at) : ppi_vsplat_f32(0);
}

PPI_INLINE void ppi_store_up_to(float *to, int64_t at, int64_t count, ppi_v_f32 v)
{
    if (at + PPI_LANES <= count)
        ppi_vstore_f32(to + at, v);
    else if (at < count)
        ppi_vstore_first_f32(to + at, v, count - at);
}

PPI_INLINE void ppi_copy_floats(float *to, const float *from, int64_t count)
{
    if (count < PPI_LANES) {
        ppi_vstore_first_f32(to, ppi_vload_first_f32(from, count), count);
        return;
    }
    const int64_t last = count - PPI_LANES;
    for (int64_t i = 0; i < last; i += PPI_LANES)
        ppi_vstore_f32(to + i, ppi_vload_f32(from + i));
    ppi_vstore_f32(to + last, ppi_vload_f32(from + last));
}

/* The same, streaming the cache lines that it fills. */
PPI_INLINE void ppi_stream_floats(float *to, const float *from, int64_t count)
{
    const int64_t first =
        ppi_least((int64_t)(-(uintptr_t)to / sizeof *to % PPI_LINE_FLOATS), count);
    const int64_t end = count - (count - first) % PPI_LINE_FLOATS;
    if (first > 0)
        ppi_copy_floats(to, from, first);
    for (int64_t i = first; i < end; i += PPI_LANES)
        ppi_vstream_f32(to + i, ppi_vload_f32(from + i));
    if (end < count)
        ppi_copy_floats(to + end, from + end, count - end);
}

#endif
