/* The values that fill a case's tensors. They are made from integers by exact operations, so every
 * machine makes the same. */
#include <math.h>

#include "generate/draft.h"

/* Each is there for a kind of mistake. */
typedef enum {
    VALUES_INTEGERS,  /* small, of both signs: sums are exact, so a wrong tap or divisor shows */
    VALUES_FRACTIONS, /* every bit of the significand in use */
    VALUES_NEGATIVE,  /* a maximum that starts at 0, or takes in the padding */
    VALUES_RISING,    /* the last tap wins, and so does a tap too many */
    VALUES_FALLING,   /* the first tap wins */
    VALUES_TIES,
    VALUES_ZEROS, /* of both signs */
    VALUES_CLOSE, /* differ in their last bits only: a detour through a narrower type */
    VALUES_NAN,
    VALUES_INFINITE,
    VALUES_SUBNORMAL,
    VALUES_EXTREME, /* the ends of the type's range */
    VALUES_HEAVY,   /* large and of one sign: a narrow accumulator overflows or stalls */
    VALUES_SPREAD,  /* magnitudes far apart, which cancel and swamp each other */
    VALUES_SPARSE,  /* mostly zero: even a huge window sums exactly and shows one lost tap */
    VALUES_LONE,    /* about one term in a window: no addition rounds, even in 16 bits */
    VALUES_LEVEL,   /* just above a power of two: a lerp's differences hardly round */
    VALUES_CODES,   /* any finite float8: a part of the range that is decoded wrongly */
    VALUES_STRIPES, /* whole rows or columns at each end of the range: a lost one is many steps */
    VALUES_BANDS,   /* each channel in a band of its own: even one cell of another channel shows */
} Pattern;

/* Past this many terms, the rounding that a dense sum is allowed could hide one of them. */
#define DENSE_TAPS 1000
#define SPARSE_TERMS 200

#define PATTERN_OF(draft, ...) RANDOM_OF(&(draft)->random, Pattern, __VA_ARGS__)

static Pattern ordinary_pattern(Draft *draft, Use use, int64_t taps)
{
    bool is_float8 = DTYPES_FLOAT8 & DTYPE_BIT(draft->dtype);
    if (use == USE_SELECT && is_float8 && draft_percent(draft, 50))
        return VALUES_CODES;
    if (use == USE_SELECT)
        return PATTERN_OF(draft, VALUES_INTEGERS, VALUES_INTEGERS, VALUES_FRACTIONS,
                          VALUES_FRACTIONS, VALUES_NEGATIVE, VALUES_NEGATIVE, VALUES_RISING,
                          VALUES_FALLING);
    /* Among other terms, a lost one would stay within a float8 average's bound. */
    if (use == USE_SUM && is_float8 && draft_percent(draft, 60))
        return VALUES_LONE;
    bool sums_integers = use == USE_SUM && !dtype_is_float(draft->dtype);
    if (sums_integers && draft_turn(draft, AIM_WINDOW, 0, 2))
        return VALUES_HEAVY;
    /* Among random values, a wrong tap or divisor errs by little more than a tolerance allows. */
    if (sums_integers && draft->limits->coarse_integers)
        return PATTERN_OF(draft, VALUES_STRIPES, VALUES_STRIPES, VALUES_EXTREME, VALUES_EXTREME,
                          VALUES_HEAVY, VALUES_INTEGERS);
    if (use != USE_COPY && taps > DENSE_TAPS && draft_turn(draft, AIM_WINDOW, 0, 2))
        return VALUES_SPARSE;
    if (use != USE_COPY && taps > DENSE_TAPS)
        return PATTERN_OF(draft, VALUES_SPARSE, VALUES_SPARSE, VALUES_HEAVY);
    if (use != USE_COPY && taps > 255)
        return PATTERN_OF(draft, VALUES_INTEGERS, VALUES_HEAVY);
    return PATTERN_OF(draft, VALUES_INTEGERS, VALUES_INTEGERS, VALUES_FRACTIONS, VALUES_FRACTIONS,
                      VALUES_NEGATIVE);
}

