/* The keys of a case that a backend gets only if it lists them under "features". One that ignored
 * such a key would answer wrongly through no fault of its own. Sets of features are masks. */
#ifndef CASE_CASE_FEATURES_H
#define CASE_CASE_FEATURES_H

#include "case/case.h"

enum {
    CASE_OUTPUT_QUANTIZATION = 1 << 0,
    CASE_BEFORE = 1 << 1,
    CASE_INSTANCE = 1 << 2,
    CASE_STRIDES = 1 << 3,
    CASE_UNKNOWN_SIZES = 1 << 4,
    CASE_BLANKS = 1 << 5,
    CASE_ALL_FEATURES = (1 << 6) - 1,
};

/* In the order of the bits; ended by NULL. */
extern const char *const case_feature_names[];

/* Those that the case uses. */
unsigned case_features(const Case *test);

/* 0 for an unknown name. */
unsigned case_feature_named(const char *name);

/* A set's names, as a list. */
json_object *case_features_to_json(unsigned features);

/* Why a case that uses these is held back, and what to set. The caller frees it. */
char *case_features_advice(unsigned unlisted);

#endif
