/* How much harm a failure does. docs/findings.md has the rules. */
#ifndef DIAGNOSIS_TIER_H
#define DIAGNOSIS_TIER_H

/* The worst comes first. */
typedef enum {
    TIER_MEMORY,
    TIER_CRASH,
    TIER_ORDINARY, /* wrong on a layer that a real network could hold */
    TIER_CORNER,
    TIER_PRECISION,
    TIER_REFUSAL,
    TIER_LENIENCY, /* accepts invalid input */
    TIER_COUNT,
} Tier;

/* "memory", "crash" and so on. */
const char *tier_name(Tier tier);

#endif
