#include "report/changes.h"

#include <math.h>
#include <string.h>

#include "report/names.h"

enum {
    /* Other draws that should fail so often all pass less than once in a hundred times. */
    TELLING_FAILURES = 5,
    TELLING_UNSTEADY_FAILURES = 12, /* their number is itself a matter of chance */
    OPERATORS_NAMED = 4,
};

#define FOR_EACH_IN(Type, item, array)                                                             \
    for (const Type *(item) = (const Type *)(const void *)(array)->data;                           \
         (item) && (item) < &g_array_index(array, Type, (array)->len); (item)++)

/* One report's findings, looked for in the other. */
typedef struct {
    const StoredReport *own, *other;
    bool own_is_newer, same_release;
    GArray *others_alone; /* of StoredFinding, borrowed: those that share no part with an own one */
} View;

static bool names_refusal(const char *cause)
{
    return g_str_has_prefix(cause, symptom_name(SYMPTOM_REFUSED_VALID)) ||
           g_str_has_prefix(cause, symptom_name(SYMPTOM_UNSUPPORTED_CLAIMED)) ||
           g_str_equal(cause, CAUSE_NOT_IMPLEMENTED);
}

/* A bare symptom stands for each of its forms: "crash" for "crash:SIGSEGV". Digests of messages
 * hold only within a release. */
static bool causes_match(const View *view, const char *first, const char *second)
{
    size_t stem = strcspn(first, ":");
    if (cause_is_of_sort(first, cause_recurrence(second), cause_seat(second)))
        return g_str_equal(first + stem, strchr(second, ':'));
    bool same_stem = stem == strcspn(second, ":") && strncmp(first, second, stem) == 0;
    if (first == second || (same_stem && (!first[stem] || !second[stem])))
        return true;
    return !view->same_release &&
           ((names_refusal(first) && names_refusal(second)) ||
            (same_stem && g_str_has_prefix(first, symptom_name(SYMPTOM_ACCEPTED_INVALID))));
}

static bool is_same_operator(const FindingPart *first, const FindingPart *second)
{
    return first->dialect == second->dialect && first->op == second->op;
}

static bool has_part(const View *view, const GArray *parts, const FindingPart *wanted)
{
    FOR_EACH_IN (FindingPart, part, parts)
        if (is_same_operator(part, wanted) && causes_match(view, part->cause, wanted->cause))
            return true;
    return false;
}

static bool has_operator(const GArray *parts, const FindingPart *wanted)
{
    FOR_EACH_IN (FindingPart, part, parts)
        if (is_same_operator(part, wanted))
            return true;
    return false;
}

static bool shares_part(const View *view, const StoredFinding *first, const StoredFinding *second)
{
    FOR_EACH_IN (FindingPart, part, first->parts)
        if (has_part(view, second->parts, part))
            return true;
    return false;
}

static bool is_in(const View *view, const StoredReport *report, const StoredFinding *finding)
{
    FOR_EACH_IN (StoredFinding, each, report->findings)
        if (shares_part(view, finding, each))
            return true;
    return false;
}

/* What fails beside its waiver goes beyond the waiver's baseline, and so is not what it waives. */
static bool is_waived_in_other(const View *view, const FindingPart *part)
{
    return has_part(view, view->other->waived, part) && !has_part(view, view->own->waived, part);
}

static const StoredRow *row_like(const StoredReport *report, const StoredRow *like)
{
    FOR_EACH_IN (StoredRow, row, report->rows)
        if (row->dialect == like->dialect && row->op == like->op && row->dtype == like->dtype)
            return row;
    return NULL;
}

static bool has_same_cases(const View *view, const StoredRow *own, const StoredRow *other)
{
    return own->digest && other->digest ? g_str_equal(own->digest, other->digest)
                                        : g_str_equal(view->own->digest, view->other->digest);
}

static double unseen(const Counts *counts)
{
    return (double)(counts_total(counts) - counts_failing(counts) - counts->of[OUTCOME_PASS]);
}

/* What the other run can say of the failures of one operator. */
typedef struct {
    double failing; /* in this run */
    double blind;   /* of those, how many the other may have declined, waived or lacked */
    double again;   /* how many of the rest its cases should show, were the backend the same */
    bool untested, same_cases;
} Coverage;

