/* Shares a batch of boxes among the workers, and takes each tile in, through its method, and out. */
#include "fast/roi/methods.h"

/* What a worker does at a time: some bins, of some boxes of one image, in one tile of channels. */
typedef struct task {
    int64_t channel, count; /* of the output */
    ppi_rectangle bins;
    const ppi_roi_box *first, *end;
} task;

/* Widens [*first, *end) over the cells that some bins read along one axis. */
static void reach_along(ppi_roi_spans axis, int64_t bin, int64_t end_bin, int64_t *first,
                        int64_t *end)
{
    for (int64_t i = bin * axis.taps; i < end_bin * axis.taps; i++)
        if (axis.spans[i].low >= 0) {
            *first = ppi_least(*first, axis.spans[i].low);
            *end = ppi_most(*end, axis.spans[i].high + 1);
        }
}

/* The cells that some bins read; no rows if there are none. */
static ppi_rectangle reach(const ppi_roi_box *box, ppi_rectangle bins)
{
    ppi_rectangle r = {PPI_ROI_MAX_PLANE, 0, PPI_ROI_MAX_PLANE, 0};
    reach_along(box->rows, bins.top, bins.bottom, &r.top, &r.bottom);
    reach_along(box->columns, bins.left, bins.right, &r.left, &r.right);
    return r.top < r.bottom && r.left < r.right ? r : (ppi_rectangle){0};
}

/* Whether copying the whole plane once is cheaper than copying what each box reads. */
static bool boxes_cover_plane(const ppi_roi_job *job, const task *work)
{
    const int64_t row_overhead = 8;
    int64_t left = job->x_layout.grid.h.size * job->x_layout.grid.w.size;
    for (const ppi_roi_box *box = work->first; box < work->end && left > 0; box++) {
        const ppi_rectangle r = reach(box, work->bins);
        left -= (r.bottom - r.top) * (r.right - r.left + row_overhead);
    }
    return left <= 0;
}

static bool holds_nan(const float *cells, int64_t floats)
{
    ppi_mask found = nan_lanes(ppi_vload_f32(cells));
    for (int64_t i = PPI_LANES; i < floats; i += PPI_LANES)
        found = ppi_mask_or(found, nan_lanes(ppi_vload_f32(cells + i)));
    return ppi_mask_any(found);
}

/* ROI-CHANNELS: copies a rectangle of the task's input channels to its place in the tile, and
 * tells whether a maximum must reckon with NaN there. Spare lanes are zeroed. */
static bool load_tile(const ppi_roi_job *job, const task *work, ppi_rectangle cells, float *scratch)
{
    if (cells.top == cells.bottom)
        return false;
    const pp_roi *roi = job->roi;
    const int64_t lanes = (int64_t)ppi_tile_vectors(work->count, PPI_LANES) * PPI_LANES;
    const ppi_pitch pitch = {1, job->x_layout.grid.w.size * lanes, lanes};
    const int64_t rows = cells.bottom - cells.top, row_floats = (cells.right - cells.left) * lanes;
    const int64_t channel =
        ppi_roi_input_channel(roi, work->channel, work->bins.top, work->bins.left);
    const int64_t step = ppi_roi_input_channel(roi, 1, 0, 0);
    ppi_patch patch = {work->first->image, channel, step, work->count, 0, cells};
    bool has_nan = false;
    for (int64_t part = 0; part < job->parts; part++, patch.channel += job->y_layout.grid.c.size) {
        float *corner =
            scratch + part * job->tile_floats + cells.top * pitch.row + cells.left * lanes;
        for (int64_t spare = work->count / PPI_LANES * PPI_LANES; spare < lanes; spare += PPI_LANES)
            for (int64_t row = 0; row < rows; row++)
                for (int64_t i = spare; i < row_floats; i += lanes)
                    ppi_vstore_f32(corner + row * pitch.row + i, ppi_vsplat_f32(0));
        PPI_ISA_NAME(ppi_read_patch)(corner, pitch, job->x, &job->x_layout, &patch);
        for (int64_t row = 0; row < rows && roi->method == PP_ROI_MAX && !has_nan; row++)
            has_nan = holds_nan(corner + row * pitch.row, row_floats);
    }
    return has_nan;
}

PPI_INLINE void pool_with(const tile *t, const ppi_roi_box *box, int vectors)
{
    const pp_roi_policy *policy = &t->roi->policy;
    switch (t->roi->method) {
    case PP_ROI_MAX:
        if (!t->has_nan && !t->chosen && policy->tie == PP_TIE_FIRST)
            maxima_of(t, box, false, vectors);
        else if (!t->has_nan && !t->chosen)
            maxima_of(t, box, true, vectors);
        else if (!t->has_nan && policy->tie == PP_TIE_FIRST)
            choices_of(t, box, PP_NAN_STICKS, PP_TIE_FIRST, vectors);
        else
            choices_of(t, box, policy->nan, policy->tie, vectors);
        break;
    case PP_ROI_AVERAGE:
        averages_of(t, box, vectors);
        break;
    case PP_ROI_BILINEAR:
        bilinear_of(t, box, vectors);
        break;
    case PP_ROI_ALIGN_AVERAGE:
        aligned_averages_of(t, box, vectors);
        break;
    default:
        aligned_maxima_of(t, box, vectors);
    }
}

/* On copies: a vector store may alias anything, and the originals would be read after each. */
static void pool_box(const tile *shared, const ppi_roi_box *given, int vectors)
{
    const tile t = *shared;
    const ppi_roi_box box = *given;
    if (vectors == 1)
        pool_with(&t, &box, 1);
    else if (vectors == 2)
        pool_with(&t, &box, 2);
    else
        pool_with(&t, &box, PPI_TILE_VECTORS);
}

