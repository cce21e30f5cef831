#include "diagnosis/tier.h"

const char *tier_name(Tier tier)
{
    static const char *const names[TIER_COUNT] = {"memory",    "crash",   "ordinary", "corner",
                                                  "precision", "refusal", "leniency"};
    return names[tier];
}
