#include "roi/roi_pool_logic.h"

/*@ // No output overlaps an input of its type.
    predicate PP_NAME(ppi_roi_apart)(ppi_roi_boxes b, ppi_roi_buffer x, grids g, PP_T *y,
                                     int64_t *indices) =
      PP_NAME(pp_apart)(x.PP_SUFFIX, g.x.length, y, g.y.length) &&
      PP_NAME(pp_apart)(b.corners.PP_SUFFIX, b.grid.length, y, g.y.length) &&
      pp_apart_i64(b.images, ppi_images_length(b), indices, g.indices.length);

    lemma PP_NAME(cells_kept){A, B}: (\forall ppi_roi_buffer x, ppi_grid g;
      x.type == PP_NAME(PPI_ROI) && ppi_fits(g) &&
      PP_NAME(pp_unchanged){A, B}(x.PP_SUFFIX, g.length) ==> ppi_cells_kept{A, B}(x, g)); */

/*@ assigns \nothing;
    ensures (PP_NAME(ppi_narrows_to)(wide, \result)); */
static PP_T PP_NAME(narrowed)(double wide)
{
    return PP_NAME(ppi_narrow)((PP_NAME(ppi_real))wide);
}

#define IF_MAX(...)                                                                                \
    (plan.roi.method != PP_ROI_MAX || !PP_NAME(ppi_roi_apart)(plan.boxes, x, g, y, indices) ||     \
     (__VA_ARGS__))

/*@ requires ppi_roi_plan_ok(plan) && ppi_roi_tensor(x, g.x) && ppi_has_sizes(g.x, plan.input);
    requires x.type == PP_NAME(PPI_ROI) && plan.boxes.corners.type == PP_NAME(PPI_ROI);
    requires ppi_fits(g.y) && ppi_distinct(g.y) && \valid(y + (0 .. g.y.length - 1));
    requires indexed ==> takes_indices(g, indices);
    assigns y[0 .. g.y.length - 1], indices[0 .. g.indices.length - 1];
    ensures BIN_MAX: IF_MAX(
      PP_NAME(ppi_roi_pooled){Pre, Post}(plan, x, g.x, y, g.y, indexed != 0, indices, g.indices)); */
static void PP_NAME(pool_cells)(ppi_roi_plan plan, grids g, ppi_roi_buffer x, PP_T *y, bool indexed,
                                int64_t *indices)
{
    /*@ loop invariant ppi_walking(g.y, at);
        loop invariant pooled: IF_MAX(
          \forall pp_cell u; ppi_inside(g.y, u) && ppi_before(u, at) ==>
            PP_NAME(ppi_roi_maxed){Pre}(plan, x, g.x, u, y[ppi_offset(g.y, u)], indexed != 0,
                                        indices[ppi_offset(g.indices, u)]));
        loop assigns at, y[0 .. g.y.length - 1], indices[0 .. g.indices.length - 1];
        loop variant ppi_cells_left(g.y, at); */
    for (pp_cell at = {0}; ppi_holds(g.y, at); at = ppi_next_cell(g.y, at)) {
        /*@ assert buffers_kept: IF_MAX(\let b = plan.boxes;
              PP_NAME(pp_unchanged){Pre, Here}(x.PP_SUFFIX, g.x.length) &&
              PP_NAME(pp_unchanged){Pre, Here}(b.corners.PP_SUFFIX, b.grid.length)); */
        //@ assert x_kept: IF_MAX(ppi_cells_kept{Pre, Here}(x, g.x));
        //@ assert images_kept: IF_MAX(ppi_images_kept{Pre, Here}(plan.boxes));
        //@ assert boxes_kept: IF_MAX(ppi_boxes_kept{Pre, Here}(plan.boxes));
        const ppi_roi_result result = ppi_roi_output(plan, x, g.x, at);
        //@ assert of_inputs: IF_MAX(ppi_is_roi_maximum{Pre}(result, plan, x, g.x, at));
        const PP_T value = PP_NAME(narrowed)(result.value);
        PP_NAME(ppi_store)(y, g.y, at, value);
        store_index(g, indexed, indices, at, result.index);
        /*@ assert pooled: IF_MAX(PP_NAME(ppi_roi_maxed){Pre}(
              plan, x, g.x, at, value, indexed != 0, indices[ppi_offset(g.indices, at)])); */
        /*@ assert earlier_kept: IF_MAX(
              \forall pp_cell u; ppi_inside(g.y, u) && ppi_before(u, at) ==>
                PP_NAME(ppi_roi_maxed){Pre}(plan, x, g.x, u, y[ppi_offset(g.y, u)], indexed != 0,
                                            indices[ppi_offset(g.indices, u)])); */
    }
}

#undef IF_MAX

/* This adds to the contract in the public header, in terms that are not public. */
/*@ ensures BIN_MAX: (\result.rule == PP_OK && \old(roi->method) == PP_ROI_MAX &&
      \old(PP_NAME(pp_apart)(x, x_view->length, y, y_view->length) &&
           PP_NAME(pp_apart)(boxes, box_view->length, y, y_view->length) &&
           pp_apart_i64(images, pp_length(image_view), indices, pp_length(index_view))) ==>
      \exists ppi_roi_plan plan, grids g, ppi_roi_buffer input;
        ppi_roi_plan_for{Pre}(plan, roi, box_view, image_view, images) &&
        grids_for{Pre}(g, plan, x_view, y_view, index_view) &&
        PP_NAME(ppi_buffer_is)(input, x) && PP_NAME(ppi_buffer_is)(plan.boxes.corners, boxes) &&
        PP_NAME(ppi_roi_pooled){Pre, Post}(plan, input, g.x, y, g.y, index_view != \null, indices,
                                           g.indices)); */
pp_status PP_NAME(pp_roi_pool)(const pp_roi *roi, const pp_view *x_view, const PP_T *x,
                               const pp_view *box_view, const PP_T *boxes,
                               const pp_view *image_view, const int64_t *images,
                               const pp_view *y_view, PP_T *y, const pp_view *index_view,
                               int64_t *indices)
{
    PPI_USE_DEFAULT_FLOAT_MODES();
    const ppi_roi_plan plan = ppi_roi_plan_of(roi, &x_view->shape, box_view, PPI_ROI_BUFFER(boxes),
                                              image_view, images, false);
    const grids g = check_tensors(plan, x_view, y_view, index_view);
    if (g.status.rule != PP_OK)
        return g.status;

    const ppi_roi_buffer input = PPI_ROI_BUFFER(x);
    /*@ assert buffers: (
          PP_NAME(ppi_buffer_is)(input, x) && PP_NAME(ppi_buffer_is)(plan.boxes.corners, boxes)); */
    PP_NAME(pool_cells)(plan, g, input, y, index_view != 0, indices);
    return g.status;
}
