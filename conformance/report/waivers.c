#include "report/waivers.h"

#include <string.h>

#include "case/lines.h"
#include "dialects/registry.h"
#include "report/fields.h"

enum {
    WAIVERS_VERSION = 1
};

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

static bool read_required(json_object *source, const char *key, const char **text, GError **error)
{
    *text = get_text(source, key);
    if (*text && (*text)[strspn(*text, " \t\r\n")] != '\0')
        return true;
    return fail(error, "\"%s\" must be a string that is not empty", key);
}

static bool check_operator(const Waiver *waiver, GError **error)
{
    for (int i = 0; operator_at(i); i++)
        if (strcmp(operator_at(i)->dialect, waiver->dialect) == 0 &&
            strcmp(operator_at(i)->name, waiver->op) == 0)
            return true;
    return fail(error, "there is no operator \"%s\" in a dialect \"%s\"", waiver->op,
                waiver->dialect);
}

static bool read_waiver(json_object *source, Waiver *waiver, GError **error)
{
    static const char *const keys[] = {"dialect",    "op",     "cause", "reason",
                                       "attributes", "dtypes", "owner", NULL};
    if (!json_object_is_type(source, json_type_object))
        return fail(error, "it must be an object");
    /* A misspelt key would widen the waiver without a word. */
    json_object_object_foreach (source, key, value) {
        (void)value;
        if (!g_strv_contains(keys, key))
            return fail(error, "there is no key \"%s\"", key);
    }
    waiver->source = json_object_get(source);
    waiver->attributes = json_object_object_get(source, "attributes");
    if (waiver->attributes && !json_object_is_type(waiver->attributes, json_type_object))
        return fail(error, "\"attributes\" must be an object");
    if (!get_texts(source, "dtypes", &waiver->dtypes, error))
        return false;
    Dtype dtype;
    for (char **name = waiver->dtypes; name && *name; name++)
        if (!dtype_named(*name, &dtype))
            return fail(error, "there is no type \"%s\"", *name);
    return read_required(source, "dialect", &waiver->dialect, error) &&
           read_required(source, "op", &waiver->op, error) &&
           read_required(source, "cause", &waiver->cause, error) &&
           read_required(source, "reason", &waiver->reason, error) && check_operator(waiver, error);
}

static bool read_list(json_object *file, GArray *list, GError **error)
{
    json_object *version = json_object_object_get(file, "version");
    if (version && json_object_get_int64(version) != WAIVERS_VERSION)
        return fail(error, "\"version\" is %s; this poolproof reads version %d", line_text(version),
                    WAIVERS_VERSION);
    json_object *waivers = json_object_object_get(file, "waivers");
    if (!json_object_is_type(waivers, json_type_array))
        return fail(error, "\"waivers\" must be a list");
    g_array_set_size(list, (guint)json_object_array_length(waivers));
    for (guint i = 0; i < list->len; i++) {
        if (!read_waiver(json_object_array_get_idx(waivers, i), &g_array_index(list, Waiver, i),
                         error)) {
            g_prefix_error(error, "waivers[%u]: ", i);
            return false;
        }
    }
    return true;
}

Waivers *waivers_read(const char *path, GError **error)
{
    Waivers *waivers = g_new(Waivers, 1);
    waivers->list = g_array_new(FALSE, TRUE, sizeof(Waiver));
    g_array_set_clear_func(waivers->list, clear_waiver);
    waivers->unexplained = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_shared);
    if (!path)
        return waivers;

    g_autoptr(json_object) file = document_read(path, error);
    if (file && read_list(file, waivers->list, error))
        return waivers;
    if (file)
        g_prefix_error(error, "%s: ", path);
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
    return json_object_equal(json_object_object_get(test->attributes, name), value);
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
