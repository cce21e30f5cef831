/* The vector layer of spec/trusted/vector.h, in plain C. */
#ifndef POOLPROOF_FAST_VECTOR_PORTABLE_H
#define POOLPROOF_FAST_VECTOR_PORTABLE_H

#include <stdbool.h>
#include <string.h>

#include "fast/lanes.h"

/* Bytes are summed as unsigned, which wraps where a signed sum would be undefined. */
typedef float running_sum_f32;
typedef uint32_t running_sum_i8;
typedef uint32_t running_sum_u8;

#define PP_TEMPLATE "fast/vector_portable.inc"
#define PP_TYPES (PP_F32 | PP_BYTES)
#include "poolproof/typed/for_each_type.h"

typedef struct {
    bool lane[PPI_LANES_f32];
} ppi_mask;

static inline ppi_vector_i8 ppi_vector_max_i8(ppi_vector_i8 a, ppi_vector_i8 b)
{
    for (int i = 0; i < PPI_LANES_i8; i++)
        a.lane[i] = (int8_t)(a.lane[i] > b.lane[i] ? a.lane[i] : b.lane[i]);
    return a;
}

static inline ppi_vector_u8 ppi_vector_max_u8(ppi_vector_u8 a, ppi_vector_u8 b)
{
    for (int i = 0; i < PPI_LANES_u8; i++)
        a.lane[i] = a.lane[i] > b.lane[i] ? a.lane[i] : b.lane[i];
    return a;
}

static inline ppi_mask ppi_vector_above(ppi_vector_f32 a, ppi_vector_f32 b)
{
    ppi_mask mask = {0};
    for (int i = 0; i < PPI_LANES_f32; i++)
        mask.lane[i] = a.lane[i] > b.lane[i];
    return mask;
}

static inline ppi_mask ppi_vector_at_least(ppi_vector_f32 a, ppi_vector_f32 b)
{
    ppi_mask mask = {0};
    for (int i = 0; i < PPI_LANES_f32; i++)
        mask.lane[i] = a.lane[i] >= b.lane[i];
    return mask;
}

static inline ppi_mask ppi_vector_is_nan(ppi_vector_f32 a)
{
    ppi_mask mask = {0};
    for (int i = 0; i < PPI_LANES_f32; i++)
        mask.lane[i] = a.lane[i] != a.lane[i];
    return mask;
}

static inline ppi_mask ppi_vector_or(ppi_mask a, ppi_mask b)
{
    for (int i = 0; i < PPI_LANES_f32; i++)
        a.lane[i] = a.lane[i] || b.lane[i];
    return a;
}

static inline ppi_mask ppi_vector_and_not(ppi_mask a, ppi_mask b)
{
    for (int i = 0; i < PPI_LANES_f32; i++)
        a.lane[i] = a.lane[i] && !b.lane[i];
    return a;
}

static inline ppi_vector_f32 ppi_vector_select(ppi_mask mask, ppi_vector_f32 if_set,
                                               ppi_vector_f32 if_clear)
{
    for (int i = 0; i < PPI_LANES_f32; i++)
        if_clear.lane[i] = mask.lane[i] ? if_set.lane[i] : if_clear.lane[i];
    return if_clear;
}

#endif
