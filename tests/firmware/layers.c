/* Two int8 layers, as firmware would run them. Both C and C++. */
#include "poolproof.h"

/* TFLite's 2x2 windows with a stride of 2 and SAME padding, on a 2x3 image, with a ReLU6 whose
 * limits are stored as -4 and 100. The second window has only the last column. */
static const int8_t x[6] = {1, 2, -7, 3, 120, -8};
static const int8_t maxima[2] = {100, -4};
static const int8_t averages[2] = {32, -4}; /* 126 / 4 rounds away from zero */

static const pp_shape input = {4, {1, 1, 2, 3}};
static const pp_shape output = {4, {1, 1, 1, 2}};
static pp_view x_view;
static pp_view y_view;
static pp_pool pool;
static int8_t y[2];

static int holds(pp_status status, const int8_t *expected)
{
    return status.rule == PP_OK && y[0] == expected[0] && y[1] == expected[1];
}

int main(void)
{
    if (pp_pool_init(&pool, PP_POOL_TFLITE).rule != PP_OK ||
        pp_view_init(&x_view, &input, PP_LAYOUT_CHANNELS_LAST, 6).rule != PP_OK ||
        pp_view_init(&y_view, &output, PP_LAYOUT_CHANNELS_LAST, 2).rule != PP_OK)
        return 1;
    for (int axis = 0; axis < 2; axis++)
        pool.axis[axis].kernel = pool.axis[axis].stride = 2;
    pool.padding = PP_PADDING_SAME_UPPER;
    pool.clamp_low = -4;
    pool.clamp_high = 100;
    if (!holds(pp_max_pool_i8(&pool, &x_view, x, &y_view, y, 0, 0), maxima))
        return 1;
    return holds(pp_average_pool_i8(&pool, &x_view, x, &y_view, y), averages) ? 0 : 1;
}
