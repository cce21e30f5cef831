/* The terms of each output element, from which the judge derives its tolerance. */
#include <math.h>

#include "operation/roi_reads.h"

enum {
    /* TOL-ROI-SAMPLE: of twice the largest of a sample's four cells. This covers both weights and
     * two nested lerps, fused or not. */
    SAMPLE_ROUNDINGS = 8,
    /* Two complements, their product, the delta's, and a division by a rounded count. */
    SHARE_ROUNDINGS = 7,
    QUOTIENT_ROUNDINGS = 3,
};

/* One pair of taps of one place. */
typedef struct {
    const Roi *roi;
    const Tensor *data; /* x, or dy */
    const RoiReads *reads;
    const pp_roi_tap *row, *column;
    int64_t plane;
} Pair;

static int64_t cell_at(const Pair *pair, int64_t h, int64_t w)
{
    return pair->plane + h * pair->roi->input.size[3] + w;
}

/* Corners are numbered row by row. */
static int64_t corner_cell(const Pair *pair, int corner)
{
    return cell_at(pair, corner / 2 ? pair->row->high : pair->row->low,
                   corner % 2 ? pair->column->high : pair->column->low);
}

static long double corner_weight(const Pair *pair, int corner)
{
    long double down = pair->row->fraction, across = pair->column->fraction;
    return (corner / 2 ? down : 1 - down) * (corner % 2 ? across : 1 - across);
}

/* The cells that a sample can touch once it has drifted. */
typedef struct {
    int64_t first[2], last[2];
} Reach;

static Reach reach_of(const Pair *pair)
{
    Reach reach = {0};
    for (int axis = 0; axis < 2; axis++) {
        double position = (axis ? pair->column : pair->row)->position;
        double drift = pair->reads->drift[axis];
        double last = (double)(pair->roi->input.size[2 + axis] - 1);
        reach.first[axis] = (int64_t)CLAMP(floor(position - drift), 0, last);
        reach.last[axis] = (int64_t)CLAMP(floor(position + drift) + 1, 0, last);
    }
    return reach;
}

typedef struct {
    long double value;
    double largest; /* magnitude within reach; infinite if a cell there is not finite */
    double slack;
} Sample;

static Sample sample_of(const Pair *pair)
{
    const pp_roi *roi = &pair->roi->roi;
    bool of_terms =
        roi->method == PP_ROI_ALIGN_MAX && roi->policy.align_max == PP_ROI_ALIGN_MAX_TERMS;
    Sample sample = {.value = of_terms ? -INFINITY : 0};
    for (int corner = 0; corner < 4; corner++) {
        long double term =
            corner_weight(pair, corner) * tensor_get(pair->data, corner_cell(pair, corner));
        sample.value = of_terms ? fmaxl(sample.value, term) : sample.value + term;
    }

    Reach reach = reach_of(pair);
    double low = INFINITY, high = -INFINITY;
    for (int64_t h = reach.first[0]; h <= reach.last[0]; h++) {
        for (int64_t w = reach.first[1]; w <= reach.last[1]; w++) {
            double value = tensor_get(pair->data, cell_at(pair, h, w));
            low = fmin(low, value);
            high = fmax(high, value);
            sample.largest = isfinite(value) ? fmax(sample.largest, fabs(value)) : INFINITY;
        }
    }
    /* TOL-ROI-DRIFT: the slope along either axis is at most the spread of those cells. */
    double drift = pair->reads->drift[0] + pair->reads->drift[1];
    sample.slack = drift * (of_terms ? sample.largest : high - low);
    return sample;
}

static void add_sample(Element *element, const Pair *pair)
{
    Sample sample = sample_of(pair);
    element->roundings = SAMPLE_ROUNDINGS;
    if (pair->roi->roi.method == PP_ROI_ALIGN_MAX) {
        element->value = element->terms ? fmaxl(element->value, sample.value) : sample.value;
        element->terms = 1;
        element->undivided = element->magnitude = fmaxl(element->magnitude, 2.0L * sample.largest);
        element->slack = fmax(element->slack, sample.slack);
        return;
    }
    element->value += sample.value;
    element->terms += sample.largest != 0;
    element->undivided = element->magnitude += 2.0L * sample.largest;
    element->slack += sample.slack;
}

static double count_of(const RoiPlace *place)
{
    return (double)place->rows->count * (double)place->columns->count;
}

