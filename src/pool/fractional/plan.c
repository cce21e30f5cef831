/* Fractional pooling's checks, shape and plan: FRAC-SIZE and FRAC-WINDOW. */
#include "pool/fractional/plan.h"

#include "unknown/pool.h"

/*@ lemma ppi_same_samples: \forall ppi_grid g, pp_view *view, pp_cell o, integer axis;
      g.n.stride == view->stride[0] && g.c.stride == view->stride[1] &&
      g.w.stride == view->stride[2] ==>
        ppi_sample_offset(g, o, axis) == pp_sample_offset(view, o, axis); */

/* An unknown size is negative. */
/*@ requires \valid_read(pool) && 0 <= axis < PP_MAX_SPATIAL_AXES;
    assigns \nothing;
    ensures \result.rule == PP_OK <==> pool->windows == PP_WINDOWS_ADAPTIVE &&
      pp_fraction_fits(size, pool->axis[axis].kernel, pool->axis[axis].output); */
static pp_status check_axis(const pp_pool *pool, int32_t axis, int64_t size)
{
    int64_t kernel = pool->axis[axis].kernel;
    int64_t count = pool->axis[axis].output;
    if (pool->windows != PP_WINDOWS_ADAPTIVE)
        return ppi_refuse(PP_RULE_FRACTIONAL_WINDOWS, PPI_NO_AXIS, pool->windows,
                          PP_WINDOWS_ADAPTIVE);
    if (kernel < 1)
        return ppi_refuse(PP_RULE_KERNEL, axis, kernel, 1);
    if (size >= 0 && count > size - kernel + 1)
        return ppi_refuse(PP_RULE_FRACTIONAL_FIT, axis, count, size - kernel + 1);
    return ppi_ok();
}

/*@ requires \valid_read(pool) && 3 <= x.rank <= PP_MAX_RANK;
    assigns \nothing;
    ensures \result.rule == PP_OK <==> pp_fractions_fit(pool, x); */
static pp_status check_axes(const pp_pool *pool, pp_shape x)
{
    /*@ loop invariant 0 <= axis <= x.rank - 2;
        loop invariant 0 < axis ==> pool->windows == PP_WINDOWS_ADAPTIVE;
        loop invariant \forall integer a; 0 <= a < axis ==>
          pp_fraction_fits(x.size[2 + a], pool->axis[a].kernel, pool->axis[a].output);
        loop assigns axis;
        loop variant x.rank - axis; */
    for (int32_t axis = 0; axis < x.rank - 2; axis++) {
        pp_status status = check_axis(pool, axis, x.size[2 + axis]);
        if (status.rule != PP_OK)
            return status;
    }
    return ppi_ok();
}

pp_status pp_fractional_shape(const pp_pool *pool, const pp_shape *input, pp_shape *output)
{
    const pp_shape x = *input;
    ppi_partly_pooled adaptive = ppi_pool_partly(pool, x);
    if (adaptive.status.rule != PP_OK)
        return adaptive.status;
    pp_status status = check_axes(pool, x);
    if (status.rule == PP_OK)
        *output = adaptive.geometry.output;
    return status;
}

/*@ requires \valid_read(pool) && axis < PP_MAX_SPATIAL_AXES && 1 <= line.input;
    requires 0 <= axis ==> 1 <= pool->axis[axis].kernel;
    assigns \nothing;
    ensures \result.axis == axis && \result.kernel == (axis < 0 ? 1 : pool->axis[axis].kernel);
    ensures \result.room == line.input - \result.kernel && \result.count == line.output; */
static ppi_fraction fraction_of(const pp_pool *pool, int64_t axis, ppi_line line)
{
    int64_t kernel = axis < 0 ? 1 : pool->axis[axis].kernel;
    return (ppi_fraction){axis, kernel, line.input - kernel, line.output};
}

ppi_fractions ppi_plan_fractions(const pp_pool *pool, ppi_pool_plan plan, const pp_view *x_view,
                                 const pp_view *sample_view)
{
    int64_t axes = plan.rank - 2;
    ppi_tensor samples =
        ppi_shaped_input(sample_view, 3, (pp_cell){plan.y.n.size, plan.y.c.size, 1, 1, axes});
    pp_status status = ppi_first_refusal(check_axes(pool, x_view->shape), samples.status);
    if (status.rule != PP_OK)
        return (ppi_fractions){.status = status};
    return (ppi_fractions){status, samples.grid, fraction_of(pool, axes - 3, plan.d),
                           fraction_of(pool, axes - 2, plan.h),
                           fraction_of(pool, axes - 1, plan.w)};
}

int64_t ppi_locate_sample(ppi_grid g, pp_cell o, int64_t axis)
{
    return ppi_locate(g, (pp_cell){.n = o.n, .c = o.c, .w = axis});
}

/*@ requires 0 <= first && 1 <= kernel && first + kernel <= PP_MAX_POOL_EXTENT;
    assigns \nothing;
    ensures \result.first == first && \result.end == first + kernel && \result.step == 1;
    ensures \forall integer i; ppi_on(\result, i) <==> first <= i < first + kernel; */
static ppi_range dense_range(int64_t first, int64_t kernel)
{
    return (ppi_range){first, first + kernel, 1};
}

ppi_window ppi_fraction_window(ppi_pool_plan plan, ppi_fractions f, pp_cell first)
{
    return (ppi_window){first.n,
                        first.c,
                        dense_range(first.d, f.d.kernel),
                        dense_range(first.h, f.h.kernel),
                        dense_range(first.w, f.w.kernel),
                        plan.column_major};
}
