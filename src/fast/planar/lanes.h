/* What the planar kernels share: reading rows into vectors, and writing results. */
#ifndef POOLPROOF_FAST_PLANAR_LANES_H
#define POOLPROOF_FAST_PLANAR_LANES_H

#include "fast/planar/rows.h"
#include "fast/vector/vector.h"

#define PPI_MOST_PHASES 3

typedef enum ppi_fold {
    PPI_FOLD_SUM,
    PPI_FOLD_MAX,        /* in any order, so the values are watched */
    PPI_FOLD_MARKED_MAX, /* a NaN becomes +infinity, which marks its windows */
} ppi_fold;

/* The order of a maximum's taps shows only if one is NaN or -0. This notes having seen either. */
typedef struct ppi_watch {
    ppi_mask nan;
    ppi_v_i32 least_bits; /* those of -0 are the least that there are */
} ppi_watch;

PPI_INLINE ppi_watch ppi_new_watch(void)
{
    return (ppi_watch){ppi_mask_first(0), ppi_vsplat_i32(0)};
}

PPI_INLINE void ppi_watch_pair(ppi_watch *watch, ppi_v_f32 a, ppi_v_f32 b)
{
    watch->nan = ppi_mask_or(watch->nan, ppi_vunordered_f32(a, b));
    watch->least_bits =
        ppi_vmin_i32(watch->least_bits, ppi_vmin_i32(ppi_vbits_f32(a), ppi_vbits_f32(b)));
}

PPI_INLINE bool ppi_order_shows(ppi_watch watch)
{
    ppi_mask minus_zero = ppi_vequal_i32(watch.least_bits, ppi_vsplat_i32(INT32_MIN));
    return ppi_mask_any(ppi_mask_or(watch.nan, minus_zero));
}

/* Of equal values, `so_far` stays. */
PPI_INLINE ppi_v_f32 ppi_combine(ppi_fold fold, ppi_v_f32 so_far, ppi_v_f32 next)
{
    return fold == PPI_FOLD_SUM ? ppi_vadd_f32(so_far, next) : ppi_vmax_f32(next, so_far);
}

PPI_INLINE ppi_v_f32 ppi_mark_nan(ppi_v_f32 v)
{
    return ppi_vmin_f32(v, ppi_vsplat_f32(__builtin_inff()));
}

/* Maxima of marked values that do not settle their window: it holds a NaN, or no tap beat the
 * start. Those windows are left to the job's redo_cell, which knows every policy. */
PPI_INLINE ppi_mask ppi_unsettled(ppi_v_f32 maxima, ppi_v_f32 start)
{
    return ppi_mask_or(ppi_vequal_f32(maxima, start),
                       ppi_vequal_f32(maxima, ppi_vsplat_f32(__builtin_inff())));
}

/* Where values come from. Kernels make `bytes` a constant. */
typedef struct ppi_source {
    const void *data;
    bool bytes, is_signed;
    int32_t zero_point;
    ppi_v_f32 start;
} ppi_source;

PPI_INLINE ppi_source ppi_source_of(const ppi_planar_job *job, bool bytes)
{
    return (ppi_source){job->x, bytes, job->type == PP_I8,
                        job->average ? job->call->pool->input_zero_point : 0,
                        ppi_vsplat_f32(job->start)};
}

/* 0 <= count <= PPI_LANES values. The other lanes hold some number that is not -0. */
PPI_INLINE ppi_v_f32 ppi_read_loosely(ppi_source from, int64_t at, int64_t count)
{
    if (!from.bytes)
        return ppi_vheld_f32(ppi_vload_first_f32((const float *)from.data + at, count));
    ppi_v_i32 wide = from.is_signed ? ppi_vload_widened_i8((const int8_t *)from.data + at, count)
                                    : ppi_vload_widened_u8((const uint8_t *)from.data + at, count);
    return ppi_vfloat_i32(ppi_vsub_i32(wide, ppi_vsplat_i32(from.zero_point)));
}

/* The other lanes hold the start. */
PPI_INLINE ppi_v_f32 ppi_keep_first(ppi_source from, ppi_v_f32 v, int64_t count)
{
    if (__builtin_constant_p(count) && count == PPI_LANES)
        return v;
    return ppi_vselect_f32(ppi_mask_first(count), v, from.start);
}

PPI_INLINE ppi_v_f32 ppi_read(ppi_source from, int64_t at, int64_t count)
{
    return ppi_keep_first(from, ppi_read_loosely(from, at, count), count);
}

/* Lane i of phase[r] stands for column i * stride + r. */
typedef struct ppi_phases {
    ppi_v_f32 phase[PPI_MOST_PHASES];
} ppi_phases;

