#include "fast/common/patch.h"

#include "fast/common/arrays.h"

/* A copy of `outer` by `inner` elements, with each side's strides along the two. */
typedef struct copy {
    float *to;
    const float *from;
    int64_t outer, to_outer, from_outer;
    int64_t inner, to_inner, from_inner;
} copy;

static copy exchanged(copy c)
{
    return (copy){c.to,         c.from,  c.inner,    c.to_inner,
                  c.from_inner, c.outer, c.to_outer, c.from_outer};
}

static copy part_of(copy c, int64_t outer, int64_t outer_count, int64_t inner, int64_t inner_count)
{
    c.to += outer * c.to_outer + inner * c.to_inner;
    c.from += outer * c.from_outer + inner * c.from_inner;
    c.outer = outer_count;
    c.inner = inner_count;
    return c;
}

PPI_INLINE void copy_elements(copy c)
{
    for (int64_t o = 0; o < c.outer; o++)
        for (int64_t i = 0; i < c.inner; i++)
            c.to[o * c.to_outer + i * c.to_inner] = c.from[o * c.from_outer + i * c.from_inner];
}

/* Both inner strides are 1. */
static void copy_rows(copy c)
{
    for (int64_t o = 0; o < c.outer; o++)
        ppi_copy_floats(c.to + o * c.to_outer, c.from + o * c.from_outer, c.inner);
}

/* In the transpositions, from_inner and to_outer are 1. */

PPI_INLINE void transpose_square(float *to, int64_t to_stride, const float *from,
                                 int64_t from_stride)
{
    ppi_v_f32 square[PPI_LANES];
    PPI_FOR (i, PPI_LANES)
        square[i] = ppi_vload_f32(from + i * from_stride);
    ppi_vtranspose_f32(square);
    PPI_FOR (i, PPI_LANES)
        ppi_vstore_f32(to + i * to_stride, square[i]);
}

/* At most a square. A sliver is not worth the shuffles. */
static void transpose_edge(copy c)
{
    if (c.outer * c.inner <= INT64_C(3) * PPI_LANES) {
        copy_elements(c.outer > c.inner ? exchanged(c) : c);
        return;
    }
    ppi_v_f32 square[PPI_LANES];
    PPI_FOR (i, PPI_LANES)
        square[i] = ppi_vload_first_f32(c.from + (i < c.outer ? i : 0) * c.from_outer, c.inner);
    ppi_vtranspose_f32(square);
    PPI_FOR (i, PPI_LANES)
        if (i < c.inner)
            ppi_vstore_first_f32(c.to + i * c.to_inner, square[i], c.outer);
}

/* Walks the longer side outermost, so that the lines of the shorter side are finished while they
 * are in the cache. */
static void transpose(copy c)
{
    const bool tall = c.outer >= c.inner;
    const int64_t longer = tall ? c.outer : c.inner, shorter = tall ? c.inner : c.outer;
    for (int64_t along = 0; along < longer; along += PPI_LANES)
        for (int64_t across = 0; across < shorter; across += PPI_LANES) {
            const int64_t o = tall ? along : across, i = tall ? across : along;
            if (o + PPI_LANES <= c.outer && i + PPI_LANES <= c.inner)
                transpose_square(c.to + i * c.to_inner + o, c.to_inner,
                                 c.from + o * c.from_outer + i, c.from_outer);
            else
                transpose_edge(part_of(c, o, ppi_least(c.outer - o, PPI_LANES), i,
                                       ppi_least(c.inner - i, PPI_LANES)));
        }
}

static void copy_matrix(copy c)
{
    if (c.inner == 1 || (c.from_inner != 1 && c.from_outer == 1 && c.outer > 1))
        c = exchanged(c);
    if (c.from_inner == 1 && c.to_inner == 1)
        copy_rows(c);
    else if (c.from_inner == 1 && c.to_outer == 1 && c.outer > 1)
        transpose(c);
    else
        copy_elements(c);
}

/* One matrix for each block of channels and each row, or all rows where both sides have them back
 * to back. `reads` says that the tensor is the source. */
PPI_INLINE void move_patch(bool reads, float *to, const float *from, ppi_pitch pitch,
                           const ppi_addressing *t, const ppi_patch *patch)
{
    const ppi_grid *g = &t->grid;
    int64_t rows = patch->cells.bottom - patch->cells.top;
    int64_t columns = patch->cells.right - patch->cells.left;
    if (g->h.stride == columns * g->w.stride && pitch.row == columns * pitch.column) {
        columns *= rows;
        rows = 1;
    }
    const int64_t corner = patch->depth * g->d.stride + patch->cells.top * g->h.stride +
                           patch->cells.left * g->w.stride;
    for (int64_t done = 0, run = 0; done < patch->count; done += run) {
        const int64_t channel = patch->channel + done * patch->step;
        run = patch->count - done;
        if (t->block != 0)
            run = ppi_least(run, (~channel & (t->block - 1)) / patch->step + 1);
        const int64_t step = run > 1 ? patch->step * g->c.stride : 0;
        const int64_t start = ppi_plane_address(t, patch->image, channel) + corner;
        for (int64_t row = 0; row < rows; row++) {
            const int64_t there = start + row * g->h.stride;
            const int64_t here = done * pitch.channel + row * pitch.row;
            copy_matrix(reads ? (copy){to + here, from + there, columns, pitch.column, g->w.stride,
                                       run, pitch.channel, step}
                              : (copy){to + there, from + here, columns, g->w.stride, pitch.column,
                                       run, step, pitch.channel});
        }
    }
}

void PPI_ISA_NAME(ppi_read_patch)(float *to, ppi_pitch pitch, const float *x,
                                  const ppi_addressing *layout, const ppi_patch *patch)
{
    move_patch(true, to, x, pitch, layout, patch);
}

void PPI_ISA_NAME(ppi_write_patch)(const float *from, ppi_pitch pitch, float *y,
                                   const ppi_addressing *layout, const ppi_patch *patch)
{
    move_patch(false, y, from, pitch, layout, patch);
}
