/* The library's inner functions, against what their headers promise. */
#include <math.h>

#include "core/arithmetic.h"
#include "core/grid.h"
#include "core/view.h"
#include "pool/shape/window.h"
#include "systems/tesseract/format.h"
#include "tests/support/status.h"
#include "tests/support/suite.h"

TEST(truncation_saturates_and_sends_nan_low)
{
    static const struct {
        float value;
        int64_t whole;
    } rows[] = {{2.9f, 2}, {-2.9f, -2}, {0x1p63f, 7}, {-0x1p63f, -5}, {INFINITY, 7}, {NAN, -5}};
    for (int i = 0; i < COUNT_OF(rows); i++) {
        ck_assert_int_eq(ppi_truncate_f32(rows[i].value, -5, 7), rows[i].whole);
        ck_assert_int_eq(ppi_truncate_f64(rows[i].value, -5, 7), rows[i].whole);
    }
}

/* A cell with `value` on one axis and `rest` on the others. */
static pp_cell cell_with(int axis, int64_t value, int64_t rest)
{
    int64_t on[] = {rest, rest, rest, rest, rest};
    on[axis] = value;
    return (pp_cell){on[0], on[1], on[2], on[3], on[4]};
}

LOOP_TEST(a_grid_ends_on_both_sides_of_each_axis, 0, 5)
{
    ppi_grid grid = ppi_dense_grid((pp_cell){2, 2, 2, 2, 2});
    for (int64_t at = -1; at <= 2; at++)
        ck_assert_int_eq(ppi_holds(grid, cell_with(_i, at, 0)), at == 0 || at == 1);
}

/* TENSOR-OUTPUT, TENSOR-EMPTY */
LOOP_TEST(an_axis_that_repeats_cells_nests_only_if_there_are_none, 0, 5)
{
    pp_cell sizes = cell_with(_i, 2, 1);
    ppi_grid grid = {{sizes.n, 0}, {sizes.c, 0}, {sizes.d, 0}, {sizes.h, 0}, {sizes.w, 0}, 1};
    ck_assert(!ppi_nests(grid));
    ck_assert(ppi_nests(ppi_dense_grid(sizes)));

    sizes = cell_with(_i, 0, 2);
    grid = (ppi_grid){{sizes.n, 0}, {sizes.c, 0}, {sizes.d, 0}, {sizes.h, 0}, {sizes.w, 0}, 1};
    ck_assert(ppi_nests(grid));
}

/* TENSOR-RANK */
TEST(a_negative_rank_has_no_count_of_cells)
{
    ck_assert_int_eq(pp_shape_cells(&(pp_shape){.rank = -1}), -1);
    ck_assert_int_eq(pp_shape_cells(&(pp_shape){.rank = 0}), 1);
}

/* CALL-OVERFLOW */
TEST(windows_cannot_start_beyond_the_limit)
{
    ppi_line line = ppi_whole_line(1);
    line.stride = PP_MAX_POOL_EXTENT;
    line.output = PPI_LAST_START / line.stride;
    ck_assert_int_eq(ppi_check_placement(line, 0).rule, PP_OK);
    line.output++;
    ck_assert_int_eq(ppi_check_placement(line, 0).rule, PP_RULE_OVERFLOW);
    line.output = INT64_MAX;
    assert_refusal(ppi_check_placement(line, 2), PP_RULE_OVERFLOW, 2, 0, INT64_MAX);
}

TEST(an_unknown_layer_type_has_no_name)
{
    ck_assert_int_eq(ppi_tesseract_type_name(0).length, 0);
}