static void cover_row(Coverage *coverage, const View *view, const StoredRow *own)
{
    const StoredRow *other = row_like(view->other, own);
    double failing = (double)counts_failing(&own->counts);
    coverage->failing += failing;
    if (!other || !other->tested || !counts_total(&other->counts)) {
        coverage->untested = true;
        coverage->blind += failing;
        return;
    }
    bool same = has_same_cases(view, own, other);
    double scale = (double)counts_total(&other->counts) / (double)counts_total(&own->counts);
    double chance = same ? 0 : 2 * sqrt(unseen(&own->counts) * (1 + 1 / scale));
    double blind =
        CLAMP(unseen(&other->counts) / scale - unseen(&own->counts) - chance, 0, failing);
    coverage->same_cases &= same;
    coverage->blind += blind;
    coverage->again += (failing - blind) * scale;
}

/* A part does not say in which types it fails, so it may be any in which its operator does. */
static Coverage coverage_of(const View *view, const FindingPart *part)
{
    Coverage coverage = {.same_cases = true};
    FOR_EACH_IN (StoredRow, row, view->own->rows)
        if (row->dialect == part->dialect && row->op == part->op && counts_failing(&row->counts))
            cover_row(&coverage, view, row);
    return coverage;
}

static bool is_from_suite(const StoredReport *report)
{
    return g_str_has_prefix(report->selection, "level ");
}

/* Whether the cases of the one finding could show the other's fault, or be the same under another
 * name. */
static bool could_hide(const View *view, const StoredFinding *cover, const StoredFinding *finding,
                       bool same_cases)
{
    if (cover->kind == finding->kind && !view->same_release)
        return true;
    if (cover->kind == FINDING_WRONG_ANSWER && finding->kind == FINDING_WRONG_ANSWER)
        return same_cases ? !cover->diagnosed && !view->own_is_newer
                          : !cover->diagnosed || !finding->diagnosed;
    if (cover->kind == FINDING_REFUSED_VALID)
        return finding->kind != FINDING_ACCEPTED_INVALID &&
               (finding->kind != FINDING_REFUSED_VALID || !view->own_is_newer);
    return (cover->kind == FINDING_CRASH || cover->kind == FINDING_MEMORY) && !view->own_is_newer;
}

/* The cases of the part's operator that fail in the other run alone, and could hide it. */
static double hidden_cases(const View *view, const StoredFinding *finding, const FindingPart *part,
                           bool same_cases)
{
    double cases = 0;
    FOR_EACH_IN (StoredFinding, cover, view->others_alone) {
        if (!has_operator(cover->parts, part) || !could_hide(view, cover, finding, same_cases))
            continue;
        FOR_EACH_IN (FindingPart, each, cover->parts)
            cases += is_same_operator(each, part) ? (double)each->count : 0;
    }
    return cases;
}

/* The terms of judging decide whether these are failures at all. */
static bool judges_otherwise(const View *view, const StoredFinding *finding,
                             const FindingPart *part, bool same_cases)
{
    bool of_terms = finding->kind == FINDING_REFUSED_VALID ||
                    finding->kind == FINDING_ACCEPTED_INVALID || finding->tier == TIER_PRECISION ||
                    finding->tier == TIER_UNKNOWN;
    if (view->own->strict && !view->other->strict &&
        (!finding->diagnosed || g_str_has_prefix(part->cause, CAUSE_CONVENTION)))
        return true;
    return (of_terms || !same_cases) &&
           !json_object_equal(view->own->profile, view->other->profile);
}

/* Completes "the other run ...", to say why it might lack a part that its backend has. NULL if it
 * would have shown it. One case seen is enough for a part to be new, but all must be for it to be
 * fixed. */
static const char *why_unseen(const View *view, const StoredFinding *finding,
                              const FindingPart *part)
{
    if (view->other->partial)
        return "was interrupted";
    if (is_waived_in_other(view, part))
        return "waived it";
    Coverage coverage = coverage_of(view, part);
    double count = (double)part->count, bearable = view->own_is_newer ? count - 1 : 0;
    if (coverage.failing == 0 || (coverage.untested && coverage.blind > bearable))
        return "did not test that operator in every type in which it fails";
    if (finding->tier != TIER_UNKNOWN && view->other->untested_tiers[finding->tier])
        return "could not test that tier";
    if (judges_otherwise(view, finding, part, coverage.same_cases))
        return "had another profile, or was less strict";
    if (coverage.blind > bearable)
        return "declined, waived or lacked more of that operator's cases";
    if (coverage.blind + hidden_cases(view, finding, part, coverage.same_cases) > bearable)
        return "has another finding in that operator, which may be or hide this one";
    if (is_unsteady(cause_recurrence(part->cause)) &&
        (finding->anew || coverage.again * count / coverage.failing < TELLING_UNSTEADY_FAILURES))
        return "may have missed it by chance, or by the order of its cases";
    if (coverage.same_cases)
        return NULL;
    if (!is_from_suite(view->own) || !is_from_suite(view->other))
        return "had other cases";
    return coverage.again * count / coverage.failing < TELLING_FAILURES
               ? "had too few cases to be sure of meeting it"
               : NULL;
}

