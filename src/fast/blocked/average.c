/* Blocked averages of floats. Each lane adds and divides as the reference. */
#include "fast/blocked/band.h"
#include "pool/average/divisor.h"
#include "spec/trusted/vector.h"

typedef struct {
    float d, h, w; /* divisors, of which only w applies unless `per_axis` */
    bool per_axis, clamps;
    float low, high;
} recipe_f32;

typedef ppi_v_f32 tally_f32;

/*@ requires \valid_read(pool) && ppi_plan_ok(job.plan) && ppi_inside(job.plan.y, o);
    assigns \nothing; */
static recipe_f32 recipe_for_f32(const pp_pool *pool, ppi_blocked job, pp_cell o)
{
    pp_divisor by = ppi_divisor_at(pool, job.plan, o);
    bool clamps = pool->clamp != 0;
    if (by.gives_zero)
        return (recipe_f32){1, 1, 1, false, clamps, job.low, job.high};
    if (by.per_axis)
        return (recipe_f32){(float)by.d, (float)by.h, (float)by.w, true, clamps, job.low, job.high};
    float product = (float)((double)by.d * (double)by.h * (double)by.w + 0.0); /* never -0 */
    return (recipe_f32){1, 1, product, false, clamps, job.low, job.high};
}

/*@ assigns \nothing; */
PPI_INLINE tally_f32 first_tally_f32(recipe_f32 r)
{
    (void)r;
    return ppi_vsplat_f32(0);
}

/*@ requires 1 <= loaded <= PPI_LANES && \valid_read(x + (0 .. loaded - 1));
    assigns \nothing; */
PPI_INLINE tally_f32 with_tap_f32(tally_f32 sum, int64_t loaded, const float *x)
{
    return ppi_vadd_f32(sum, ppi_vload_first_f32(x, loaded));
}

/*@ requires 1 <= loaded <= PPI_LANES;
    requires \valid_read(x + (0 .. loaded - 1)) && \valid_read(next + (0 .. loaded - 1));
    assigns \nothing; */
PPI_INLINE tally_f32 with_taps_f32(tally_f32 sum, int64_t loaded, const float *x, const float *next)
{
    return with_tap_f32(with_tap_f32(sum, loaded, x), loaded, next);
}

/*@ assigns \nothing; */
PPI_INLINE bool is_sure_f32(tally_f32 sum)
{
    (void)sum;
    return true;
}

/*@ requires 1 <= count <= PPI_LANES && \valid(y + (0 .. count - 1));
    assigns y[0 .. count - 1]; */
PPI_INLINE void finish_f32(const pp_pool *pool, recipe_f32 r, ppi_taps taps, int64_t count,
                           tally_f32 sum, const float *x, float *y)
{
    (void)pool;
    (void)taps;
    (void)x;
    if (ppi_seldom(r.per_axis))
        sum = ppi_vdiv_f32(ppi_vdiv_f32(sum, ppi_vsplat_f32(r.d)), ppi_vsplat_f32(r.h));
    ppi_v_f32 mean = ppi_vdiv_f32(sum, ppi_vsplat_f32(r.w));
    if (ppi_seldom(r.clamps))
        mean = ppi_vmin_f32(ppi_vsplat_f32(r.high), ppi_vmax_f32(ppi_vsplat_f32(r.low), mean));
    ppi_vstore_first_f32(y, mean, count);
}

#define KERNEL ppi_blocked_average
#define WIDTH PPI_LANES

#define PP_TEMPLATE "fast/blocked/band.inc"
#define PP_TYPES PP_F32
#include "poolproof/typed/for_each_type.h"
