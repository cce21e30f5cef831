/* Shape inference for im2col and col2im, where sizes may be unknown. */
#include "poolproof/unknown.h"

#include <stdbool.h>

#include "columns/shape.h"

enum {
    TOO_LARGE = -2
};

/*@ assigns \nothing;
    ensures \result.rule == PP_OK <==> -1 <= size; */
static pp_status check_size(int32_t axis, int64_t size)
{
    return size < PP_SIZE_UNKNOWN ? ppi_refuse(PP_RULE_SIZE, axis, size, 0) : ppi_ok();
}

/* Of two sizes that may be unknown. */
/*@ requires -1 <= a && -1 <= b;
    assigns \nothing;
    ensures \result ==
      (pp_partial_product(a, b) <= INT64_MAX ? pp_partial_product(a, b) : TOO_LARGE);
    ensures \result == TOO_LARGE <==> INT64_MAX < pp_partial_product(a, b);
    ensures TOO_LARGE <= \result && (\result == 0 <==> a == 0 || b == 0);
    ensures pp_is_unknown(\result) <==>
      a != 0 && b != 0 && (pp_is_unknown(a) || pp_is_unknown(b)); */
static int64_t product(int64_t a, int64_t b)
{
    if (a == 0 || b == 0)
        return 0;
    if (a == PP_SIZE_UNKNOWN || b == PP_SIZE_UNKNOWN)
        return PP_SIZE_UNKNOWN;
    int64_t result = ppi_count_product(a, b);
    return result < 0 ? TOO_LARGE : result;
}

typedef struct partial_axis {
    pp_status status;
    int64_t windows, pad_begin, pad_end;
} partial_axis;

/* UNKNOWN-REFUSE. An unknown axis is checked as an empty one, under the count that refuses none. */
/*@ requires 0 <= axis < PP_MAX_SPATIAL_AXES;
    assigns \nothing;
    ensures accepts: \result.status.rule == PP_OK <==>
      pp_col_may_accept(op.policy, op.axis[axis], size);
    ensures \result.status.rule == PP_OK ==> 1 <= op.axis[axis].kernel && (pp_is_unknown(size)
      ? pp_is_unknown(\result.windows) : 0 <= \result.windows == pp_col_along(op, axis, size));
    ensures \result.status.rule == PP_OK ==>
      \result.pad_begin == pp_col_begin(op.policy, op.axis[axis]) &&
      \result.pad_end == pp_col_end(op.policy, op.axis[axis]); */
static partial_axis infer_axis(pp_columns op, int32_t axis, int64_t size)
{
    bool unknown = size == PP_SIZE_UNKNOWN;
    pp_columns_policy policy = op.policy;
    if (unknown)
        policy.count = PP_COLUMNS_COUNT_TRUNCATED;
    ppi_checked_slide along = ppi_slide_along(policy, op.axis[axis], axis, unknown ? 0 : size);
    return (partial_axis){along.status, unknown ? PP_SIZE_UNKNOWN : along.slide.windows,
                          along.slide.pad, along.pad_end};
}

/* ppi_count_axes, where sizes may be unknown. */
/*@ requires 0 <= first <= 2 && 1 <= x.rank - first <= PP_MAX_SPATIAL_AXES && -1 <= channels;
    assigns \nothing;
    ensures accepts: \result.status.rule == PP_OK <==>
      pp_col_axes_may_fit(op, channels, x, first, x.rank - first);
    ensures products: \result.status.rule == PP_OK ==> (1 <= channels ==> 1 <= \result.rows) &&
      \result.rows == pp_partial_rows(op, channels, x.rank - first) &&
      \result.windows == pp_partial_columns(op, x, first, x.rank - first);
    ensures sound: \result.status.rule == PP_OK ==>
      pp_partly_counted(op, x, first, x.rank - first, \result.windows);
    ensures axes: \result.status.rule == PP_OK ==>
      pp_col_partial_counts(op, x, first, x.rank - first, \result.geometry) &&
      pp_col_pads(op, x.rank - first, \result.geometry); */
static ppi_counted count(pp_columns op, int64_t channels, pp_shape x, int32_t first)
{
    pp_columns_geometry found = {0};
    int64_t rows = channels, windows = 1;
    /*@ loop invariant 0 <= i <= x.rank - first;
        loop invariant range: -1 <= windows && -1 <= rows && (1 <= channels ==> 1 <= rows) &&
          (pp_is_unknown(rows) <==> pp_is_unknown(channels));
        loop invariant accepted: pp_col_axes_may_fit(op, channels, x, first, i);
        loop invariant rows: rows == pp_partial_rows(op, channels, i);
        loop invariant windows: windows == pp_partial_columns(op, x, first, i);
        loop invariant sound: !pp_is_unknown(windows) ==>
          pp_columns_always(op, x, first, i, windows);
        loop invariant fit: windows != 0 ==>
          \forall integer a; 0 <= a < i ==> pp_partial_along(op, x, first, a) != 0;
        loop invariant unknown: pp_is_unknown(windows) ==>
          \exists integer a; 0 <= a < i && pp_is_unknown(pp_partial_along(op, x, first, a));
        loop invariant counts: pp_col_partial_counts(op, x, first, i, found);
        loop invariant pads: pp_col_pads(op, i, found);
        loop assigns i, rows, windows, found;
        loop variant x.rank - i; */
    for (int32_t i = 0; i < x.rank - first; i++) {
        partial_axis along = infer_axis(op, i, x.size[first + i]);
        if (along.status.rule != PP_OK)
            return (ppi_counted){.status = along.status};
        //@ assert along: along.windows == pp_partial_along(op, x, first, i);
        /*@ assert more_rows: pp_col_rows(op, channels, i + 1) ==
              pp_product(pp_col_rows(op, channels, i), op.axis[i].kernel); */
        /*@ assert more_windows: pp_partial_columns(op, x, first, i + 1) ==
              pp_partial_product(windows, along.windows); */
        /*@ assert more_completed: \forall pp_shape full; pp_col_columns(op, full, first, i + 1) ==
              pp_product(pp_col_columns(op, full, first, i),
                         pp_col_along(op, i, full.size[first + i])); */
        rows = product(rows, op.axis[i].kernel);
        windows = product(windows, along.windows);
        if (rows == TOO_LARGE || windows == TOO_LARGE)
            return (ppi_counted){.status = ppi_refuse(PP_RULE_OVERFLOW, PPI_NO_AXIS, 0, INT64_MAX)};
        found.windows[i] = along.windows;
        found.pad_begin[i] = along.pad_begin;
        found.pad_end[i] = along.pad_end;
    }
    return (ppi_counted){ppi_ok(), rows, windows, found};
}

