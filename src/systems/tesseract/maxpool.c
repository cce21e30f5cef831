/* Tesseract's Maxpool: max pooling in its dialect, then the batch's padding. */
#ifndef PP_T
#include "core/cells.h"
#include "poolproof/pool.h"
#include "systems/tesseract/cells.h"

/*@ assigns \nothing; */
static pp_pool describe(pp_tesseract_scale scale)
{
    pp_pool pool = {0};
    pp_status known_dialect = pp_pool_init(&pool, PP_POOL_TESSERACT);
    (void)known_dialect;
    pool.axis[0].kernel = pool.axis[0].stride = scale.y;
    pool.axis[1].kernel = pool.axis[1].stride = scale.x;
    return pool;
}

/* The time steps' grid, which is empty if they are not wanted. */
/*@ requires view == \null || \valid_read(view);
    assigns \nothing;
    ensures \result.status.rule == PP_OK ==> ppi_fits(\result.grid) &&
      \result.grid.length == pp_length(view) && \result.grid.n.size <= \max(0, sizes.n); */
static ppi_tensor check_steps(const pp_view *view, pp_cell sizes)
{
    ppi_tensor none = {.status = ppi_ok()};
    return view ? ppi_shaped_output(view, PPI_TESSERACT_RANK, sizes) : none;
}

/*@ predicate steps_ready(ppi_tesseract_plan plan, ppi_batch batch, ppi_grid g, int64_t *steps) =
      ppi_tesseract_ok(plan, PP_TESSERACT_MAXPOOL) &&
      ppi_batch_readable(batch) && ppi_batch_of(batch, plan.x.n.size) &&
      ppi_fits(g) && ppi_congruent(g, plan.y) && \valid_read(steps + (0 .. g.length - 1)); */

/*@ requires steps_ready(plan, batch, g, steps);
    assigns \nothing; */
static pp_status check_step_values(ppi_tesseract_plan plan, ppi_batch batch, ppi_grid g,
                                   const int64_t *steps)
{
    /*@ loop assigns at; loop variant ppi_cells_left(g, at); */
    for (pp_cell at = {0}; ppi_holds(g, at); at = ppi_next_cell(g, at)) {
        if (ppi_is_padding(batch, plan.scale, at))
            continue;
        int64_t step = steps[ppi_locate(g, at)];
        if (ppi_locate_step(plan.x, at.c, step) < 0)
            return ppi_refuse(PP_RULE_TESSERACT_TIME_STEP, PPI_NO_AXIS, step, 0);
    }
    return ppi_ok();
}

/*@ requires steps_ready(plan, batch, g, steps);
    requires \valid_read(dy + (0 .. plan.y.length - 1)) && \valid(dx + (0 .. plan.x.length - 1));
    assigns dx[0 .. plan.x.length - 1]; */
static void assign_deltas(ppi_tesseract_plan plan, ppi_batch batch, ppi_grid g,
                          const int64_t *steps, const float *dy, float *dx)
{
    /*@ loop assigns at, dx[0 .. plan.x.length - 1]; loop variant ppi_cells_left(g, at); */
    for (pp_cell at = {0}; ppi_holds(g, at); at = ppi_next_cell(g, at)) {
        int64_t cell = -1;
        if (!ppi_is_padding(batch, plan.scale, at))
            cell = ppi_locate_step(plan.x, at.c, steps[ppi_locate(g, at)]);
        if (cell >= 0)
            dx[cell] = dy[ppi_locate(plan.y, at)];
    }
}

/* TESS-BACKWARD */
pp_status pp_tesseract_maxpool_backward_f32(pp_tesseract_scale scale, const int64_t *sizes,
                                            int64_t size_count, const pp_view *dy_view,
                                            const float *dy, const pp_view *step_view,
                                            const int64_t *steps, const pp_view *dx_view, float *dx)
{
    ppi_batch batch = {sizes, size_count};
    ppi_tesseract_plan plan =
        ppi_plan_tesseract(PP_TESSERACT_MAXPOOL, scale, batch, dx_view, dy_view, true);
    if (plan.status.rule != PP_OK)
        return plan.status;
    ppi_tensor given = ppi_shaped_input(step_view, PPI_TESSERACT_RANK, ppi_sizes(plan.y));
    if (given.status.rule != PP_OK)
        return given.status;
    pp_status status = check_step_values(plan, batch, given.grid, steps);
    if (status.rule != PP_OK)
        return status;

    ppi_zero_f32(dx, plan.x);
    assign_deltas(plan, batch, given.grid, steps, dy, dx);
    return status;
}

#define PP_TEMPLATE "systems/tesseract/maxpool.c"
#define PP_TYPES (PP_F32 | PP_I8)
#include "poolproof/typed/for_each_type.h"

#else

/* TESS-MAX */
pp_status PP_NAME(pp_tesseract_maxpool)(pp_tesseract_scale scale, const int64_t *sizes,
                                        int64_t size_count, const pp_view *x_view, const PP_T *x,
                                        const pp_view *y_view, PP_T *y, const pp_view *step_view,
                                        int64_t *steps)
{
    ppi_batch batch = {sizes, size_count};
    ppi_tesseract_plan plan =
        ppi_plan_tesseract(PP_TESSERACT_MAXPOOL, scale, batch, x_view, y_view, false);
    if (plan.status.rule != PP_OK)
        return plan.status;
    ppi_tensor wanted = check_steps(step_view, ppi_sizes(plan.y));
    if (wanted.status.rule != PP_OK)
        return wanted.status;

    /* Windows do not overlap, so one that touches the input's padding lands in the output's. */
    pp_pool pool = describe(scale);
    pp_status status = PP_NAME(pp_max_pool)(&pool, x_view, x, y_view, y, step_view, steps);
    if (status.rule == PP_OK) {
        PP_NAME(ppi_fill_padding)(y, plan.y, batch, plan.scale, 0);
        ppi_fill_padding_i64(steps, wanted.grid, batch, plan.scale, -1);
    }
    return status;
}

#endif
