#include "roi/boxes.h"

/* What an image number gives if it is NaN, or too low. */
#define BAD_IMAGE (-2)

typedef struct checked_boxes {
    pp_status status;
    ppi_roi_boxes boxes;
} checked_boxes;

/*@ requires \valid_read(box_view) && ppi_roi_readable(corners, box_view->length);
    requires image_view == \null || pp_input_i64(image_view, images);
    assigns \nothing;
    ensures accepts: \result.status.rule == PP_OK <==> pp_legal_list(box_view, image_view);
    ensures \result.status.rule == PP_OK ==> ppi_roi_boxes_ok(\result.boxes);
    ensures \result.status.rule == PP_OK ==> \let b = \result.boxes;
      b.grid.length == box_view->length && ppi_images_length(b) == pp_length(image_view) &&
      b.corners == corners && b.images == images && ppi_boxes_show(b, box_view, image_view); */
static checked_boxes check_views(const pp_view *box_view, ppi_roi_buffer corners,
                                 const pp_view *image_view, const int64_t *images)
{
    const bool separate = image_view != 0;
    const int64_t count = box_view->shape.size[0];
    const pp_cell sizes = {count, separate ? 4 : 5, 1, 1, 1};
    const ppi_tensor table = ppi_shaped_input(box_view, 2, sizes);
    if (table.status.rule != PP_OK || !separate)
        return (checked_boxes){table.status, {corners, table.grid, false, images, table.grid}};
    const ppi_tensor list = ppi_shaped_input(image_view, 1, (pp_cell){count, 1, 1, 1, 1});
    return (checked_boxes){list.status, {corners, table.grid, true, images, list.grid}};
}

/* Columns are counted from the last, which is y2 in both forms of the list. */
/*@ requires ppi_roi_boxes_ok(boxes) && 0 <= r < boxes.grid.n.size;
    requires 0 <= back < boxes.grid.c.size;
    assigns \nothing;
    ensures pp_same_f64(\result, ppi_box_entry(boxes, r, back)); */
static double entry(ppi_roi_boxes boxes, int64_t r, int64_t back)
{
    const pp_cell at = {r, boxes.grid.c.size - 1 - back, 0, 0, 0};
    return ppi_roi_load(boxes.corners, boxes.grid, at);
}

/* ROI-IMAGE, ROI-END */
/*@ requires ppi_roi_boxes_ok(boxes) && 0 <= r < boxes.grid.n.size;
    assigns \nothing;
    ensures \result == pp_roi_image(policy, ppi_image_number(boxes, r)); */
static int64_t image_of(int32_t policy, ppi_roi_boxes boxes, int64_t r)
{
    const pp_cell at = {r, 0, 0, 0, 0};
    const double number = boxes.separate ? (double)boxes.images[ppi_locate(boxes.image_grid, at)]
                                         : entry(boxes, r, 4);
    if (policy == PP_ROI_IMAGE_IGNORED)
        return 0;
    if (policy == PP_ROI_IMAGE_SKIPS_BOX)
        return ppi_roi_equal(number, -1) ? PPI_NO_IMAGE : 0;
    return ppi_roi_whole(number, BAD_IMAGE, INT64_MAX);
}

ppi_roi_read ppi_roi_read_box(pp_roi roi, pp_cell input, ppi_roi_boxes boxes, int64_t r)
{
    const int32_t type = boxes.corners.type;
    return (ppi_roi_read){
        image_of(roi.policy.image, boxes, r),
        ppi_roi_side_of(roi, type, 0, input.h, entry(boxes, r, 2), entry(boxes, r, 0)),
        ppi_roi_side_of(roi, type, 1, input.w, entry(boxes, r, 3), entry(boxes, r, 1)),
    };
}

/* ALIGN-LIMIT, ALIGN-EMPTY */
/*@ assigns \nothing;
    ensures \result.rule == PP_OK <==> pp_grid_allowed(roi, b.rows, b.columns, gradient != 0); */
