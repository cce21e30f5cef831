/* Turns boxes into tables of spans, with the reference's own geometry: once for each bin and axis,
 * where the reference asks once for each output. */
#include "fast/roi/call.h"

#include <stddef.h>

#include "core/arithmetic.h"
#include "fast/common/threads.h"

/* A batch is long enough to pay for copying the input again, and its tables stay near 1 MB. */
#define BATCH_BOXES 4096
#define BATCH_SPANS 65536
/* Of one box. */
#define MOST_SPANS (INT64_C(1) << 22)
/* An adaptive grid has under two samples a cell. The tables hold one of twice the image's size. */
#define SAMPLES_PER_CELL 4
/* An output of 4 MB outgrows any core's own cache. */
#define STREAMED_FLOATS (INT64_C(1) << 20)

static bool is_aligned(const pp_roi *roi)
{
    return roi->method == PP_ROI_ALIGN_AVERAGE || roi->method == PP_ROI_ALIGN_MAX;
}

/* Room for one box along one axis; -1 on overflow. */
static int64_t spans_along(const pp_roi *roi, int32_t axis, int64_t size)
{
    if (roi->channels == PP_ROI_CHANNELS_PER_PART)
        return ppi_size_product(roi->pooled[axis], roi->group[axis]);
    if (!is_aligned(roi))
        return roi->pooled[axis];
    if (roi->sampling_ratio > 0)
        return ppi_size_product(roi->pooled[axis], roi->sampling_ratio);
    return roi->pooled[axis] + SAMPLES_PER_CELL * size;
}

static bool is_worth_streaming(const pp_roi *roi, const ppi_addressing *y)
{
    const ppi_grid *g = &y->grid;
    const int64_t bins = g->h.size * g->w.size;
    const bool planar = g->w.stride == 1 && g->c.stride == bins;
    const bool interleaved = g->w.stride == g->c.size && g->c.stride == 1;
    return g->n.size * g->c.size * bins >= STREAMED_FLOATS && roi->margin[0] == 0 &&
           roi->margin[1] == 0 && roi->channels != PP_ROI_CHANNELS_PER_BIN &&
           g->h.stride == g->w.size * g->w.stride && (planar || interleaved || y->block != 0);
}

int64_t ppi_size_roi_call(ppi_roi_call *call, const pp_fast *fast, int32_t path)
{
    const pp_roi *roi = &call->plan.roi;
    const pp_cell in = call->plan.input, out = call->plan.output;
    const int64_t plane = ppi_size_product(in.h, in.w);
    if (plane < 0 || plane > PPI_ROI_MAX_PLANE)
        return -1;
    const int64_t spans = ppi_size_sum(spans_along(roi, 0, in.h), spans_along(roi, 1, in.w));
    if (spans < 0 || spans > MOST_SPANS)
        return -1;
    call->most_boxes = ppi_least(out.n, BATCH_BOXES);
    call->most_spans = ppi_least(call->most_boxes * spans, ppi_most(spans, BATCH_SPANS));

    ppi_roi_job *job = &call->job;
    const int64_t bins =
        roi->channels == PP_ROI_CHANNELS_PER_BIN ? 1 : roi->pooled[0] * roi->pooled[1];
    job->tile_channels = ppi_tile_vectors(out.c, ppi_lanes_of(path)) * ppi_lanes_of(path);
    job->parts = roi->channels == PP_ROI_CHANNELS_PER_PART ? roi->group[0] * roi->group[1] : 1;
    job->streams = is_worth_streaming(roi, &job->y_layout);
    job->workers = ppi_parts(fast, out.n);
    job->tile_floats = plane * job->tile_channels;
    job->result_floats = bins * job->tile_channels;
    job->worker_floats = ppi_size_sum(ppi_size_product(job->parts, job->tile_floats),
                                      (job->cells ? 3 : 2) * job->result_floats);
    return ppi_size_sum(ppi_size_product(job->worker_floats, job->workers * (int64_t)sizeof(float)),
                        call->most_boxes * (int64_t)sizeof(ppi_roi_box) +
                            call->most_spans * (int64_t)sizeof(ppi_roi_span));
}

