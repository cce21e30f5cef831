/* The forward pass's entry points for floats. The lemmas lift what values.h promises of a plan, at
 * any time during a call, to the claim of spec/roi-bins.h about the inputs before the call. */
#ifndef PP_T
#include "core/numeric.h"
#include "roi/values.h"
#include "roi/views.h"
#include "spec/trusted/float_modes.h"

/*@ lemma ppi_place_bounds: \forall ppi_axis a, integer i;
      0 <= i < a.size && 0 <= a.stride ==> 0 <= ppi_place(a, i) <= ppi_reach(a);
    lemma ppi_offset_bounds: \forall ppi_grid g, pp_cell at;
      ppi_fits(g) && ppi_inside(g, at) ==> 0 <= ppi_offset(g, at) < g.length;
    lemma ppi_walk_ends: \forall ppi_grid g, pp_cell at, o;
      ppi_walking(g, at) && !ppi_inside(g, at) && ppi_inside(g, o) ==> ppi_before(o, at);
    lemma ppi_box_offset_shows:
      \forall ppi_roi_boxes b, pp_view *box_view, *image_view, integer r, k;
      ppi_roi_boxes_fit(b) && ppi_boxes_show(b, box_view, image_view) &&
      0 <= r < b.grid.n.size && 0 <= k < b.grid.c.size ==>
        0 <= ppi_box_offset(b.grid, r, k) == pp_box_offset(box_view, r, k) < b.grid.length;
    lemma ppi_image_offset_shows:
      \forall ppi_roi_boxes b, pp_view *box_view, *image_view, integer r;
      ppi_roi_boxes_fit(b) && ppi_boxes_show(b, box_view, image_view) &&
      0 <= r < b.grid.n.size && b.separate != 0 ==>
        0 <= ppi_place(b.image_grid.n, r) == pp_image_offset(image_view, r) <
          b.image_grid.length; */

#define PP_TEMPLATE "roi/roi_pool.c"
#define PP_TYPES PP_FLOATS
#include "poolproof/typed/for_each_type.h"

#else

/*@ predicate PP_NAME(bins_lift){Call, Now}(ppi_roi_buffer x, ppi_grid g, pp_view *x_view) =
      \forall pp_roi_policy policy, pp_cell lo, hi, chosen, double m;
        ppi_bin_max{Now}(policy, x, g, lo, hi, chosen, m) ==>
          PP_NAME(pp_bin_max){Call}(policy, x_view, x.PP_SUFFIX, lo, hi, chosen, m);
    lemma PP_NAME(bins_kept){Call, Now}: \forall ppi_roi_buffer x, ppi_grid g, pp_view *x_view;
      x.type == PP_TYPE && ppi_fits(g) && ppi_shows{Call}(g, x_view) &&
      PP_NAME(pp_unchanged){Call, Now}(x.PP_SUFFIX, g.length) ==>
        PP_NAME(bins_lift){Call, Now}(x, g, x_view);

    predicate PP_NAME(boxes_lift){Call, Now}(ppi_roi_boxes b, pp_view *box_view,
                                             pp_view *image_view) =
      \let boxes = b.corners.PP_SUFFIX;
      (\forall integer r, k; 0 <= r < b.grid.n.size && 0 <= k < 4 ==>
        pp_same_f64(ppi_box_entry{Now}(b, r, k),
                    PP_NAME(pp_box_entry){Call}(box_view, boxes, r, k))) &&
      \forall integer r; 0 <= r < b.grid.n.size ==> pp_same_f64(ppi_image_number{Now}(b, r),
        PP_NAME(pp_image_number){Call}(box_view, boxes, image_view, b.images, r));
    lemma PP_NAME(boxes_kept){Call, Now}: \forall ppi_roi_boxes b, pp_view *box_view, *image_view;
      b.corners.type == PP_TYPE && ppi_roi_boxes_fit(b) &&
      ppi_boxes_show{Call}(b, box_view, image_view) &&
      PP_NAME(pp_unchanged){Call, Now}(b.corners.PP_SUFFIX, b.grid.length) &&
      pp_unchanged_i64{Call, Now}(b.images, ppi_images_length(b)) ==>
        PP_NAME(boxes_lift){Call, Now}(b, box_view, image_view);

    predicate PP_NAME(plan_lifts){Call, Now}(ppi_roi_plan p, ppi_roi_buffer x, ppi_grid g,
        pp_view *x_view, pp_view *box_view, pp_view *image_view) =
      p.boxes.corners.type == PP_TYPE && ppi_roi_input_shows{Call}(g, x_view) &&
      ppi_is_live{Call}(p.roi.policy.image, p.boxes, p.live) &&
      PP_NAME(boxes_lift){Call, Call}(p.boxes, box_view, image_view) &&
      PP_NAME(boxes_lift){Call, Now}(p.boxes, box_view, image_view) &&
      PP_NAME(bins_lift){Call, Now}(x, g, x_view);
    lemma PP_NAME(max_lifts){Call, Now}: \forall ppi_roi_plan p, ppi_roi_buffer x, ppi_grid g,
        pp_view *x_view, *box_view, *image_view, pp_cell o, double m, integer i;
      PP_NAME(plan_lifts){Call, Now}(p, x, g, x_view, box_view, image_view) &&
      0 <= o.n < p.boxes.grid.n.size && ppi_roi_max{Now}(p, x, g, o, m, i) ==>
        PP_NAME(pp_roi_max){Call}(p.roi, x_view, x.PP_SUFFIX, box_view, p.boxes.corners.PP_SUFFIX,
                                  image_view, p.boxes.images, o, m, i); */