/* The workspace has room after `values` to put them in the output's order. */
static void write_values(float *values, ppi_pitch pitch, const ppi_roi_job *job,
                         const ppi_patch *patch)
{
    const ppi_addressing *layout = &job->y_layout;
    if (!PPI_HAS_STREAMS || !job->streams ||
        (layout->block != 0 && patch->count % layout->block != 0)) {
        PPI_ISA_NAME(ppi_write_patch)(values, pitch, job->y, layout, patch);
        return;
    }
    const int64_t bins = patch->cells.bottom * patch->cells.right, step = layout->grid.w.stride;
    float *to = job->y + ppi_plane_address(layout, patch->image, patch->channel);
    if (layout->block == 0 && step > patch->count) {
        for (int64_t bin = 0; bin < bins; bin++)
            ppi_stream_floats(to + bin * step, values + bin * pitch.column, patch->count);
        return;
    }
    float *ordered = values + job->result_floats;
    const ppi_patch first = {.step = 1, .count = patch->count, .cells = patch->cells};
    PPI_ISA_NAME(ppi_write_patch)(values, pitch, ordered, layout, &first);
    ppi_stream_floats(to, ordered, bins * patch->count);
}

static void write_cells(const float *chosen, ppi_pitch pitch, const ppi_roi_job *job,
                        const ppi_patch *patch)
{
    const ppi_addressing layout = job->index_layout;
    const ppi_rectangle r = patch->cells;
    for (int64_t c = 0; c < patch->count; c++) {
        int64_t *plane = job->cells + ppi_plane_address(&layout, patch->image, patch->channel + c);
        const float *from = chosen + c;
        for (int64_t h = r.top; h < r.bottom; h++)
            for (int64_t w = r.left; w < r.right; w++, from += pitch.column)
                plane[h * layout.grid.h.stride + w * layout.grid.w.stride] = (int64_t)*from;
    }
}

static void run_task(const ppi_roi_job *job, const task *work, float *scratch)
{
    const ppi_grid *x = &job->x_layout.grid;
    const int64_t *margin = job->roi->margin;
    const ppi_rectangle bins = work->bins;
    const int vectors = ppi_tile_vectors(work->count, PPI_LANES);
    const ppi_pitch pitch = {1, (bins.right - bins.left) * PITCH, PITCH};
    ppi_patch out = {.channel = work->channel,
                     .step = 1,
                     .count = work->count,
                     .cells = {bins.top + margin[0], bins.bottom + margin[0], bins.left + margin[1],
                               bins.right + margin[1]}};
    float *values = scratch + job->parts * job->tile_floats;
    tile t = {.roi = job->roi,
              .cells = scratch,
              .width = x->w.size,
              .part_floats = job->tile_floats,
              .bins = bins,
              .values = values,
              .chosen = job->cells ? values + 2 * job->result_floats : NULL};

    const bool whole = boxes_cover_plane(job, work);
    /* Even a box that reads nothing else may read the first cell: ALIGN-OUTSIDE. */
    const ppi_rectangle shared = {0, whole ? x->h.size : 1, 0, whole ? x->w.size : 1};
    t.has_nan = load_tile(job, work, shared, scratch);
    for (const ppi_roi_box *box = work->first; box < work->end; box++) {
        if (!whole)
            t.has_nan = load_tile(job, work, reach(box, bins), scratch);
        pool_box(&t, box, vectors);
        out.image = box->number;
        write_values(values, pitch, job, &out);
        if (t.chosen)
            write_cells(t.chosen, pitch, job, &out);
    }
}

/* The boxes of one image. Position-sensitive bins read different channels, and so are a task each.
 * Where tasks are too few to go round evenly, a worker takes its share of the boxes in all. */
static void pool_image(const ppi_roi_job *job, const ppi_roi_box *boxes, int64_t count,
                       int64_t worker, float *scratch)
{
    const int64_t *pooled = job->roi->pooled;
    const int64_t channels = job->y_layout.grid.c.size, workers = job->workers;
    const bool per_bin = job->roi->channels == PP_ROI_CHANNELS_PER_BIN;
    const int64_t passes = per_bin ? pooled[0] * pooled[1] : 1;
    const int64_t tasks = ((channels - 1) / job->tile_channels + 1) * passes;

    task work = {.bins = {0, pooled[0], 0, pooled[1]}, .first = boxes, .end = boxes + count};
    int64_t first = 0, end = tasks;
    if (tasks % workers != 0 && tasks < 4 * workers) {
        work.first = boxes + count * worker / workers;
        work.end = boxes + count * (worker + 1) / workers;
    } else {
        first = tasks * worker / workers;
        end = tasks * (worker + 1) / workers;
    }
    for (int64_t i = first; i < end && work.first < work.end; i++) {
        work.channel = i / passes * job->tile_channels;
        work.count = ppi_least(channels - work.channel, job->tile_channels);
        const int64_t row = i % passes / pooled[1], column = i % passes % pooled[1];
        if (per_bin)
            work.bins = (ppi_rectangle){row, row + 1, column, column + 1};
        run_task(job, &work, scratch);
    }
}

void PPI_ISA_NAME(ppi_roi_work)(const ppi_roi_job *job, int64_t worker)
{
    float *scratch = job->scratch + worker * job->worker_floats;
    for (int64_t first = 0, end = 0; first < job->box_count; first = end) {
        while (end < job->box_count && job->boxes[end].image == job->boxes[first].image)
            end++;
        pool_image(job, job->boxes + first, end - first, worker, scratch);
    }
    ppi_end_streams();
}
