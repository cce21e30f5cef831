#include "waivers/id_set.h"

#include <string.h>

#include "base/containers.h"
#include "base/json.h"
#include "base/text.h"

enum {
    MOST_DIGITS = 9,
    LARGEST_NUMBER = 999999999,
};

/* The ids that differ only in one number. An id without a number is a series whose `after` is
 * NULL, and whose one number is 0. */
typedef struct {
    char *before, *after;
    GHashTable *numbers;
} Series;

struct IdSet {
    GTree *series;
    int64_t size;
};

static int compare_series(const void *left, const void *right, G_GNUC_UNUSED void *unused)
{
    const Series *a = left, *b = right;
    int order = strcmp(a->before, b->before);
    return order ? order : g_strcmp0(a->after, b->after);
}

static void series_clear(Series *series)
{
    g_free(series->before);
    g_free(series->after);
    g_clear_pointer(&series->numbers, g_hash_table_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Series, series_clear)

static void series_free(void *series)
{
    series_clear(series);
    g_free(series);
}

IdSet *id_set_new(void)
{
    IdSet *set = g_new0(IdSet, 1);
    set->series = g_tree_new_full(compare_series, NULL, series_free, NULL);
    return set;
}

void id_set_free(IdSet *set)
{
    g_tree_unref(set->series);
    g_free(set);
}

/* The number is the last one that does not end a word, as those of "seed7" and "k8" do. */
static Series split(const char *id, void **number)
{
    for (size_t start = strlen(id); start-- > 0;) {
        if (start > 0 && g_ascii_isalnum(id[start - 1]))
            continue;
        size_t digits = strspn(id + start, G_CSET_DIGITS);
        if (digits == 0 || digits > MOST_DIGITS || (digits > 1 && id[start] == '0'))
            continue;
        // NOLINTNEXTLINE(performance-no-int-to-ptr): how GLib holds a set of numbers
        *number = GUINT_TO_POINTER(g_ascii_strtoull(id + start, NULL, 10));
        return (Series){g_strndup(id, start), g_strdup(id + start + digits), NULL};
    }
    *number = NULL;
    return (Series){g_strdup(id), NULL, NULL};
}

void id_set_add(IdSet *set, const char *id)
{
    void *number = NULL;
    g_auto(Series) key = split(id, &number);
    Series *series = g_tree_lookup(set->series, &key);
    if (!series) {
        series = g_new(Series, 1);
        *series = (Series){g_steal_pointer(&key.before), g_steal_pointer(&key.after),
                           g_hash_table_new(NULL, NULL)};
        g_tree_insert(set->series, series, series);
    }
    set->size += g_hash_table_add(series->numbers, number);
}

bool id_set_has(const IdSet *set, const char *id)
{
    void *number = NULL;
    g_auto(Series) key = split(id, &number);
    const Series *series = g_tree_lookup(set->series, &key);
    return series && g_hash_table_contains(series->numbers, number);
}

int64_t id_set_size(const IdSet *set)
{
    return set->size;
}

static int compare_numbers(const void *a, const void *b)
{
    return (GPOINTER_TO_UINT(a) > GPOINTER_TO_UINT(b)) -
           (GPOINTER_TO_UINT(a) < GPOINTER_TO_UINT(b));
}

static GList *sorted_numbers(const Series *series)
{
    return g_list_sort(g_hash_table_get_keys(series->numbers), compare_numbers);
}

static char *joined(const char *before, unsigned number, const char *after)
{
    return after ? g_strdup_printf("%s%u%s", before, number, after) : g_strdup(before);
}

char **id_set_list(const IdSet *set)
{
    char **ids = g_new0(char *, set->size + 1), **next = ids;
    FOR_EACH_NODE (node, set->series) {
        const Series *series = g_tree_node_value(node);
        g_autoptr(GList) numbers = sorted_numbers(series);
        for (const GList *each = numbers; each; each = each->next)
            *next++ = joined(series->before, GPOINTER_TO_UINT(each->data), series->after);
    }
    return ids;
}

static char *ranges_text(const Series *series)
{
    GString *text = g_string_new(NULL);
    g_autoptr(GList) numbers = sorted_numbers(series);
    for (const GList *each = numbers; each; each = each->next) {
        unsigned first = GPOINTER_TO_UINT(each->data), last = first;
        for (; each->next && GPOINTER_TO_UINT(each->next->data) == last + 1; each = each->next)
            last++;
        g_string_append_printf(text, "%s%u", text->len ? "," : "", first);
        if (last > first)
            g_string_append_printf(text, "-%u", last);
    }
    return g_string_free(text, FALSE);
}

json_object *id_set_to_json(const IdSet *set)
{
    json_object *list = json_object_new_array();
    FOR_EACH_NODE (node, set->series) {
        const Series *series = g_tree_node_value(node);
        json_object *entry = json_object_new_string(series->before);
        if (series->after) {
            g_autofree char *ranges = ranges_text(series);
            json_object *before = entry;
            entry = json_object_new_array();
            json_object_array_add(entry, before);
            json_object_array_add(entry, json_object_new_string(ranges));
            json_object_array_add(entry, json_object_new_string(series->after));
        }
        json_object_array_add(list, entry);
    }
    return list;
}

static bool add_within(IdSet *set, const char *before, guint64 first, guint64 last,
                       const char *after, int64_t *room, GError **error)
{
    *room -= (int64_t)(last - first + 1);
    if (*room < 0)
        return fail(error, "the baselines name more cases than a file may");
    for (guint64 number = first; number <= last; number++) {
        g_autofree char *id = joined(before, (unsigned)number, after);
        id_set_add(set, id);
    }
    return true;
}

/* `parts` are what comes before the number, the ranges, and what comes after. */
static bool read_series(IdSet *set, const char *const *parts, int64_t *room, GError **error)
{
    g_auto(GStrv) ranges = g_strsplit(parts[1], ",", -1);
    for (char **range = ranges; *range; range++) {
        g_auto(GStrv) ends = g_strsplit(*range, "-", 2);
        guint64 first = 0, last = 0;
        if (!ends[0] || !g_ascii_string_to_unsigned(ends[0], 10, 0, LARGEST_NUMBER, &first, NULL) ||
            !g_ascii_string_to_unsigned(text_or(ends[1], ends[0]), 10, first, LARGEST_NUMBER, &last,
                                        NULL))
            return fail(error, "\"%.40s\" is neither a number nor a range such as 3-7", *range);
        if (!add_within(set, parts[0], first, last, parts[2], room, error))
            return false;
    }
    return true;
}

static const char *text_at(json_object *list, size_t index)
{
    json_object *value = json_object_array_get_idx(list, index);
    return json_object_is_type(value, json_type_string) ? json_object_get_string(value) : NULL;
}

bool id_set_read(IdSet *set, json_object *list, int64_t *room, GError **error)
{
    if (!json_object_is_type(list, json_type_array))
        return format_demand(error, "a set of cases", list, "a list");
    for (size_t i = 0; i < json_object_array_length(list); i++) {
        json_object *entry = json_object_array_get_idx(list, i);
        const char *parts[3] = {0};
        if (list_length(entry) == 3)
            for (size_t part = 0; part < 3; part++)
                parts[part] = text_at(entry, part);
        bool read =
            text_at(list, i) ? add_within(set, text_at(list, i), 0, 0, NULL, room, error)
            : parts[0] && parts[1] && parts[2]
                ? read_series(set, parts, room, error)
                : format_demand(error, "a case", entry, "an id, or a list of three strings");
        if (!read)
            return false;
    }
    return true;
}
