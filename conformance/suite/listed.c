/* Cases under a profile that lists the values of attributes. */
#include "base/json.h"
#include "generate/steering.h"
#include "suite/recipe.h"

enum {
    /* The cases of AIM_MIXED before this one have other duties. */
    FIRST_DEALT = 5,
    /* Choices of values to look at, and how many of them to draw a case for. */
    CHOICES = 64,
    DRAWS = 3,
    DRAWS_FOR_DEALT = 24,
};

/* In an id, a list is 2x3, 2x or x. A string that could be read as anything else starts with a
 * colon. */
static json_object *value_from_text(const char *text)
{
    bool is_list = strchr(text, 'x');
    g_autofree char *entries = g_strdelimit(g_strdup(text), "x", ',');
    if (g_str_has_suffix(entries, ","))
        entries[strlen(entries) - 1] = '\0';
    g_autofree char *bracketed = g_strconcat("[", entries, "]", NULL);
    g_autoptr(json_object) list = json_tokener_parse(bracketed);
    if (list && (is_list || json_object_array_length(list) == 1))
        return json_object_get(is_list ? list : json_object_array_get_idx(list, 0));
    g_autofree char *string = g_uri_unescape_string(text + (*text == ':'), NULL);
    return json_object_new_string(string ? string : "");
}

/* Writing a value changes it, so it must be this thread's own. */
static void append_value(GString *text, json_object *value)
{
    if (json_object_is_type(value, json_type_string)) {
        g_autofree char *escaped = g_uri_escape_string(json_object_get_string(value), NULL, FALSE);
        g_autoptr(json_object) plain = value_from_text(escaped);
        g_string_append_printf(text, "%s%s", json_object_equal(plain, value) ? "" : ":", escaped);
        return;
    }
    for (const char *at = json_object_to_json_string_ext(value, JSON_C_TO_STRING_PLAIN); *at; at++)
        if (!strchr("[]+", *at))
            g_string_append_c(text, *at == ',' ? 'x' : *at);
    if (json_object_is_type(value, json_type_array) && json_object_array_length(value) < 2)
        g_string_append_c(text, 'x');
}

static char *values_to_text(json_object *values)
{
    GString *text = g_string_new(NULL);
    json_object_object_foreach (values, name, value) {
        g_string_append_printf(text, "%s%s=", text->len ? "+" : "", name);
        append_value(text, value);
    }
    return g_string_free(text, FALSE);
}

Case *listed_case_by_text(const Recipe *recipe, const char *text)
{
    g_autoptr(json_object) values = json_object_new_object();
    g_auto(GStrv) pairs = g_strsplit(text, "+", -1);
    for (char **pair = pairs; *pair; pair++) {
        g_auto(GStrv) sides = g_strsplit(*pair, "=", 2);
        if (g_strv_length(sides) == 2)
            json_object_object_add(values, sides[0], value_from_text(sides[1]));
    }
    g_autofree char *written = values_to_text(values);
    Recipe steered = *recipe;
    steered.values = values;
    Case *test = *text && g_str_equal(written, text) ? recipe_case(&steered) : NULL;
    for (Case *each = test; each; each = each->next) {
        g_autofree char *plain = each->id;
        each->id = g_strconcat(plain, LISTED_MARK, text, NULL);
    }
    return test;
}

/* The value that a case of the first round must have. */
typedef struct {
    const char *name; /* NULL in the other cases */
    size_t entry;
} Dealt;

uint64_t listed_first_round(json_object *lists)
{
    uint64_t length = FIRST_DEALT;
    json_object_iter list;
    json_object_object_foreachC(lists, list) length += json_object_array_length(list.val);
    return length;
}

static Dealt deal(const Recipe *recipe, json_object *lists)
{
    if (recipe->aim != AIM_MIXED || recipe->number < FIRST_DEALT)
        return (Dealt){0};
    uint64_t entry = recipe->number - FIRST_DEALT;
    json_object_object_foreach (lists, name, list) {
        if (entry < json_object_array_length(list))
            return (Dealt){name, entry};
        entry -= json_object_array_length(list);
    }
    return (Dealt){0};
}

/* Gives the sample the value that fits it best, looking from a random entry on. */
static void choose_value(Random *random, const Operator *row, Case *sample, const char *name,
                         json_object *list)
{
    size_t count = json_object_array_length(list);
    size_t first = (size_t)random_between(random, 0, (int64_t)count - 1), best = first;
    Fit best_fit = FIT_NONE;
    for (size_t step = 0; step < count && best_fit != FIT_WHOLE; step++) {
        size_t entry = (first + step) % count;
        case_give(sample, name, json_object_array_get_idx(list, entry));
        Fit fit = case_fit(row, sample);
        if (fit > best_fit) {
            best_fit = fit;
            best = entry;
        }
    }
    case_give(sample, name, json_object_array_get_idx(list, best));
}

/* Not all values go together: lists may be for different ranks, say. So they are tried on a small
 * case. NULL if they do not fit the one that came up. */
static char *choose_values(Random *random, const Recipe *recipe, json_object *lists, Dealt dealt)
{
    Recipe small = *recipe;
    small.aim = AIM_MIXED;
    small.number = recipe->aim == AIM_MIXED ? MIN(recipe->number, FIRST_DEALT) : FIRST_DEALT;
    small.seed = random_bits(random);
    g_autoptr(Case) sample = recipe_case(&small);
    if (!sample)
        return NULL;
    if (dealt.name)
        case_give(
            sample, dealt.name,
            json_object_array_get_idx(json_object_object_get(lists, dealt.name), dealt.entry));
    g_autoptr(json_object) values = json_object_new_object();
    json_object_object_foreach (lists, name, list) {
        if (name != dealt.name)
            choose_value(random, recipe->row, sample, name, list);
        json_object_object_add(values, name,
                               json_copy(json_object_object_get(sample->attributes, name)));
    }
    return case_fit(recipe->row, sample) == FIT_NONE ? NULL : values_to_text(values);
}

Case *listed_case(const Recipe *recipe, json_object *lists)
{
    g_autofree char *id = recipe_id(recipe);
    Random random = random_from_text(id);
    random.state = random_bits(&random);
    Dealt dealt = deal(recipe, lists);
    int draws = dealt.name ? DRAWS_FOR_DEALT : DRAWS;
    g_autoptr(GHashTable) tried = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Case *test = NULL;
    for (int choice = 0; !test && choice < CHOICES && draws > 0; choice++) {
        char *text = choose_values(&random, recipe, lists, dealt);
        if (!text)
            continue;
        draws--;
        if (g_hash_table_add(tried, text))
            test = listed_case_by_text(recipe, text);
    }
    return test;
}
