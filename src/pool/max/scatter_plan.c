#include "pool/max/scatter_plan.h"

#include "core/shown.h"
#include "pool/max/decoding.h"
#include "pool/shape/plan.h"

/* UNPOOL-SHAPE: the size in which indices are read on axis `role`. */
/*@ requires \valid_read(pool) && PP_D <= role <= PP_W && axis < PP_MAX_SPATIAL_AXES;
    requires axis == pp_axis(x_view, role) - 2;
    requires x == pp_size(x_view, role) && y == pp_size(y_view, role);
    assigns \nothing;
    ensures accepts: \result.status.rule == PP_OK <==>
      pp_unpools_axis(pool, x_view, role) && y >= pp_indexed_size(pool, x_view, y_view, role);
    ensures \result.status.rule == PP_OK ==>
      \result.size == pp_indexed_size(pool, x_view, y_view, role); */
static ppi_checked_size indexed_size(const pp_pool *pool, int32_t axis, int64_t x, int64_t y)
/*@ ghost (const pp_view *x_view, const pp_view *y_view, int32_t role) */
{
    if (axis < 0 || pool->policy.unpool_shape == PP_UNPOOL_OUTPUT_SHAPE)
        return (ppi_checked_size){ppi_ok(), y};
    ppi_checked_size result = ppi_unpooled_size(pool, axis, x);
    if (result.status.rule == PP_OK && y < result.size)
        result.status = ppi_refuse(PP_RULE_UNPOOL_SIZE, axis, y, result.size);
    return result;
}

/*@ predicate all_sent(integer convention, pp_cell s, pp_view *index_view, int64_t *indices,
                       boolean may_be_none) =
      pp_all_sent(convention, s.n, s.c, s.d, s.h, s.w, index_view, indices, may_be_none); */

/* Completes a plan that has its `from` and `to`. */
/*@ requires \valid_read(pool) && pp_input_i64(index_view, indices);
    requires ppi_fits(plan.from) && ppi_fits(plan.to) && 0 <= rank <= PPI_GRID_RANK;
    assigns \nothing;
    ensures accepts: \result.status.rule == PP_OK <==> pp_legal_input(index_view) &&
      pp_has_sizes(index_view, rank, plan.from.n.size, plan.from.c.size, plan.from.d.size,
                   plan.from.h.size, plan.from.w.size) &&
      all_sent(pool->policy.index, indexed, index_view, indices, may_be_none != 0);
    ensures \result.status.rule == PP_OK ==> ppi_scatter_ok(\result) &&
      \result.from == plan.from && \result.to == plan.to &&
      \result.indices.length == index_view->length;
    ensures sends: \result.status.rule == PP_OK ==> \forall pp_cell from, to;
      ppi_goes_to(\result, indices, from, to) <==>
      pp_sent(pool->policy.index, indexed.n, indexed.c, indexed.d, indexed.h, indexed.w, index_view,
              indices, from, to); */
static ppi_scatter_plan with_indices(ppi_scatter_plan plan, const pp_pool *pool, int64_t rank,
                                     pp_cell indexed, const pp_view *index_view,
                                     const int64_t *indices, bool may_be_none)
{
    int32_t convention = pool->policy.index;
    ppi_tensor index = ppi_shaped_input(index_view, rank, ppi_sizes(plan.from));
    ppi_tensor numbering = ppi_decoding(convention, rank, indexed);
    pp_status status = ppi_first_refusal(index.status, numbering.status);
    if (status.rule != PP_OK)
        return (ppi_scatter_plan){.status = status};
    //@ assert shown: ppi_shows(index.grid, index_view);
    /*@ assert sent: \forall pp_cell from, to; pp_inside(index_view, from) ==>
          (ppi_names(numbering.grid, indices[ppi_offset(index.grid, from)], from, to) <==>
           pp_sent(convention, indexed.n, indexed.c, indexed.d, indexed.h, indexed.w, index_view,
                   indices, from, to)); */
    status = ppi_check_indices(convention, numbering.grid, indices, index.grid, may_be_none);
    /*@ assert checked: status.rule == PP_OK <==>
          all_sent(convention, indexed, index_view, indices, may_be_none != 0); */
    return (ppi_scatter_plan){status, plan.from, index.grid, numbering.grid, plan.to};
}

