/* Writes a file of waivers. What a person typed into the last one is copied as it stands. */
#include <string.h>

#include "base/containers.h"
#include "case/case_json.h"
#include "waivers/waivers.h"

#define INDENT "    "
#define KNOWN "Known: the backend "

typedef struct {
    GString *text;
    GPtrArray *written; /* of json_object */
} Writer;

static void start_entry(GString *text, guint number)
{
    g_string_append(text, number > 0 ? ",\n" : "\n");
}

static bool has_written(const Writer *writer, guint count, json_object *source)
{
    for (guint i = 0; i < count; i++)
        if (json_same(writer->written->pdata[i], source))
            return true;
    return false;
}

static void append_entry(Writer *writer, json_object *source, const char *comments,
                         const char *entry)
{
    start_entry(writer->text, writer->written->len);
    g_string_append_printf(writer->text, "%s" INDENT "%s", comments, entry);
    g_ptr_array_add(writer->written, json_object_get(source));
}

static void append_new(Writer *writer, json_object *waiver)
{
    g_autofree char *document = g_strchomp(document_text(waiver));
    g_auto(GStrv) lines = g_strsplit(document, "\n", -1);
    g_autofree char *entry = g_strjoinv("\n" INDENT, lines);
    if (!has_written(writer, writer->written->len, waiver))
        append_entry(writer, waiver, "", entry);
}

/* A backend that fails in some new way, or without a baseline to go by, may only seem mended. */
static bool is_mended(const Waivers *waivers, const Waiver *waiver)
{
    const Standing *standing = waivers_standing(waivers, waiver->dialect, waiver->op);
    return waiver_file_baseline(waivers->applied, waiver->dialect, waiver->op) && standing &&
           !standing->unwaived && g_str_equal(waiver_state(waivers, waiver), "stale");
}

static bool is_as_written(const Waiver *waiver)
{
    return json_object_object_length(waiver->source) == 4 &&
           g_str_has_prefix(waiver->reason, KNOWN);
}

/* The document's other keys, and among them the mended waivers that someone has typed into. */
static json_object *notes_of(const Waivers *waivers)
{
    json_object *notes = json_copy(waivers->replaced->notes);
    json_object_object_foreach (waivers->applied->notes, key, value) {
        put(notes, key, json_copy(value));
    }
    for (guint i = 0; i < waivers->applied->list->len; i++) {
        const Waiver *waiver = &g_array_index(waivers->applied->list, Waiver, i);
        if (!is_mended(waivers, waiver) || is_as_written(waiver))
            continue;
        json_object *retired = json_object_object_get(notes, "retired");
        if (!json_object_is_type(retired, json_type_array))
            retired = put(notes, "retired", json_object_new_array());
        json_object_array_add(retired, json_copy(waiver->source));
    }
    return notes;
}

static void append_kept(Writer *writer, GString *comments, const Waivers *waivers,
                        const WaiverFile *file)
{
    guint earlier = writer->written->len;
    for (guint i = 0; i < file->list->len; i++) {
        const Waiver *waiver = &g_array_index(file->list, Waiver, i);
        if (is_mended(waivers, waiver))
            g_string_append(comments, waiver->comments);
        else if (!has_written(writer, earlier, waiver->source))
            append_entry(writer, waiver->source, waiver->comments, waiver->text);
    }
    g_string_append(comments, file->last_comments->str);
}

static bool is_uncovered(const Waivers *waivers, const FindingPart *part)
{
    g_auto(GStrv) causes = g_strsplit(part->cause, CAUSE_JOINT, -1);
    bool uncovered = false;
    for (char **cause = causes; *cause; cause++) {
        g_autofree char *key = g_strjoin(" ", part->dialect, part->op, *cause, NULL);
        uncovered |= g_hash_table_contains(waivers->uncovered, key);
    }
    return uncovered;
}

static bool has_part(const Writer *writer, const FindingPart *part)
{
    for (guint i = 0; i < writer->written->len; i++) {
        json_object *waiver = writer->written->pdata[i];
        if (g_strcmp0(get_text(waiver, "dialect"), part->dialect) == 0 &&
            g_strcmp0(get_text(waiver, "op"), part->op) == 0 &&
            g_strcmp0(get_text(waiver, "cause"), part->cause) == 0 &&
            !json_object_object_get(waiver, "attributes") &&
            !json_object_object_get(waiver, "dtypes"))
            return true;
    }
    return false;
}

