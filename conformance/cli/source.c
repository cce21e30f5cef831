#include "cli/source.h"

#include <inttypes.h>
#include <string.h>

#include "backend/protocol.h"
#include "base/json_lines.h"
#include "base/text.h"
#include "case/case_json.h"
#include "cli/model.h"
#include "dialects/registry.h"
#include "report/wording.h"

/* Cases come from a file, from a model's layers, from a list of ids or from the suite. */
struct Source {
    const SelectOptions *options;
    char **dialects, **ops, **dtypes;
    Selection selection;

    LineReader *reader;
    GPtrArray *nodes, *layers; /* the layers belong to the nodes */
    CaseSuite *suite;
    uint64_t places; /* 0 for a file */
    uint64_t step;   /* between the suite's places; it has no factor in common with their number */

    GMutex lock;
    uint64_t next_place;
    Promises *promises;
    GHashTable *seen; /* the ids handed out, unless they come from the suite */
    bool ended;       /* so that no other job reads on behind an error */
};

void select_options_add(SelectOptions *options, GOptionContext *context)
{
    const GOptionEntry entries[] = {
        {"dialect", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->dialects, "Only these dialects",
         "NAME,..."},
        {"op", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->ops, "Only these operators", "NAME,..."},
        {"dtype", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->dtypes, "Only these types",
         "NAME,..."},
        {"level", 0, 0, G_OPTION_ARG_STRING, &options->level,
         "smoke, standard (the default) or full", "LEVEL"},
        {"seed", 0, 0, G_OPTION_ARG_STRING, &options->seed, "Other cases (default: 0)", "N"},
        {"shard", 0, 0, G_OPTION_ARG_STRING, &options->shard, "Part I of N, counted from 1", "I/N"},
        {"case", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->ids, "Only this case; may be repeated",
         "ID"},
        {"cases", 0, 0, G_OPTION_ARG_FILENAME, &options->cases,
         "The cases in a file (- is standard input)", "FILE"},
        {"model", 0, 0, G_OPTION_ARG_FILENAME, &options->model,
         "Cases shaped like the layers of an ONNX model", "FILE"},
        {"profile", 0, 0, G_OPTION_ARG_FILENAME, &options->profile, "What the backend claims",
         "FILE"},
        {0},
    };
    g_option_context_add_main_entries(context, entries, NULL);
}

void select_options_clear(SelectOptions *options)
{
    g_strfreev(options->dialects);
    g_strfreev(options->ops);
    g_strfreev(options->dtypes);
    g_strfreev(options->ids);
    g_free(options->level);
    g_free(options->seed);
    g_free(options->shard);
    g_free(options->cases);
    g_free(options->model);
    g_free(options->profile);
}

/* An option may be repeated, and each may hold a list. */
static char **split_lists(char **lists)
{
    if (!lists)
        return NULL;
    g_autofree char *joined = g_strjoinv(",", lists);
    char **names = *joined ? g_strsplit(joined, ",", -1) : g_strdupv(lists);
    for (char **name = names; *name; name++)
        g_strstrip(*name);
    return names;
}

/* A backend may know dialects that this version does not. */
static char **known_dialects(char **names)
{
    g_autoptr(GStrvBuilder) known = g_strv_builder_new();
    for (; *names; names++) {
        int row = 0;
        while (operator_at(row) && strcmp(operator_at(row)->dialect, *names) != 0)
            row++;
        if (operator_at(row))
            g_strv_builder_add(known, *names);
    }
    return g_strv_builder_end(known);
}

static bool read_selection(Source *source, GError **error)
{
    const SelectOptions *options = source->options;
    Selection *selection = &source->selection;
    selection->dialects = (const char *const *)source->dialects;
    selection->ops = (const char *const *)source->ops;
    selection->dtypes = (const char *const *)source->dtypes;
    selection->level = LEVEL_STANDARD;
    if (options->cases && options->model)
        return fail(error, "give --cases or --model, not both");
    guint64 seed = 0;
    if (options->seed && !g_ascii_string_to_unsigned(options->seed, 10, 0, UINT64_MAX, &seed, NULL))
        return fail(error, "--seed is '%s'; it must be a whole number from 0 to 2^64 - 1",
                    options->seed);
    selection->seed = seed;
    return (!options->level || suite_level_from_name(options->level, &selection->level, error)) &&
           (!options->shard || selection_set_shard(selection, options->shard, error));
}

static bool allows(char **names, const char *name)
{
    return !names || g_strv_contains((const char *const *)names, name);
}

static bool read_layers(Source *source, GError **error)
{
    source->nodes = model_read(source->options->model, error);
    source->layers = g_ptr_array_new();
    for (guint i = 0; source->nodes && i < source->nodes->len; i++) {
        const ModelNode *node = source->nodes->pdata[i];
        if (node->layer)
            g_ptr_array_add(source->layers, node->layer);
        g_autofree char *label = model_node_label(node);
        if (!source->options->ids && allows(source->ops, node->op) &&
            (!node->dtype || allows(source->dtypes, node->dtype)))
            promises_add_node(source->promises, node->id, label, node->left_out);
    }
    source->places = (uint64_t)source->layers->len * LAYER_VARIANTS;
    return source->nodes;
}

