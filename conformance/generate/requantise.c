/* Scales and zero points for an output that has its own, and values that they leave in sight. */
#include <math.h>

#include "generate/draft.h"

enum {
    FEWEST_CODES = 16, /* of the input that the output can tell apart, or a case shows little */
    LONG_WINDOW = 255,
    SPARSE_TAPS = 8, /* about so many of a long window's taps are not zero */
};

/* The input's codes that the output holds without saturating. */
typedef struct {
    double low, high;
} Codes;

static Codes codes_in_sight(const Case *test)
{
    const Tensor *x = test->inputs[0];
    const Quantisation *output = &test->output_quantisation;
    const DtypeInfo *type = dtype_info(x->dtype);
    double step = output->scale / x->scale, zero = (double)x->zero_point;
    return (Codes){
        fmax(type->lowest, floor(zero + (type->lowest - (double)output->zero_point) * step)),
        fmin(type->highest, ceil(zero + (type->highest - (double)output->zero_point) * step))};
}

void draft_keep_in_sight(const Draft *draft, Case *test)
{
    Tensor *x = test->inputs[0];
    /* The others test saturation. */
    if (!test->output_quantisation.given || !x->data || draft->number % 5 == 4)
        return;
    const DtypeInfo *type = dtype_info(x->dtype);
    Codes codes = codes_in_sight(test);
    double share = (codes.high - codes.low) / (type->highest - type->lowest);
    for (int64_t cell = 0; share < 1 && cell < x->cells; cell++)
        tensor_set(x, cell, codes.low + (tensor_get(x, cell) - type->lowest) * share);
}

/* The input's scale over the output's. Powers of two make halves. */
static double draw_gain(Draft *draft)
{
    double gain = draft_percent(draft, 35)
                      ? DRAFT_REAL(draft, 0.25, 0.5, 0.5, 2, 4, 1.5, 3)
                      : (double)draft_between(draft, 1000, 1999) / 1000 *
                            DRAFT_REAL(draft, 0.125, 0.25, 0.5, 0.5, 1, 1, 2, 4);
    /* A gain below 1 would shrink a fault into the tolerance. */
    return draft->limits->coarse_integers && gain < 1 ? 1 / gain : gain;
}

/* One tap among thousands moves a dense average by less than a step. So most taps are real zeros,
 * and the output's scale is fine enough to show each of the others. */
static void make_sparse(Draft *draft, Case *test, int64_t taps)
{
    Tensor *x = test->inputs[0];
    const DtypeInfo *type = dtype_info(x->dtype);
    int64_t low = (int64_t)type->lowest, high = (int64_t)type->highest;
    int64_t reach = (high - low) / 4;
    x->zero_point = CLAMP(x->zero_point, low + reach, high - reach);
    test->output_quantisation.zero_point = x->zero_point;
    test->output_quantisation.scale = (float)(x->scale * SPARSE_TAPS / 2 / (double)taps);
    for (int64_t cell = 0; cell < x->cells; cell++) {
        bool at_end = cell % taps == 0 || cell % taps == taps - 1 || cell == x->cells - 1;
        bool counts = at_end || draft_between(draft, 1, taps) <= SPARSE_TAPS;
        tensor_set_int(x, cell, x->zero_point + (counts ? draft_between(draft, -reach, reach) : 0));
    }
}

/* Values at one end of the range, and zero points at the other: the largest sums. */
static void oppose_zero_points(Case *test)
{
    Tensor *x = test->inputs[0];
    const DtypeInfo *type = dtype_info(x->dtype);
    bool high = tensor_get(x, 0) > (type->lowest + type->highest) / 2;
    x->zero_point = (int64_t)(high ? type->lowest : type->highest);
    test->output_quantisation.zero_point = x->zero_point;
}

void draft_requantise(Draft *draft, Case *test, int64_t taps, bool has_zero_points)
{
    if (!draft->requantises)
        return;
    Tensor *x = test->inputs[0];
    Quantisation *output = &test->output_quantisation;
    draft_quantise(draft, x);
    if (draft_percent(draft, 50))
        x->scale = (float)((double)draft_between(draft, 1000, 99999) / 1e6);
    x->zero_point *= has_zero_points;

    /* Kernels have a path for equal parameters, and may have one for equal scales. */
    int64_t kind = draft_between(draft, 0, 9);
    *output = (Quantisation){true, x->scale, x->zero_point};
    if (kind > 0 && has_zero_points)
        output->zero_point = draft_zero_point(draft);
    if (kind > 1)
        output->scale = (float)(x->scale / draw_gain(draft));
    Codes codes = codes_in_sight(test);
    if (codes.high - codes.low < FEWEST_CODES)
        output->zero_point = x->zero_point;

    if (!x->data || draft->row->use != USE_SUM || taps <= LONG_WINDOW) {
        draft_keep_in_sight(draft, test);
    } else if (draft->number % 2 == 1) {
        make_sparse(draft, test, taps);
    } else {
        output->scale = fmax(output->scale, x->scale);
        if (has_zero_points)
            oppose_zero_points(test);
    }
}
