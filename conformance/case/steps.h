/* The steps that a case's first input goes through before its operator: the key "before". */
#ifndef CASE_STEPS_H
#define CASE_STEPS_H

#include "case/case.h"

#define CASE_MAX_STEPS 8

typedef enum {
    STEP_PAD,
    STEP_RELU,
    STEP_POOLING, /* any other name, which is the dialect's to know */
} StepKind;

typedef struct {
    int axes; /* 0 if an edit has spoilt the pads, which no operation then takes */
    int64_t begin[PP_MAX_SPATIAL_AXES], end[PP_MAX_SPATIAL_AXES];
    double value; /* real: 0 is a quantised tensor's zero point */
} Pad;

/* It points into its case. */
typedef struct {
    StepKind kind;
    const char *op;
    json_object *attributes; /* an object, or NULL */
    Pad pad;
} Step;

int case_step_count(const Case *test);
Step case_step(const Case *test, int position);

/* A pooling step as a case of its own, on `input`, which it shares. */
Case *case_of_step(const Case *test, int position, Tensor *input);

/* Each puts a step at a position, from 0 to the count. The first takes over `attributes`, which may
 * be NULL. */
void case_insert_step(Case *test, int position, const char *op, json_object *attributes);
void case_insert_pad(Case *test, int position, const Pad *pad);
void case_remove_step(Case *test, int position);

/* Whether a list that is to be a case's `before` has the form that the calls above rely on. */
bool steps_are_well_formed(json_object *list, GError **error);

#endif