/* The operators of a finding in which the other run lacks it. */
typedef struct {
    GTree *certain, *uncertain;
    const char *why; /* for the first uncertain one */
    bool shared;     /* the other run has it in some operator */
    bool waived;     /* there, under a waiver */
} Absence;

static void absence_clear(Absence *absence)
{
    g_tree_unref(absence->certain);
    g_tree_unref(absence->uncertain);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Absence, absence_clear)

static bool other_has_part(const View *view, const FindingPart *part)
{
    FOR_EACH_IN (StoredFinding, finding, view->other->findings)
        if (has_part(view, finding->parts, part))
            return true;
    return view->own_is_newer && is_waived_in_other(view, part);
}

static Absence absence_of(const View *view, const StoredFinding *finding)
{
    Absence absence = {.certain = operator_set_new(), .uncertain = operator_set_new()};
    /* One fault may show in an operator by several symptoms, of which a run meets only some. */
    g_autoptr(GArray) shared = g_array_new(FALSE, FALSE, sizeof(FindingPart));
    FOR_EACH_IN (FindingPart, part, finding->parts)
        if (other_has_part(view, part))
            g_array_append_val(shared, *part);
    absence.shared = shared->len > 0;
    absence.waived = absence.shared && !is_in(view, view->other, finding);
    FOR_EACH_IN (FindingPart, part, finding->parts) {
        if (has_operator(shared, part))
            continue;
        const char *why = why_unseen(view, finding, part);
        operator_set_add(why ? absence.uncertain : absence.certain, part->dialect, part->op);
        absence.why = absence.why ? absence.why : why;
    }
    return absence;
}

/* The worst tier that the other run gave it. */
static Tier tier_in_other(const View *view, const StoredFinding *finding)
{
    Tier worst = TIER_UNKNOWN;
    FOR_EACH_IN (StoredFinding, each, view->other->findings)
        if (shares_part(view, finding, each))
            worst = MIN(worst, each->tier);
    return worst;
}

static bool met_same_cases(const View *view, const StoredFinding *finding)
{
    FOR_EACH_IN (FindingPart, part, finding->parts) {
        Coverage coverage = coverage_of(view, part);
        if (!coverage.same_cases || coverage.blind > 0)
            return false;
    }
    return view->same_release && !view->other->partial;
}

/* What a report has under the names that a finding goes by. */
typedef struct {
    int findings;
    int64_t cases;
    uint64_t digest;
    bool alike; /* one of them has its trigger */
} Namesakes;

static Namesakes namesakes_in(const View *view, const StoredReport *report,
                              const StoredFinding *finding)
{
    Namesakes found = {0};
    FOR_EACH_IN (StoredFinding, each, report->findings) {
        if (!shares_part(view, finding, each))
            continue;
        found.findings++;
        found.alike |= each->common && g_strcmp0(each->common, finding->common) == 0;
        FOR_EACH_IN (FindingPart, part, each->parts) {
            bool matches = has_part(view, finding->parts, part);
            found.cases += matches ? part->count : 0;
            found.digest += matches ? part->digest : 0;
        }
    }
    return found;
}

static bool fails_more(const View *view, const StoredFinding *finding)
{
    double excess = 0;
    FOR_EACH_IN (StoredRow, row, view->own->rows) {
        const StoredRow *other = row_like(view->other, row);
        if (other &&
            has_operator(finding->parts, &(FindingPart){.dialect = row->dialect, .op = row->op}))
            excess += (double)counts_failing(&row->counts) - (double)counts_failing(&other->counts);
    }
    return excess > 0;
}

/* A symptom names no fault, so a new one may stand under the name of an old one. */
static Change change_under_its_name(const View *view, const StoredFinding *finding)
{
    Namesakes now = namesakes_in(view, view->own, finding);
    Namesakes then = namesakes_in(view, view->other, finding);
    bool same_cases = met_same_cases(view, finding);
    bool is_known = then.alike && (now.findings > 1 || now.cases <= then.cases);
    if (same_cases && now.cases > then.cases && fails_more(view, finding) &&
        !(is_known && now.findings > then.findings))
        return (Change){CHANGE_WORSE, finding,
                        g_strdup_printf("%" G_GINT64_FORMAT
                                        " cases fail in that way, where %" G_GINT64_FORMAT " did",
                                        now.cases, then.cases)};
    bool differs =
        same_cases ? now.digest != then.digest : view->same_release && now.findings > then.findings;
    if (!finding->diagnosed && differs && !is_known)
        return (Change){CHANGE_PERHAPS_NEW, finding,
                        g_strdup("the old run had that symptom, but on other cases")};
    return (Change){CHANGE_NONE, finding, NULL};
}

