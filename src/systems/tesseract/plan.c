#include "systems/tesseract/plan.h"

#include "core/shown.h"

/*@ lemma ppi_place_bounds: \forall ppi_axis a, integer i;
      0 <= i < a.size && 0 <= a.stride ==> 0 <= ppi_place(a, i) <= ppi_reach(a);
    lemma ppi_offset_bounds: \forall ppi_grid g; ppi_fits(g) ==> ppi_cells_in_buffer(g); */

/*@ assigns \nothing;
    ensures \result.status.rule == status.rule; */
static ppi_tesseract_plan refusal(pp_status status)
{
    ppi_tesseract_plan plan = {.status = status};
    return plan;
}

/*@ requires \valid_read(view);
    assigns \nothing;
    ensures accepts: \result.status.rule == PP_OK <==>
      (written ? pp_legal_output(view) : pp_legal_input(view)) && view->shape.rank == 4;
    ensures \result.status.rule == PP_OK ==> ppi_fits(\result.grid) &&
      \result.grid.d.size == 1 && (written ==> ppi_distinct(\result.grid));
    ensures shows: \result.status.rule == PP_OK ==> ppi_stands_for(\result.grid, view); */
static ppi_tensor check_x(const pp_view *view, bool written)
{
    ppi_tensor x = written ? ppi_output(view) : ppi_input(view);
    if (view->shape.rank != PPI_TESSERACT_RANK)
        x.status = ppi_check_tesseract_rank(view->shape.rank);
    return x;
}

ppi_tensor ppi_tesseract_result(const pp_view *view, pp_cell sizes, bool written)
{
    return written ? ppi_shaped_output(view, PPI_TESSERACT_RANK, sizes)
                   : ppi_shaped_input(view, PPI_TESSERACT_RANK, sizes);
}

ppi_tesseract_plan ppi_plan_tesseract(int32_t type, pp_tesseract_scale scale, ppi_batch batch,
                                      const pp_view *x_view, const pp_view *y_view, bool backward)
{
    ppi_tensor x = check_x(x_view, backward);
    if (x.status.rule != PP_OK)
        return refusal(x.status);
    ppi_tesseract_output found = ppi_infer_tesseract(type, scale, batch, ppi_sizes(x.grid));
    /*@ assert found.status.rule == PP_OK <==> pp_tesseract_takes(type, scale, batch.sizes,
          batch.count, pp_size(x_view, PP_N), pp_size(x_view, PP_C), pp_size(x_view, PP_H),
          pp_size(x_view, PP_W)); */
    if (found.status.rule != PP_OK)
        return refusal(found.status);
    /*@ assert ppi_view_has(y_view, 4, found.sizes) <==>
          pp_tesseract_maps(type, scale, batch.sizes, batch.count, x_view, y_view); */
    ppi_tensor y = ppi_tesseract_result(y_view, found.sizes, !backward);

    ppi_tesseract_plan plan = {y.status, scale, x.grid, y.grid};
    return plan;
}