/* PPI_LANES is no multiple of 3, so the columns of a phase sit in different lanes of the three. */
PPI_INLINE ppi_v_f32 ppi_every_third(ppi_phases in, int phase)
{
    int32_t owners[PPI_LANES];
    int32_t lanes[PPI_LANES];
    PPI_UNROLL
    for (int i = 0; i < PPI_LANES; i++) {
        lanes[i] = (3 * i + phase) % PPI_LANES;
        owners[(3 * i + phase) % PPI_LANES] = (3 * i + phase) / PPI_LANES;
    }
    ppi_v_i32 owner = ppi_vload_i32(owners);
    ppi_v_f32 v = in.phase[0];
    PPI_UNROLL
    for (int i = 1; i < 3; i++)
        v = ppi_vselect_f32(ppi_vequal_i32(owner, ppi_vsplat_i32(i)), in.phase[i], v);
    return ppi_vpermute_f32(v, ppi_vload_i32(lanes));
}

PPI_INLINE ppi_phases ppi_split(ppi_phases in, int stride)
{
    ppi_phases out = in;
    if (stride == 2) {
        out.phase[0] = ppi_vevens_f32(in.phase[0], in.phase[1]);
        out.phase[1] = ppi_vodds_f32(in.phase[0], in.phase[1]);
    } else if (stride == 3) {
        PPI_UNROLL
        for (int phase = 0; phase < 3; phase++)
            out.phase[phase] = ppi_every_third(in, phase);
    }
    return out;
}

/* Where results go. */
typedef struct ppi_sink {
    void *data;
    int32_t type, rounding, zero_point;
    bool per_axis;
} ppi_sink;

PPI_INLINE ppi_sink ppi_sink_of(const ppi_planar_job *job)
{
    const pp_pool *pool = job->call->pool;
    return (ppi_sink){job->y, job->type, pool->policy.integer_rounding, pool->output_zero_point,
                      pool->policy.division == PP_DIVISION_PER_AXIS};
}

/* For bytes, each lane is a value of the type, or is truncated to one. */
PPI_INLINE void ppi_write(ppi_sink to, int64_t at, ppi_v_f32 v, int64_t count)
{
    if (to.type == PP_F32)
        ppi_vstore_first_f32((float *)to.data + at, v, count);
    else if (to.type == PP_I8)
        ppi_vstore_narrowed_i8((int8_t *)to.data + at, ppi_vtruncate_f32(v), count);
    else
        ppi_vstore_narrowed_u8((uint8_t *)to.data + at, ppi_vtruncate_f32(v), count);
}

/* AVG-ROUNDING. Sums and divisors are below 2^23, so a float quotient truncates to the exact one,
 * and the fixed-point reciprocal rounds halves away from zero. */
PPI_INLINE ppi_v_i32 ppi_rounded_quotient(int32_t rounding, ppi_v_f32 sum, ppi_v_f32 divisor)
{
    if (rounding == PP_ROUND_FLOAT_EVEN)
        return ppi_vround_f32(ppi_vdiv_f32(sum, divisor));
    if (rounding == PP_ROUND_RECIPROCAL_EVEN)
        return ppi_vround_f32(ppi_vmul_f32(sum, ppi_vdiv_f32(ppi_vsplat_f32(1), divisor)));
    if (rounding != PP_ROUND_TOWARD_ZERO) {
        ppi_v_f32 half = ppi_vmul_f32(divisor, ppi_vsplat_f32(0.5f));
        ppi_mask positive = ppi_vabove_f32(ppi_vmul_f32(sum, divisor), ppi_vsplat_f32(0));
        sum = ppi_vselect_f32(positive, ppi_vadd_f32(sum, half), ppi_vsub_f32(sum, half));
    }
    return ppi_vtruncate_f32(ppi_vdiv_f32(sum, divisor));
}

/* AVG-DIVISION, AVG-ZERO-POINT. The product of `d` and `h` is exact. */
PPI_INLINE ppi_v_f32 ppi_average(ppi_sink to, ppi_v_f32 sum, float d, float h, ppi_v_f32 w)
{
    ppi_v_f32 divisor = ppi_vmul_f32(ppi_vsplat_f32(d * h), w);
    if (to.type == PP_F32) {
        if (!to.per_axis)
            return ppi_vdiv_f32(sum, divisor);
        sum = ppi_vdiv_f32(ppi_vdiv_f32(sum, ppi_vsplat_f32(d)), ppi_vsplat_f32(h));
        return ppi_vdiv_f32(sum, w);
    }
    int32_t lowest = to.type == PP_I8 ? INT8_MIN : 0;
    ppi_v_i32 value = ppi_vadd_i32(ppi_rounded_quotient(to.rounding, sum, divisor),
                                   ppi_vsplat_i32(to.zero_point));
    value = ppi_vmax_i32(value, ppi_vsplat_i32(lowest));
    return ppi_vfloat_i32(ppi_vmin_i32(value, ppi_vsplat_i32(lowest + UINT8_MAX)));
}

/* POOL-CLAMP on output rows first to end - 1, if the call asks for it. */
void PPI_ISA_NAME(ppi_planar_clamp)(const ppi_planar_job *job, int64_t first, int64_t end);

/* The maxima of a band again, in the reference's order. */
void PPI_ISA_NAME(ppi_planar_redo_band)(const ppi_planar_job *job, ppi_band band);

#endif
