/* Two hints that change no value. Each hides from the compiler where a value came from. */
#ifndef POOLPROOF_FAST_VECTOR_HOLD_H
#define POOLPROOF_FAST_VECTOR_HOLD_H

#include "fast/vector/vector.h"

/* For a loaded vector with several uses. On x86, GCC would load it again for each. */
PPI_INLINE ppi_v_f32 ppi_vhold_f32(ppi_v_f32 v)
{
#if defined(__x86_64__) && PPI_LANES > PPI_LANES_portable
    __asm__("" : "+v"(v));
#endif
    return v;
}

/* For an offset that steps through an unrolled loop. GCC would keep each step on the stack. */
PPI_INLINE int64_t ppi_hold(int64_t offset)
{
    __asm__("" : "+r"(offset));
    return offset;
}

#endif
