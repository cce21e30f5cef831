#include "pool/max/scatter_plan.h"

#include "core/shown.h"
#include "pool/max/numbered.h"
#include "pool/shape/line.h"
#include "pool/shape/plan.h"

/*@ // An index names one cell at most, since a row-major number has one set of digits.
    logic integer append(integer i, integer digit, integer size) = i * size + digit;
    lemma one_digit: \forall integer i, j, a, b, size; 0 <= a < size && 0 <= b < size &&
      append(i, a, size) == append(j, b, size) ==> i == j && a == b;
    lemma flat_in_steps: \forall integer a, b, B, c, C, d, D, e, E;
      pp_flat(a, b, B, c, C, d, D, e, E) ==
        append(append(append(append(a, b, B), c, C), d, D), e, E);
    lemma one_flat: \forall integer a, b, c, d, e, i, j, k, l, m, B, C, D, E;
      0 <= b < B && 0 <= c < C && 0 <= d < D && 0 <= e < E &&
      0 <= j < B && 0 <= k < C && 0 <= l < D && 0 <= m < E &&
      pp_flat(a, b, B, c, C, d, D, e, E) == pp_flat(i, j, B, k, C, l, D, m, E) ==>
        a == i && b == j && c == k && d == l && e == m;
    lemma one_cell: \forall integer index, rank, N, C, D, H, W, number, pp_cell from, a, b;
      pp_names(index, rank, N, C, D, H, W, number, from, a) &&
      pp_names(index, rank, N, C, D, H, W, number, from, b) ==> a == b;

    // The cell that a numbering finds is that one.
    lemma same_cell: \forall ppi_grid g, integer index, rank, number, pp_cell from, to;
      ppi_is_numbering(g, index, rank) && ppi_names(g, number, from, to) ==>
        pp_names(index, rank, g.n.size, g.c.size, g.d.size, g.h.size, g.w.size, number, from, to);

    predicate plan_for(ppi_scatter_plan p, pp_pool *pool, pp_view *x, pp_view *index_view,
                       int64_t *indices, pp_view *y) =
      ppi_shows(p.from, x) && ppi_shows(p.indices, index_view) &&
      ppi_congruent(p.from, p.indices) &&
      ppi_is_numbering(p.numbering, pool->policy.index, x->shape.rank) &&
      p.numbering.n.size == pp_size(x, PP_N) && p.numbering.c.size == pp_size(x, PP_C) &&
      p.numbering.d.size == pp_indexed_size(pool, x, y, PP_D) &&
      p.numbering.h.size == pp_indexed_size(pool, x, y, PP_H) &&
      p.numbering.w.size == pp_indexed_size(pool, x, y, PP_W) &&
      ppi_all_name_cells(p.numbering, indices, p.indices);
    predicate named_are_targets(ppi_scatter_plan p, pp_pool *pool, pp_view *x, pp_view *index_view,
                                int64_t *indices, pp_view *y) =
      \forall pp_cell from, to; ppi_inside(p.indices, from) &&
        ppi_names(p.numbering, indices[ppi_offset(p.indices, from)], from, to) ==>
          pp_goes_to(pool, x, index_view, indices, y, from, to);
    lemma same_cells: \forall ppi_grid a, b, pp_cell t;
      ppi_congruent(a, b) && ppi_inside(a, t) ==> ppi_inside(b, t);
    lemma named_go: \forall ppi_scatter_plan p, pp_pool *pool, pp_view *x, *index_view, *y,
        int64_t *indices; plan_for(p, pool, x, index_view, indices, y) ==>
      named_are_targets(p, pool, x, index_view, indices, y);
    lemma all_go: \forall ppi_scatter_plan p, pp_pool *pool, pp_view *x, *index_view, *y,
        int64_t *indices; plan_for(p, pool, x, index_view, indices, y) ==>
      pp_all_go(pool, x, index_view, indices, y);
    lemma same_targets: \forall ppi_scatter_plan p, pp_pool *pool, pp_view *x, *index_view, *y,
        int64_t *indices; plan_for(p, pool, x, index_view, indices, y) ==>
      ppi_shows_targets(p, pool, x, index_view, indices, y); */

/* UNPOOL-SHAPE: the size in which indices are read. A negative axis is one that x lacks. */
/*@ requires \valid_read(pool) && axis < PP_MAX_SPATIAL_AXES;
    assigns \nothing;
    ensures \result.status.rule == PP_OK ==> y.size >= \result.size ==
      (axis < 0 || pool->policy.unpool_shape == PP_UNPOOL_OUTPUT_SHAPE
         ? y.size : pp_default_size(pool->axis[axis], x.size)); */
