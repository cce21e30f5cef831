/* Reading a case's attributes. A value of the wrong type refuses the operation and the reader
 * returns the fallback, so a front end reads on and checks nothing. JSON null counts as absent. */
#ifndef DIALECTS_ATTRIBUTES_H
#define DIALECTS_ATTRIBUTES_H

#include "operation/family.h"

#define ATTRIBUTES_MAX 32

typedef struct {
    const struct Operator *row;
    const Case *test;
    Operation *operation;
    int asked_count;
    const char *asked[ATTRIBUTES_MAX];
} Attributes;

/* The raw value, or NULL. Like every reader, it makes the name a known one. */
json_object *attribute_json(Attributes *attributes, const char *name);

bool attribute_given(Attributes *attributes, const char *name);

/* Refuses unless the attribute is given. */
bool attribute_require(Attributes *attributes, const char *name);

/* Refuses with "NAME is VALUE; it must be DEMAND". */
void attribute_demand(Attributes *attributes, const char *name, const char *demand);

int64_t attribute_int(Attributes *attributes, const char *name, int64_t fallback);
double attribute_double(Attributes *attributes, const char *name, double fallback);
const char *attribute_string(Attributes *attributes, const char *name, const char *fallback);

/* true, false, 0 or 1. Another integer is undefined: some bindings take it as true. */
bool attribute_bool(Attributes *attributes, const char *name, bool fallback);

/* The position of the value in a NULL-terminated list of strings. */
int attribute_choice(Attributes *attributes, const char *name, const char *const *choices,
                     int fallback);
/* The same, whatever the case of the letters. */
int attribute_choice_in_any_case(Attributes *attributes, const char *name,
                                 const char *const *choices, int fallback);
#define CHOICES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Whether the value is []. */
bool attribute_is_empty_list(Attributes *attributes, const char *name);

/* A list of exactly `count` integers. False if it is absent or refused; `values` then stay. */
bool attribute_ints(Attributes *attributes, const char *name, int count, int64_t *values);

/* The same, but one integer, alone or in a list, stands for all. An empty list is absent. */
bool attribute_ints_or_scalar(Attributes *attributes, const char *name, int count, int64_t *values);

/* Refuses if the case has an attribute that no reader asked for. */
void attributes_refuse_unknown(Attributes *attributes);

#endif
