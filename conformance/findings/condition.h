/* The simplest condition that sets some cases apart from others. */
#ifndef FINDINGS_CONDITION_H
#define FINDINGS_CONDITION_H

#include "diagnosis/features.h"

#define MOST_CLAUSES 4

/* Each clause must hold, where its feature applies. All zeros always holds. */
typedef struct {
    const Attribute *table; /* that its attributes belong to */
    int count;
    struct {
        int feature;
        uint64_t bins;
    } clauses[MOST_CLAUSES];
} Condition;

bool condition_holds(const Condition *condition, const Features *features);

/* The same, and the feature of each clause applies. */
bool condition_is_met(const Condition *condition, const Features *features);

/* Its clauses, but for a type's, which is the least likely to have been cut to fit. */
int condition_cuts(const Condition *condition);

/* "type int8; at least 17 channels", which the caller frees; NULL if it always holds. */
char *condition_text(const Condition *condition);

/* A case, which may stand for several. */
typedef struct {
    const Features *features;
    double weight;
} Sample;

/* Two GArrays of Sample, to be told apart. */
typedef struct {
    GArray *wanted, *others;
    bool blind_to_values;
} Contrast;

Contrast contrast_new(void);
void contrast_clear(Contrast *contrast);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Contrast, contrast_clear)

/* How well a condition does it. */
typedef struct {
    double cover;  /* the share of the wanted cases in which it holds */
    double others; /* the weight of the others in which it does */
    double rate;   /* the share of the cases in which it holds that are wanted */
    double cost;   /* the nats that it takes to say which are wanted, given the condition */
} Separation;

Separation condition_separation(const Condition *condition, const Contrast *contrast);

/* What a clause costs, in nats: about the log of the number to choose from. A clause that saves
 * less may well be chance. */
#define CLAUSE_COST 6.0

/* Adds clauses for as long as each saves more than it costs, and `cover` is kept. */
Condition condition_find(const Contrast *contrast, double cover);

/* Drops the clauses that say little. */
void condition_abridge(Condition *condition, const Contrast *contrast);

#endif
