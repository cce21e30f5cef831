#include "report/waivers.h"

#include <string.h>

#include "report/fields.h"

/* What is shared by the failures of one operator that have one symptom. */
typedef struct {
    json_object *attributes;
    unsigned dtypes;
} Shared;

const char *waiver_state(const Waiver *waiver)
{
    return waiver->waived ? "applied" : waiver->judged ? "stale" : "not-tested";
}

static void clear_waiver(void *data)
{
    Waiver *waiver = data;
    json_object_put(waiver->source);
    g_strfreev(waiver->dtypes);
}

static void free_shared(void *data)
{
    json_object_put(((Shared *)data)->attributes);
    g_free(data);
}

Waivers *waivers_read(const char *path, GError **error)
{
    Waivers *waivers = g_new(Waivers, 1);
    waivers->list = g_array_new(FALSE, TRUE, sizeof(Waiver));
    g_array_set_clear_func(waivers->list, clear_waiver);
    waivers->unexplained = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_shared);
    if (!path || waiver_file_read(path, waivers->list, error))
        return waivers;
    waivers_free(waivers);
    return NULL;
}

void waivers_free(Waivers *waivers)
{
    if (!waivers)
        return;
    g_array_unref(waivers->list);
    g_hash_table_unref(waivers->unexplained);
    g_free(waivers);
}

static bool has_attribute(const Case *test, const char *name, json_object *value)
{
    return json_same(json_object_object_get(test->attributes, name), value);
}

static const Tensor *first_input(const Case *test)
{
    return test->input_count > 0 ? test->inputs[0] : NULL;
}

static bool reaches(const Waiver *waiver, const Case *test)
{
    if (strcmp(waiver->op, test->op) != 0 || strcmp(waiver->dialect, test->dialect) != 0)
        return false;
    const Tensor *input = first_input(test);
    if (waiver->dtypes &&
        !(input && g_strv_contains((const char *const *)waiver->dtypes, dtype_name(input->dtype))))
        return false;
    if (!waiver->attributes)
        return true;
    json_object_object_foreach (waiver->attributes, name, value) {
        if (!has_attribute(test, name, value))
            return false;
    }
    return true;
}

static char *shared_key(const char *dialect, const char *op, const char *symptom)
{
    return g_strjoin(" ", dialect, op, symptom, NULL);
}

static void note_failure(Waivers *waivers, const Case *test, Symptom symptom)
{
    g_autofree char *key = shared_key(test->dialect, test->op, symptom_name(symptom));
    Shared *shared = g_hash_table_lookup(waivers->unexplained, key);
    if (!shared) {
        shared = g_new0(Shared, 1);
        json_object_deep_copy(test->attributes, &shared->attributes, NULL);
        g_hash_table_insert(waivers->unexplained, g_steal_pointer(&key), shared);
    }
    shared->dtypes |= first_input(test) ? DTYPE_BIT(first_input(test)->dtype) : DTYPES_ALL;
    json_object_object_foreach (shared->attributes, name, value) {
        if (!has_attribute(test, name, value))
            json_object_object_del(shared->attributes, name);
    }
}

bool waivers_apply(Waivers *waivers, const Case *test, const Verdict *verdict,
                   const Diagnosis *diagnosis)
{
    bool failed = verdict_failed(verdict), waived = false;
    for (guint i = 0; i < waivers->list->len; i++) {
        Waiver *waiver = &g_array_index(waivers->list, Waiver, i);
        if (!reaches(waiver, test))
            continue;
        waiver->judged++;
        if (failed && diagnosis_has_cause(diagnosis, waiver->cause)) {
            waiver->waived++;
            waived = true;
        }
    }
    if (failed && !waived)
        note_failure(waivers, test, verdict->symptom);
    return waived;
}

/* A cause that is only a symptom would cover any new fault of the operator, so its waiver keeps to
 * the attributes and types that failed. */
static void narrow(json_object *waiver, const Shared *shared)
{
    if (json_object_object_length(shared->attributes) > 0)
        put(waiver, "attributes", json_object_get(shared->attributes));
    if (shared->dtypes == DTYPES_ALL)
        return;
    json_object *names = put(waiver, "dtypes", json_object_new_array());
    for (Dtype dtype = 0; dtype < DTYPE_COUNT; dtype++)
        if (shared->dtypes & DTYPE_BIT(dtype))
            json_object_array_add(names, json_object_new_string(dtype_name(dtype)));
}

static void append_waiver(json_object *list, const Waivers *waivers, const Finding *finding,
                          const FindingPart *part)
{
    json_object *waiver = append_object(list);
    put_text(waiver, "dialect", finding->dialect);
    put_text(waiver, "op", part->op);
    put_text(waiver, "cause", part->cause);
    g_autofree char *key = shared_key(finding->dialect, part->op, part->cause);
    const Shared *shared = g_hash_table_lookup(waivers->unexplained, key);
    if (shared)
        narrow(waiver, shared);
    g_autofree char *reason = g_strconcat("Known: the backend ", finding->summary, NULL);
    put_text(waiver, "reason", reason);
}

char *waivers_render(const Waivers *waivers, const GPtrArray *findings)
{
    g_autoptr(json_object) file = json_object_new_object();
    put_count(file, "version", WAIVERS_VERSION);
    json_object *list = put(file, "waivers", json_object_new_array());
    for (guint i = 0; i < waivers->list->len; i++) {
        const Waiver *waiver = &g_array_index(waivers->list, Waiver, i);
        if (waiver->waived || !waiver->judged)
            json_object_array_add(list, json_object_get(waiver->source));
    }
    for (guint i = 0; i < findings->len; i++) {
        const Finding *finding = findings->pdata[i];
        for (guint part = 0; part < finding->parts->len; part++)
            append_waiver(list, waivers, finding,
                          &g_array_index(finding->parts, FindingPart, part));
    }
    return document_text(file);
}
