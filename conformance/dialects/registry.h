/* Every operator of every dialect, and the way from a case to its operation. */
#ifndef DIALECTS_REGISTRY_H
#define DIALECTS_REGISTRY_H

#include "case/profile.h"
#include "dialects/attributes.h"

/* One operator, over a range of opsets in which its types and counts stay the same. */
typedef struct Operator {
    const char *dialect;
    const char *name;

    /* Sets the operation's family and parameters from the attributes. The opset, the numbers of
     * inputs and outputs and the first input's type have been checked, and the required inputs
     * are there. An attribute that it does not ask for is refused as unknown. */
    void (*read)(Operation *operation, Attributes *attributes);

    unsigned dtypes; /* of the first input */
    int required_inputs, optional_inputs;
    int optional_outputs;
    unsigned unsupported_dtypes; /* the framework has these too, but poolproof does not */
    int first_opset, last_opset; /* 0 if the dialect has none; a last of 0 leaves it open */
    int variant, axes;           /* for `read`, where rows share it */

    /* May be NULL. Called once, after planning, to cite requirements and ask open questions. If
     * planning refused, asking a question makes that refusal one of the allowed answers. */
    void (*classify)(Operation *operation, const Case *test);

    /* What `classify` may ask, ended by NULL. May be NULL. */
    const Question *const *questions;

    /* What an invalid case cites if it cites nothing else. May be NULL. */
    const char *refusal_requirement;
} Operator;

/* All rows in a fixed order; NULL past the last. */
const Operator *operator_at(int position);

/* NULL if there is no such row. */
const Operator *operator_find(const char *dialect, const char *name, int opset);

/* The dialects if `dialect` is NULL, or else its operators; NULL if there is no such dialect. The
 * caller frees the list, which ends in NULL, but not the names. */
const char **registry_names(const char *dialect);

/* Every open question in a fixed order; NULL past the last. */
const Question *question_at(int position);

/* Whether some question has a convention of this name. */
bool convention_exists(const char *name);

/* The attributes that the case's operator takes, as far as the case can be read. The caller frees
 * the list, which ends in NULL, but not the names. */
const char **case_attribute_names(const Case *test);

/* Never NULL: a case that cannot be computed gives an operation that refuses. */
Operation *operation_from_case(const Case *test);

/* operation_from_case, then operation_run. */
Result *case_evaluate(const Case *test, Path path);

/* Whether `unsupported` is a failure on this case. False if `profile` is NULL. */
bool profile_claims(const Profile *profile, const Case *test);

/* case_from_json for a case that a person may have written. Other keys are ignored, but this fails
 * on one that is misspelt or belongs further in, since that would leave a default in force. */
Case *case_read(json_object *object, GError **error);

#endif