/* Weights of 0 make NaN and infinity ambiguous in an interpolation, and powers take the ends of the
 * range past the accumulator's. */
static int special_patterns(Use use, Dtype dtype, const Pattern **patterns)
{
    static const Pattern integer[] = {VALUES_EXTREME, VALUES_TIES, VALUES_HEAVY, VALUES_CLOSE};
    static const Pattern integer_sum[] = {VALUES_EXTREME, VALUES_TIES, VALUES_HEAVY, VALUES_CLOSE,
                                          VALUES_STRIPES};
    static const Pattern select[] = {VALUES_NAN,       VALUES_INFINITE, VALUES_TIES, VALUES_ZEROS,
                                     VALUES_SUBNORMAL, VALUES_EXTREME,  VALUES_CLOSE};
    static const Pattern sum[] = {VALUES_NAN,   VALUES_INFINITE, VALUES_HEAVY,    VALUES_SPREAD,
                                  VALUES_CLOSE, VALUES_ZEROS,    VALUES_SUBNORMAL};
    static const Pattern power[] = {VALUES_NAN, VALUES_INFINITE, VALUES_HEAVY, VALUES_CLOSE,
                                    VALUES_ZEROS};
    static const Pattern blend[] = {VALUES_HEAVY, VALUES_SPREAD, VALUES_CLOSE, VALUES_ZEROS,
                                    VALUES_TIES};
#define LIST(array) (*patterns = (array), (int)G_N_ELEMENTS(array))
    if (!dtype_is_float(dtype))
        return use == USE_SUM ? LIST(integer_sum) : LIST(integer);
    if (use == USE_SUM)
        return LIST(sum);
    if (use == USE_POWER)
        return LIST(power);
    return use == USE_BLEND ? LIST(blend) : LIST(select);
#undef LIST
}

/* One that suits the draft's aim, type and limits. */
static Pattern draw_pattern(Draft *draft, Use use, int64_t taps)
{
    if (draft_is_sharp(draft) && use != USE_SELECT && use != USE_COPY)
        return use == USE_BLEND ? VALUES_LEVEL : VALUES_LONE;
    if (draft->aim == AIM_DEEP)
        return VALUES_BANDS;
    /* None is 0, as the blank channels are, and sums are exact. */
    if (draft->aim == AIM_HUGE)
        return VALUES_INTEGERS;
    /* Special values meet the vector paths too, but stay out of the cases that map geometry. */
    bool dealt = draft->aim == AIM_VALUES;
    bool drawn = draft->aim == AIM_MIXED || draft->aim == AIM_CHANNELS || draft->aim == AIM_WIDTH ||
                 draft->aim == AIM_WIDE || (draft->aim == AIM_WINDOW && use == USE_SELECT);
    if (!dealt && !(drawn && draft_percent(draft, 25)))
        return ordinary_pattern(draft, use, taps);

    const Pattern *patterns;
    int count = special_patterns(use, draft->dtype, &patterns);
    Pattern pattern = patterns[dealt ? (int64_t)((draft->number + draft->dtype) % (uint64_t)count)
                                     : draft_between(draft, 0, count - 1)];
    if (draft->limits->finite_only && (pattern == VALUES_NAN || pattern == VALUES_INFINITE))
        return ordinary_pattern(draft, use, taps);
    return pattern;
}

/* What a pattern keeps for a whole tensor. */
typedef struct {
    Random *random;
    const DtypeInfo *type;
    int64_t taps, cells;
    int density; /* of the special values, in percent */
    int sign;
    double unit;  /* of the last place, for values from 1 to 2 */
    double heavy; /* a power of two */
    Use use;
    int64_t lone_cell; /* the one of the current run that is not zero */

    /* For stripes. */
    const pp_shape *shape;
    bool channels_last;
    uint64_t lot;

    int64_t channels, channel_step; /* for bands */
} Filler;

