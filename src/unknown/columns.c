/* Shape inference for im2col and col2im, where sizes may be unknown. */
#include "poolproof/unknown.h"

#include <stdbool.h>

#include "columns/axis.h"
#include "core/arithmetic.h"

enum {
    COLUMNS_RANK = 3,
    TOO_LARGE = -2,
};

/*@ assigns \nothing;
    ensures \result.rule == PP_OK ==> PP_SIZE_UNKNOWN <= size; */
static pp_status check_size(int32_t axis, int64_t size)
{
    return size < PP_SIZE_UNKNOWN ? ppi_refuse(PP_RULE_SIZE, axis, size, 0) : ppi_ok();
}

/* Of two sizes that may be unknown. */
/*@ requires PP_SIZE_UNKNOWN <= a && PP_SIZE_UNKNOWN <= b;
    assigns \nothing;
    ensures TOO_LARGE <= \result;
    ensures pp_is_unknown(\result) <==> a != 0 && b != 0 && (pp_is_unknown(a) || pp_is_unknown(b));
    ensures \result == 0 <==> a == 0 || b == 0;
    ensures 0 <= \result ==> \result == pp_product(a, b); */
static int64_t product(int64_t a, int64_t b)
{
    if (a == 0 || b == 0)
        return 0;
    if (a == PP_SIZE_UNKNOWN || b == PP_SIZE_UNKNOWN)
        return PP_SIZE_UNKNOWN;
    int64_t result = ppi_size_product(a, b);
    return result < 0 ? TOO_LARGE : result;
}

typedef struct partial_axis {
    pp_status status;
    int64_t windows, pad_begin, pad_end;
} partial_axis;

/* UNKNOWN-REFUSE. An unknown axis is checked as an empty one, under the count that refuses none. */
/*@ requires 0 <= axis < PP_MAX_SPATIAL_AXES;
    assigns \nothing;
    ensures \result.status.rule == PP_OK ==> 1 <= op.axis[axis].kernel && (pp_is_unknown(size)
      ? pp_is_unknown(\result.windows) : 0 <= \result.windows == pp_col_along(op, axis, size)); */
static partial_axis infer_axis(pp_columns op, int32_t axis, int64_t size)
{
    bool unknown = size == PP_SIZE_UNKNOWN;
    pp_columns_policy policy = op.policy;
    pp_columns_axis given = op.axis[axis];
    if (unknown && given.stride >= 1) {
        policy.count = PP_COLUMNS_COUNT_TRUNCATED;
        given.stride = INT64_MAX;
    }
    ppi_checked_slide along = ppi_slide_along(policy, given, axis, unknown ? 0 : size);
    return (partial_axis){along.status, unknown ? PP_SIZE_UNKNOWN : along.slide.windows,
                          along.slide.pad, along.pad_end};
}

/*@ lemma ppi_next_tap: \forall pp_columns op, integer C, axis; 0 <= axis < PP_MAX_SPATIAL_AXES ==>
      pp_col_rows(op, C, axis + 1) == pp_product(pp_col_rows(op, C, axis), op.axis[axis].kernel);
    lemma ppi_next_count: \forall pp_shape w, integer axis; 0 <= axis < PP_MAX_SPATIAL_AXES ==>
      pp_col_blocks(w, axis + 1) == pp_product(pp_col_blocks(w, axis), w.size[axis + 2]);

    predicate ppi_counts_always(pp_columns op, pp_shape x, integer axis, integer count) =
      \forall pp_shape w; pp_may_count(op, x, w) ==> w.size[axis + 2] == count;
    lemma ppi_more_blocks: \forall pp_columns op, pp_shape x, integer axis, L, count;
      0 <= axis < PP_MAX_SPATIAL_AXES && pp_blocks_always(op, x, axis, L) &&
      (L == 0 || ppi_counts_always(op, x, axis, count)) ==>
      pp_blocks_always(op, x, axis + 1, pp_product(L, count));
    lemma ppi_no_blocks: \forall pp_columns op, pp_shape x, integer axis;
      0 <= axis < PP_MAX_SPATIAL_AXES && ppi_counts_always(op, x, axis, 0) ==>
      pp_blocks_always(op, x, axis + 1, 0); */

