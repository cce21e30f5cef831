/* Shape inference for im2col and col2im. */
#include "columns/shape.h"

enum {
    COLUMNS_RANK = 3
};

pp_shape ppi_image_over(int64_t batch, int64_t channels, pp_shape plane)
{
    pp_shape image = {plane.rank + 2, {batch, channels}};
    /*@ loop invariant 0 <= axis <= plane.rank && image.rank == plane.rank + 2;
        loop invariant image.size[0] == batch && image.size[1] == channels;
        loop invariant \forall integer a; 2 <= a < 2 + axis ==> image.size[a] == plane.size[a - 2];
        loop invariant pp_zero_from(image, 2 + axis);
        loop assigns axis, image;
        loop variant plane.rank - axis; */
    for (int32_t axis = 0; axis < plane.rank; axis++)
        image.size[2 + axis] = plane.size[axis];
    return image;
}

pp_shape ppi_matrices(int64_t batch, int64_t rows, int64_t windows)
{
    return (pp_shape){COLUMNS_RANK, {batch, rows, windows}};
}

pp_status ppi_check_matrices_rank(int64_t rank)
{
    if (rank != COLUMNS_RANK)
        return ppi_refuse(PP_RULE_RANK_MISMATCH, PPI_NO_AXIS, rank, COLUMNS_RANK);
    return ppi_ok();
}

/*@ assigns \nothing;
    ensures \result.rule == PP_OK <==> 0 <= size; */
static pp_status check_size(int32_t axis, int64_t size)
{
    if (size < 0)
        return ppi_refuse(PP_RULE_SIZE, axis, size, 0);
    return ppi_ok();
}

ppi_counted ppi_count_axes(pp_columns op, int64_t channels, pp_shape x, int32_t first)
{
    pp_columns_geometry found = {0};
    int64_t rows = channels, windows = 1;
    /*@ loop invariant 0 <= i <= x.rank - first && (1 <= channels ==> rows != 0);
        loop invariant accepted: pp_col_axes_accepted(op, x, first, i);
        loop invariant fit: 0 <= rows && 0 <= windows <==>
          pp_col_countable(op, channels, x, first, i);
        loop invariant rows: 0 <= rows ==> rows == pp_col_rows(op, channels, i);
        loop invariant windows: 0 <= windows ==> windows == pp_col_columns(op, x, first, i);
        loop invariant counts: pp_col_counts(op, x, first, i, found);
        loop invariant pads: pp_col_pads(op, i, found);
        loop assigns i, rows, windows, found;
        loop variant x.rank - i; */
    for (int32_t i = 0; i < x.rank - first; i++) {
        ppi_checked_slide axis = ppi_slide_along(op.policy, op.axis[i], i, x.size[first + i]);
        if (axis.status.rule != PP_OK)
            return (ppi_counted){.status = axis.status};
        /*@ assert more_rows: pp_col_rows(op, channels, i + 1) ==
              pp_product(pp_col_rows(op, channels, i), axis.slide.kernel); */
        /*@ assert more_windows: pp_col_columns(op, x, first, i + 1) ==
              pp_product(pp_col_columns(op, x, first, i), axis.slide.windows); */
        rows = ppi_count_product(rows, axis.slide.kernel);
        windows = ppi_count_product(windows, axis.slide.windows);
        found.windows[i] = axis.slide.windows;
        found.pad_begin[i] = axis.slide.pad;
        found.pad_end[i] = axis.pad_end;
    }
    if (rows < 0 || windows < 0)
        return (ppi_counted){.status = ppi_refuse(PP_RULE_OVERFLOW, PPI_NO_AXIS, 0, INT64_MAX)};
    return (ppi_counted){ppi_ok(), rows, windows, found};
}

/*@ requires \valid_read(columns);
    assigns \nothing;
    ensures accepts: \result.status.rule == PP_OK <==> pp_im2col_takes(*columns, x);
    ensures \result.status.rule == PP_OK ==> pp_im2col_geometry(*columns, x, \result.geometry); */
static ppi_counted from_image(const pp_columns *columns, pp_shape x)
{
    pp_status status = ppi_check_columns_rank(x.rank, 3, PP_MAX_RANK);
    status = ppi_first_refusal(status, ppi_check_columns(columns));
    status = ppi_first_refusal(status, check_size(0, x.size[0]));
    status = ppi_first_refusal(status, check_size(1, x.size[1]));
    if (status.rule != PP_OK)
        return (ppi_counted){.status = status};
    ppi_counted found = ppi_count_axes(*columns, x.size[1], x, 2);
    found.geometry.image = x;
    found.geometry.columns = ppi_matrices(x.size[0], found.rows, found.windows);
    return found;
}

pp_status pp_im2col_shape(const pp_columns *columns, const pp_shape *image,
                          pp_columns_geometry *geometry)
{
    ppi_counted found = from_image(columns, *image);
    if (found.status.rule == PP_OK)
        *geometry = found.geometry;
    return found.status;
}

/*@ requires 1 <= taps;
    assigns \nothing;
    ensures \result.rule == PP_OK <==>
      0 <= y.size[1] && y.size[1] % taps == 0 && y.size[2] == windows; */
static pp_status check_entries(pp_shape y, int64_t taps, int64_t windows)
{
    if (y.size[1] < 0)
        return ppi_refuse(PP_RULE_SIZE, 1, y.size[1], 0);
    /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): the contract excludes it, and is proved. */
    if (y.size[1] % taps != 0)
        return ppi_refuse(PP_RULE_COLUMN_ROWS, 1, y.size[1], taps);
    if (y.size[2] != windows)
        return ppi_refuse(PP_RULE_COLUMN_WINDOWS, 2, y.size[2], windows);
    return ppi_ok();
}

/*@ requires \valid_read(columns);
    assigns \nothing;
    ensures accepts: \result.status.rule == PP_OK <==> pp_col2im_takes(*columns, y, plane);
    ensures \result.status.rule == PP_OK ==>
      pp_col2im_geometry(*columns, y, plane, \result.geometry); */
static ppi_counted from_columns(const pp_columns *columns, pp_shape y, pp_shape plane)
{
    pp_status status = ppi_check_matrices_rank(y.rank);
    status = ppi_first_refusal(status, ppi_check_columns_rank(plane.rank, 1, PP_MAX_SPATIAL_AXES));
    status = ppi_first_refusal(status, ppi_check_columns(columns));
    status = ppi_first_refusal(status, check_size(0, y.size[0]));
    if (status.rule != PP_OK)
        return (ppi_counted){.status = status};
    /* One channel has a row for each tap. */
    ppi_counted found = ppi_count_axes(*columns, 1, plane, 0);
    if (found.status.rule != PP_OK)
        return found;
    found.status = check_entries(y, found.rows, found.windows);
    found.geometry.image = ppi_image_over(y.size[0], y.size[1] / found.rows, plane);
    found.geometry.columns = ppi_matrices(y.size[0], y.size[1], found.windows);
    return found;
}

pp_status pp_col2im_shape(const pp_columns *columns, const pp_shape *input, const pp_shape *plane,
                          pp_columns_geometry *geometry)
{
    ppi_counted found = from_columns(columns, *input, *plane);
    if (found.status.rule == PP_OK)
        *geometry = found.geometry;
    return found.status;
}
