#include "systems/tesseract/plan.h"

/* TESS-REFUSE for one axis: 0 for heights, 1 for widths. */
/*@ requires 0 <= axis <= 1 && ppi_batch_readable(batch) && ppi_batch_of(batch, images);
    assigns \nothing;
    ensures \result.rule == PP_OK ==> 1 <= scale <= extent; */
static pp_status check_axis(int32_t axis, int64_t scale, int64_t extent, ppi_batch batch,
                            int64_t images)
{
    if (scale < 1)
        return ppi_refuse(PP_RULE_TESSERACT_SCALE, axis, scale, 1);
    if (extent < scale)
        return ppi_refuse(PP_RULE_TESSERACT_SMALL_IMAGE, axis, extent, scale);
    if (batch.count == 0)
        return ppi_ok();

    int64_t largest = 0;
    /*@ loop invariant 0 <= n; loop assigns n, largest; loop variant images - n; */
    for (int64_t n = 0; n < images; n++) {
        int64_t size = batch.sizes[2 * n + axis];
        if (size < scale)
            return ppi_refuse(PP_RULE_TESSERACT_SMALL_IMAGE, axis, size, scale);
        if (size > largest)
            largest = size;
    }
    if (largest != extent)
        return ppi_refuse(PP_RULE_TESSERACT_EXTENT, axis, extent, largest);
    return ppi_ok();
}

/*@ requires ppi_batch_readable(batch);
    assigns \nothing;
    ensures \result.rule == PP_OK ==> ppi_batch_of(batch, x.n) &&
      1 <= x.c && 1 <= scale.y <= x.h && 1 <= scale.x <= x.w; */
static pp_status check_batch(pp_tesseract_scale scale, ppi_batch batch, pp_cell x)
{
    if (x.n < 1)
        return ppi_refuse(PP_RULE_SIZE, 0, x.n, 1);
    if (x.c < 1)
        return ppi_refuse(PP_RULE_SIZE, 1, x.c, 1);
    if (batch.count != 0 && (batch.count % 2 != 0 || batch.count / 2 != x.n))
        return ppi_refuse(PP_RULE_TESSERACT_SIZE_COUNT, PPI_NO_AXIS, batch.count, x.n);
    pp_status status = check_axis(0, scale.y, x.h, batch, x.n);
    if (status.rule != PP_OK)
        return status;
    return check_axis(1, scale.x, x.w, batch, x.n);
}

typedef struct inferred {
    pp_status status;
    pp_cell y;
} inferred;

/* TESS-SIZE */
/*@ requires ppi_batch_readable(batch);
    assigns \nothing;
    ensures \result.status.rule == PP_OK ==> ppi_batch_of(batch, x.n) &&
      1 <= scale.y <= x.h && 1 <= scale.x <= x.w && \result.y.n == x.n && \result.y.d == 1;
    ensures TESS_SIZE: \result.status.rule == PP_OK ==>
      \result.y.h == x.h / scale.y && \result.y.w == x.w / scale.x &&
      (type == PP_TESSERACT_MAXPOOL ? \result.y.c == x.c : ppi_stacks(\result.y.c, scale, x.c)); */
static inferred infer(int32_t type, pp_tesseract_scale scale, ppi_batch batch, pp_cell x)
{
    inferred found = {.status = check_batch(scale, batch, x)};
    if (type != PP_TESSERACT_MAXPOOL && type != PP_TESSERACT_RECONFIG)
        found.status = ppi_refuse(PP_RULE_TESSERACT_TYPE, PPI_NO_AXIS, type, 0);
    if (found.status.rule != PP_OK)
        return found;

    int64_t cells = ppi_size_product(ppi_size_product(ppi_size_product(x.n, x.c), x.h), x.w);
    int64_t stacked = ppi_size_product(ppi_size_product(scale.x, scale.y), x.c);
    if (cells < 0 || cells > INT32_MAX || stacked < 0)
        found.status = ppi_refuse(PP_RULE_TESSERACT_INT32, PPI_NO_AXIS, 0, INT32_MAX);

    pp_cell y = {x.n, type == PP_TESSERACT_MAXPOOL ? x.c : stacked, 1, x.h / scale.y,
                 x.w / scale.x};
    found.y = y;
    return found;
}

/*@ assigns \nothing;
    ensures \result.rule == PP_OK ==> rank == PPI_TESSERACT_RANK; */
static pp_status check_rank(int64_t rank)
{
    if (rank != PPI_TESSERACT_RANK)
        return ppi_refuse(PP_RULE_RANK_MISMATCH, PPI_NO_AXIS, rank, PPI_TESSERACT_RANK);
    return ppi_ok();
}

pp_status pp_tesseract_shape(int32_t type, pp_tesseract_scale scale, const pp_shape *input,
                             const int64_t *sizes, int64_t size_count, pp_shape *output)
{
    pp_status status = check_rank(input->rank);
    if (status.rule != PP_OK)
        return status;
    ppi_batch batch = {sizes, size_count};
    pp_cell x = {input->size[0], input->size[1], 1, input->size[2], input->size[3]};
    inferred found = infer(type, scale, batch, x);
    if (found.status.rule == PP_OK) {
        pp_shape shape = {PPI_TESSERACT_RANK, {found.y.n, found.y.c, found.y.h, found.y.w}};
        *output = shape;
    }
    return found.status;
}

/*@ assigns \nothing;
    ensures \result.status.rule == status.rule; */
static ppi_tesseract_plan refusal(pp_status status)
{
    ppi_tesseract_plan plan = {.status = status};
    return plan;
}

/*@ requires \valid_read(view);
    assigns \nothing;
    ensures \result.status.rule == PP_OK ==>
      ppi_fits(\result.grid) && \result.grid.length == view->length && \result.grid.d.size == 1; */
static ppi_tensor check_x(const pp_view *view, bool written)
{
    ppi_tensor x = written ? ppi_output(view) : ppi_input(view);
    if (view->shape.rank != PPI_TESSERACT_RANK)
        x.status = check_rank(view->shape.rank);
    return x;
}

/*@ requires \valid_read(view);
    assigns \nothing;
    ensures \result.status.rule == PP_OK ==> ppi_fits(\result.grid) &&
      \result.grid.length == view->length && ppi_has_sizes(\result.grid, sizes); */
static ppi_tensor check_y(const pp_view *view, pp_cell sizes, bool written)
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
    inferred found = infer(type, scale, batch, ppi_sizes(x.grid));
    if (found.status.rule != PP_OK)
        return refusal(found.status);
    ppi_tensor y = check_y(y_view, found.y, !backward);

    ppi_tesseract_plan plan = {y.status, scale, x.grid, y.grid};
    return plan;
}
