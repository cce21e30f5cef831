#include "core/arithmetic.h"

#include "core/frames.h"

int64_t ppi_size_sum(int64_t a, int64_t b)
{
    return a < 0 || b < 0 || a > INT64_MAX - b ? -1 : a + b;
}

int64_t ppi_size_product(int64_t a, int64_t b)
{
    if (a < 0 || b < 0 || (b > 0 && a > ppi_divide_down(INT64_MAX, b)))
        return -1;
    return a * b;
}

int64_t ppi_scale(int64_t i, int64_t step, int64_t last)
{
    (void)last;
    return i * step;
}

PPI_OWN_FRAME int64_t ppi_divide_down(int64_t a, int64_t b)
{
    return a >= 0 ? a / b : -1 - (-1 - a) / b;
}

PPI_OWN_FRAME int64_t ppi_divide_up(int64_t a, int64_t b)
{
    return a > 0 ? (a - 1) / b + 1 : a / b;
}

PPI_OWN_FRAME int64_t ppi_clamp(int64_t value, int64_t low, int64_t high)
{
    return value < low ? low : value > high ? high : value;
}

/* These cast to `long long` by name: the prover does not guard a cast to a typedef. */

int64_t ppi_truncate_f32(float value, int64_t low, int64_t high)
{
    if (value > -0x1p63f && value < 0x1p63f)
        return ppi_clamp((long long)value, low, high);
    return value > 0.0f ? high : low;
}

int64_t ppi_truncate_f64(double value, int64_t low, int64_t high)
{
    if (value > -0x1p63 && value < 0x1p63)
        return ppi_clamp((long long)value, low, high);
    return value > 0.0 ? high : low;
}

int64_t ppi_flat(int64_t i, int64_t rows, int64_t j, int64_t row_size)
{
    return ppi_scale(i, row_size, rows - 1) + j;
}
