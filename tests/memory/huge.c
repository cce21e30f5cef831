/* Pools a tensor of more than 2^31 elements on both paths. Each window holds one peak among zeros,
 * so its maximum, index and average are known. */
#include <stdio.h>
#include <stdlib.h>

#include "tests/support/tensors.h"

enum {
    CHANNELS = 65,
    WINDOW = 8,
    WINDOWS = 725, /* along each side */
    SIDE = WINDOW * WINDOWS,
};

static const pp_shape input = {4, {1, CHANNELS, SIDE, SIDE}};
static const pp_shape output = {4, {1, CHANNELS, WINDOWS, WINDOWS}};

typedef struct peak {
    int64_t value, x_offset, y_offset, index;
} peak;

/* `window` counts the output's cells in row-major order. */
static peak peak_of(int64_t window, const pp_view *x, const pp_view *y)
{
    uint64_t hash = (uint64_t)window * 0x9e3779b97f4a7c15U >> 32;
    int64_t channel = window / WINDOWS / WINDOWS, down = window / WINDOWS % WINDOWS;
    int64_t across = window % WINDOWS, row = down * WINDOW + (int64_t)(hash % WINDOW);
    int64_t column = across * WINDOW + (int64_t)(hash / WINDOW % WINDOW);
    return (peak){(int64_t)(1 + (hash >> 8) % 3) * WINDOW * WINDOW,
                  channel * x->stride[1] + row * x->stride[2] + column * x->stride[3],
                  channel * y->stride[1] + down * y->stride[2] + across * y->stride[3],
                  (channel * SIDE + row) * SIDE + column};
}

LOOP_TEST(both_paths_find_every_peak, 0, 2)
{
    pp_view x_view, y_view;
    int64_t cells = pp_shape_cells(&input), windows = pp_shape_cells(&output);
    ck_assert_int_gt(cells, INT64_C(1) << 31);
    assert_ok(pp_view_init(&x_view, &input, PP_LAYOUT_CHANNELS_LAST, cells));
    assert_ok(pp_view_init(&y_view, &output, PP_LAYOUT_CHANNELS_LAST, windows));
    uint8_t *x = calloc((size_t)cells, 1), *maxima = malloc((size_t)windows);
    uint8_t *averages = malloc((size_t)windows);
    int64_t *indices = malloc((size_t)windows * sizeof *indices);
    ck_assert(x && maxima && averages && indices);
    for (int64_t window = 0; window < windows; window++) {
        peak planted = peak_of(window, &x_view, &y_view);
        x[planted.x_offset] = (uint8_t)planted.value;
    }

    pp_pool pool;
    assert_ok(pp_pool_init(&pool, PP_POOL_ONNX));
    pool.axis[0].kernel = pool.axis[0].stride = pool.axis[1].kernel = pool.axis[1].stride = WINDOW;
    pp_fast max, average;
    pp_fast_init(&max);
    max.wanted = _i ? max.wanted : PP_PATH_REFERENCE;
    average = max;
    assert_ok(pp_fast_max_pool_u8(&max, &pool, &x_view, x, &y_view, maxima, &y_view, indices));
    assert_ok(pp_fast_average_pool_u8(&average, &pool, &x_view, x, &y_view, averages));
    ck_assert(max.taken == max.wanted && average.taken == max.wanted);

    int64_t wrong = 0;
    for (int64_t window = 0; window < windows; window++) {
        peak planted = peak_of(window, &x_view, &y_view);
        wrong += maxima[planted.y_offset] != planted.value ||
                 indices[planted.y_offset] != planted.index ||
                 averages[planted.y_offset] != planted.value / WINDOW / WINDOW;
    }
    printf("%s: %lld elements, %lld wrong windows\n", pp_path_name(max.taken), (long long)cells,
           (long long)wrong);
    fflush(stdout);
    ck_assert_int_eq(wrong, 0);
    free(x);
    free(maxima);
    free(averages);
    free(indices);
}
