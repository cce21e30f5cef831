/* For instruction sets whose loads and stores cannot be masked. */
#ifndef POOLPROOF_FAST_VECTOR_PARTIAL_H
#define POOLPROOF_FAST_VECTOR_PARTIAL_H

#include <string.h>

#include "fast/vector/isa.h"

/* memcpy for less than a vector, in two moves that may overlap: a call would spill every vector. */
PPI_INLINE void ppi_copy_few(void *to, const void *from, size_t bytes)
{
    PPI_UNROLL
    for (int shift = 4; shift >= 0; shift--) {
        size_t piece = (size_t)1 << shift;
        if (piece < (size_t)PPI_BYTE_LANES && bytes >= piece) {
            memcpy(to, from, piece);
            memcpy((char *)to + (bytes - piece), (const char *)from + (bytes - piece), piece);
            return;
        }
    }
}

/* Defines ppi_vload_first and ppi_vstore_first for a type, from its whole load and store. */
#define PPI_PARTIAL_ACCESS(suffix, element)                                                        \
    PPI_INLINE PP_JOIN(ppi_v, suffix)                                                              \
        PP_JOIN(ppi_vload_first, suffix)(const element from[], int64_t count)                      \
    {                                                                                              \
        if (count == (int64_t)PP_JOIN(PPI_WIDTH, suffix))                                          \
            return PP_JOIN(ppi_vload, suffix)(from);                                               \
        element lanes[PP_JOIN(PPI_WIDTH, suffix)] = {0};                                           \
        ppi_copy_few(lanes, from, (size_t)count * sizeof lanes[0] % sizeof lanes);                 \
        return PP_JOIN(ppi_vload, suffix)(lanes);                                                  \
    }                                                                                              \
    PPI_INLINE void PP_JOIN(ppi_vstore_first, suffix)(element to[], PP_JOIN(ppi_v, suffix) v,      \
                                                      int64_t count)                               \
    {                                                                                              \
        if (count == (int64_t)PP_JOIN(PPI_WIDTH, suffix)) {                                        \
            PP_JOIN(ppi_vstore, suffix)(to, v);                                                    \
            return;                                                                                \
        }                                                                                          \
        element lanes[PP_JOIN(PPI_WIDTH, suffix)];                                                 \
        PP_JOIN(ppi_vstore, suffix)(lanes, v);                                                     \
        ppi_copy_few(to, lanes, (size_t)count * sizeof lanes[0] % sizeof lanes);                   \
    }

#endif