static ppi_roi_span span_of_bin(ppi_roi_bin bin)
{
    return (ppi_roi_span){bin.first < bin.end ? (int32_t)bin.first : -1, (int32_t)bin.end - 1, 0,
                          0};
}

/* A fraction is the difference of a float and the whole number below it, and so is a float. */
static ppi_roi_span span_of_sample(ppi_roi_sample sample)
{
    const float fraction = (float)sample.fraction;
    return (ppi_roi_span){sample.inside ? (int32_t)sample.low : -1, (int32_t)sample.high, fraction,
                          1 - fraction};
}

/* Returns the end of what it wrote. */
static ppi_roi_span *tabulate(const pp_roi *roi, const pp_box_side *side, int64_t taps,
                              ppi_roi_span *spans)
{
    for (int64_t bin = 0; bin < side->pooled; bin++)
        if (PPI_ROI_HAS_BINS(*roi)) {
            *spans++ = span_of_bin(ppi_roi_bin_of(roi->policy, *side, bin));
        } else if (roi->method == PP_ROI_BILINEAR) {
            for (int64_t part = 0; part < taps; part++)
                *spans++ = span_of_sample(ppi_roi_bilinear_sample(roi->policy, *side, bin, part));
        } else {
            const ppi_roi_grid grid = ppi_roi_grid_of(*roi, *side, bin);
            for (int64_t sample = 0; sample < taps; sample++)
                *spans++ = span_of_sample(ppi_roi_grid_sample(grid, sample));
        }
    return spans;
}

/* ALIGN-GRID, ALIGN-DIVISOR. A box without its spans. */
static ppi_roi_box measure(const pp_roi *roi, const ppi_roi_site *site, int64_t number)
{
    ppi_roi_box box = {
        number, site->plane.n, {NULL, site->rows.parts}, {NULL, site->columns.parts}, 1};
    if (is_aligned(roi)) {
        const ppi_roi_grid rows = ppi_roi_grid_of(*roi, site->rows, 0);
        const ppi_roi_grid columns = ppi_roi_grid_of(*roi, site->columns, 0);
        const bool sampled = rows.count > 0 && columns.count > 0;
        box.rows.taps = sampled ? rows.count : 0;
        box.columns.taps = sampled ? columns.count : 0;
        box.divisor = (float)ppi_roi_divisor(roi->policy.empty_grid, rows, columns);
    }
    return box;
}

static int64_t widest_bin(const ppi_roi_span *spans, int64_t bins)
{
    int64_t widest = 0;
    for (int64_t bin = 0; bin < bins; bin++)
        if (spans[bin].low >= 0)
            widest = ppi_most(widest, spans[bin].high - spans[bin].low + 1);
    return widest;
}

/* ROI-LONG, for a box with its spans. The kernels sum in floats. */
static bool has_long_sums(const pp_roi *roi, const ppi_roi_box *box)
{
    if (roi->method == PP_ROI_ALIGN_AVERAGE)
        return box->rows.taps * box->columns.taps > PP_MAX_FLOAT_TERMS;
    if (roi->method != PP_ROI_AVERAGE)
        return false;
    const int64_t rows = widest_bin(box->rows.spans, roi->pooled[0]);
    return rows * widest_bin(box->columns.spans, roi->pooled[1]) > PP_MAX_FLOAT_TERMS;
}

/* ROI-SHAPE, ROI-END: all that the kernels leave. That is the margin, every cell of a box without
 * an image, and the indices that only name a channel. */
