#include "columns/plan.h"

#include "core/shown.h"

/*@ predicate slide_for(ppi_slide s, pp_columns *op, pp_view *x, integer a) =
      s.kernel == pp_col_kernel(op, x, a) && s.stride == pp_col_stride(op, x, a) &&
      s.dilation == pp_col_dilation(op, x, a) && s.pad == pp_col_pad(op, x, a) &&
      s.windows == pp_col_windows(op, x, a) && pp_col_axis_ok(op, x, a);
    predicate slides_for(ppi_columns_plan p, pp_columns *op, pp_view *x) =
      slide_for(p.d, op, x, PP_D) && slide_for(p.h, op, x, PP_H) && slide_for(p.w, op, x, PP_W);

    lemma same_sources: \forall ppi_columns_plan p, pp_columns *op, pp_view *x;
      slides_for(p, op, x) && ppi_shows(p.image, x) ==> ppi_shows_sources(p, op, x);
    lemma same_columns: \forall ppi_columns_plan p, pp_columns *op, pp_view *x;
      slides_for(p, op, x) ==> ppi_shows_columns(p, op, x);
    lemma same_entries: \forall ppi_columns_plan p, pp_view *col;
      ppi_grid_is(p.col, col) && col->shape.rank == 3 ==> ppi_shows_entries(p, col);
    lemma all_rows: \forall pp_columns *op, pp_view *x, integer rows;
      \let C = pp_size(x, PP_C); \let d = pp_col_kernel(op, x, PP_D);
      \let h = pp_col_kernel(op, x, PP_H); \let w = pp_col_kernel(op, x, PP_W);
      ppi_is_product(rows, C, d, h, w) ==> rows == C * pp_all_taps(op, x);
    lemma all_windows: \forall pp_columns *op, pp_view *x, integer windows;
      \let d = pp_col_windows(op, x, PP_D); \let h = pp_col_windows(op, x, PP_H);
      \let w = pp_col_windows(op, x, PP_W);
      ppi_is_product(windows, 1, d, h, w) ==> windows == pp_all_windows(op, x);
    lemma same_shape: \forall ppi_columns_plan p, pp_columns *op, pp_view *x, *col;
      slides_for(p, op, x) && ppi_columns_ok(p) && ppi_grid_is(p.image, x) &&
      ppi_grid_is(p.col, col) && col->shape.rank == 3 ==> pp_columns_shape(op, x, col); */

/*@ assigns \nothing;
    ensures 0 <= \result ==> ppi_is_product(\result, a, b, c, d); */
static int64_t product(int64_t a, int64_t b, int64_t c, int64_t d)
{
    return ppi_size_product(ppi_size_product(ppi_size_product(a, b), c), d);
}

/* Axis `a` of the image's grid. If the image lacks it, it has one window of one tap. */
/*@ requires \valid_read(columns) && \valid_read(image) && 3 <= image->shape.rank <= PPI_GRID_RANK;
    requires PP_D <= a <= PP_W && size == pp_size(image, a);
    assigns \nothing;
    ensures \result.status.rule == PP_OK ==>
      ppi_slide_ok(\result.slide) && \result.slide.size == size;
    ensures \result.status.rule == PP_OK ==> slide_for(\result.slide, columns, image, a); */
static ppi_checked_slide slide(const pp_columns *columns, const pp_view *image, int a, int64_t size)
{
    int64_t axis = image->shape.rank - PPI_GRID_RANK + a - PP_D;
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
    ensures \result.status.rule == PP_OK ==> \result.rank == 3 && ppi_checked(\result, view) &&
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

    ppi_checked_slide d = slide(columns, image_view, PP_D, image.grid.d.size);
    if (d.status.rule != PP_OK)
        return refusal(d.status);
    ppi_checked_slide h = slide(columns, image_view, PP_H, image.grid.h.size);
    if (h.status.rule != PP_OK)
        return refusal(h.status);
    ppi_checked_slide w = slide(columns, image_view, PP_W, image.grid.w.size);
    if (w.status.rule != PP_OK)
        return refusal(w.status);

    int64_t rows = product(image.grid.c.size, d.slide.kernel, h.slide.kernel, w.slide.kernel);
    int64_t windows = product(1, d.slide.windows, h.slide.windows, w.slide.windows);
    if (rows < 0 || windows < 0)
        return refusal(ppi_refuse(PP_RULE_OVERFLOW, PPI_NO_AXIS, 0, 0));
    pp_cell sizes = {image.grid.n.size, rows, 1, 1, windows};
    ppi_tensor col = check_col(col_view, sizes, !to_image);

    ppi_columns_plan plan = {col.status, d.slide, h.slide, w.slide, image.grid, col.grid};
    //@ assert col.status.rule == PP_OK ==> slides_for(plan, columns, image_view);
    //@ assert col.status.rule == PP_OK ==> ppi_columns_ok(plan);
    return plan;
}
