/* Trusted: the part of the vector layer that proved kernels use. The prover sees these contracts in
 * place of fast/vector/vector.h; the compiler sees both, and so checks that they declare the same
 * functions. Only a load or a store touches memory. Nothing is assumed of values.
 *
 * To the prover, PPI_LANES is an unknown number from 1 to PPI_MOST_LANES, so one proof covers every
 * instruction set. */
#ifndef POOLPROOF_TRUSTED_VECTOR_H
#define POOLPROOF_TRUSTED_VECTOR_H

#include "fast/vector/isa.h"

#ifdef __FRAMAC__
typedef struct {
    int opaque;
} ppi_mask, ppi_v_f32, ppi_v_i32, ppi_v_i8, ppi_v_u8;

/* A logic function that is defined as itself has no known value. The C function has the name of
 * the logic one, so that PPI_LANES reads the same in code and in contracts. */
/*@ logic integer ppi_unknown(integer i) = ppi_unknown(i);
    logic integer ppi_lanes(integer i) = \max(1, \min(ppi_unknown(i), PPI_MOST_LANES)); */
/*@ assigns \nothing;
    exits \false;
    ensures \result == ppi_lanes(i); */
int32_t ppi_lanes(int32_t i);
#undef PPI_LANES
#define PPI_LANES ppi_lanes(0)
#else
#include "fast/vector/vector.h"
_Static_assert(1 <= PPI_LANES && PPI_LANES <= PPI_MOST_LANES, "the proofs cover this width");
#endif

/* NOLINTBEGIN(readability-redundant-declaration) */

#define PP_TEMPLATE "spec/trusted/vector.h"
#define PP_TYPES (PP_F32 | PP_I32 | PP_BYTES)
#include "poolproof/typed/for_each_type.h"

/*@ requires whole: \valid_read(from + (0 .. PPI_LANES - 1));
    assigns \nothing; */
ppi_v_i32 ppi_vload_i32(const int32_t *from);

/*@ requires whole: \valid(to + (0 .. PPI_LANES - 1));
    assigns to[0 .. PPI_LANES - 1]; */
void ppi_vstore_i32(int32_t *to, ppi_v_i32 v);

/*@ assigns \nothing;
    exits \false;
    ensures \result == condition; */
bool ppi_seldom(bool condition);

/*@ requires count: 0 <= count <= PPI_LANES;
    assigns \nothing; */
ppi_mask ppi_mask_first(int64_t count);

/*@ assigns \nothing; */
bool ppi_mask_any(ppi_mask mask);
/*@ assigns \nothing; */
bool ppi_mask_all(ppi_mask mask);
/*@ assigns \nothing; */
ppi_mask ppi_mask_or(ppi_mask a, ppi_mask b);
/*@ assigns \nothing; */
ppi_mask ppi_mask_and_not(ppi_mask a, ppi_mask b);
/*@ assigns \nothing; */
ppi_mask ppi_vabove_f32(ppi_v_f32 a, ppi_v_f32 b);
/*@ assigns \nothing; */
ppi_mask ppi_vat_least_f32(ppi_v_f32 a, ppi_v_f32 b);
/*@ assigns \nothing; */
ppi_mask ppi_vunordered_f32(ppi_v_f32 a, ppi_v_f32 b);
/*@ assigns \nothing; */
ppi_v_f32 ppi_vselect_f32(ppi_mask mask, ppi_v_f32 if_set, ppi_v_f32 if_clear);
/*@ assigns \nothing; */
ppi_mask ppi_vordered_f32(ppi_mask among, ppi_v_f32 a, ppi_v_f32 b);
/*@ assigns \nothing; */
ppi_v_f32 ppi_vheld_f32(ppi_v_f32 v);
/*@ assigns \nothing; */
ppi_v_f32 ppi_vadd_f32(ppi_v_f32 a, ppi_v_f32 b);
/*@ assigns \nothing; */
ppi_v_f32 ppi_vmul_f32(ppi_v_f32 a, ppi_v_f32 b);
/*@ assigns \nothing; */
ppi_v_f32 ppi_vdiv_f32(ppi_v_f32 a, ppi_v_f32 b);
/*@ assigns \nothing; */
ppi_v_i32 ppi_vadd_i32(ppi_v_i32 a, ppi_v_i32 b);
/*@ assigns \nothing; */
ppi_v_f32 ppi_vfloat_i32(ppi_v_i32 v);
/*@ assigns \nothing; */
ppi_v_i32 ppi_vtruncate_f32(ppi_v_f32 v);
/*@ assigns \nothing; */
ppi_v_i32 ppi_vround_f32(ppi_v_f32 v);

#elif defined PP_T

/*@ requires count: 0 <= count <= PP_NAME(PPI_WIDTH);
    requires first: \valid_read(from + (0 .. count - 1));
    assigns \nothing; */
PP_NAME(ppi_v) PP_NAME(ppi_vload_first)(const PP_T *from, int64_t count);

/*@ requires count: 0 <= count <= PP_NAME(PPI_WIDTH);
    requires first: \valid(to + (0 .. count - 1));
    assigns to[0 .. count - 1]; */
void PP_NAME(ppi_vstore_first)(PP_T *to, PP_NAME(ppi_v) v, int64_t count);

/*@ assigns \nothing; */
PP_NAME(ppi_v) PP_NAME(ppi_vsplat)(PP_T value);
/*@ assigns \nothing; */
PP_NAME(ppi_v) PP_NAME(ppi_vmax)(PP_NAME(ppi_v) a, PP_NAME(ppi_v) b);
/*@ assigns \nothing; */
PP_NAME(ppi_v) PP_NAME(ppi_vmin)(PP_NAME(ppi_v) a, PP_NAME(ppi_v) b);

#if PP_TYPE & PP_BYTES
/*@ requires count: 0 <= count <= PPI_LANES;
    requires first: \valid_read(from + (0 .. count - 1));
    assigns \nothing; */
ppi_v_i32 PP_NAME(ppi_vload_widened)(const PP_T *from, int64_t count);

/*@ requires count: 0 <= count <= PPI_LANES;
    requires first: \valid(to + (0 .. count - 1));
    assigns to[0 .. count - 1]; */
void PP_NAME(ppi_vstore_narrowed)(PP_T *to, ppi_v_i32 v, int64_t count);
#endif

/* NOLINTEND(readability-redundant-declaration) */

#endif
