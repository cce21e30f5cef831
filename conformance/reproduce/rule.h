/* The rule of spec/ that a finding bears on, for a reader who has not seen spec/. */
#ifndef REPRODUCE_RULE_H
#define REPRODUCE_RULE_H

#include "findings/findings.h"

/* Plain text, each on one line. */
typedef struct {
    const char *id;
    bool nearest; /* the definition is broken, but the evidence singles out none of its rules */
    char *brief;  /* "Rule POOL-SIZE: O = floor(n/s) + 1." */
    char *whole;  /* with the operator's formula, every sentence, and what the symbols mean */
} Rule;

/* `reading` is the one that the finding's expected result comes from. `texts` is from
 * requirements_read. */
Rule rule_broken(const Finding *finding, const Operation *reading, GHashTable *texts);
void rule_clear(Rule *rule);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Rule, rule_clear)

#endif
