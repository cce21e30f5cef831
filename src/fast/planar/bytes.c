/* Maxima of bytes, with a stride of 1 or 2 across. Equal bytes are identical, so the order of taps
 * is free: the rows of a window are folded into one padded row, and then its columns. */
#include "fast/planar/lanes.h"

#define LEAD ((int64_t)PPI_BYTE_SPAN) /* bytes of padding before a row */

/* Output columns, and the input columns that they read. */
typedef struct byte_strip {
    int64_t first, count;
    int64_t from, width;
    int64_t corner; /* where in a staged row the first window starts */
    int64_t pitch, stride;
    int64_t y_stride, room_step; /* from one output row to the next */
} byte_strip;

/* The first three are read without a loop. Where there are fewer, the first is read again. */
typedef struct byte_taps {
    const int64_t *offsets;
    int64_t count, second, third;
} byte_taps;

PPI_INLINE byte_taps taps_at(const int64_t *offsets, int64_t count)
{
    return (byte_taps){offsets, count, count > 1 ? offsets[1] : 0, count > 2 ? offsets[2] : 0};
}

static byte_strip strip_at(const ppi_pool_plan *plan, int64_t first)
{
    const ppi_line *w = &plan->w;
    int64_t corner = first * w->stride - w->pad_begin;
    byte_strip s = {.first = first, .count = ppi_least(w->output - first, PPI_BYTE_COLUMNS)};
    s.from = ppi_most(corner, 0);
    s.width = ppi_least(corner + (s.count - 1) * w->stride + w->span, w->input) - s.from;
    s.corner = LEAD + corner - s.from;
    s.pitch = LEAD + ppi_round_up(s.count, (int64_t)PPI_BYTE_LANES) * w->stride + PPI_BYTE_SPAN;
    s.stride = w->stride;
    s.y_stride = plan->y.h.stride;
    s.room_step = s.count == w->output ? ppi_room(&plan->y, 2) - s.count : 0;
    return s;
}

#define PP_TEMPLATE "fast/planar/bytes.inc"
#define PP_TYPES PP_BYTES
#include "poolproof/typed/for_each_type.h"

void PPI_ISA_NAME(ppi_planar_bytes)(const void *shared, int64_t first, int64_t end, int32_t part)
{
    (void)part;
    const ppi_planar_job *job = shared;
    int64_t columns[PPI_BYTE_SPAN] = {0};
    for (int64_t tap = 0; tap < job->plan.w.kernel; tap++)
        columns[tap] = tap * job->plan.w.dilation;
    byte_taps across = taps_at(columns, job->plan.w.kernel);
    for (int64_t column = 0; column < job->plan.w.output; column += PPI_BYTE_COLUMNS) {
        byte_strip s = strip_at(&job->plan, column);
        if (job->type == PP_I8)
            pool_strip_i8(job, s, across, first, end);
        else
            pool_strip_u8(job, s, across, first, end);
    }
    PPI_ISA_NAME(ppi_planar_clamp)(job, first, end);
}
