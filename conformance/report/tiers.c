/* The verdict for each tier. */
#include <inttypes.h>

#include "base/text.h"
#include "report/report.h"

const char *tier_verdict_name(TierVerdict verdict)
{
    static const char *const names[] = {"fail", "waived", "inconclusive", "pass", "not-tested"};
    return names[verdict];
}

const char *tier_meaning(Tier tier)
{
    static const char *const meanings[TIER_COUNT] = {
        [TIER_MEMORY] = "touches memory outside its tensors, or leaves output unwritten",
        [TIER_CRASH] = "crashes, hangs or gives a malformed result",
        [TIER_ORDINARY] = "is wrong on a layer that a real network could hold",
        [TIER_CORNER] = "is wrong only on unusual shapes or values",
        [TIER_PRECISION] = "computes with less precision than it claims",
        [TIER_REFUSAL] = "refuses valid input",
        [TIER_LENIENCY] = "accepts invalid input",
    };
    return meanings[tier];
}

/* NULL if some case could have shown a failure of that tier. */
static const char *why_untested(const Report *report, Tier tier)
{
    if (tier == TIER_MEMORY && !report->kernel_only)
        return "it takes a plugin or the device harness";
    if (tally_reach(report->tally, tier) > 0)
        return NULL;
    switch (tier) {
    case TIER_CRASH:
    case TIER_REFUSAL:
        return "no valid case was answered";
    case TIER_LENIENCY:
        return "no invalid case was judged";
    default:
        return "no such values were judged";
    }
}

TierStanding tier_standing(const Report *report, Tier tier)
{
    TierStanding standing = {.gated = report_gates(report, tier),
                             .waived = report->tally->waived_in[tier]};
    for (guint i = 0; i < report->findings->len; i++) {
        const Finding *finding = report->findings->pdata[i];
        standing.findings += finding->tier == tier;
        standing.cases += finding->tier == tier ? (uint64_t)finding->count : 0;
    }
    standing.why_untested = why_untested(report, tier);
    standing.verdict = standing.findings       ? TIER_FAILS
                       : standing.waived       ? TIER_WAIVED
                       : standing.why_untested ? TIER_UNTESTED
                       : report->shows_little  ? TIER_INCONCLUSIVE
                                               : TIER_PASSES;
    return standing;
}

char *tier_standing_text(const TierStanding *standing)
{
    switch (standing->verdict) {
    case TIER_FAILS:
        return g_strdup_printf("%u finding%s in %" PRIu64 " case%s%s", standing->findings,
                               plural(standing->findings), standing->cases, plural(standing->cases),
                               standing->gated ? "" : ", below the gate");
    case TIER_WAIVED:
        return g_strdup_printf("%" PRIu64 " case%s", standing->waived, plural(standing->waived));
    case TIER_INCONCLUSIVE:
        return g_strdup("no finding, but too little was shown");
    case TIER_UNTESTED:
        return g_strdup(standing->why_untested);
    default:
        return g_strdup("no finding");
    }
}
