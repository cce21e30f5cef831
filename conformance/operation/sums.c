#include "operation/sums.h"

#include <float.h>
#include <math.h>

/* A float64 tensor's sum, or any sum of powers, can leave the range of float64. So terms are put
 * in bands by their exponent, and each band is scaled to the middle of that range and run alone.
 * Ordinary terms are all in the middle band. */
enum {
    BAND_WIDTH = 1024,
    MIDDLE_BAND = (LDBL_MAX_EXP + LDBL_MANT_DIG) / BAND_WIDTH + 1,
    BAND_COUNT = 2 * MIDDLE_BAND + 1,
};

typedef struct {
    const Summation *summation;
    Operation *wide;
    int input_count;
    int inputs[2]; /* those that hold terms */
} Kernel;

static Kernel kernel_for(const Summation *summation)
{
    Kernel kernel = {summation,
                     operation_copy(summation->adds),
                     summation->start_input ? 2 : 1,
                     {0, summation->start_input}};
    for (int i = 0; i < kernel.wide->input_count; i++) {
        Tensor *given = kernel.wide->inputs[i];
        bool has_terms = i == 0 || i == summation->start_input;
        if (!has_terms && !(given && given->data && dtype_is_float(given->dtype)))
            continue;
        kernel.wide->inputs[i] = has_terms ? tensor_new(DTYPE_FLOAT64, &given->shape)
                                           : tensor_converted(given, DTYPE_FLOAT64);
        tensor_unref(given);
    }
    kernel.wide->output_count = 1;
    return kernel;
}

static void kernel_clear(Kernel *kernel)
{
    operation_free(kernel->wide);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Kernel, kernel_clear)

static Tensor *kernel_run(const Kernel *kernel)
{
    return operation_run_wide(kernel->wide, kernel->wide->inputs[0]);
}

static long double term_of(const Summation *summation, long double value)
{
    if (summation->exponent == 0)
        return value;
    if (summation->exponent == 2)
        return value * value;
    long double base = summation->keeps_sign ? value : fabsl(value);
    return summation->exponent == 1 ? base : powl(base, summation->exponent);
}

static int band_of(const Summation *summation, long double term)
{
    long double size = fabsl(term);
    if ((size >= 0x1p-512L && size < 0x1p512L) || size == 0 || summation->selects)
        return MIDDLE_BAND;
    /* Infinity and NaN have exponents beyond every band. */
    int64_t band =
        ((int64_t)ilogbl(size) + (MIDDLE_BAND * BAND_WIDTH + BAND_WIDTH / 2)) / BAND_WIDTH;
    return band >= 0 && band < BAND_COUNT ? (int)band : MIDDLE_BAND;
}

/* Loads one band's terms, and notes which bands have any. Returns whether one is negative. */
static bool load_band(const Kernel *kernel, int band, bool occupied[BAND_COUNT])
{
    const Summation *summation = kernel->summation;
    long double scale = ldexpl(1, (MIDDLE_BAND - band) * BAND_WIDTH / 2);
    bool negative = false;
    for (int i = 0; i < kernel->input_count; i++) {
        const Tensor *given = summation->adds->inputs[kernel->inputs[i]];
        double *terms = kernel->wide->inputs[kernel->inputs[i]]->data;
        for (int64_t cell = 0; cell < given->cells; cell++) {
            long double term = term_of(summation, tensor_get(given, cell));
            int own = band_of(summation, term);
            occupied[own] = true;
            terms[cell] = own == band ? (double)(term * scale * scale) : 0;
            negative |= terms[cell] < 0;
        }
    }
    return negative;
}

static void drop_signs(const Kernel *kernel)
{
    for (int i = 0; i < kernel->input_count; i++) {
        Tensor *terms = kernel->wide->inputs[kernel->inputs[i]];
        for (int64_t cell = 0; cell < terms->cells; cell++)
            ((double *)terms->data)[cell] = fabs(((double *)terms->data)[cell]);
    }
}

static void add_band(const Kernel *kernel, int band, bool occupied[BAND_COUNT], Element *elements)
{
    bool negative = load_band(kernel, band, occupied);
    g_autoptr(Tensor) sums = kernel_run(kernel);
    if (negative)
        drop_signs(kernel);
    g_autoptr(Tensor) magnitudes = negative ? kernel_run(kernel) : tensor_ref(sums);
    /* In two factors, since the outer bands' scale is itself out of range. */
    long double scale = ldexpl(1, (band - MIDDLE_BAND) * BAND_WIDTH / 2);
    for (int64_t cell = 0; cell < sums->cells; cell++) {
        elements[cell].value += ((double *)sums->data)[cell] * scale * scale;
        elements[cell].magnitude += fabs(((double *)magnitudes->data)[cell]) * scale * scale;
    }
}

void sums_measure(const Summation *summation, Element *elements)
{
    g_auto(Kernel) kernel = kernel_for(summation);
    bool occupied[BAND_COUNT] = {false};
    add_band(&kernel, MIDDLE_BAND, occupied, elements);
    for (int band = 0; band < BAND_COUNT; band++) {
        if (occupied[band] && band != MIDDLE_BAND)
            add_band(&kernel, band, occupied, elements);
    }
}

/* Runs the kernel so that each term adds 1, before the element's own division. */
static Tensor *tally(const Summation *summation, bool with_zeros)
{
    g_auto(Kernel) kernel = kernel_for(summation);
    with_zeros |= summation->exponent < 0; /* whose powers are infinite */
    for (int i = 0; i < kernel.input_count; i++) {
        const Tensor *given = summation->adds->inputs[kernel.inputs[i]];
        double *marks = kernel.wide->inputs[kernel.inputs[i]]->data;
        for (int64_t cell = 0; cell < given->cells; cell++) {
            if (with_zeros || tensor_get(given, cell) != 0)
                marks[cell] = summation->divisors ? summation->divisors[cell] : 1;
        }
    }
    return kernel_run(&kernel);
}

void sums_count(const Summation *summation, Element *elements)
{
    g_autoptr(Tensor) counts = tally(summation, false);
    for (int64_t cell = 0; cell < counts->cells; cell++) {
        double count = fabs(((double *)counts->data)[cell] * elements[cell].divisor);
        elements[cell].terms = isfinite(count) ? llround(count) : 0;
    }
}

void sums_mark_reached(const Summation *summation, Element *elements)
{
    g_autoptr(Tensor) counts = tally(summation, true);
    for (int64_t cell = 0; cell < counts->cells; cell++) {
        if (((double *)counts->data)[cell] != 0)
            elements[cell].kind = ELEMENT_SUM;
    }
}
