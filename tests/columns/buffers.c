#include "tests/columns/buffers.h"

pp_view dense_view(pp_shape shape, int32_t layout)
{
    pp_view view;
    assert_ok(pp_view_init(&view, &shape, layout, pp_shape_cells(&shape)));
    return view;
}

pp_view row_major(pp_shape shape)
{
    return dense_view(shape, PP_LAYOUT_ROW_MAJOR);
}

pp_columns square_columns(int32_t dialect, int64_t kernel, int64_t stride, int64_t pad)
{
    pp_columns columns;
    assert_ok(pp_columns_init(&columns, dialect));
    for (int axis = 0; axis < PP_MAX_SPATIAL_AXES; axis++)
        columns.axis[axis] = (pp_columns_axis){kernel, stride, 1, pad, pad};
    return columns;
}

void assert_bytes(const void *actual, const void *expected, size_t size)
{
    ck_assert_mem_eq(actual, expected, size);
}

void assert_shape(pp_shape actual, pp_shape expected)
{
    ck_assert_int_eq(actual.rank, expected.rank);
    for (int axis = 0; axis < expected.rank; axis++)
        ck_assert_int_eq(actual.size[axis], expected.size[axis]);
}