static bool open_origin(Source *source, GError **error)
{
    const SelectOptions *options = source->options;
    if (options->cases) {
        source->reader = line_reader_open(options->cases, error);
        return source->reader;
    }
    if (options->model)
        return read_layers(source, error);
    if (options->ids) {
        source->places = g_strv_length(options->ids);
        return true;
    }
    source->suite = suite_open(&source->selection, error);
    source->places = source->suite ? suite_places(source->suite) : 0;
    return source->suite;
}

Source *source_open(const SelectOptions *options, const Profile *profile, char **dialects,
                    GError **error)
{
    g_autoptr(Source) source = g_new0(Source, 1);
    g_mutex_init(&source->lock);
    source->options = options;
    source->step = 1;
    source->seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    source->dialects = split_lists(options->dialects);
    source->ops = split_lists(options->ops);
    source->dtypes = split_lists(options->dtypes);
    source->selection.profile = profile;
    if (!read_selection(source, error))
        return NULL;

    Origin origin = options->ids     ? ORIGIN_IDS
                    : options->cases ? ORIGIN_FILE
                    : options->model ? ORIGIN_MODEL
                                     : ORIGIN_SUITE;
    source->promises = promises_new(&source->selection, origin);
    for (char **id = options->ids; id && *id; id++)
        promises_add_id(source->promises, *id);

    if (dialects && origin == ORIGIN_SUITE && !source->dialects &&
        !(profile && profile->dialects)) {
        source->dialects = known_dialects(dialects);
        source->selection.dialects = (const char *const *)source->dialects;
    }
    if (!open_origin(source, error))
        return NULL;
    return g_steal_pointer(&source);
}

void source_free(Source *source)
{
    if (!source)
        return;
    g_clear_pointer(&source->suite, suite_free);
    g_clear_pointer(&source->reader, line_reader_free);
    g_clear_pointer(&source->layers, g_ptr_array_unref);
    g_clear_pointer(&source->nodes, g_ptr_array_unref);
    promises_free(source->promises);
    g_strfreev(source->dialects);
    g_strfreev(source->ops);
    g_strfreev(source->dtypes);
    g_hash_table_unref(source->seen);
    g_mutex_clear(&source->lock);
    g_free(source);
}

