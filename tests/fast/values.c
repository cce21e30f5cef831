/* Data that tell a fast kernel from the reference. */
#include "tests/fast/trial.h"

#include <math.h>

#include "spec/trusted/bits.h"
#include "tests/pool/problems.h"
#include "tests/support/random.h"

static void fill_from(const tensor *t, const double *values, int count)
{
    for (int64_t cell = 0; cell < t->cells; cell++)
        set(t, cell, values[draw(0, count - 1)]);
}

static void sprinkle(const tensor *t, const double *values, int count)
{
    for (int64_t left = t->cells ? draw(1, 1 + t->cells / 300) : 0; left > 0; left--)
        set(t, draw(0, t->cells - 1), values[draw(0, count - 1)]);
}

static void fill_floats(const tensor *t)
{
    static const double zeros_on_top[] = {0.0, -0.0, -1, -2, -2, -INFINITY};
    static const double specials[] = {NAN, NAN, INFINITY, -INFINITY, -0.0};
    int64_t kind = draw(0, 6);
    if (kind == 0)
        fill_awkward(t);
    else if (kind == 1)
        fill_from(t, zeros_on_top, (int)draw(2, COUNT_OF(zeros_on_top)));
    else if (kind == 2)
        fill_integers(t, -5, -1); /* ties, and below the zeros of a partial load */
    else
        fill_ordinary(t);
    if (kind > 0 && draw(0, 2) == 0)
        sprinkle(t, specials, COUNT_OF(specials));

    float *values = t->data;
    for (int64_t i = 0; i < t->cells; i++)
        if (isnan(values[i]))
            values[i] = ppi_float_of_bits((i % 2 ? 0x7fc00000U : 0xffc00000U) + (uint32_t)i);
}

void fill_drawn(const tensor *t)
{
    if (t->type == F32)
        fill_floats(t);
    else
        (draw(0, 2) ? fill_ordinary : fill_awkward)(t);
}