static double between(Filler *filler, int64_t low, int64_t high)
{
    return (double)random_between(filler->random, low, high);
}

static double signed_randomly(Filler *filler, double value)
{
    return random_bits(filler->random) & 1 ? value : -value;
}

/* From 1 up to 2, with every bit drawn. */
static double one_to_two(Filler *filler)
{
    uint64_t bits = random_bits(filler->random) >> (65 - filler->type->precision);
    return 1 + (double)bits * filler->unit;
}

static double small_integer(Filler *filler)
{
    return signed_randomly(filler, between(filler, 1, filler->taps > 255 ? 9 : 99));
}

static double fraction(Filler *filler)
{
    double value = one_to_two(filler);
    return value * RANDOM_OF(filler->random, double, -4, -2, -1, -0.25, 0.25, 1, 2, 4);
}

static double sparse(Filler *filler, int64_t cell)
{
    int64_t tap = cell % filler->taps;
    bool at_end = tap == 0 || tap == filler->taps - 1 || cell == filler->cells - 1;
    if (!at_end && random_between(filler->random, 1, filler->taps) > SPARSE_TERMS)
        return 0;
    return small_integer(filler);
}

/* The unit in the last place is largest, for a number's size, at a power of two. So a sum gets terms
 * that a full window's divisor, or no divisor, takes to one. A norm gets 1, whose powers are exact. */
static double lone(Filler *filler, int64_t cell)
{
    if (cell % filler->taps == 0)
        filler->lone_cell =
            random_between(filler->random, cell, MIN(cell + filler->taps, filler->cells) - 1);
    if (cell != filler->lone_cell)
        return 0;
    if (filler->use == USE_POWER)
        return signed_randomly(filler, 1);
    return RANDOM_OF(filler->random, double, -16, -4, 8, 32) *
           (random_percent(filler->random, 70) ? (double)MIN(filler->taps, 255) : 1);
}

/* The fewer are positive, the smaller the maxima, down to the subnormal ones. */
static double any_code(Filler *filler)
{
    const DtypeInfo *type = filler->type;
    int exponent = (int)between(filler, ilogb(type->smallest_normal) - 2, ilogb(type->highest));
    double magnitude = fmin(ldexp(one_to_two(filler), exponent), type->highest);
    return random_percent(filler->random, filler->density) ? -magnitude : magnitude;
}

/* Their number is odd, so channels that are a power of two apart never share one. */
#define BANDS 7

static int64_t channel_of(const Filler *filler, int64_t cell)
{
    return cell / filler->channel_step % filler->channels;
}

/* A binade for each band, of which even float8 holds three values. */
static double float_in_band(Filler *filler, int64_t cell)
{
    static const double bands[BANDS] = {2, 0.25, 8, 1, 16, 0.5, 4};
    int64_t channel = channel_of(filler, cell);
    return bands[channel % BANDS] * between(filler, 4, 6) / (channel % 5 == 2 ? -4 : 4);
}