static uint64_t common_factor(uint64_t a, uint64_t b)
{
    while (b > 0) {
        uint64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

void source_scatter(Source *source)
{
    /* Steps of the golden ratio spread most evenly. */
    source->step = source->places * 618 / 1000 + 1;
    while (common_factor(source->step, source->places) != 1)
        source->step++;
}

static Case *next_of_suite(Source *source)
{
    Case *test = NULL;
    while (!test) {
        g_mutex_lock(&source->lock);
        uint64_t place = source->next_place;
        source->next_place += place < source->places;
        g_mutex_unlock(&source->lock);
        if (place == source->places)
            break;
        test = suite_case_at(source->suite, place * source->step % source->places);
    }
    if (test) {
        g_mutex_lock(&source->lock);
        promises_offer(source->promises, test, true);
        g_mutex_unlock(&source->lock);
    }
    return test;
}

/* The suite selects for itself; these two do the same for the other origins. */
static bool is_named(const Source *source, const Case *test)
{
    const Tensor *input = test->input_count > 0 ? test->inputs[0] : NULL;
    return allows(source->dialects, test->dialect) && allows(source->ops, test->op) &&
           allows(source->dtypes, input ? dtype_name(input->dtype) : "") &&
           allows(source->options->ids, test->id);
}

static bool is_in_shard(const Source *source, uint64_t place)
{
    const Selection *selection = &source->selection;
    return selection->shards == 0 || place % selection->shards == selection->shard - 1;
}

bool source_is_testable(const Source *source)
{
    for (guint i = 0; source->nodes && i < source->nodes->len; i++)
        if (!((const ModelNode *)source->nodes->pdata[i])->left_out)
            return true;
    return !source->nodes;
}

static bool check_end(const Source *source, GError **error)
{
    const SelectOptions *options = source->options;
    const char *origin = text_or(options->cases, text_or(options->model, "the suite"));
    for (char **id = options->ids; id && *id && !options->shard; id++)
        if (!g_hash_table_contains(source->seen, *id))
            return fail(error, "no case '%s' was selected from %s", *id, origin);
    /* The promises name the nodes of a model that has none to test. */
    return g_hash_table_size(source->seen) > 0 || !source_is_testable(source) ||
           fail(error, "no case was selected from %s", origin);
}

/* A misspelling would make a case invalid, so that a backend passes by refusing it. */
static bool check_mistakes(const Source *source, const Case *test, uint64_t place, GError **error)
{
    g_autoptr(Operation) operation = operation_from_case(test);
    if (operation->mistake == MISTAKE_MISSPELT)
        return fail(error, "%s", operation->error);
    g_autofree char *line = line_reader_place(source->reader);
    bool doubtful = operation->mistake == MISTAKE_LIKELY || operation->class == CLASS_UNSUPPORTED;
    if (doubtful && is_named(source, test) && is_in_shard(source, place))
        warn_user("%s: the case is %s: %s", line, case_class_name(operation->class),
                  operation->error);
    return true;
}

static Case *next_of_file(const Source *source, uint64_t place, GError **error)
{
    g_autoptr(json_object) object = line_reader_next(source->reader, error);
    if (!object)
        return NULL;
    g_autoptr(Case) test = case_read(object, error);
    if (test && (case_is_classed(object) || check_mistakes(source, test, place, error)))
        return g_steal_pointer(&test);
    line_reader_locate(source->reader, error);
    return NULL;
}

static Case *next_of_model(const Source *source, uint64_t place)
{
    const Profile *profile = source->selection.profile;
    g_autoptr(Case) test = suite_case_like(source->layers->pdata[place / LAYER_VARIANTS],
                                           place % LAYER_VARIANTS, source->selection.seed);
    if (test && profile && profile->limits.finite_only && !case_is_finite(test))
        return NULL;
    return g_steal_pointer(&test);
}

static Case *next_of_others(Source *source, GError **error)
{
    while (source->reader || source->next_place < source->places) {
        uint64_t place = source->next_place++;
        g_autoptr(GError) cause = NULL;
        g_autoptr(Case) test = source->reader ? next_of_file(source, place, &cause)
                               : source->layers
                                   ? next_of_model(source, place)
                                   : suite_case_by_id(source->options->ids[place], &cause);
        if (cause) {
            g_propagate_error(error, g_steal_pointer(&cause));
            return NULL;
        }
        if (!test && source->reader)
            break;
        if (!test || !is_named(source, test))
            continue;
        promises_offer(source->promises, test, is_in_shard(source, place));
        if (!is_in_shard(source, place))
            continue;
        bool reserved = strcmp(test->id, HELLO) == 0;
        if (!reserved && g_hash_table_add(source->seen, g_strdup(test->id)))
            return g_steal_pointer(&test);
        if (source->reader) {
            fail(error, "%s has the id '%s' too", reserved ? "the greeting" : "an earlier case",
                 test->id);
            line_reader_locate(source->reader, error);
            return NULL;
        }
    }
    check_end(source, error);
    return NULL;
}

Case *source_next(Source *source, GError **error)
{
    if (source->suite)
        return next_of_suite(source);
    g_mutex_lock(&source->lock);
    Case *test = source->ended ? NULL : next_of_others(source, error);
    source->ended = !test;
    g_mutex_unlock(&source->lock);
    return test;
}

Promises *source_promises(Source *source)
{
    return source->promises;
}

double source_fraction(Source *source)
{
    if (source->places == 0)
        return -1;
    g_mutex_lock(&source->lock);
    double fraction = (double)source->next_place / (double)source->places;
    g_mutex_unlock(&source->lock);
    return fraction;
}

static void describe_names(GString *text, const char *label, char **names)
{
    g_autofree char *list = names ? g_strjoinv(",", names) : NULL;
    if (list)
        g_string_append_printf(text, "%s%s %s", text->len ? ", " : "", label, list);
}

char *source_describe(const Source *source)
{
    const SelectOptions *options = source->options;
    const Selection *selection = &source->selection;
    GString *text = g_string_new(NULL);
    if (options->cases)
        g_string_printf(text, "cases from %s",
                        strcmp(options->cases, "-") ? options->cases : "standard input");
    else if (options->model)
        g_string_printf(text, "layers of %s, seed %" PRIu64, options->model, selection->seed);
    else if (source->suite)
        g_string_printf(text, "level %s, seed %" PRIu64, suite_level_name(selection->level),
                        selection->seed);
    describe_names(text, "case", options->ids);
    describe_names(text, "dialect", source->dialects);
    describe_names(text, "op", source->ops);
    describe_names(text, "dtype", source->dtypes);
    if (selection->shards)
        g_string_append_printf(text, ", shard %u/%u", selection->shard, selection->shards);
    return g_string_free(text, FALSE);
}

char *source_repeat_words(const Source *source)
{
    const SelectOptions *options = source->options;
    const char *file = text_or(options->cases, options->model);
    if (file && (strcmp(file, "-") == 0 || g_str_has_prefix(file, "/dev/")))
        return NULL;
    GString *words = g_string_new(NULL);
    if (file) {
        append_word(words, options->cases ? "--cases" : "--model");
        append_word(words, file);
    }
    if (options->model && options->seed)
        g_string_append_printf(words, " --seed %" PRIu64, source->selection.seed);
    return g_string_free(words, FALSE);
}
