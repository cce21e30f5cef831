/* COL-IM2COL: under one tap, a row of windows is a row of the image between two runs of zeros. */
#include "core/arithmetic.h"
#include "fast/columns/columns.h"
#include "fast/common/arrays.h"

/* Windows first to end - 1 have one tap inside the image, the first of them over `cell`. */
typedef struct inside {
    int64_t first, end, cell;
} inside;

static void find_insides(inside *taps, ppi_slide a)
{
    for (int64_t tap = 0; tap < a.kernel; tap++) {
        const int64_t start = tap * a.dilation - a.pad;
        const int64_t first = ppi_clamp(ppi_divide_up(-start, a.stride), 0, a.windows);
        const int64_t end = ppi_clamp(ppi_divide_up(a.size - start, a.stride), first, a.windows);
        taps[tap] = (inside){first, end, start + first * a.stride};
    }
}

PPI_INLINE void clear(float *to, int64_t count)
{
    for (int64_t i = 0; i < count; i += PPI_LANES)
        ppi_store_up_to(to, i, count, ppi_vsplat_f32(0));
}

PPI_INLINE void copy_every(float *to, const float *from, int64_t count, int64_t stride)
{
    if (stride == 1) {
        ppi_copy_floats(to, from, count);
    } else if (stride == 2) {
        for (int64_t i = 0; i < count; i += PPI_LANES) {
            const ppi_v_f32 low = ppi_load_up_to(from, 2 * i, 2 * count - 1);
            const ppi_v_f32 high = ppi_load_up_to(from, 2 * i + PPI_LANES, 2 * count - 1);
            ppi_store_up_to(to, i, count, ppi_vevens_f32(low, high));
        }
    } else {
        for (int64_t i = 0; i < count; i++)
            to[i] = from[i * stride];
    }
}

/* One row of the columns. The zeros between two runs of cells are written together. */
static void copy_tap(const ppi_columns_shape *shape, inside d, inside h, inside w,
                     const float *plane, float *row)
{
    const ppi_columns_shape s = *shape;
    int64_t written = 0;
    for (int64_t i = d.first; i < d.end && w.first < w.end; i++) {
        const int64_t slab = (d.cell + (i - d.first) * s.d.stride) * s.h.size;
        for (int64_t j = h.first; j < h.end; j++) {
            const int64_t cell = (slab + h.cell + (j - h.first) * s.h.stride) * s.w.size + w.cell;
            const int64_t window = (i * s.h.windows + j) * s.w.windows + w.first;
            clear(row + written, window - written);
            copy_every(row + window, plane + cell, w.end - w.first, s.w.stride);
            written = window + w.end - w.first;
        }
    }
    clear(row + written, s.windows - written);
}

void PPI_ISA_NAME(ppi_im2col_planes)(const ppi_columns_shape *shape, const float *image, float *col,
                                     int64_t planes)
{
    inside d[PPI_COLUMNS_MAX_KERNEL], h[PPI_COLUMNS_MAX_KERNEL], w[PPI_COLUMNS_MAX_KERNEL];
    find_insides(d, shape->d);
    find_insides(h, shape->h);
    find_insides(w, shape->w);
    for (int64_t plane = 0; plane < planes; plane++)
        for (int64_t i = 0; i < shape->d.kernel; i++)
            for (int64_t j = 0; j < shape->h.kernel; j++)
                for (int64_t k = 0; k < shape->w.kernel; k++, col += shape->windows)
                    copy_tap(shape, d[i], h[j], w[k], image + plane * shape->cells, col);
}
