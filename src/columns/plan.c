#include "columns/plan.h"

#include "columns/plan_exact.h"

/*@ assigns \nothing;
    ensures 0 <= \result ==> ppi_is_product(\result, a, b, c, d); */
static int64_t product(int64_t a, int64_t b, int64_t c, int64_t d)
{
    return ppi_size_product(ppi_size_product(ppi_size_product(a, b), c), d);
}

/* A grid's axis that the image lacks has a negative number, and one window of one tap. */
/*@ requires \valid_read(columns) && axis < PP_MAX_KERNEL_AXES;
    assigns \nothing;
    ensures \result.status.rule == PP_OK ==>
      ppi_slide_ok(\result.slide) && \result.slide.size == size;
    ensures \result.status.rule == PP_OK ==> ppi_slide_for(\result.slide, columns, axis); */
static ppi_checked_slide slide(const pp_columns *columns, int64_t axis, int64_t size)
{
    pp_columns_axis unit = {.kernel = 1, .stride = 1, .dilation = 1};
    if (axis < 0)
        return ppi_slide_along(columns->policy, unit, PPI_NO_AXIS, size);
    return ppi_slide_along(columns->policy, columns->axis[axis], (int32_t)axis, size);
}

/*@ assigns \nothing;
    ensures \result.status.rule == status.rule; */
static ppi_columns_plan refusal(pp_status status)
{
    ppi_columns_plan plan = {.status = status};
    return plan;
}

/*@ requires \valid_read(view);
    assigns \nothing;
    ensures \result.status.rule == PP_OK ==> 3 <= \result.rank && ppi_checked(\result, view) &&
      (written ==> ppi_distinct(\result.grid)); */
static ppi_tensor check_image(const pp_view *view, bool written)
{
    ppi_tensor image = written ? ppi_output(view) : ppi_input(view);
    if (image.status.rule == PP_OK && image.rank < 3)
        image.status = ppi_refuse(PP_RULE_RANK_LOW, PPI_NO_AXIS, image.rank, 3);
    return image;
}

/*@ requires \valid_read(view);
    assigns \nothing;
    ensures \result.status.rule == PP_OK ==> ppi_checked(\result, view) &&
      ppi_has_sizes(\result.grid, sizes) && (written ==> ppi_distinct(\result.grid)); */
static ppi_tensor check_col(const pp_view *view, pp_cell sizes, bool written)
{
    return written ? ppi_shaped_output(view, 3, sizes) : ppi_shaped_input(view, 3, sizes);
}

ppi_columns_plan ppi_plan_columns(const pp_columns *columns, const pp_view *image_view,
                                  const pp_view *col_view, bool to_image)
{
    pp_status status = ppi_check_columns(columns);
    if (status.rule != PP_OK)
        return refusal(status);
    ppi_tensor image = check_image(image_view, to_image);
    if (image.status.rule != PP_OK)
        return refusal(image.status);

    ppi_checked_slide d = slide(columns, image.rank - 5, image.grid.d.size);
    if (d.status.rule != PP_OK)
        return refusal(d.status);
    ppi_checked_slide h = slide(columns, image.rank - 4, image.grid.h.size);
    if (h.status.rule != PP_OK)
        return refusal(h.status);
    ppi_checked_slide w = slide(columns, image.rank - 3, image.grid.w.size);
    if (w.status.rule != PP_OK)
        return refusal(w.status);

    int64_t rows = product(image.grid.c.size, d.slide.kernel, h.slide.kernel, w.slide.kernel);
    int64_t windows = product(1, d.slide.windows, h.slide.windows, w.slide.windows);
    if (rows < 0 || windows < 0)
        return refusal(ppi_refuse(PP_RULE_OVERFLOW, PPI_NO_AXIS, 0, 0));
    pp_cell sizes = {image.grid.n.size, rows, 1, 1, windows};
    ppi_tensor col = check_col(col_view, sizes, !to_image);

    ppi_columns_plan plan = {col.status, d.slide, h.slide, w.slide, image.grid, col.grid};
    return plan;
}
