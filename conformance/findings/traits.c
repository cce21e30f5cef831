#include "findings/traits.h"

#include <inttypes.h>
#include <math.h>

#include "operation/outline.h"

enum {
    SINGLE_BINS = 34,
    MOST_MENTIONED = 4,
};

/* A trait is mentioned if at most this share of all cases have it, and if the odds that so many
 * cases drawn at random would all have it are below the second figure. */
#define COMMON_SHARE 0.8
#define CHANCE 0.002

typedef enum {
    STYLE_FLAG,
    STYLE_AMOUNT,
    STYLE_CHOICE,
} Style;

static const struct {
    const char *name;
    Style style;
    const char *text;
    const char *other; /* for a flag that is not set, or after an amount */
} wording[TRAIT_COUNT] = {
    [TRAIT_DTYPE] = {"dtype", STYLE_CHOICE, "type", NULL},
    [TRAIT_OPSET] = {"opset", STYLE_CHOICE, "opset", NULL},
    [TRAIT_AXES] = {"rank", STYLE_CHOICE, "input of rank", NULL},
    [TRAIT_BATCH] = {"batch", STYLE_AMOUNT, "at least", "images"},
    [TRAIT_CHANNELS] = {"channels", STYLE_AMOUNT, "at least", "channels"},
    [TRAIT_PLANE] = {"plane", STYLE_AMOUNT, "at least", "cells in a plane"},
    [TRAIT_WIDTH] = {"width", STYLE_AMOUNT, "at least", "cells in a row"},
    [TRAIT_OUTPUT_CELLS] = {"output_cells", STYLE_AMOUNT, "at least", "output cells"},
    [TRAIT_BOXES] = {"boxes", STYLE_AMOUNT, "at least", "boxes"},
    [TRAIT_TAPS] = {"taps", STYLE_AMOUNT, "at least", "taps in a window"},
    [TRAIT_STRIDE] = {"stride", STYLE_AMOUNT, "a stride of", "or more"},
    [TRAIT_DILATION] = {"dilation", STYLE_AMOUNT, "a dilation of", "or more"},
    [TRAIT_SECOND_OUTPUT] = {"second_output", STYLE_FLAG, "a second output", "one output"},
    [TRAIT_SHAPE_ONLY] = {"shape_only", STYLE_FLAG, "shape inference alone", NULL},
    [TRAIT_PADDED] = {"padded", STYLE_FLAG, "padding", "no padding"},
    [TRAIT_UNEVEN_PADS] = {"uneven_pads", STYLE_FLAG, "unequal begin and end pads",
                           "equal begin and end pads"},
    [TRAIT_AUTO_PAD] = {"auto_pad", STYLE_FLAG, "automatic padding", "explicit padding"},
    [TRAIT_CEIL_MODE] = {"ceil_mode", STYLE_FLAG, "ceil mode", "floor mode"},
    [TRAIT_COUNT_PADDING] = {"count_padding", STYLE_FLAG, "counted padding",
                             "padding that is not counted"},
    [TRAIT_UNEVEN_KERNEL] = {"uneven_kernel", STYLE_FLAG, "a kernel that is not square", NULL},
    [TRAIT_NAN] = {"nan", STYLE_FLAG, "NaN in the input", NULL},
    [TRAIT_INFINITY] = {"infinity", STYLE_FLAG, "an infinity in the input", NULL},
    [TRAIT_SUBNORMAL] = {"subnormal", STYLE_FLAG, "a subnormal number in the input", NULL},
    [TRAIT_NEGATIVE] = {"negative", STYLE_FLAG, "a negative number in the input", NULL},
};

const char *trait_name(Trait trait)
{
    return wording[trait].name;
}

bool trait_is_amount(Trait trait)
{
    return wording[trait].style == STYLE_AMOUNT;
}

static int64_t saturating_product(int64_t a, int64_t b)
{
    int64_t product = 0;
    return __builtin_mul_overflow(a, b, &product) ? INT64_MAX : product;
}

static void note_values(Traits *traits, const Tensor *input)
{
    double normal = dtype_info(input->dtype)->smallest_normal;
    for (int64_t cell = 0; input->data && cell < input->cells; cell++) {
        double value = tensor_get(input, cell);
        traits->of[TRAIT_NAN] |= isnan(value) != 0;
        traits->of[TRAIT_INFINITY] |= isinf(value) != 0;
        traits->of[TRAIT_SUBNORMAL] |= value != 0 && fabs(value) < normal;
        traits->of[TRAIT_NEGATIVE] |= value < 0;
    }
}

