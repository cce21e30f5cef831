#include "columns/plan.h"

#include "columns/slides.h"
#include "core/shown.h"

/*@ predicate slides_for(ppi_columns_plan p, pp_columns *op, pp_view *x) =
      ppi_slide_for(p.d, op, x, PP_D) && ppi_slide_for(p.h, op, x, PP_H) &&
      ppi_slide_for(p.w, op, x, PP_W);

    lemma same_columns: \forall ppi_columns_plan p, pp_columns *op, pp_view *x;
      slides_for(p, op, x) ==> ppi_shows_columns(p, op, x);
    predicate same_axis(ppi_axis g, pp_view *x, integer a) =
      g.size == pp_size(x, a) && g.stride == pp_stride(x, a);
    lemma same_offsets: \forall ppi_grid g, pp_view *x, integer n, c, d, h, w;
      same_axis(g.n, x, PP_N) && same_axis(g.c, x, PP_C) && same_axis(g.d, x, PP_D) &&
      same_axis(g.h, x, PP_H) && same_axis(g.w, x, PP_W) ==>
        ppi_offset_within(g, n, c, d, h, w) == pp_offset_within(x, n, c, d, h, w);
    lemma same_sources: \forall ppi_columns_plan p, pp_columns *op, pp_view *x;
      slides_for(p, op, x) && ppi_grid_is(p.image, x) ==> ppi_shows_sources(p, op, x);
    lemma same_entries: \forall ppi_columns_plan p, pp_view *col;
      ppi_grid_is(p.col, col) && col->shape.rank == 3 ==> ppi_shows_entries(p, col); */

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
      (written ==> ppi_distinct(\result.grid));
    ensures \result.status.rule == PP_OK <==>
      3 <= view->shape.rank && pp_legal_input(view) && (written ==> pp_nests(view)); */
static ppi_tensor check_image(const pp_view *view, bool written)
{
    ppi_tensor image = written ? ppi_output(view) : ppi_input(view);
    if (image.status.rule == PP_OK && image.rank < 3)
        image.status = ppi_refuse(PP_RULE_RANK_LOW, PPI_NO_AXIS, image.rank, 3);
    return image;
}

/*@ requires \valid_read(view) && sizes.d == 1 && sizes.h == 1;
    assigns \nothing;
    ensures \result.status.rule == PP_OK ==> \result.rank == 3 && ppi_checked(\result, view) &&
      ppi_has_sizes(\result.grid, sizes) && (written ==> ppi_distinct(\result.grid));
    ensures \result.status.rule == PP_OK <==>
      pp_is_matrices(view->shape, sizes.n, sizes.c, sizes.w) &&
      pp_legal_input(view) && (written ==> pp_nests(view)); */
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
    ppi_slides slides = ppi_slides_over(columns, image_view);
    if (slides.status.rule != PP_OK)
        return refusal(slides.status);
    pp_cell sizes = {image.grid.n.size, slides.rows, 1, 1, slides.windows};
    ppi_tensor col = check_col(col_view, sizes, !to_image);

    ppi_columns_plan plan = {col.status, slides.d, slides.h, slides.w, image.grid, col.grid};
    //@ assert col.status.rule == PP_OK ==> slides_for(plan, columns, image_view);
    //@ assert col.status.rule == PP_OK ==> ppi_columns_ok(plan);
    return plan;
}