static double float_value(Filler *filler, Pattern pattern, int64_t cell)
{
    Random *random = filler->random;
    const DtypeInfo *type = filler->type;
    /* The longest run of consecutive integers that the type holds, centred on 0. */
    int64_t run = INT64_C(1) << MIN(type->precision + 1, 30);
    int64_t ramp = (cell & (run - 1)) - MIN(run, filler->cells) / 2;
    switch (pattern) {
    case VALUES_INTEGERS:
        return small_integer(filler);
    case VALUES_FRACTIONS:
        return fraction(filler);
    case VALUES_NEGATIVE:
        return -between(filler, 1, 250) / 4;
    case VALUES_RISING:
        return (double)ramp;
    case VALUES_FALLING:
        return (double)-ramp;
    case VALUES_TIES:
        return filler->sign * (random_percent(random, filler->density) ? 3 : between(filler, 1, 2));
    case VALUES_ZEROS:
        return random_percent(random, filler->density) ? signed_randomly(filler, 0) : -1;
    case VALUES_CLOSE:
        return filler->sign * (1 + between(filler, 0, 63) * filler->unit);
    case VALUES_NAN:
        return random_percent(random, filler->density) ? NAN : small_integer(filler);
    case VALUES_INFINITE:
        /* The tensor ends in whole windows of -inf. */
        if (filler->density > 10 && cell >= filler->cells - MAX(filler->taps, filler->cells / 4))
            return -INFINITY;
        if (!random_percent(random, filler->density))
            return small_integer(filler);
        return filler->sign > 0 && random_percent(random, 30) ? INFINITY : -INFINITY;
    case VALUES_SUBNORMAL:
        return signed_randomly(filler, type->smallest_normal * (one_to_two(filler) - 1));
    case VALUES_EXTREME:
        if (random_percent(random, filler->density))
            return type->lowest;
        return type->highest * RANDOM_OF(random, double, -0.5, -0.25, -0.125, 0.5, 1);
    case VALUES_HEAVY:
        return filler->heavy * between(filler, 8, 15);
    case VALUES_SPREAD: {
        double value = fraction(filler);
        return value * RANDOM_OF(random, double, 0x1p-8, 1, 1, 0x1p10);
    }
    case VALUES_SPARSE:
        return sparse(filler, cell);
    case VALUES_LONE:
        return lone(filler, cell);
    case VALUES_CODES:
        return any_code(filler);
    case VALUES_LEVEL:
        return filler->sign * (16 + between(filler, 0, 7) / 4);
    case VALUES_BANDS:
        return float_in_band(filler, cell);
    case VALUES_STRIPES:
        break;
    }
    g_assert_not_reached();
}

/* Values and their sums stay exact in a double. An int32 sum also fits its type, and leaves float32
 * enough places to round its mean. */
static int64_t integer_reach(const Filler *filler)
{
    if (filler->use == USE_SELECT)
        return INT64_C(1) << 53;
    int64_t terms = MAX(filler->taps, 1);
    if (filler->type->size == 4)
        return CLAMP((INT64_C(1) << 29) / terms, 8, INT64_C(1) << 17);
    return MAX((INT64_C(1) << 46) / terms, UINT16_MAX);
}

/* Brings a value that is too large for float8 into range, with the same significand. */
static double within_range(Dtype dtype, double value)
{
    double highest = dtype_info(dtype)->highest;
    if (isinf(value) && isnan(dtype_round(dtype, value)))
        return copysign(highest, value);
    while (isfinite(value) && fabs(value) > highest)
        value /= 4;
    return value;
}

/* The channels take the spatial axes in turn, and each line across that axis is drawn by lot. */
static bool is_in_high_stripe(const Filler *filler, int64_t cell)
{
    int64_t at[PP_MAX_RANK], rank = filler->shape->rank;
    shape_coordinates(filler->shape, cell, at);
    int64_t channel = at[filler->channels_last ? rank - 1 : MIN(1, rank - 1)];
    uint64_t plane = (uint64_t)(at[0] + channel) + filler->lot % 6;
    int64_t last = rank - 1 - filler->channels_last;
    int64_t line = at[last - (int64_t)(plane % (uint64_t)MAX(rank - 2, 1))];
    Random lot = {filler->lot + (plane << 32) + (uint64_t)line};
    return random_bits(&lot) & 1;
}