static void note_image(Traits *traits, const pp_shape *image)
{
    if (image->rank < 3)
        return;
    traits->of[TRAIT_BATCH] = image->size[0];
    traits->of[TRAIT_CHANNELS] = image->size[1];
    traits->of[TRAIT_WIDTH] = image->size[image->rank - 1];
    traits->of[TRAIT_PLANE] = 1;
    for (int64_t axis = 2; axis < image->rank; axis++)
        traits->of[TRAIT_PLANE] = saturating_product(traits->of[TRAIT_PLANE], image->size[axis]);
}

static void note_windows(Traits *traits, const Outline *outline)
{
    int64_t *of = traits->of;
    of[TRAIT_TAPS] = outline->windows == PP_WINDOWS_GLOBAL ? of[TRAIT_PLANE] : 1;
    if (outline->windows != PP_WINDOWS_SLIDING)
        return;
    of[TRAIT_PADDED] = of[TRAIT_UNEVEN_PADS] = of[TRAIT_UNEVEN_KERNEL] = 0;
    of[TRAIT_AUTO_PAD] = outline->padding != PP_PADDING_EXPLICIT;
    of[TRAIT_CEIL_MODE] = outline->ceil_mode;
    if (outline->averages)
        of[TRAIT_COUNT_PADDING] = outline->counts_padding;
    for (int64_t i = 0; i < outline->image.rank - 2; i++) {
        int64_t begin = outline->pad_begin[i], end = outline->pad_end[i];
        of[TRAIT_TAPS] = saturating_product(of[TRAIT_TAPS], outline->axis[i].kernel);
        of[TRAIT_STRIDE] = MAX(of[TRAIT_STRIDE], outline->axis[i].stride);
        of[TRAIT_DILATION] = MAX(of[TRAIT_DILATION], outline->axis[i].dilation);
        of[TRAIT_PADDED] |= begin != 0 || end != 0;
        of[TRAIT_UNEVEN_PADS] |= begin != end;
        of[TRAIT_UNEVEN_KERNEL] |= outline->axis[i].kernel != outline->axis[0].kernel;
    }
}

Traits traits_of(const Case *test, const Operation *operation)
{
    Traits traits = {{0}};
    for (Trait trait = TRAIT_PADDED; trait <= TRAIT_UNEVEN_KERNEL; trait++)
        traits.of[trait] = -1;
    const Tensor *input = test->inputs[0];
    if (!input)
        return traits;
    traits.of[TRAIT_DTYPE] = input->dtype;
    traits.of[TRAIT_OPSET] = test->opset;
    traits.of[TRAIT_AXES] = input->shape.rank;
    traits.of[TRAIT_SECOND_OUTPUT] = test->output_count > 1;
    traits.of[TRAIT_SHAPE_ONLY] = operation->shape_only;
    note_values(&traits, input);
    if (operation->status != RESULT_OK)
        return traits;

    traits.of[TRAIT_OUTPUT_CELLS] = operation->outputs[0]->cells;
    Outline outline = operation_outline(operation);
    note_image(&traits, &outline.image);
    if (outline.pools)
        note_windows(&traits, &outline);
    if (outline.box_input)
        traits.of[TRAIT_BOXES] = test->inputs[outline.box_input]->shape.size[0];
    return traits;
}

static int bin_of(int64_t value)
{
    if (value < 0)
        return TRAIT_BINS - 1;
    if (value < SINGLE_BINS)
        return (int)value;
    return MIN(SINGLE_BINS + ilogb((double)value) - ilogb(SINGLE_BINS), TRAIT_BINS - 1);
}

int64_t bin_start(int bin)
{
    return bin <= SINGLE_BINS ? bin : INT64_C(1) << (bin - SINGLE_BINS + ilogb(SINGLE_BINS));
}

void census_add(Census *census, const Traits *traits)
{
    census->cases++;
    for (int trait = 0; trait < TRAIT_COUNT; trait++)
        census->in_bin[trait][bin_of(traits->of[trait])]++;
}

void census_merge(Census *census, const Census *other)
{
    census->cases += other->cases;
    for (int trait = 0; trait < TRAIT_COUNT; trait++)
        for (int bin = 0; bin < TRAIT_BINS; bin++)
            census->in_bin[trait][bin] += other->in_bin[trait][bin];
}