static void append_findings(Writer *writer, const Waivers *waivers, const GPtrArray *findings)
{
    for (guint i = 0; i < findings->len; i++) {
        const Finding *finding = findings->pdata[i];
        for (guint j = 0; j < finding->parts->len; j++) {
            const FindingPart *part = &g_array_index(finding->parts, FindingPart, j);
            if (is_unsteady(cause_recurrence(part->cause)) ? has_part(writer, part)
                                                           : !is_uncovered(waivers, part))
                continue;
            g_autoptr(json_object) waiver = json_object_new_object();
            put_text(waiver, "dialect", part->dialect);
            put_text(waiver, "op", part->op);
            put_text(waiver, "cause", part->cause);
            g_autofree char *reason = g_strconcat(KNOWN, finding->summary, NULL);
            put_text(waiver, "reason", reason);
            append_new(writer, waiver);
        }
    }
}

static bool has_dialect(const Writer *writer, const char *dialect)
{
    for (guint i = 0; i < writer->written->len; i++)
        if (g_strcmp0(get_text(writer->written->pdata[i], "dialect"), dialect) == 0)
            return true;
    return false;
}

/* Either may be NULL, but not both. */
static json_object *updated_baseline(const Baseline *earlier, const Outcomes *outcomes)
{
    if (!outcomes)
        return baseline_to_json(earlier);
    g_autoptr(Baseline) later = baseline_of(outcomes, earlier);
    return baseline_to_json(later);
}

static void add_keys(GTree *keys, GTree *tree)
{
    FOR_EACH_NODE (node, tree)
        g_tree_insert(keys, g_tree_node_key(node), NULL);
}

/* Every operator of a dialect with waivers gets one, on a line of its own. */
static void append_baselines(Writer *writer, const Waivers *waivers)
{
    g_autoptr(GTree) keys = g_tree_new((GCompareFunc)strcmp);
    add_keys(keys, waivers->operators);
    add_keys(keys, waivers->applied->baselines);
    add_keys(keys, waivers->replaced->baselines);
    guint count = 0;
    FOR_EACH_NODE (node, keys) {
        const char *key = g_tree_node_key(node);
        const Standing *standing = g_tree_lookup(waivers->operators, key);
        const Baseline *earlier = g_tree_lookup(waivers->applied->baselines, key);
        if (!earlier)
            earlier = g_tree_lookup(waivers->replaced->baselines, key);
        g_autoptr(json_object) baseline =
            updated_baseline(earlier, standing ? standing->outcomes : NULL);
        if (!has_dialect(writer, get_text(baseline, "dialect")))
            continue;
        start_entry(writer->text, count++);
        g_string_append_printf(writer->text, INDENT "%s", line_text(baseline));
    }
}

static void append_notes(GString *text, const Waivers *waivers)
{
    g_autoptr(json_object) notes = notes_of(waivers);
    json_object_object_foreach (notes, key, value) {
        g_autoptr(json_object) name = json_object_new_string(key);
        g_string_append_printf(text, "  %s: %s,\n", line_text(name), line_text(value));
    }
}

char *waivers_render(const Waivers *waivers, const GPtrArray *findings)
{
    g_autoptr(GPtrArray) written = g_ptr_array_new_with_free_func(json_release);
    g_autoptr(GString) comments = g_string_new(NULL);
    Writer writer = {g_string_new(NULL), written};
    g_string_printf(writer.text, "{\n  \"version\": %d,\n", WAIVERS_VERSION);
    append_notes(writer.text, waivers);

    g_string_append(writer.text, "  \"waivers\": [");
    append_kept(&writer, comments, waivers, waivers->applied);
    append_kept(&writer, comments, waivers, waivers->replaced);
    FOR_EACH_NODE (node, waivers->lent)
        append_new(&writer, g_tree_node_value(node));
    append_findings(&writer, waivers, findings);
    g_string_append_printf(writer.text, "\n%s  ],\n  \"baselines\": [", comments->str);
    append_baselines(&writer, waivers);
    return g_string_free(g_string_append(writer.text, "\n  ]\n}\n"), FALSE);
}
