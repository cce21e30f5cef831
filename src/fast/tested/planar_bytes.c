/* Maxima of bytes, with a stride of 1 or 2 across. Equal bytes are identical, so the order of taps
 * is free: the rows of a window are folded into one padded row, and then its columns. */
#include "fast/tested/planar_lanes.h"

#define LEAD ((int64_t)PPI_BYTE_SPAN) /* bytes of padding before a row */

/* Output columns, and the input columns that they read. */
typedef struct byte_strip {
    int64_t first, count;
    int64_t from, width;
    int64_t corner; /* where in a staged row the first window starts */
    int64_t pitch;
} byte_strip;

static byte_strip strip_at(const ppi_line *w, int64_t first)
{
    int64_t corner = first * w->stride - w->pad_begin;
    byte_strip s = {.first = first, .count = ppi_least(w->output - first, PPI_BYTE_COLUMNS)};
    s.from = ppi_most(corner, 0);
    s.width = ppi_least(corner + (s.count - 1) * w->stride + w->span, w->input) - s.from;
    s.corner = LEAD + corner - s.from;
    s.pitch = LEAD + ppi_round_up(s.count, (int64_t)PPI_BYTE_LANES) * w->stride + PPI_BYTE_SPAN;
    return s;
}

#define PP_TEMPLATE "fast/tested/planar_bytes.inc"
#define PP_TYPES PP_BYTES
#include "poolproof/typed/for_each_type.h"

void PPI_ISA_NAME(ppi_planar_bytes)(const void *planes, int64_t first, int64_t end, int32_t part)
{
    (void)part;
    const ppi_planes *job = planes;
    for (int64_t column = 0; column < job->plan.w.output; column += PPI_BYTE_COLUMNS) {
        byte_strip s = strip_at(&job->plan.w, column);
        if (job->type == PP_I8)
            pool_strip_i8(job, s, first, end);
        else
            pool_strip_u8(job, s, first, end);
    }
    PPI_ISA_NAME(ppi_planar_clamp)(job, first, end);
}