static pp_status check_grid(pp_roi roi, ppi_roi_read b, int64_t r, bool gradient)
{
    const double rows = (double)ppi_roi_grid_of(roi, b.rows, 0).count;
    const double columns = (double)ppi_roi_grid_of(roi, b.columns, 0).count;
    if (ppi_roi_less(rows * columns, 0) &&
        roi.policy.empty_grid == PP_ROI_EMPTY_GRID_REFUSE_NEGATIVE && !gradient)
        return ppi_refuse(PP_RULE_ROI_NEGATIVE_GRID, PPI_NO_AXIS, r, 0);
    /* Rows are walked even where there are no columns. */
    if (ppi_roi_less(PP_ROI_MAX_SAMPLES, rows * ppi_roi_at_least(columns, 1)))
        return ppi_refuse(PP_RULE_ROI_SAMPLES, PPI_NO_AXIS, r, PP_ROI_MAX_SAMPLES);
    return ppi_ok();
}

/*@ requires 1 <= b.rows.size && 1 <= b.columns.size;
    assigns \nothing;
    ensures \result.rule == PP_OK <==>
      pp_box_allowed(roi, images, b.image, b.rows, b.columns, gradient != 0); */
static pp_status check_box(pp_roi roi, int64_t images, ppi_roi_read b, int64_t r, bool gradient)
{
    if (b.image == PPI_NO_IMAGE && roi.policy.image != PP_ROI_IMAGE_CHECKED)
        return ppi_ok();
    if (b.image < 0 || b.image >= images)
        return ppi_refuse(PP_RULE_ROI_IMAGE, PPI_NO_AXIS, r, images);
    if (gradient && roi.method == PP_ROI_MAX)
        return ppi_ok(); /* the indices stand for the corners */

    int32_t rule = ppi_roi_side_rule(roi, b.rows);
    if (rule != PP_OK)
        return ppi_refuse(rule, 0, r, 0);
    rule = ppi_roi_side_rule(roi, b.columns);
    if (rule != PP_OK)
        return ppi_refuse(rule, 1, r, 0);
    if (PPI_ROI_HAS_BINS(roi) || roi.method == PP_ROI_BILINEAR)
        return ppi_ok();
    return check_grid(roi, b, r, gradient);
}

typedef struct checked_list {
    pp_status status;
    int64_t live;
} checked_list;

/*@ requires ppi_roi_boxes_ok(boxes) && ppi_roi_planes_ok(input);
    assigns \nothing;
    ensures accepts: \result.status.rule == PP_OK <==>
      ppi_boxes_allowed(roi, input, boxes, gradient != 0);
    ensures \result.live <= boxes.grid.n.size;
    ensures \result.status.rule == PP_OK ==> ppi_is_live(roi.policy.image, boxes, \result.live); */
static checked_list check_list(pp_roi roi, pp_cell input, ppi_roi_boxes boxes, bool gradient)
{
    /*@ loop invariant 0 <= r;
        loop invariant \forall integer i; 0 <= i < r ==>
          !pp_ends_list(roi.policy.image, ppi_image_number(boxes, i));
        loop invariant \forall integer i; 0 <= i < r ==>
          ppi_box_allowed(roi, input, boxes, i, gradient != 0);
        loop assigns r;
        loop variant boxes.grid.n.size - r; */
    for (int64_t r = 0; r < boxes.grid.n.size; r++) {
        const ppi_roi_read b = ppi_roi_read_box(roi, input, boxes, r);
        const pp_status status = check_box(roi, input.n, b, r, gradient);
        //@ assert status.rule == PP_OK <==> ppi_box_allowed(roi, input, boxes, r, gradient != 0);
        if (status.rule != PP_OK ||
            (b.image == PPI_NO_IMAGE && roi.policy.image == PP_ROI_IMAGE_ENDS_LIST))
            return (checked_list){status, r};
    }
    return (checked_list){ppi_ok(), boxes.grid.n.size};
}

ppi_roi_plan ppi_roi_plan_of(const pp_roi *roi, const pp_shape *input, const pp_view *box_view,
                             ppi_roi_buffer corners, const pp_view *image_view,
                             const int64_t *images, bool gradient)
{
    const pp_roi copy = *roi;
    const checked_boxes views = check_views(box_view, corners, image_view, images);
    const ppi_roi_sizes sizes = ppi_roi_infer(copy, input, views.boxes.grid.n.size);
    checked_list list = {views.status.rule != PP_OK ? views.status : sizes.status, 0};
    if (list.status.rule == PP_OK)
        list = check_list(copy, sizes.input, views.boxes, gradient);
    return (ppi_roi_plan){list.status, copy, sizes.input, sizes.output, views.boxes, list.live};
}
