/* The forward pass's entry points for floats. */
#ifndef PP_T
#include "core/cells.h"
#include "roi/forward/values.h"
#include "roi/forward/views.h"
#include "roi/kept.h"
#include "roi/plan.h"
#include "spec/trusted/float_modes.h"

#define PP_TEMPLATE "roi/forward/roi_pool.c"
#define PP_TYPES PP_FLOATS
#include "poolproof/typed/for_each_type.h"

#else

/*@ requires ppi_fits(g.y) && ppi_distinct(g.y) && ppi_inside(g.y, at);
    requires \valid(y + (0 .. g.y.length - 1));
    requires indexed ==> ppi_roi_indices_fit(g) && \valid(indices + (0 .. g.indices.length - 1));
    assigns y[0 .. g.y.length - 1], indices[0 .. g.indices.length - 1];
    ensures \forall integer Z;
      PP_NAME(pp_same)(y[ppi_offset(g.y, at)], PP_NAME(pp_roi_stored)(Z, result.value));
    ensures indexed ==> indices[ppi_offset(g.indices, at)] == result.index;
    ensures \forall pp_cell u; ppi_inside(g.y, u) && ppi_before(u, at) ==>
      PP_NAME(pp_same)(y[ppi_offset(g.y, u)], \old(y[ppi_offset(g.y, u)])) &&
      indices[ppi_offset(g.indices, u)] == \old(indices[ppi_offset(g.indices, u)]);
    ensures PP_NAME(ppi_keeps_gaps){Pre, Post}(g.y, y);
    ensures ppi_keeps_gaps_i64{Pre, Post}(g.indices, indices); */
static void PP_NAME(store)(ppi_roi_views g, pp_cell at, ppi_roi_result result, PP_T *y,
                           bool indexed, int64_t *indices)
{
    //@ assert \forall pp_cell u; ppi_before(u, at) ==> u != at;
    PP_NAME(ppi_store)(y, g.y, at, PP_NAME(ppi_narrow)((PP_NAME(ppi_real))result.value));
    if (indexed)
        ppi_store_i64(indices, g.indices, at, result.index);
}

/* clang-format off */
#define APART                                                                                      \
    (PP_NAME(pp_apart)(x.PP_SUFFIX, g.x.length, y, g.y.length) &&                                  \
     PP_NAME(pp_apart)(plan.boxes.corners.PP_SUFFIX, plan.boxes.grid.length, y, g.y.length) &&     \
     pp_apart_i64(plan.boxes.images, ppi_images_length(plan.boxes), indices, g.indices.length))
/* The public claim, of the cells o that fit `which`. */
#define POOLED(which)                                                                              \
    (APART ==> \forall double X[][][][], pp_roi_box list[], pp_cell o;                             \
     ppi_roi_inputs{Pre}(X, list, plan, x, g.x) && ppi_inside(g.y, o) && (which) ==>               \
     PP_NAME(pp_roi_gives)(plan.roi, X, plan.input.n, plan.input.c, plan.input.h, plan.input.w,    \
                           list[o.n], o, y[ppi_offset(g.y, o)], indexed != 0,                      \
                           indices[ppi_offset(g.indices, o)]))
/* clang-format on */

/*@ // The same of every cell, in a form that the entry point can instantiate.
    predicate PP_NAME(pooled)(double X[][][][], pp_roi_box list[], ppi_roi_plan plan,
                              ppi_roi_views g, PP_T *y, boolean indexed, int64_t *indices) =
      \forall pp_cell o; ppi_inside(g.y, o) ==>
        PP_NAME(pp_roi_gives)(plan.roi, X, plan.input.n, plan.input.c, plan.input.h, plan.input.w,
          list[o.n], o, y[ppi_offset(g.y, o)], indexed, indices[ppi_offset(g.indices, o)]); */

/*@ requires ppi_roi_plan_ok(plan) && ppi_roi_views_fit(g, plan) && ppi_roi_readable(x, g.x.length);
    requires \valid(y + (0 .. g.y.length - 1));
    requires indexed ==> ppi_roi_indices_fit(g) && \valid(indices + (0 .. g.indices.length - 1));
    requires x.type == PP_TYPE && plan.boxes.corners.type == PP_TYPE;
    assigns y[0 .. g.y.length - 1], indices[0 .. g.indices.length - 1];
    ensures pooled: APART ==> \forall double X[][][][], pp_roi_box list[];
      ppi_roi_inputs{Pre}(X, list, plan, x, g.x) ==>
        PP_NAME(pooled)(X, list, plan, g, y, indexed != 0, indices);
    ensures gaps: PP_NAME(ppi_keeps_gaps){Pre, Post}(g.y, y);
    ensures index_gaps: ppi_keeps_gaps_i64{Pre, Post}(g.indices, indices); */
static void PP_NAME(pool_cells)(ppi_roi_plan plan, ppi_roi_views g, ppi_roi_buffer x, PP_T *y,
                                bool indexed, int64_t *indices)
{
    /*@ loop invariant ppi_walking(g.y, at);
        loop invariant pooled: POOLED(ppi_before(o, at));
        loop invariant gaps: PP_NAME(ppi_keeps_gaps){Pre, Here}(g.y, y);
        loop invariant index_gaps: ppi_keeps_gaps_i64{Pre, Here}(g.indices, indices);
        loop assigns at, y[0 .. g.y.length - 1], indices[0 .. g.indices.length - 1];
        loop variant ppi_cells_left(g.y, at); */
    for (pp_cell at = {0}; ppi_holds(g.y, at); at = ppi_next_cell(g.y, at)) {
        //@ assert kept: APART ==> ppi_buffers_kept{Pre, Here}(plan.boxes, x, g.x);
        //@ assert stay: APART ==> ppi_inputs_stay{Pre, Here}(plan, x, g.x);
        PP_NAME(store)(g, at, ppi_roi_output(plan, x, g.x, at), y, indexed, indices);
        //@ assert this_cell: POOLED(o == at);
        //@ assert earlier: POOLED(ppi_before(o, at));
    }
}

pp_status PP_NAME(pp_roi_pool)(const pp_roi *roi, const pp_view *x_view, const PP_T *x,
                               const pp_view *box_view, const PP_T *boxes,
                               const pp_view *image_view, const int64_t *images,
                               const pp_view *y_view, PP_T *y, const pp_view *index_view,
                               int64_t *indices)
{
    PPI_USE_DEFAULT_FLOAT_MODES();
    const ppi_roi_buffer input = PPI_ROI_BUFFER(x);
    //@ assert ppi_roi_readable(input, x_view->length);
    const ppi_roi_plan plan =
        PP_NAME(ppi_roi_plan_of)(roi, &x_view->shape, box_view, boxes, image_view, images, false);
    const ppi_roi_views g =
        ppi_roi_views_of(plan, x_view, y_view, index_view) /*@ ghost (roi, box_view) */;
    if (g.status.rule != PP_OK)
        return g.status;
    /*@ assert inputs: \forall double X[][][][], pp_roi_box list[];
          PP_NAME(pp_roi_holds)(X, list, roi, x_view, x, box_view, boxes, image_view, images) ==>
            ppi_roi_inputs(X, list, plan, input, g.x); */
    PP_NAME(pool_cells)(plan, g, input, y, index_view != 0, indices);
    return g.status;
}

#endif