/*@ requires \valid_read(columns);
    assigns \nothing;
    ensures \result.rule == PP_OK <==>
      pp_legal_columns(*columns) && -1 <= first.size[0] && -1 <= first.size[1]; */
static pp_status check_call(const pp_columns *columns, pp_shape first)
{
    pp_status sizes = ppi_first_refusal(check_size(0, first.size[0]), check_size(1, first.size[1]));
    return ppi_first_refusal(ppi_check_columns(columns), sizes);
}

/*@ requires \valid_read(columns);
    assigns \nothing;
    ensures accepts: \result.status.rule == PP_OK <==> pp_im2col_may_take(*columns, x);
    ensures \result.status.rule == PP_OK ==>
      pp_im2col_partial_geometry(*columns, x, \result.geometry); */
static ppi_counted from_image(const pp_columns *columns, pp_shape x)
{
    pp_status status =
        ppi_first_refusal(ppi_check_columns_rank(x.rank, 3, PP_MAX_RANK), check_call(columns, x));
    if (status.rule != PP_OK)
        return (ppi_counted){.status = status};
    ppi_counted found = count(*columns, x.size[1], x, 2);
    found.geometry.image = x;
    found.geometry.columns = ppi_matrices(x.size[0], found.rows, found.windows);
    return found;
}

pp_status pp_im2col_partial_shape(const pp_columns *columns, const pp_shape *image,
                                  pp_columns_geometry *geometry)
{
    ppi_counted found = from_image(columns, *image);
    if (found.status.rule == PP_OK)
        *geometry = found.geometry;
    return found.status;
}

/*@ requires 1 <= taps;
    assigns \nothing;
    ensures \result == pp_partial_channels(rows, taps); */
static int64_t channels_of(int64_t rows, int64_t taps)
{
    /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): the contract excludes it, and is proved. */
    return rows == PP_SIZE_UNKNOWN ? rows : rows / taps;
}

/* COL-SHAPE, as far as the sizes are known. */
/*@ requires 1 <= taps && -1 <= y.size[1];
    assigns \nothing;
    ensures \result.rule == PP_OK <==> pp_col_entries_may_fit(y, taps, windows); */
static pp_status check_entries(pp_shape y, int64_t taps, int64_t windows)
{
    int64_t rows = y.size[1], given = y.size[2];
    /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): the contract excludes it, and is proved. */
    if (rows != PP_SIZE_UNKNOWN && rows % taps != 0)
        return ppi_refuse(PP_RULE_COLUMN_ROWS, 1, rows, taps);
    if (given != PP_SIZE_UNKNOWN && windows != PP_SIZE_UNKNOWN && given != windows)
        return ppi_refuse(PP_RULE_COLUMN_WINDOWS, 2, given, windows);
    return check_size(2, given);
}

/*@ requires \valid_read(columns);
    assigns \nothing;
    ensures accepts: \result.status.rule == PP_OK <==> pp_col2im_may_take(*columns, y, plane);
    ensures \result.status.rule == PP_OK ==>
      pp_col2im_partial_geometry(*columns, y, plane, \result.geometry); */
static ppi_counted from_columns(const pp_columns *columns, pp_shape y, pp_shape plane)
{
    pp_status status = ppi_check_matrices_rank(y.rank);
    status = ppi_first_refusal(status, ppi_check_columns_rank(plane.rank, 1, PP_MAX_SPATIAL_AXES));
    status = ppi_first_refusal(status, check_call(columns, y));
    if (status.rule != PP_OK)
        return (ppi_counted){.status = status};
    /* One channel has a row for each tap. */
    ppi_counted found = count(*columns, 1, plane, 0);
    if (found.status.rule != PP_OK)
        return found;
    int64_t windows = y.size[2] == PP_SIZE_UNKNOWN ? found.windows : y.size[2];
    found.status = check_entries(y, found.rows, found.windows);
    found.geometry.image = ppi_image_over(y.size[0], channels_of(y.size[1], found.rows), plane);
    found.geometry.columns = ppi_matrices(y.size[0], y.size[1], windows);
    return found;
}

pp_status pp_col2im_partial_shape(const pp_columns *columns, const pp_shape *input,
                                  const pp_shape *plane, pp_columns_geometry *geometry)
{
    ppi_counted found = from_columns(columns, *input, *plane);
    if (found.status.rule == PP_OK)
        *geometry = found.geometry;
    return found.status;
}