static double integer_value(Filler *filler, Pattern pattern, int64_t cell)
{
    int64_t reach = integer_reach(filler);
    int64_t low = (int64_t)MAX(filler->type->lowest, (double)-reach);
    int64_t high = (int64_t)MIN(filler->type->highest, (double)reach);
    int64_t end = filler->sign > 0 || low == 0 ? high - 3 : low;
    switch (pattern) {
    case VALUES_NEGATIVE:
        return between(filler, low, low + (high - low) / 2);
    case VALUES_RISING:
        return (double)(low + cell % (high - low + 1));
    case VALUES_FALLING:
        return (double)(high - cell % (high - low + 1));
    case VALUES_TIES: /* whose averages often end in a half */
        return between(filler, MAX(low, -3), 3);
    case VALUES_CLOSE: /* around the middle, where signed and unsigned comparisons part */
        return between(filler, (low + high) / 2 - 2, (low + high) / 2 + 3);
    case VALUES_EXTREME:
        if (random_percent(filler->random, filler->density))
            return filler->use == USE_SELECT ? filler->type->lowest : (double)low;
        return (double)RANDOM_OF(filler->random, int64_t, low + 1, high - 1, high, high);
    case VALUES_HEAVY:
        return between(filler, end, end + 3);
    case VALUES_STRIPES:
        return is_in_high_stripe(filler, cell) ? between(filler, high - 3, high)
                                               : between(filler, low, low + 3);
    case VALUES_BANDS: { /* with gaps between them, and 0 in a gap */
        int64_t half = MAX((high - low) / (2 * BANDS + 1), 1);
        int64_t start = high - (2 * (channel_of(filler, cell) * 3 % BANDS) + 1) * half;
        return between(filler, start, start + half);
    }
    default:
        return between(filler, low, high);
    }
}

/* Sums of 16-bit floats pass 65504; wider ones pass what a float16, or for float64 a float32, could
 * hold. No sum comes near the end of the proper accumulator's range. */
static double heavy_scale(Dtype dtype, Use use)
{
    if (DTYPES_FLOAT8 & DTYPE_BIT(dtype))
        return 16;
    if (use == USE_POWER)
        return 32;
    if (dtype == DTYPE_FLOAT16)
        return 2048;
    return dtype == DTYPE_FLOAT64 ? 0x1p200 : 0x1p40;
}

/* Dialects order axes as they like, but AIM_DEEP's channels are the longest. */
static void find_channels(Filler *filler)
{
    const pp_shape *shape = filler->shape;
    int64_t step = 1;
    filler->channels = filler->channel_step = 1;
    for (int64_t axis = shape->rank - 1; axis >= 0; step *= shape->size[axis--]) {
        if (shape->size[axis] > filler->channels) {
            filler->channels = shape->size[axis];
            filler->channel_step = step;
        }
    }
}

void draft_fill(Draft *draft, Tensor *tensor, Use use, int64_t taps)
{
    Pattern pattern = draw_pattern(draft, use, taps);
    Random *random = &draft->random;
    const DtypeInfo *type = dtype_info(tensor->dtype);
    Filler filler = {
        .random = random,
        .type = type,
        .taps = taps,
        .cells = tensor->cells,
        .unit = ldexp(1, 1 - type->precision),
        .heavy = heavy_scale(tensor->dtype, use),
        .use = use,
        .shape = &tensor->shape,
        .channels_last = draft->row->traits & CHANNELS_LAST,
        .lot = pattern == VALUES_STRIPES ? random_bits(random) : 0,
    };
    if (pattern == VALUES_BANDS)
        find_channels(&filler);
    filler.density = RANDOM_OF(random, int, 10, 30, 60, 90, 100);
    filler.sign = RANDOM_OF(random, int, -1, 1);
    bool is_float = dtype_is_float(tensor->dtype);
    for (int64_t cell = 0; cell < tensor->cells; cell++)
        tensor_set(tensor, cell,
                   is_float ? within_range(tensor->dtype, float_value(&filler, pattern, cell))
                            : integer_value(&filler, pattern, cell));
}

void make_positive(Tensor *tensor)
{
    for (int64_t cell = 0; tensor->data && cell < tensor->cells; cell++)
        tensor_set(tensor, cell, fabs(tensor_get(tensor, cell)));
}

bool has_no_negatives(const Tensor *tensor)
{
    for (int64_t cell = 0; cell < tensor->cells; cell++)
        if (tensor_get(tensor, cell) < 0)
            return false;
    return true;
}
