/* Shape inference for im2col and col2im. */
#include "columns/axis.h"
#include "core/arithmetic.h"

enum {
    COLUMNS_RANK = 3
};

/*@ assigns \nothing; */
static pp_status check_batch_and_channels(int64_t batch, int64_t channels)
{
    if (batch < 0)
        return ppi_refuse(PP_RULE_SIZE, 0, batch, 0);
    if (channels < 0)
        return ppi_refuse(PP_RULE_SIZE, 1, channels, 0);
    return ppi_ok();
}

typedef struct inferred {
    pp_status status;
    pp_columns_geometry geometry;
} inferred;

/* COL-SHAPE */
/*@ requires \valid_read(columns);
    assigns \nothing;
    ensures \result.status.rule == PP_OK && 1 <= image.size[1] ==>
      1 <= \result.geometry.columns.size[1]; */
static inferred infer(const pp_columns *columns, pp_shape image)
{
    inferred found = {.status = ppi_check_columns(columns)};
    if (found.status.rule == PP_OK)
        found.status = ppi_check_columns_rank(image.rank, 3, PP_MAX_RANK);
    if (found.status.rule == PP_OK)
        found.status = check_batch_and_channels(image.size[0], image.size[1]);
    if (found.status.rule != PP_OK)
        return found;

    int64_t rows = image.size[1];
    int64_t windows = 1;
    /*@ loop invariant 0 <= i <= image.rank - 2;
        loop invariant 1 <= image.size[1] ==> rows != 0;
        loop assigns i, rows, windows, found;
        loop variant image.rank - i; */
    for (int32_t i = 0; i < image.rank - 2; i++) {
        ppi_checked_slide axis =
            ppi_slide_along(columns->policy, columns->axis[i], i, image.size[i + 2]);
        found.status = axis.status;
        if (axis.status.rule != PP_OK)
            return found;
        rows = ppi_size_product(rows, axis.slide.kernel);
        windows = ppi_size_product(windows, axis.slide.windows);
        found.geometry.windows[i] = axis.slide.windows;
        found.geometry.pad_begin[i] = axis.slide.pad;
        found.geometry.pad_end[i] = axis.pad_end;
    }
    if (rows < 0 || windows < 0)
        found.status = ppi_refuse(PP_RULE_OVERFLOW, PPI_NO_AXIS, 0, 0);

    pp_shape col = {COLUMNS_RANK, {image.size[0], rows, windows}};
    found.geometry.image = image;
    found.geometry.columns = col;
    return found;
}

pp_status pp_im2col_shape(const pp_columns *columns, const pp_shape *image,
                          pp_columns_geometry *geometry)
{
    inferred found = infer(columns, *image);
    if (found.status.rule == PP_OK)
        *geometry = found.geometry;
    return found.status;
}

/* The shape of an image with one channel, whose columns have one row for each tap. */
/*@ requires 0 <= plane.rank <= PP_MAX_SPATIAL_AXES;
    assigns \nothing;
    ensures \result.size[1] == 1; */
static pp_shape one_channel(int64_t batch, pp_shape plane)
{
    pp_shape image = {plane.rank + 2, {batch, 1}};
    /*@ loop invariant 0 <= i <= plane.rank && image.size[1] == 1;
        loop assigns i, image;
        loop variant plane.rank - i; */
    for (int i = 0; i < plane.rank; i++)
        image.size[i + 2] = plane.size[i];
    return image;
}

pp_status pp_col2im_shape(const pp_columns *columns, const pp_shape *input, const pp_shape *plane,
                          pp_columns_geometry *geometry)
{
    if (input->rank != COLUMNS_RANK)
        return ppi_refuse(PP_RULE_RANK_MISMATCH, PPI_NO_AXIS, input->rank, COLUMNS_RANK);
    pp_status status = ppi_check_columns_rank(plane->rank, 1, PP_MAX_SPATIAL_AXES);
    if (status.rule != PP_OK)
        return status;
    inferred found = infer(columns, one_channel(input->size[0], *plane));
    if (found.status.rule != PP_OK)
        return found.status;

    int64_t rows = input->size[1];
    int64_t taps = found.geometry.columns.size[1];
    int64_t windows = found.geometry.columns.size[2];
    if (rows < 0)
        return ppi_refuse(PP_RULE_SIZE, 1, rows, 0);
    if (rows % taps != 0)
        return ppi_refuse(PP_RULE_COLUMN_ROWS, 1, rows, taps);
    if (input->size[2] != windows)
        return ppi_refuse(PP_RULE_COLUMN_WINDOWS, 2, input->size[2], windows);

    found.geometry.image.size[1] = rows / taps;
    found.geometry.columns.size[1] = rows;
    *geometry = found.geometry;
    return ppi_ok();
}
