/* Average pooling of floats over adjacent channels. Each lane adds and divides as the reference. */
#include "fast/blocked.h"
#include "ref/divisor.h"
#include "spec/trusted/vector.h"

typedef struct {
    float d, h, w; /* divisors, of which only w applies unless `per_axis` */
    bool per_axis;
    float low, high;
} recipe_f32;

typedef struct {
    ppi_v_f32 first, second, third, fourth;
} tally_f32;

/*@ requires \valid_read(pool) && ppi_plan_ok(job.plan) && ppi_inside(job.plan.y, o);
    assigns \nothing; */
static recipe_f32 recipe_for_f32(const pp_pool *pool, ppi_blocked job, ppi_cell o)
{
    ppi_divisor by = ppi_divisor_at(pool, job.plan, o);
    if (by.gives_zero)
        return (recipe_f32){1, 1, 1, false, job.low, job.high};
    if (by.per_axis)
        return (recipe_f32){(float)by.d, (float)by.h, (float)by.w, true, job.low, job.high};
    float product = (float)((double)by.d * (double)by.h * (double)by.w + 0.0); /* never -0 */
    return (recipe_f32){1, 1, product, false, job.low, job.high};
}

/*@ assigns \nothing; */
PPI_INLINE tally_f32 first_tally_f32(recipe_f32 r)
{
    (void)r;
    ppi_v_f32 zero = ppi_vsplat_f32(0);
    return (tally_f32){zero, zero, zero, zero};
}

/*@ requires ppi_group_ok(g, PPI_LANES) && 1 <= loaded <= PPI_LANES;
    requires \valid_read(x + (0 .. g.fourth.x + loaded - 1));
    assigns \nothing; */
PPI_INLINE tally_f32 with_tap_f32(tally_f32 t, ppi_group g, int64_t loaded, const float *x)
{
    return (tally_f32){ppi_vadd_f32(t.first, ppi_vload_first_f32(x, loaded)),
                       ppi_vadd_f32(t.second, ppi_vload_first_f32(x + g.second.x, loaded)),
                       ppi_vadd_f32(t.third, ppi_vload_first_f32(x + g.third.x, loaded)),
                       ppi_vadd_f32(t.fourth, ppi_vload_first_f32(x + g.fourth.x, loaded))};
}

/*@ requires 1 <= count <= PPI_LANES && \valid(y + (0 .. count - 1));
    assigns y[0 .. count - 1]; */
PPI_INLINE void store(recipe_f32 r, ppi_v_f32 sum, int64_t count, float *y)
{
    if (r.per_axis)
        sum = ppi_vdiv_f32(ppi_vdiv_f32(sum, ppi_vsplat_f32(r.d)), ppi_vsplat_f32(r.h));
    ppi_v_f32 raised = ppi_vmax_f32(ppi_vsplat_f32(r.low), ppi_vdiv_f32(sum, ppi_vsplat_f32(r.w)));
    ppi_vstore_first_f32(y, ppi_vmin_f32(ppi_vsplat_f32(r.high), raised), count);
}

/*@ requires ppi_group_ok(g, PPI_LANES) && \valid(y + (0 .. g.fourth.y + g.count - 1));
    assigns y[0 .. g.fourth.y + g.count - 1]; */
PPI_INLINE void store_group_f32(const pp_pool *pool, recipe_f32 r, ppi_group g, tally_f32 t,
                                const float *x, float *y)
{
    (void)pool;
    (void)x;
    store(r, t.first, g.count, y);
    store(r, t.second, g.count, y + g.second.y);
    store(r, t.third, g.count, y + g.third.y);
    store(r, t.fourth, g.count, y + g.fourth.y);
}

#define KERNEL ppi_blocked_average
#define WIDTH PPI_LANES

#define PP_TEMPLATE "fast/blocked_band.inc"
#define PP_TYPES PP_F32
#include "poolproof/typed/for_each_type.h"