static int64_t pairs_of(const RoiPlace *place)
{
    return (int64_t)place->rows->inside->len * place->columns->inside->len;
}

static Pair pair_at(const Operation *operation, const RoiReads *reads, const RoiPlace *place,
                    int64_t number)
{
    guint across = place->columns->inside->len;
    const RoiTap *row = &g_array_index(place->rows->inside, RoiTap, number / across);
    const RoiTap *column = &g_array_index(place->columns->inside, RoiTap, number % across);
    return (Pair){
        roi_of(operation), operation->inputs[0], reads,
        &row->tap,         &column->tap,         roi_plane(operation, reads, place, row, column)};
}

/* A sample outside the image is 0, or NaN if it is 0 times a first cell that is not finite. */
static bool outside_is_wild(const Operation *operation, const RoiReads *reads,
                            const RoiPlace *place)
{
    const Roi *roi = roi_of(operation);
    if (!roi->exact_reals && roi->roi.policy.outside == PP_ROI_OUTSIDE_ZERO)
        return false;
    int64_t plane = roi_plane(operation, reads, place, &(RoiTap){0}, &(RoiTap){0});
    return !isfinite(tensor_get(operation->inputs[0], plane));
}

/* ALIGN-OPEN, where the definition does not fix the arithmetic. Nor has it a mean of no samples. */
static bool is_open(const RoiBin *bin)
{
    return bin->on_edge || bin->count < 1;
}

static Element sampled_element(const Operation *operation, const RoiReads *reads,
                               const RoiPlace *place)
{
    const Roi *roi = roi_of(operation);
    Element element = {.kind = ELEMENT_SUM};
    for (int64_t number = 0; number < pairs_of(place); number++) {
        Pair pair = pair_at(operation, reads, place, number);
        add_sample(&element, &pair);
    }
    bool some_outside = (double)pairs_of(place) < count_of(place);
    bool wild =
        !isfinite(element.magnitude) || (some_outside && outside_is_wild(operation, reads, place));
    if (roi->exact_reals && (wild || is_open(place->rows) || is_open(place->columns)))
        return (Element){.kind = ELEMENT_UNJUDGED};
    if (wild || count_of(place) == 0)
        return (Element){.kind = ELEMENT_EXACT};

    if (roi->roi.method != PP_ROI_ALIGN_MAX) {
        element_divide(&element, count_of(place));
        element.slack /= fabs(count_of(place));
    } else if (some_outside) {
        element.value = fmaxl(element.value, 0);
    }
    return element;
}

static bool skips_nan(const Roi *roi)
{
    return roi->exact_reals && roi->roi.policy.nan == PP_NAN_LOSES;
}

/* BIN-OPEN: what is left once every cell has been skipped is not said. */
static bool skips_every_cell(const Operation *operation, const RoiReads *reads,
                             const RoiPlace *place)
{
    bool every = skips_nan(roi_of(operation));
    for (int64_t number = 0; every && number < pairs_of(place); number++) {
        Pair pair = pair_at(operation, reads, place, number);
        every = isnan(tensor_get(pair.data, corner_cell(&pair, 0)));
    }
    return every;
}

static Element forward_element(const Operation *operation, const RoiReads *reads, int output,
                               int64_t cell)
{
    const Roi *roi = roi_of(operation);
    RoiPlace place = roi_place(operation, reads, cell);
    bool selects = roi->roi.method == PP_ROI_MAX;
    if (!place.rows || (output > 0 && !selects) || (roi_has_bins(roi) && pairs_of(&place) == 0))
        return (Element){.kind = ELEMENT_EXACT};
    if (selects)
        return (Element){.kind = skips_every_cell(operation, reads, &place) ? ELEMENT_UNJUDGED
                                                                            : ELEMENT_SELECTED};
    if (!roi_has_bins(roi))
        return sampled_element(operation, reads, &place);

    Element element = {.kind = ELEMENT_SUM};
    for (int64_t number = 0; number < pairs_of(&place); number++) {
        Pair pair = pair_at(operation, reads, &place, number);
        element_add(&element, tensor_get(pair.data, corner_cell(&pair, 0)));
    }
    element_divide(&element, count_of(&place));
    return element;
}

