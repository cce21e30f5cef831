/* Trusted: the vector layer. The prover sees these contracts in place of the header that
 * PPI_VECTOR_LAYER names; the compiler sees both, and so checks that they declare the same
 * functions. Only a load or a store touches memory, and always a whole vector of it. Nothing is
 * assumed of values: tests/fast compares those with the reference. */
#ifndef POOLPROOF_TRUSTED_VECTOR_H
#define POOLPROOF_TRUSTED_VECTOR_H

#include "fast/lanes.h"

#ifdef __FRAMAC__
typedef struct {
    int opaque;
} ppi_mask, ppi_vector_f32, ppi_vector_i8, ppi_vector_u8, ppi_sums_f32, ppi_sums_i8, ppi_sums_u8;
#else
#include PPI_VECTOR_LAYER
#endif

/* NOLINTBEGIN(readability-redundant-declaration) */

#define PP_TEMPLATE "spec/trusted/vector_typed.h"
#define PP_TYPES (PP_F32 | PP_BYTES)
#include "poolproof/typed/for_each_type.h"

/*@ assigns \nothing; */
ppi_vector_i8 ppi_vector_max_i8(ppi_vector_i8 a, ppi_vector_i8 b);

/*@ assigns \nothing; */
ppi_vector_u8 ppi_vector_max_u8(ppi_vector_u8 a, ppi_vector_u8 b);

/* Comparisons with a NaN are false. */

/*@ assigns \nothing; */
ppi_mask ppi_vector_above(ppi_vector_f32 a, ppi_vector_f32 b);

/*@ assigns \nothing; */
ppi_mask ppi_vector_at_least(ppi_vector_f32 a, ppi_vector_f32 b);

/*@ assigns \nothing; */
ppi_mask ppi_vector_is_nan(ppi_vector_f32 a);

/*@ assigns \nothing; */
ppi_mask ppi_vector_or(ppi_mask a, ppi_mask b);

/*@ assigns \nothing; */
ppi_mask ppi_vector_and_not(ppi_mask a, ppi_mask b);

/*@ assigns \nothing; */
ppi_vector_f32 ppi_vector_select(ppi_mask mask, ppi_vector_f32 if_set, ppi_vector_f32 if_clear);

/* NOLINTEND(readability-redundant-declaration) */

#endif