typedef struct counted {
    pp_status status;
    int64_t rows, blocks;
    int64_t windows[PP_MAX_SPATIAL_AXES];
    int64_t pad_begin[PP_MAX_SPATIAL_AXES], pad_end[PP_MAX_SPATIAL_AXES];
} counted;

/*@ requires 3 <= image.rank <= PP_MAX_RANK && PP_SIZE_UNKNOWN <= image.size[1];
    assigns \nothing;
    ensures \result.status.rule == PP_OK ==> (1 <= image.size[1] ==> 1 <= \result.rows) &&
      \result.rows == pp_partial_rows(op, image.size[1], image.rank - 2);
    ensures \result.status.rule == PP_OK ==> pp_blocks_partly_counted(op, image, \result.blocks); */
static counted count(pp_columns op, pp_shape image)
{
    counted found = {.status = ppi_ok()};
    int64_t rows = image.size[1], blocks = 1;
    /*@ loop invariant 0 <= axis <= image.rank - 2;
        loop invariant range: PP_SIZE_UNKNOWN <= blocks && PP_SIZE_UNKNOWN <= rows &&
          (1 <= image.size[1] ==> 1 <= rows) && (pp_is_unknown(rows) <==> pp_is_unknown(image.size[1]));
        loop invariant rows: !pp_is_unknown(rows) ==> rows == pp_col_rows(op, image.size[1], axis);
        loop invariant none: blocks == 0 ==> pp_blocks_always(op, image, axis, 0);
        loop invariant some: blocks > 0 ==> pp_blocks_always(op, image, axis, blocks);
        loop invariant fit: blocks != 0 ==> \forall integer a; 2 <= a < 2 + axis ==>
          pp_is_unknown(image.size[a]) || pp_col_along(op, a - 2, image.size[a]) != 0;
        loop invariant unknown: pp_is_unknown(blocks) ==>
          \exists integer a; 2 <= a < 2 + axis && pp_is_unknown(image.size[a]);
        loop assigns axis, rows, blocks, found;
        loop variant image.rank - axis; */
    for (int32_t axis = 0; axis < image.rank - 2; axis++) {
        partial_axis along = infer_axis(op, axis, image.size[2 + axis]);
        if (along.status.rule != PP_OK)
            return (counted){.status = along.status};
        //@ assert pp_is_unknown(along.windows) || ppi_counts_always(op, image, axis, along.windows);
        rows = product(rows, op.axis[axis].kernel);
        blocks = product(blocks, along.windows);
        if (rows == TOO_LARGE || blocks == TOO_LARGE)
            return (counted){.status = ppi_refuse(PP_RULE_OVERFLOW, PPI_NO_AXIS, 0, 0)};
        found.windows[axis] = along.windows;
        found.pad_begin[axis] = along.pad_begin;
        found.pad_end[axis] = along.pad_end;
    }
    found.rows = rows;
    found.blocks = blocks;
    return found;
}

/* Both shapes become `input`. The caller then replaces the one that it has inferred. */
/*@ requires \valid(geometry);
    assigns *geometry; */
static void write_geometry(pp_columns_geometry *geometry, counted found, pp_shape input)
{
    pp_columns_geometry all = {.image = input, .columns = input};
    /*@ loop invariant 0 <= axis <= PP_MAX_SPATIAL_AXES;
        loop assigns axis, all;
        loop variant PP_MAX_SPATIAL_AXES - axis; */
    for (int32_t axis = 0; axis < PP_MAX_SPATIAL_AXES; axis++) {
        all.windows[axis] = found.windows[axis];
        all.pad_begin[axis] = found.pad_begin[axis];
        all.pad_end[axis] = found.pad_end[axis];
    }
    *geometry = all;
}

/* The prover follows a store through this more easily than one into a member. */
/*@ requires \valid(to);
    assigns *to;
    ensures to->rank == from.rank;
    ensures \forall integer a; 0 <= a < PP_MAX_RANK ==> to->size[a] == from.size[a]; */
static void write_shape(pp_shape *to, pp_shape from)
{
    *to = from;
}