/*@ requires ppi_fits(g.y) && ppi_distinct(g.y) && ppi_inside(g.y, at);
    requires \valid(y + (0 .. g.y.length - 1));
    requires indexed ==> ppi_roi_indices_fit(g) && \valid(indices + (0 .. g.indices.length - 1));
    assigns y[0 .. g.y.length - 1], indices[0 .. g.indices.length - 1];
    ensures PP_NAME(pp_narrows_to)(result.value, y[ppi_offset(g.y, at)]);
    ensures indexed ==> indices[ppi_offset(g.indices, at)] == result.index;
    ensures \forall pp_cell u; ppi_inside(g.y, u) && ppi_before(u, at) ==>
      PP_NAME(pp_same)(y[ppi_offset(g.y, u)], \old(y[ppi_offset(g.y, u)])) &&
      indices[ppi_offset(g.indices, u)] == \old(indices[ppi_offset(g.indices, u)]); */
static void PP_NAME(store)(ppi_roi_views g, pp_cell at, ppi_roi_result result, PP_T *y,
                           bool indexed, int64_t *indices)
{
    //@ assert \forall pp_cell u; ppi_before(u, at) ==> u != at;
    y[ppi_locate(g.y, at)] = PP_NAME(ppi_narrow)((PP_NAME(ppi_real))result.value);
    if (indexed)
        indices[ppi_locate(g.indices, at)] = result.index;
}

/*@ predicate PP_NAME(pooled)(ppi_roi_plan p, PP_T *x, pp_view *x_view, pp_view *box_view,
        pp_view *image_view, pp_cell o, PP_T y, boolean indexed, integer index) =
      \exists double m, integer i; PP_NAME(pp_narrows_to)(m, y) && (indexed ==> index == i) &&
        PP_NAME(pp_roi_max)(p.roi, x_view, x, box_view, p.boxes.corners.PP_SUFFIX, image_view,
                            p.boxes.images, o, m, i); */

/* The parts of the public clause, in pool_cells's names. It ensures that clause word for word: a
 * solver pairs up all the addresses that it unfolds, and the entry point has too many. */
/* clang-format off */
#define IF_MAX(...)                                                                                \
    (plan.roi.method == PP_ROI_MAX && \at(                                                         \
     PP_NAME(pp_apart)(x.PP_SUFFIX, x_view->length, y, y_view->length) &&                          \
     PP_NAME(pp_apart)(plan.boxes.corners.PP_SUFFIX, box_view->length, y, y_view->length) &&       \
     pp_apart_i64(plan.boxes.images, pp_length(image_view), indices, pp_length(index_view)), Pre)  \
     ==> (__VA_ARGS__))
#define IS_MAX(o, m, i)                                                                            \
    PP_NAME(pp_roi_max){Pre}(plan.roi, x_view, x.PP_SUFFIX, box_view,                              \
                             plan.boxes.corners.PP_SUFFIX, image_view, plan.boxes.images, o, m, i)