Envelope envelope_of(const Traits *traits)
{
    Envelope envelope = {.cases = 1};
    for (int trait = 0; trait < TRAIT_COUNT; trait++) {
        envelope.bins[trait] = UINT64_C(1) << bin_of(traits->of[trait]);
        envelope.least[trait] = traits->of[trait];
    }
    return envelope;
}

void envelope_merge(Envelope *envelope, const Envelope *other)
{
    for (int trait = 0; trait < TRAIT_COUNT; trait++) {
        envelope->bins[trait] |= other->bins[trait];
        if (envelope->cases == 0 || other->least[trait] < envelope->least[trait])
            envelope->least[trait] = other->least[trait];
    }
    envelope->cases += other->cases;
}

/* The share of the census that has what the envelope's cases have. */
static double share_of(const Envelope *envelope, const Census *census, Trait trait)
{
    uint64_t bins = envelope->bins[trait];
    if (wording[trait].style == STYLE_AMOUNT)
        bins =
            envelope->least[trait] < 2 ? UINT64_MAX : UINT64_MAX << bin_of(envelope->least[trait]);
    if (wording[trait].style == STYLE_FLAG && bins != 2 && (bins != 1 || !wording[trait].other))
        return 1;
    int64_t alike = 0;
    for (int bin = 0; bin < TRAIT_BINS; bin++)
        alike += (bins >> bin & 1) ? census->in_bin[trait][bin] : 0;
    return (double)alike / (double)census->cases;
}

/* Shrinking lowers amounts, clears flags and converts to float32. */
static bool survives_shrinking(const Envelope *envelope, Trait trait)
{
    uint64_t bins = envelope->bins[trait];
    if (trait == TRAIT_DTYPE)
        return __builtin_popcountll(bins) == 1 && bins != DTYPES_FLOAT32;
    return wording[trait].style != STYLE_CHOICE && envelope->least[trait] > 0;
}

static bool is_beyond_chance(const Envelope *envelope, Trait trait, double share)
{
    /* A few cases cannot show every type or opset, so their list would say nothing. */
    if (wording[trait].style == STYLE_CHOICE &&
        envelope->cases < INT64_C(4) * __builtin_popcountll(envelope->bins[trait]))
        return false;
    return pow(share, (double)envelope->cases) <= CHANCE;
}

static void mention(GString *text, const Envelope *envelope, Trait trait)
{
    uint64_t bins = envelope->bins[trait];
    if (wording[trait].style == STYLE_FLAG) {
        g_string_append(text, bins == 1 ? wording[trait].other : wording[trait].text);
    } else if (wording[trait].style == STYLE_AMOUNT) {
        g_string_append_printf(text, "%s %" PRId64 " %s", wording[trait].text,
                               envelope->least[trait], wording[trait].other);
    } else {
        g_string_append_printf(text, "%s ", wording[trait].text);
        for (int bin = 0; bins != 0; bin++, bins >>= 1) {
            if (!(bins & 1))
                continue;
            if (trait == TRAIT_DTYPE)
                g_string_append(text, dtype_name((Dtype)bin));
            else
                g_string_append_printf(text, "%d", bin);
            uint64_t rest = bins >> 1;
            g_string_append(text, rest == 0 ? "" : (rest & (rest - 1)) == 0 ? " or " : ", ");
        }
    }
}

char *envelope_describe(const Envelope *envelope, const Census *census, bool shrunk)
{
    double shares[TRAIT_COUNT];
    for (Trait trait = 0; trait < TRAIT_COUNT; trait++) {
        double share = share_of(envelope, census, trait);
        bool telling = is_beyond_chance(envelope, trait, share) ||
                       (shrunk && survives_shrinking(envelope, trait));
        shares[trait] = telling ? share : 1;
    }

    GString *text = g_string_new(NULL);
    for (int mentioned = 0; mentioned < MOST_MENTIONED; mentioned++) {
        int rarest = 0;
        for (int trait = 1; trait < TRAIT_COUNT; trait++)
            if (shares[trait] < shares[rarest])
                rarest = trait;
        if (shares[rarest] > COMMON_SHARE)
            break;
        g_string_append(text, mentioned > 0 ? "; " : "");
        mention(text, envelope, (Trait)rarest);
        shares[rarest] = 1;
    }
    return g_string_free(text, text->len == 0);
}