static void write_constants(const ppi_roi_call *call, int64_t box, bool has_image)
{
    const ppi_roi_job *job = &call->job;
    const pp_roi *roi = job->roi;
    const bool names_channels = call->indices && !job->cells;
    if (has_image && !names_channels && roi->margin[0] == 0 && roi->margin[1] == 0)
        return;
    const pp_cell sizes = call->plan.output;
    for (pp_cell at = {.n = box}; at.c < sizes.c; at.c++)
        for (at.h = 0; at.h < sizes.h; at.h++)
            for (at.w = 0; at.w < sizes.w; at.w++) {
                const int64_t row = at.h - roi->margin[0], column = at.w - roi->margin[1];
                int64_t index = -1;
                if (!has_image || row < 0 || row >= roi->pooled[0] || column < 0 ||
                    column >= roi->pooled[1])
                    job->y[ppi_address(&job->y_layout, at)] = 0;
                else
                    index = ppi_roi_input_channel(roi, at.c, row, column);
                if (call->indices)
                    call->indices[ppi_address(&job->index_layout, at)] = index;
            }
}

typedef struct batch {
    ppi_roi_job *job;
    const pp_fast *fast;
    int32_t path;
    int64_t spans;
} batch;

static void work(const void *shared, int64_t first, int64_t end, int32_t part)
{
    (void)part;
    const batch *b = shared;
    for (int64_t worker = first; worker < end; worker++)
        PPI_CALL(b->path, ppi_roi_work, b->job, worker);
}

/* Shell's sort, which needs no memory as qsort may, and costs little on the usual, sorted list. */
static void sort_by_image(ppi_roi_box *boxes, int64_t count)
{
    for (int64_t gap = 364; gap > 0; gap /= 3)
        for (int64_t i = gap; i < count; i++)
            for (int64_t j = i; j >= gap && boxes[j - gap].image > boxes[j].image; j -= gap) {
                const ppi_roi_box later = boxes[j - gap];
                boxes[j - gap] = boxes[j];
                boxes[j] = later;
            }
}

static void flush(batch *b, ppi_roi_box *boxes)
{
    sort_by_image(boxes, b->job->box_count);
    ppi_share(b->fast, b->job->workers, work, b);
    b->job->box_count = 0;
    b->spans = 0;
}

void ppi_run_roi_call(ppi_roi_call *call, const pp_fast *fast, int32_t path, void *workspace)
{
    ppi_roi_job *job = &call->job;
    const pp_roi *roi = job->roi;
    job->scratch = workspace;
    ppi_roi_box *boxes = (void *)(job->scratch + job->workers * job->worker_floats);
    ppi_roi_span *spans = (void *)(boxes + call->most_boxes);
    job->boxes = boxes;

    batch b = {job, fast, path, 0};
    for (int64_t number = 0; number < call->plan.output.n; number++) {
        const pp_cell first_bin = {number, 0, 0, roi->margin[0], roi->margin[1]};
        const ppi_roi_site site = ppi_roi_site_of(call->plan, first_bin);
        const bool has_image = ppi_holds(job->x_layout.grid, site.plane);
        write_constants(call, number, has_image);
        if (!has_image)
            continue;
        ppi_roi_box box = measure(roi, &site, number);
        const int64_t count = roi->pooled[0] * box.rows.taps + roi->pooled[1] * box.columns.taps;
        if (count > call->most_spans) {
            ppi_roi_box_by_reference(call, number);
            continue;
        }
        if (job->box_count == call->most_boxes || b.spans + count > call->most_spans)
            flush(&b, boxes);
        ppi_roi_span *columns = tabulate(roi, &site.rows, box.rows.taps, spans + b.spans);
        tabulate(roi, &site.columns, box.columns.taps, columns);
        box.rows.spans = spans + b.spans;
        box.columns.spans = columns;
        if (has_long_sums(roi, &box)) {
            ppi_roi_box_by_reference(call, number);
            continue;
        }
        b.spans += count;
        boxes[job->box_count++] = box;
    }
    flush(&b, boxes);
}
