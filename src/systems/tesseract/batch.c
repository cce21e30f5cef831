#include "systems/tesseract/batch.h"

/*@ requires ppi_batch_readable(batch) && 0 <= n && 0 <= axis <= 1 && 2 * n + 1 < batch.count;
    assigns \nothing;
    ensures \result == pp_image_size(batch.sizes, n, axis); */
static int64_t image_size(ppi_batch batch, int64_t n, int32_t axis)
{
    return batch.sizes[2 * n + axis];
}

bool ppi_is_padding(ppi_batch batch, int64_t sy, int64_t sx, pp_cell at)
{
    return batch.count != 0 &&
           (at.h >= image_size(batch, at.n, 0) / sy || at.w >= image_size(batch, at.n, 1) / sx);
}

/* TESS-REFUSE for one axis: 0 for heights, 1 for widths. */
/*@ requires 0 <= axis <= 1 && ppi_batch_readable(batch);
    requires 1 <= images && ppi_batch_of(batch, images);
    assigns \nothing;
    ensures \result.rule == PP_OK <==>
      pp_tesseract_axis(scale, extent, batch.sizes, batch.count, images, axis); */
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
    /*@ loop invariant 0 <= n <= images;
        loop invariant \forall integer i; 0 <= i < n ==>
          scale <= pp_image_size(batch.sizes, i, axis) <= largest;
        loop invariant n == 0 ? largest == 0
          : \exists integer i; 0 <= i < n && pp_image_size(batch.sizes, i, axis) == largest;
        loop assigns n, largest;
        loop variant images - n; */
    for (int64_t n = 0; n < images; n++) {
        int64_t size = image_size(batch, n, axis);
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
    ensures \result.rule == PP_OK <==> 1 <= x.n && 1 <= x.c && ppi_batch_of(batch, x.n) &&
      pp_tesseract_axis(scale.y, x.h, batch.sizes, batch.count, x.n, 0) &&
      pp_tesseract_axis(scale.x, x.w, batch.sizes, batch.count, x.n, 1); */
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

/*@ requires 1 <= N && 1 <= C && 1 <= H && 1 <= W;
    assigns \nothing;
    ensures \result <==> N * C * H * W <= INT32_MAX;
    ensures \result ==> pp_time_steps(N, H, W) <= INT32_MAX; */
static bool cells_fit(int64_t N, int64_t C, int64_t H, int64_t W)
{
    int64_t cells = ppi_size_product(ppi_size_product(ppi_size_product(N, C), H), W);
    return 0 <= cells && cells <= INT32_MAX;
}

/*@ requires 1 <= x.n && 1 <= x.c && 1 <= scale.y <= x.h && 1 <= scale.x <= x.w;
    requires x.n * x.c * x.h * x.w <= INT32_MAX;
    assigns \nothing;
    ensures \result == pp_tesseract_channels(type, scale, x.c); */
static int64_t channels(int32_t type, pp_tesseract_scale scale, pp_cell x)
{
    //@ assert scale.x * scale.y <= x.h * x.w && 1 <= x.c <= x.n * x.c;
    //@ assert scale.x * scale.y * x.c <= x.n * x.c * x.h * x.w;
    if (type == PP_TESSERACT_MAXPOOL)
        return x.c;
    return ppi_size_product(ppi_size_product(scale.x, scale.y), x.c);
}

pp_status ppi_check_tesseract_rank(int64_t rank)
{
    if (rank != PPI_TESSERACT_RANK)
        return ppi_refuse(PP_RULE_RANK_MISMATCH, PPI_NO_AXIS, rank, PPI_TESSERACT_RANK);
    return ppi_ok();
}

/* TESS-SIZE */
ppi_tesseract_output ppi_infer_tesseract(int32_t type, pp_tesseract_scale scale, ppi_batch batch,
                                         pp_cell x)
{
    ppi_tesseract_output found = {.status = check_batch(scale, batch, x)};
    if (type != PP_TESSERACT_MAXPOOL && type != PP_TESSERACT_RECONFIG)
        found.status = ppi_refuse(PP_RULE_TESSERACT_TYPE, PPI_NO_AXIS, type, 0);
    if (found.status.rule != PP_OK)
        return found;
    if (!cells_fit(x.n, x.c, x.h, x.w)) {
        found.status = ppi_refuse(PP_RULE_TESSERACT_INT32, PPI_NO_AXIS, 0, INT32_MAX);
        return found;
    }
    pp_cell y = {x.n, channels(type, scale, x), 1, x.h / scale.y, x.w / scale.x};
    found.sizes = y;
    return found;
}

pp_status pp_tesseract_shape(int32_t type, pp_tesseract_scale scale, const pp_shape *input,
                             const int64_t *sizes, int64_t size_count, pp_shape *output)
{
    pp_status status = ppi_check_tesseract_rank(input->rank);
    if (status.rule != PP_OK)
        return status;
    ppi_batch batch = {sizes, size_count};
    pp_cell x = {
        .n = input->size[0], .c = input->size[1], .h = input->size[2], .w = input->size[3]};
    ppi_tesseract_output y = ppi_infer_tesseract(type, scale, batch, x);
    if (y.status.rule == PP_OK) {
        pp_shape shape = {PPI_TESSERACT_RANK, {y.sizes.n, y.sizes.c, y.sizes.h, y.sizes.w}};
        //@ assert shape.size[4] == shape.size[5] == shape.size[6] == shape.size[7] == 0;
        *output = shape;
    }
    return y.status;
}
