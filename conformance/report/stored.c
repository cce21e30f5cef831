#include "report/stored.h"

#include "base/json_lines.h"
#include "base/text.h"

static bool read_member(json_object *object, const char *key, json_type type, json_object **value,
                        GError **error)
{
    *value = json_object_object_get(object, key);
    return json_object_is_type(*value, type) ||
           format_demand(error, key, *value,
                         type == json_type_array    ? "a list"
                         : type == json_type_object ? "an object"
                         : type == json_type_string ? "a string"
                                                    : "true or false");
}

static bool read_text(json_object *object, const char *key, const char **text, GError **error)
{
    json_object *value = NULL;
    *text = get_text(object, key);
    return read_member(object, key, json_type_string, &value, error);
}

static bool read_name(json_object *object, const char *key, const char **name, GError **error)
{
    bool read = read_text(object, key, name, error);
    *name = g_intern_string(*name);
    return read;
}

/* Leaves `flag` as it is if the key is absent. */
static bool read_flag(json_object *object, const char *key, bool *flag, GError **error)
{
    json_object *value = json_object_object_get(object, key);
    if (value)
        *flag = json_object_get_boolean(value);
    return !value || read_member(object, key, json_type_boolean, &value, error);
}

static bool read_count(json_object *object, const char *key, int64_t *count, GError **error)
{
    json_object *value = json_object_object_get(object, key);
    return (integer_from_json(value, count) && *count >= 0 && *count < (INT64_C(1) << 53)) ||
           format_demand(error, key, value, "a count");
}

static bool read_counts(json_object *object, Counts *counts, GError **error)
{
    json_object *outcomes = NULL;
    if (!read_member(object, "counts", json_type_object, &outcomes, error))
        return false;
    for (Outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++) {
        int64_t count = 0;
        if (!read_count(outcomes, outcome_name(outcome), &count, error))
            return false;
        counts->of[outcome] = (uint64_t)count;
    }
    return true;
}

typedef bool ReadEntry(json_object *entry, StoredReport *report, GError **error);

static bool read_list(json_object *object, const char *key, ReadEntry *read, StoredReport *report,
                      GError **error)
{
    json_object *list = NULL;
    if (!read_member(object, key, json_type_array, &list, error))
        return false;
    for (size_t i = 0; i < list_length(list); i++) {
        json_object *entry = json_object_array_get_idx(list, i);
        if (json_object_is_type(entry, json_type_object)
                ? !read(entry, report, error)
                : !format_demand(error, "it", entry, "an object")) {
            g_prefix_error(error, "%s[%zu]: ", key, i);
            return false;
        }
    }
    return true;
}

static bool read_tier(json_object *entry, Tier *tier, GError **error)
{
    for (*tier = 0; *tier < TIER_COUNT; ++*tier)
        if (g_strcmp0(get_text(entry, "tier"), tier_name(*tier)) == 0)
            return true;
    json_object *value = json_object_object_get(entry, "tier");
    return !value || format_demand(error, "tier", value, "the name of a tier");
}

static bool read_kind(json_object *entry, FindingKind *kind, GError **error)
{
    for (*kind = 0; *kind <= FINDING_MEMORY; ++*kind)
        if (g_strcmp0(get_text(entry, "kind"), finding_kind_name(*kind)) == 0)
            return true;
    return format_demand(error, "kind", json_object_object_get(entry, "kind"), "a kind of finding");
}

static StoredFinding *last_finding(const StoredReport *report)
{
    return &g_array_index(report->findings, StoredFinding, report->findings->len - 1);
}

static bool read_part(json_object *entry, StoredReport *report, GError **error)
{
    FindingPart part = {0};
    if ((json_object_object_get(entry, "dialect") &&
         !read_name(entry, "dialect", &part.dialect, error)) ||
        !read_name(entry, "op", &part.op, error) ||
        !read_name(entry, "cause", &part.cause, error) ||
        !read_count(entry, "count", &part.count, error))
        return false;
    if (get_text(entry, "digest"))
        part.digest = g_ascii_strtoull(get_text(entry, "digest"), NULL, 16);
    g_array_append_val(last_finding(report)->parts, part);
    return true;
}

static bool read_finding(json_object *entry, StoredReport *report, GError **error)
{
    StoredFinding fresh = {
        .parts = g_array_new(FALSE, FALSE, sizeof(FindingPart)),
        .common = get_text(entry, "common"),
        .shows = get_text(entry, "shows"),
        .contrast = get_text(entry, "contrast"),
        .unsteady = is_unsteady(cause_recurrence(text_or(get_text(entry, "cause"), "")))};
    g_array_append_val(report->findings, fresh);
    StoredFinding *finding = last_finding(report);
    const char *dialect = NULL;
    if (!read_kind(entry, &finding->kind, error) || !read_tier(entry, &finding->tier, error) ||
        !read_flag(entry, "diagnosed", &finding->diagnosed, error) ||
        !read_flag(entry, "confirmed", &finding->confirmed, error) ||
        !read_flag(entry, "anew", &finding->anew, error) ||
        !read_text(entry, "summary", &finding->summary, error) ||
        !read_name(entry, "dialect", &dialect, error) ||
        !read_list(entry, "parts", read_part, report, error))
        return false;
    /* In earlier releases a finding kept to one dialect. */
    for (guint i = 0; i < finding->parts->len; i++)
        if (!g_array_index(finding->parts, FindingPart, i).dialect)
            g_array_index(finding->parts, FindingPart, i).dialect = dialect;
    return finding->parts->len > 0 || fail_malformed(error, "it has no parts");
}