/*@ requires \valid_read(columns);
    assigns \nothing;
    ensures \result.rule == PP_OK ==> PP_SIZE_UNKNOWN <= first.size[1]; */
static pp_status check_call(const pp_columns *columns, pp_shape first)
{
    pp_status sizes = ppi_first_refusal(check_size(0, first.size[0]), check_size(1, first.size[1]));
    return ppi_first_refusal(ppi_check_columns(columns), sizes);
}

pp_status pp_im2col_partial_shape(const pp_columns *columns, const pp_shape *image,
                                  pp_columns_geometry *geometry)
{
    const pp_shape x = *image;
    pp_status status =
        ppi_first_refusal(ppi_check_columns_rank(x.rank, 3, PP_MAX_RANK), check_call(columns, x));
    if (status.rule != PP_OK)
        return status;
    counted found = count(*columns, x);
    if (found.status.rule != PP_OK)
        return found.status;
    write_geometry(geometry, found, x);
    write_shape(&geometry->columns,
                (pp_shape){COLUMNS_RANK, {x.size[0], found.rows, found.blocks}});
    return status;
}

/*@ requires 1 <= plane.rank <= PP_MAX_SPATIAL_AXES;
    assigns \nothing;
    ensures \result.rank == plane.rank + 2 && \result.size[0] == batch && \result.size[1] == channels;
    ensures \forall integer a; 2 <= a < 2 + plane.rank ==> \result.size[a] == plane.size[a - 2]; */
static pp_shape image_over(int64_t batch, int64_t channels, pp_shape plane)
{
    pp_shape image = {plane.rank + 2, {batch, channels}};
    /*@ loop invariant 0 <= axis <= plane.rank && image.rank == plane.rank + 2;
        loop invariant image.size[0] == batch && image.size[1] == channels;
        loop invariant \forall integer a; 2 <= a < 2 + axis ==> image.size[a] == plane.size[a - 2];
        loop assigns axis, image;
        loop variant plane.rank - axis; */
    for (int32_t axis = 0; axis < plane.rank; axis++)
        image.size[2 + axis] = plane.size[axis];
    return image;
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
/*@ requires 1 <= taps;
    assigns \nothing; */
static pp_status check_entries(pp_shape input, int64_t taps, int64_t blocks)
{
    int64_t rows = input.size[1], given = input.size[2];
    /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): the contract excludes it, and is proved. */
    if (rows != PP_SIZE_UNKNOWN && rows % taps != 0)
        return ppi_refuse(PP_RULE_COLUMN_ROWS, 1, rows, taps);
    if (given != PP_SIZE_UNKNOWN && blocks != PP_SIZE_UNKNOWN && given != blocks)
        return ppi_refuse(PP_RULE_COLUMN_WINDOWS, 2, given, blocks);
    return check_size(2, given);
}

pp_status pp_col2im_partial_shape(const pp_columns *columns, const pp_shape *input,
                                  const pp_shape *plane, pp_columns_geometry *geometry)
{
    const pp_shape y = *input, sides = *plane;
    if (y.rank != COLUMNS_RANK)
        return ppi_refuse(PP_RULE_RANK_MISMATCH, PPI_NO_AXIS, y.rank, COLUMNS_RANK);
    pp_status status = ppi_first_refusal(ppi_check_columns_rank(sides.rank, 1, PP_MAX_SPATIAL_AXES),
                                         check_call(columns, y));
    if (status.rule != PP_OK)
        return status;
    /* One channel has a row for each tap. */
    counted found = count(*columns, image_over(y.size[0], 1, sides));
    if (found.status.rule != PP_OK)
        return found.status;
    status = check_entries(y, found.rows, found.blocks);
    if (status.rule != PP_OK)
        return status;
    int64_t blocks = y.size[2] == PP_SIZE_UNKNOWN ? found.blocks : y.size[2];
    write_geometry(geometry, found, (pp_shape){COLUMNS_RANK, {y.size[0], y.size[1], blocks}});
    write_shape(&geometry->image, image_over(y.size[0], channels_of(y.size[1], found.rows), sides));
    return status;
}
