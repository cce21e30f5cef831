/* TFLite's int8 average pooling of one NHWC image, with the bug that docs/tutorial.md fixes. */
#include <stdint.h>

typedef struct {
    int size, outputs, kernel, stride, pad;
} Axis;

static int limit(int value, int low, int high)
{
    return value < low ? low : value > high ? high : value;
}

static void average_pool(const int8_t *x, int8_t *y, Axis rows, Axis columns, int channels, int low,
                         int high)
{
    for (int oy = 0; oy < rows.outputs; oy++) {
        for (int ox = 0; ox < columns.outputs; ox++) {
            int top = oy * rows.stride - rows.pad, left = ox * columns.stride - columns.pad;
            int y0 = limit(top, 0, rows.size), y1 = limit(top + rows.kernel, 0, rows.size);
            int x0 = limit(left, 0, columns.size);
            int x1 = limit(left + columns.kernel, 0, columns.size);
            int count = rows.kernel * columns.kernel;
            for (int c = 0; c < channels; c++) {
                int sum = 0;
                for (int iy = y0; iy < y1; iy++)
                    for (int ix = x0; ix < x1; ix++)
                        sum += x[(iy * columns.size + ix) * channels + c];
                int mean = (sum > 0 ? sum + count / 2 : sum - count / 2) / count;
                *y++ = (int8_t)limit(mean, low, high);
            }
        }
    }
}
