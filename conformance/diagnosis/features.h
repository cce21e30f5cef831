/* A case's traits and attributes, coarsely: what conditions are made of. */
#ifndef DIAGNOSIS_FEATURES_H
#define DIAGNOSIS_FEATURES_H

#include "diagnosis/traits.h"
#include "frontend/operator.h"

/* A feature is a Trait or, from TRAIT_COUNT on, a line of the operator's table of attributes. Its
 * value falls in one of 64 bins, so a set of bins is a mask. */
enum {
    FEATURE_COUNT = TRAIT_COUNT + 20,
    BIN_COUNT = 64,
    BIN_NONE = BIN_COUNT - 1, /* the feature does not apply */
};

/* Of an attribute, whatever its value. */
#define BINS_GIVEN ((UINT64_C(1) << BIN_NONE) - 2)

typedef struct {
    const Attribute *table; /* NULL for an unknown operator */
    uint8_t bins[FEATURE_COUNT];
} Features;

Features features_of(const Case *test, const Traits *traits);

/* Whether its bins are in order, as opposed to being choices. */
bool feature_is_amount(int feature);

/* Whether it tells of the values in the input, by which no backend chooses its code. */
bool feature_is_of_values(int feature);

/* False for a set of bins that would make no sense to a reader, such as "no NaN in the input". */
bool feature_can_say(int feature, uint64_t bins);

/* Appends "type int8 or uint8", "at least 17 channels" or "strides left out". The bins of an amount
 * are a range. */
void feature_say(GString *text, const Attribute *table, int feature, uint64_t bins);

#endif