static void share_sample(Element *dx, const Pair *pair, long double share)
{
    for (int corner = 0; corner < 4; corner++)
        element_add(&dx[corner_cell(pair, corner)], share * corner_weight(pair, corner));
    double slack = (pair->reads->drift[0] + pair->reads->drift[1]) * (double)fabsl(share);
    Reach reach = reach_of(pair);
    for (int64_t h = reach.first[0]; h <= reach.last[0] && isfinite(slack); h++) {
        for (int64_t w = reach.first[1]; w <= reach.last[1]; w++)
            dx[cell_at(pair, h, w)].slack += slack;
    }
}

static void scatter_delta(const Operation *operation, const RoiReads *reads, int64_t cell,
                          Element *dx)
{
    const Roi *roi = roi_of(operation);
    RoiPlace place = roi_place(operation, reads, cell);
    int64_t index = roi->indexed ? tensor_get_int(operation->inputs[ROI_THIRD], cell) : 0;
    if (!place.rows || index < 0)
        return;
    long double delta = tensor_get(operation->inputs[0], cell);
    if (roi->roi.method == PP_ROI_MAX) {
        element_add(&dx[roi_plane(operation, reads, &place, &(RoiTap){0}, &(RoiTap){0}) + index],
                    delta);
        return;
    }
    const int64_t *size = roi->input.size;
    for (int64_t number = 0; number < pairs_of(&place); number++) {
        Pair pair = pair_at(operation, reads, &place, number);
        if (roi->indexed)
            pair.plane = (reads->image * size[1] + index) * size[2] * size[3];
        if (roi_has_bins(roi))
            element_add(&dx[corner_cell(&pair, 0)], delta / count_of(&place));
        else
            share_sample(dx, &pair, delta / count_of(&place));
    }
}

void roi_elements(const Operation *operation, int output, Element *elements)
{
    const Roi *roi = roi_of(operation);
    if (!dtype_is_float(operation->inputs[0]->dtype))
        return;
    int roundings = roi->roi.method == PP_ROI_MAX ? 0
                    : roi_has_bins(roi)           ? QUOTIENT_ROUNDINGS
                                                  : SHARE_ROUNDINGS;
    for (int64_t cell = 0; roi->backward && cell < operation->outputs[0]->cells; cell++)
        elements[cell] = (Element){.kind = ELEMENT_SUM, .roundings = roundings};

    const Tensor *pooled = roi_pooled(operation);
    int64_t live = roi_live_boxes(operation);
    for (int64_t box = 0, cell = 0; cell < pooled->cells; box++) {
        g_auto(RoiReads) reads = roi_reads(operation, box, live);
        for (; cell < (box + 1) * (pooled->cells / pooled->shape.size[0]); cell++) {
            if (roi->backward)
                scatter_delta(operation, &reads, cell, elements);
            else
                elements[cell] = forward_element(operation, &reads, output, cell);
        }
    }
}

bool roi_leaves_unjudged(const Operation *operation)
{
    const Roi *roi = roi_of(operation);
    if (!roi->exact_reals || roi_has_bins(roi) || operation->outputs[0]->cells == 0)
        return skips_nan(roi);
    const Tensor *x = operation->inputs[0];
    bool open = false;
    for (int64_t cell = 0; cell < x->cells; cell++)
        open |= !isfinite(tensor_get(x, cell));
    int64_t live = roi_live_boxes(operation);
    for (int64_t box = 0; box < live && !open; box++) {
        g_auto(RoiReads) reads = roi_reads(operation, box, live);
        for (int axis = 0; axis < 2; axis++) {
            for (int64_t bin = 0; bin < reads.pooled[axis]; bin++)
                open |= is_open(&reads.bins[axis][bin]);
        }
    }
    return open;
}

void roi_taps(const Operation *operation, int64_t cell, GArray *taps)
{
    if (roi_of(operation)->backward)
        return;
    const Tensor *y = operation->outputs[0];
    g_auto(RoiReads) reads =
        roi_reads(operation, cell / (y->cells / y->shape.size[0]), roi_live_boxes(operation));
    RoiPlace place = roi_place(operation, &reads, cell);
    for (int64_t number = 0; place.rows && number < pairs_of(&place); number++) {
        Pair pair = pair_at(operation, &reads, &place, number);
        for (int64_t h = pair.row->low; h <= pair.row->high; h++) {
            for (int64_t w = pair.column->low; w <= pair.column->high; w++) {
                Tap tap = {cell_at(&pair, h, w), cell_at(&pair, h, w) - pair.plane};
                g_array_append_val(taps, tap);
            }
        }
    }
}
