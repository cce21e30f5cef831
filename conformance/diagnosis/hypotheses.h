/* Causes: guesses at what a backend computes in place of a case's operation. A cause is its name:
 *
 *     ignores:NAME  reverses:NAME  first-entry:NAME   an attribute is misread
 *     POLICY=CHOICE  dialect:NAME                     one policy, or all, have another value
 *     SLIP  SLIP:NUMBER                               a family's slip
 *     narrow-accumulator and the two below it         an allowance for weak arithmetic
 *     A+B                                             several at once
 */
#ifndef DIAGNOSIS_HYPOTHESES_H
#define DIAGNOSIS_HYPOTHESES_H

#include "judge/judge.h"

#define CAUSE_NARROW_SUMS "narrow-accumulator"
#define CAUSE_FLOAT32_SUMS "float32-accumulator"
#define CAUSE_FLUSHES "flushes-subnormals"
#define CAUSE_JOINT "+"

/* Two more describe an answer, and are not guesses at how it was computed. */
#define CAUSE_MIXES "mixes-conventions"
#define CAUSE_CONVENTION "convention:"

/* The single causes that are worth trying on a case, but for dialects. `wrong_value` is the first
 * that the backend got wrong, or NaN. The caller frees both lists. */
GStrv causes_about(const Case *test, const Operation *operation, double wrong_value);
GStrv causes_of_dialects(const Operation *operation);

/* False for a cause that only allows or describes answers, and so cannot say which cases fail. */
bool cause_predicts(const char *cause);
bool cause_is_allowance(const char *cause);
bool cause_is_misreading(const char *cause);

/* Whether each part of `cause` is a part of `whole`. */
bool cause_is_within(const char *cause, const char *whole);

/* The family's slip that a single cause names, or NULL. */
const Slip *cause_slip(const char *cause, const Operation *operation);

/* What a backend with some cause does with a case. */
typedef struct {
    Operation *variant; /* NULL if the cause has no meaning for the case */
    Terms terms;
    const Slip *rewriter; /* or NULL; it acts last */
    double number;
} Model;

Model model_of(const Case *test, const Operation *operation, const Terms *terms, const char *cause);
void model_clear(Model *model);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Model, model_clear)

/* The rewriter's version of `plain`, which `reading` of the variant gave, in the cells from `first`
 * up to `end`. NULL if it does not apply. `answer` is as in Rewrite. */
Result *model_rewrite(const Model *model, const Operation *reading, const Result *plain,
                      const Result *answer, int64_t first, int64_t end);

#endif