static bool read_row(json_object *entry, StoredReport *report, GError **error)
{
    StoredRow row = {.digest = get_text(entry, "digest")};
    if (!read_name(entry, "dialect", &row.dialect, error) ||
        !read_name(entry, "op", &row.op, error) || !read_name(entry, "dtype", &row.dtype, error) ||
        !read_counts(entry, &row.counts, error))
        return false;
    row.tested = counts_judged(&row.counts) > row.counts.of[OUTCOME_UNSUPPORTED];
    bool read = read_flag(entry, "tested", &row.tested, error);
    g_array_append_val(report->rows, row);
    return read;
}

static bool read_waiver(json_object *entry, StoredReport *report, GError **error)
{
    FindingPart part = {0};
    if (!read_name(entry, "dialect", &part.dialect, error) ||
        !read_name(entry, "op", &part.op, error) ||
        !read_name(entry, "cause", &part.cause, error) ||
        !read_count(entry, "waived", &part.count, error))
        return false;
    if (part.count > 0)
        g_array_append_val(report->waived, part);
    return true;
}

static bool read_standing(json_object *entry, StoredReport *report, GError **error)
{
    Tier tier = TIER_UNKNOWN;
    const char *verdict = NULL;
    if (!read_tier(entry, &tier, error) || !read_text(entry, "verdict", &verdict, error))
        return false;
    report->shows_little |= g_str_equal(verdict, "inconclusive");
    if (tier != TIER_UNKNOWN)
        report->untested_tiers[tier] = g_str_equal(verdict, "not-tested");
    return true;
}

static bool read_scope(json_object *root, StoredReport *report, GError **error)
{
    json_object *backend = NULL, *suite = NULL;
    if (!read_member(root, "backend", json_type_object, &backend, error) ||
        !read_member(root, "suite", json_type_object, &suite, error))
        return false;
    report->backend = get_text(backend, "name");
    report->backend_version = get_text(backend, "version");
    report->profile = json_object_object_get(root, "profile");
    return read_text(suite, "poolproof", &report->release, error) &&
           read_text(suite, "digest", &report->digest, error) &&
           read_text(suite, "selection", &report->selection, error) &&
           read_flag(root, "strict", &report->strict, error) &&
           read_flag(root, "partial", &report->partial, error) &&
           get_texts(root, "doubts", &report->doubts, error) &&
           get_texts(root, "outgrown", &report->outgrown, error);
}

static bool read_document(json_object *root, StoredReport *report, GError **error)
{
    int64_t version = 0;
    if (!get_text(root, "verdict"))
        return fail_malformed(error, "it has no verdict, so it is not what --json writes");
    if (!read_count(root, "version", &version, error))
        return false;
    if (version != REPORT_VERSION)
        return format_demand(error, "version", json_object_object_get(root, "version"),
                             G_STRINGIFY(REPORT_VERSION) " for this poolproof to read it");
    report->has_tiers = json_object_object_get(root, "tiers");
    if (!read_scope(root, report, error) || !read_counts(root, &report->counts, error) ||
        (report->has_tiers && !read_list(root, "tiers", read_standing, report, error)) ||
        !read_list(root, "findings", read_finding, report, error) ||
        !read_list(root, "operators", read_row, report, error) ||
        !read_list(root, "waivers", read_waiver, report, error))
        return false;
    return report->findings->len > 0 || !counts_failing(&report->counts) ||
           fail_malformed(error, "it counts failing cases, but has no findings");
}

static json_object *read_only_object(const char *path, GError **error)
{
    g_autoptr(LineReader) reader = line_reader_open(path, error);
    if (!reader)
        return NULL;
    GError *cause = NULL;
    g_autoptr(json_object) first = line_reader_next(reader, &cause);
    g_autoptr(json_object) second = first ? line_reader_next(reader, &cause) : NULL;
    if (cause)
        g_propagate_error(error, cause);
    else if (!first || second)
        fail_malformed(error, "%s: it %s; a report is one object, as --json writes it", path,
                       first ? "holds several objects" : "is empty");
    else
        return g_steal_pointer(&first);
    return NULL;
}

static void finding_clear(void *finding)
{
    g_array_unref(((StoredFinding *)finding)->parts);
}

StoredReport *stored_report_read(const char *path, GError **error)
{
    json_object *document = read_only_object(path, error);
    if (!document)
        return NULL;
    StoredReport *report = g_new(StoredReport, 1);
    *report = (StoredReport){.document = document,
                             .findings = g_array_new(FALSE, FALSE, sizeof(StoredFinding)),
                             .rows = g_array_new(FALSE, FALSE, sizeof(StoredRow)),
                             .waived = g_array_new(FALSE, FALSE, sizeof(FindingPart))};
    g_array_set_clear_func(report->findings, finding_clear);
    if (read_document(document, report, error))
        return report;
    stored_report_free(report);
    g_prefix_error(error, "%s: ", path);
    return NULL;
}

void stored_report_free(StoredReport *report)
{
    json_object_put(report->document);
    g_strfreev(report->doubts);
    g_strfreev(report->outgrown);
    g_array_unref(report->findings);
    g_array_unref(report->rows);
    g_array_unref(report->waived);
    g_free(report);
}
