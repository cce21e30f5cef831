typedef recipe PP_NAME(recipe);
typedef tally PP_NAME(tally);

/*@ requires \valid_read(pool) && ppi_plan_ok(job.plan) && ppi_inside(job.plan.y, o);
    assigns \nothing; */
static recipe PP_NAME(recipe_for)(const pp_pool *pool, ppi_blocked job, pp_cell o)
{
    int64_t d = ppi_line_span(job.plan.d, o.d).count;
    int64_t h = ppi_line_span(job.plan.h, o.h).count;
    int64_t w = ppi_line_span(job.plan.w, o.w).count;
    /* AVG-INTEGER-TAPS has refused more. */
    int64_t taps = ppi_clamp(ppi_size_product(ppi_size_product(d, h), w), 0, PP_MAX_INTEGER_TAPS);
    pp_divisor by = ppi_divisor_at(pool, job.plan, o);
    int64_t count = ppi_size_product(ppi_size_product(by.d, by.h), by.w);
    int32_t rounding = pool->policy.integer_rounding;
    int64_t half = rounding == PP_ROUND_TOWARD_ZERO ? 0 : count / 2;
    return (recipe){.start = starting_sum(pool->input_zero_point, taps),
                    .in_floats = rounding <= PPI_LAST_VECTOR_ROUNDING && taps <= FEW_TAPS &&
                                 1 <= count && count <= FEW_TAPS,
                    .rounding = rounding,
                    .zero_point = pool->output_zero_point,
                    .count = (float)count,
                    .half = (float)half,
                    .divisor = by,
                    .low = (int32_t)ppi_truncate_f32(job.low, PP_LOWEST, PP_HIGHEST),
                    .high = (int32_t)ppi_truncate_f32(job.high, PP_LOWEST, PP_HIGHEST)};
}

/*@ assigns \nothing; */
PPI_INLINE tally PP_NAME(first_tally)(recipe r)
{
    return ppi_vsplat_i32(r.start);
}

/*@ requires 1 <= loaded <= PPI_LANES && \valid_read(x + (0 .. loaded - 1));
    assigns \nothing; */
PPI_INLINE tally PP_NAME(with_tap)(tally sums, int64_t loaded, const PP_T *x)
{
    return ppi_vadd_i32(sums, PP_NAME(ppi_vload_widened)(x, loaded));
}

/*@ requires 1 <= loaded <= PPI_LANES;
    requires \valid_read(x + (0 .. loaded - 1)) && \valid_read(next + (0 .. loaded - 1));
    assigns \nothing; */
PPI_INLINE tally PP_NAME(with_taps)(tally sums, int64_t loaded, const PP_T *x, const PP_T *next)
{
    return PP_NAME(with_tap)(PP_NAME(with_tap)(sums, loaded, x), loaded, next);
}

/*@ assigns \nothing; */
PPI_INLINE bool PP_NAME(is_sure)(tally sums)
{
    (void)sums;
    return true;
}

/*@ requires \valid_read(pool) && 1 <= count <= PPI_LANES && \valid(y + (0 .. count - 1));
    assigns y[0 .. count - 1]; */
PPI_INLINE void PP_NAME(finish)(const pp_pool *pool, recipe r, ppi_taps taps, int64_t count,
                                tally sums, const PP_T *x, PP_T *y)
{
    (void)taps;
    (void)x;
    PP_NAME(ppi_vstore_narrowed)(y, averages(pool, r, sums), count);
}

#include "fast/blocked/band.inc"