static Change change_of_newer(const View *view, const StoredFinding *finding)
{
    g_auto(Absence) absence = absence_of(view, finding);
    g_autofree char *certain = operator_set_text(absence.certain, OPERATORS_NAMED);
    g_autofree char *uncertain = operator_set_text(absence.uncertain, OPERATORS_NAMED);
    if (!absence.shared && *certain)
        return (Change){CHANGE_NEW, finding, NULL};
    if (!absence.shared)
        return (Change){CHANGE_PERHAPS_NEW, finding,
                        g_strconcat("the old run ", absence.why, NULL)};
    if (*certain)
        return (Change){CHANGE_WORSE, finding, g_strconcat("it has spread to ", certain, NULL)};

    /* Which cases such a fault strikes, and so how many and how badly, changes from run to run. */
    if (finding->unsteady)
        return (Change){CHANGE_NONE, finding,
                        absence.waived ? g_strdup("the old run waived it") : NULL};

    Tier before = tier_in_other(view, finding);
    bool harms_more = before != TIER_UNKNOWN && finding->tier < before;
    if (harms_more && met_same_cases(view, finding))
        return (Change){CHANGE_WORSE, finding,
                        g_strconcat("its tier was ", tier_name(before), NULL)};
    if (harms_more)
        return (Change){CHANGE_PERHAPS_NEW, finding,
                        g_strconcat("its tier was ", tier_name(before),
                                    ", but on other cases or in another release", NULL)};
    if (*uncertain)
        return (Change){CHANGE_PERHAPS_NEW, finding,
                        g_strconcat("it is known, but not in ", uncertain, ", where the old run ",
                                    absence.why, NULL)};
    return absence.waived ? (Change){CHANGE_NONE, finding, g_strdup("the old run waived it")}
                          : change_under_its_name(view, finding);
}

/* CHANGE_NONE if the newer report's finding says all. */
static Change change_of_older(const View *view, const StoredFinding *finding)
{
    g_auto(Absence) absence = absence_of(view, finding);
    g_autofree char *certain = operator_set_text(absence.certain, OPERATORS_NAMED);
    if (*certain && (absence.shared || absence.why))
        return (Change){CHANGE_PARTLY_FIXED, finding, g_strconcat("only in ", certain, NULL)};
    if (absence.shared)
        return (Change){CHANGE_NONE, finding, NULL};
    if (absence.why)
        return (Change){CHANGE_NOT_SEEN, finding, g_strconcat("the new run ", absence.why, NULL)};
    return (Change){CHANGE_FIXED, finding, NULL};
}

static void add_changes(GArray *changes, View view)
{
    view.same_release = g_str_equal(view.own->release, view.other->release) &&
                        view.own->has_tiers == view.other->has_tiers;
    view.others_alone = g_array_new(FALSE, FALSE, sizeof(StoredFinding));
    FOR_EACH_IN (StoredFinding, finding, view.other->findings)
        if (!is_in(&view, view.own, finding))
            g_array_append_vals(view.others_alone, finding, 1);
    FOR_EACH_IN (StoredFinding, finding, view.own->findings) {
        Change change = (view.own_is_newer ? change_of_newer : change_of_older)(&view, finding);
        if (view.own_is_newer || change.kind != CHANGE_NONE)
            g_array_append_val(changes, change);
    }
    g_array_unref(view.others_alone);
}

static void change_clear(void *change)
{
    g_free(((Change *)change)->note);
}

GArray *changes_between(const StoredReport *older, const StoredReport *newer)
{
    GArray *changes = g_array_new(FALSE, FALSE, sizeof(Change));
    g_array_set_clear_func(changes, change_clear);
    add_changes(changes, (View){.own = newer, .other = older, .own_is_newer = true});
    add_changes(changes, (View){.own = older, .other = newer});
    return changes;
}

const char *changes_doubt(const StoredReport *older, const StoredReport *newer)
{
    if (newer->partial)
        return "it was interrupted";
    if (newer->counts.of[OUTCOME_MISSING])
        return "some cases have no result";
    if (newer->outgrown && *newer->outgrown)
        return *newer->outgrown;
    if (newer->doubts && *newer->doubts)
        return *newer->doubts;
    /* A run that fails has no such doubt of its own. */
    if (newer->shows_little && older->has_tiers && !older->shows_little)
        return "it passed too few values";
    return g_strcmp0(get_text(newer->document, "verdict"), "inconclusive") == 0
               ? "it is inconclusive"
               : NULL;
}
