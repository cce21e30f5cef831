/* What makes a case unlike the layers of real networks, or a poor example. */
#ifndef DIAGNOSIS_ODDITY_H
#define DIAGNOSIS_ODDITY_H

#include "diagnosis/traits.h"

enum {
    /* No real network has these. */
    ODD_EMPTY = 1 << 0, /* or invalid, and so without an output */
    ODD_EMPTY_WINDOW = 1 << 1,
    ODD_WINDOW = 1 << 2, /* it does not fit, or is more than half padding */
    ODD_VALUES = 1 << 3,
    ODD_BOX = 1 << 4,
    ODD_SIZE = 1 << 5,
    ODD_FOR_A_NETWORK = (1 << 6) - 1,

    /* With these a reader may doubt the example. */
    ODD_OPEN = 1 << 6,
    ODD_SHAPE_ONLY = 1 << 7,
    ODD_UNKNOWN = 1 << 8,
    ODD_FOR_A_READER = (1 << 9) - 1,

    /* And with these it hardly looks like the operator. */
    ODD_ONE_TAP = 1 << 9,
    ODD_CRAMPED = 1 << 10,
};

unsigned oddities_of(const Operation *operation, const Traits *traits);

/* Of its inputs and outputs, if it has values. */
double cells_of(const Operation *operation);

/* The lowest makes the best example. */
double example_rank(const Operation *operation, unsigned oddities);

#endif