#define POOLED(o)                                                                                  \
    PP_NAME(pooled){Pre}(plan, x.PP_SUFFIX, x_view, box_view, image_view, o,                       \
        y[ppi_offset(g.y, o)], index_view != \null, indices[ppi_offset(g.indices, o)])
/* clang-format on */

/*@ requires ppi_roi_plan_ok(plan) && ppi_roi_views_fit(g, plan);
    requires ppi_roi_readable(x, x_view->length);
    requires \valid(y + (0 .. g.y.length - 1)) && (indexed <==> index_view != \null);
    requires indexed ==> ppi_roi_indices_fit(g) && \valid(indices + (0 .. g.indices.length - 1));
    requires x.type == PP_TYPE && plan.boxes.corners.type == PP_TYPE;
    requires ppi_roi_input_shows(g.x, x_view) && ppi_boxes_show(plan.boxes, box_view, image_view);
    requires ppi_shows(g.y, y_view) && (index_view != \null ==> ppi_shows(g.indices, index_view));
    requires g.x.length == x_view->length && plan.boxes.grid.length == box_view->length &&
      g.y.length == y_view->length && g.indices.length == pp_length(index_view) &&
      ppi_images_length(plan.boxes) == pp_length(image_view);
    requires ppi_is_live(plan.roi.policy.image, plan.boxes, plan.live);
    assigns y[0 .. g.y.length - 1], indices[0 .. g.indices.length - 1];
    ensures pooled: IF_MAX(\forall pp_cell o; pp_inside{Pre}(y_view, o) ==>
      \exists double m, integer i; IS_MAX(o, m, i) &&
        PP_NAME(pp_narrows_to)(m, y[pp_offset{Pre}(y_view, o)]) &&
        (index_view != \null ==> indices[pp_offset{Pre}(index_view, o)] == i)); */
static void PP_NAME(pool_cells)(ppi_roi_plan plan, ppi_roi_views g, ppi_roi_buffer x, PP_T *y,
                                bool indexed, int64_t *indices)
/*@ ghost (const pp_view *x_view, const pp_view *box_view, const pp_view *image_view,
           const pp_view *y_view, const pp_view *index_view) */
{
    /*@ loop invariant ppi_walking(g.y, at);
        loop invariant pooled: IF_MAX(
          \forall pp_cell o; ppi_inside(g.y, o) && ppi_before(o, at) ==> POOLED(o));
        loop assigns at, y[0 .. g.y.length - 1], indices[0 .. g.indices.length - 1];
        loop variant ppi_cells_left(g.y, at); */
    for (pp_cell at = {0}; ppi_holds(g.y, at); at = ppi_next_cell(g.y, at)) {
        /*@ assert buffers_kept: IF_MAX(\let b = plan.boxes;
              PP_NAME(pp_unchanged){Pre, Here}(x.PP_SUFFIX, g.x.length) &&
              PP_NAME(pp_unchanged){Pre, Here}(b.corners.PP_SUFFIX, b.grid.length) &&
              pp_unchanged_i64{Pre, Here}(b.images, ppi_images_length(b))); */
        /*@ assert lifts: IF_MAX(
              PP_NAME(plan_lifts){Pre, Here}(plan, x, g.x, x_view, box_view, image_view)); */
        const ppi_roi_result result = ppi_roi_output(plan, x, g.x, at);
        //@ assert of_inputs: IF_MAX(IS_MAX(at, result.value, result.index));
        PP_NAME(store)(g, at, result, y, indexed, indices);
        //@ assert pooled: IF_MAX(POOLED(at));
        /*@ assert earlier_kept: IF_MAX(
              \forall pp_cell o; ppi_inside(g.y, o) && ppi_before(o, at) ==> POOLED(o)); */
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
    const ppi_roi_plan plan = ppi_roi_plan_of(roi, &x_view->shape, box_view, PPI_ROI_BUFFER(boxes),
                                              image_view, images, false);
    const ppi_roi_views g = ppi_roi_views_of(plan, x_view, y_view, index_view);
    if (g.status.rule != PP_OK)
        return g.status;
    PP_NAME(pool_cells)
    (plan, g, input, y, index_view != 0, indices)
        /*@ ghost (x_view, box_view, image_view, y_view, index_view) */;
    return g.status;
}

#endif