/* x and y, and the shape in which indices are read. */
typedef struct unpooling {
    pp_status status;
    ppi_grid x, y;
    pp_cell indexed;
} unpooling;

/*@ predicate unpools(pp_pool *pool, pp_view *x, pp_view *y, integer a) =
      pp_unpools_axis(pool, x, a) && pp_size(y, a) >= pp_indexed_size(pool, x, y, a); */

/*@ requires \valid_read(pool) && \valid_read(x_view) && \valid_read(y_view);
    assigns \nothing;
    ensures accepts: \result.status.rule == PP_OK <==>
      pp_legal_input(x_view) && pp_legal_output(y_view) && pp_legal_pool(pool, x_view->shape.rank) &&
      y_view->shape.rank == x_view->shape.rank && pp_size(y_view, PP_N) == pp_size(x_view, PP_N) &&
      pp_size(y_view, PP_C) == pp_size(x_view, PP_C) && unpools(pool, x_view, y_view, PP_D) &&
      unpools(pool, x_view, y_view, PP_H) && unpools(pool, x_view, y_view, PP_W);
    ensures grids: \result.status.rule == PP_OK ==> ppi_fits(\result.x) && ppi_fits(\result.y) &&
      ppi_grid_is(\result.x, x_view) && ppi_grid_is(\result.y, y_view) && ppi_distinct(\result.y);
    ensures indexed: \result.status.rule == PP_OK ==> \let s = \result.indexed;
      s.n == pp_size(x_view, PP_N) && s.c == pp_size(x_view, PP_C) &&
      s.d == pp_indexed_size(pool, x_view, y_view, PP_D) &&
      s.h == pp_indexed_size(pool, x_view, y_view, PP_H) &&
      s.w == pp_indexed_size(pool, x_view, y_view, PP_W); */
static unpooling unpooling_of(const pp_pool *pool, const pp_view *x_view, const pp_view *y_view)
{
    ppi_tensor x = ppi_input(x_view);
    pp_status status = ppi_first_refusal(x.status, ppi_check_pool(pool, x.rank));
    if (status.rule != PP_OK)
        return (unpooling){.status = status};
    pp_cell sizes = ppi_sizes(ppi_input(y_view).grid);
    sizes.n = x.grid.n.size;
    sizes.c = x.grid.c.size;
    ppi_tensor y = ppi_shaped_output(y_view, x.rank, sizes);
    if (y.status.rule != PP_OK)
        return (unpooling){.status = y.status};
    int32_t axes = (int32_t)x.rank - 2;
    ppi_checked_size d =
        indexed_size(pool, axes - 3, x.grid.d.size, sizes.d) /*@ ghost (x_view, y_view, PP_D) */;
    ppi_checked_size h =
        indexed_size(pool, axes - 2, x.grid.h.size, sizes.h) /*@ ghost (x_view, y_view, PP_H) */;
    ppi_checked_size w =
        indexed_size(pool, axes - 1, x.grid.w.size, sizes.w) /*@ ghost (x_view, y_view, PP_W) */;
    status = ppi_first_refusal(d.status, ppi_first_refusal(h.status, w.status));
    return (unpooling){status, x.grid, y.grid, {sizes.n, sizes.c, d.size, h.size, w.size}};
}

ppi_scatter_plan ppi_plan_unpool(const pp_pool *pool, const pp_view *x_view,
                                 const pp_view *index_view, const int64_t *indices,
                                 const pp_view *y_view)
{
    unpooling call = unpooling_of(pool, x_view, y_view);
    ppi_scatter_plan plan = {call.status, .from = call.x, .to = call.y};
    if (call.status.rule != PP_OK)
        return plan;
    return with_indices(plan, pool, x_view->shape.rank, call.indexed, index_view, indices, false);
}

ppi_scatter_plan ppi_plan_max_backward(const pp_pool *pool, const pp_view *dy_view,
                                       const pp_view *index_view, const int64_t *indices,
                                       const pp_view *dx_view)
{
    ppi_pool_plan windows = ppi_plan_backward(pool, dx_view, dy_view);
    ppi_scatter_plan plan = {windows.status, .from = windows.y, .to = windows.x};
    if (windows.status.rule != PP_OK)
        return plan;
    return with_indices(plan, pool, windows.rank, ppi_sizes(windows.x), index_view, indices, true);
}