static ppi_checked_size indexed_size(const pp_pool *pool, int32_t axis, ppi_axis x, ppi_axis y)
{
    if (axis < 0 || pool->policy.unpool_shape == PP_UNPOOL_OUTPUT_SHAPE)
        return (ppi_checked_size){ppi_ok(), y.size};
    ppi_checked_size result = ppi_unpooled_size(pool, axis, x.size);
    if (result.status.rule == PP_OK && y.size < result.size)
        result.status = ppi_refuse(PP_RULE_UNPOOL_SIZE, axis, y.size, result.size);
    return result;
}

/* Completes a plan that has its `from` and `to`, unless it is refused already. */
/*@ requires \valid_read(pool) && pp_input_i64(index_view, indices);
    requires plan.status.rule == PP_OK ==> ppi_fits(plan.from) && ppi_fits(plan.to);
    assigns \nothing;
    ensures \result.status.rule == PP_OK ==> plan.status.rule == PP_OK && ppi_scatter_ok(\result) &&
      \result.from == plan.from && \result.to == plan.to &&
      ppi_grid_is(\result.indices, index_view) && index_view->shape.rank == rank;
    ensures \result.status.rule == PP_OK ==> ppi_has_sizes(\result.numbering, indexed) &&
      ppi_is_numbering(\result.numbering, pool->policy.index, rank);
    ensures \result.status.rule == PP_OK && !may_be_none ==>
      ppi_all_name_cells(\result.numbering, indices, \result.indices); */
static ppi_scatter_plan with_indices(ppi_scatter_plan plan, const pp_pool *pool, int64_t rank,
                                     pp_cell indexed, const pp_view *index_view,
                                     const int64_t *indices, bool may_be_none)
{
    int32_t convention = pool->policy.index;
    ppi_tensor index = ppi_shaped_input(index_view, rank, ppi_sizes(plan.from));
    ppi_tensor numbering = ppi_numbering(convention, rank, indexed);
    pp_status status = ppi_first_refusal(plan.status, index.status);
    status = ppi_first_refusal(status, numbering.status);
    if (status.rule == PP_OK)
        status = ppi_check_indices(convention, numbering.grid, indices, index.grid, may_be_none);
    return (ppi_scatter_plan){status, plan.from, index.grid, numbering.grid, plan.to, plan.scatter};
}

ppi_scatter_plan ppi_plan_unpool(const pp_pool *pool, const pp_view *x_view,
                                 const pp_view *index_view, const int64_t *indices,
                                 const pp_view *y_view)
{
    ppi_tensor x = ppi_input(x_view);
    pp_status status = ppi_first_refusal(x.status, ppi_check_pool(pool, x.rank));
    if (status.rule != PP_OK)
        return (ppi_scatter_plan){.status = status};

    pp_cell sizes = ppi_sizes(ppi_input(y_view).grid);
    sizes.n = x.grid.n.size;
    sizes.c = x.grid.c.size;
    ppi_tensor y = ppi_shaped_output(y_view, x.rank, sizes);
    int32_t axes = (int32_t)x.rank - 2;
    ppi_checked_size d = indexed_size(pool, axes - 3, x.grid.d, y.grid.d);
    ppi_checked_size h = indexed_size(pool, axes - 2, x.grid.h, y.grid.h);
    ppi_checked_size w = indexed_size(pool, axes - 1, x.grid.w, y.grid.w);
    status = ppi_first_refusal(ppi_first_refusal(y.status, d.status),
                               ppi_first_refusal(h.status, w.status));

    ppi_scatter_plan plan = {status, .from = x.grid, .to = y.grid, .scatter = PP_SCATTER_ASSIGN};
    pp_cell indexed = {sizes.n, sizes.c, d.size, h.size, w.size};
    plan = with_indices(plan, pool, x.rank, indexed, index_view, indices, false);
    /*@ assert plan.status.rule == PP_OK ==>
          plan_for(plan, pool, x_view, index_view, indices, y_view); */
    return plan;
}

ppi_scatter_plan ppi_plan_max_backward(const pp_pool *pool, const pp_view *dy_view,
                                       const pp_view *index_view, const int64_t *indices,
                                       const pp_view *dx_view)
{
    ppi_pool_plan windows = ppi_plan_backward(pool, dx_view, dy_view);
    ppi_scatter_plan plan = {windows.status, .from = windows.y, .to = windows.x,
                             .scatter = pool->policy.scatter};
    return with_indices(plan, pool, windows.rank, ppi_sizes(windows.x), index_view, indices, true);
}

int64_t ppi_scatter_target(ppi_scatter_plan plan, const int64_t *indices, pp_cell at)
{
    pp_cell target = ppi_numbered_cell(plan.numbering, indices[ppi_locate(plan.indices, at)], at);
    return ppi_holds(plan.to, target) ? ppi_locate(plan.to, target) : -1;
}
