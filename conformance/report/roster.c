#include "report/roster.h"

#include <inttypes.h>
#include <string.h>

#include "base/text.h"

struct Roster {
    GMutex lock;
    GPtrArray *models;
    GHashTable *by_case;   /* a case's id -> its ModelNode */
    GHashTable *essential; /* a set of ids */
};

static void forget_description(ModelNode *node)
{
    g_free(node->op);
    g_free(node->name);
    g_free(node->dialect);
    g_free(node->dtype);
    json_object_put(node->input_shape);
    json_object_put(node->output_shape);
    g_free(node->parameters);
    g_free(node->note);
    g_free(node->left_out);
}

static void node_free(void *data)
{
    ModelNode *node = data;
    forget_description(node);
    g_free(node->id);
    g_free(node->room);
    g_ptr_array_unref(node->failing);
    g_free(node);
}

static void model_free(void *data)
{
    ModelFile *model = data;
    g_free(model->file);
    g_free(model->sha256);
    g_strfreev(model->input_shapes);
    g_hash_table_unref(model->by_id);
    g_ptr_array_unref(model->nodes);
    g_free(model);
}

Roster *roster_new(void)
{
    Roster *roster = g_new(Roster, 1);
    g_mutex_init(&roster->lock);
    roster->models = g_ptr_array_new_with_free_func(model_free);
    roster->by_case = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    roster->essential = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return roster;
}

void roster_free(Roster *roster)
{
    g_hash_table_unref(roster->by_case);
    g_hash_table_unref(roster->essential);
    g_ptr_array_unref(roster->models);
    g_mutex_clear(&roster->lock);
    g_free(roster);
}

const GPtrArray *roster_models(const Roster *roster)
{
    return roster->models;
}

ModelFile *roster_model(Roster *roster, const char *file, const char *sha256, char **input_shapes)
{
    char **shapes = input_shapes ? input_shapes : (char *[]){NULL};
    for (guint i = 0; i < roster->models->len; i++) {
        ModelFile *model = roster->models->pdata[i];
        if (g_str_equal(model->sha256, sha256) &&
            g_strv_equal((const char *const *)model->input_shapes, (const char *const *)shapes))
            return model;
    }
    ModelFile *model = g_new(ModelFile, 1);
    *model = (ModelFile){g_strdup(file), g_strdup(sha256), g_strdupv(shapes),
                         g_ptr_array_new_with_free_func(node_free),
                         g_hash_table_new(g_str_hash, g_str_equal)};
    g_ptr_array_add(roster->models, model);
    return model;
}

/* A list of sizes, with null for one that is not known; otherwise NULL. */
static json_object *shape_in(json_object *entry, const char *key)
{
    json_object *shape = json_object_object_get(entry, key);
    for (size_t axis = 0; axis < list_length(shape); axis++) {
        json_object *size = json_object_array_get_idx(shape, axis);
        if (size && !json_object_is_type(size, json_type_int))
            return NULL;
    }
    return list_length(shape) > 0 ? json_copy(shape) : NULL;
}

static void describe(ModelNode *node, json_object *entry)
{
    const char *name = get_text(entry, "name");
    const ModelNode *twin =
        g_hash_table_lookup(node->model->by_id, text_or(get_text(entry, "same_as"), ""));
    forget_description(node);
    node->op = g_strdup(get_text(entry, "op"));
    node->name = name && *name ? g_strdup(name) : NULL;
    node->dialect = g_strdup(get_text(entry, "dialect"));
    node->dtype = g_strdup(get_text(entry, "dtype"));
    node->input_shape = shape_in(entry, "input_shape");
    node->output_shape = shape_in(entry, "output_shape");
    node->parameters = g_strdup(get_text(entry, "parameters"));
    node->note = g_strdup(get_text(entry, "note"));
    node->left_out = g_strdup(get_text(entry, "left_out"));
    node->twin = twin == node ? NULL : twin;
}

static uint64_t count_in(json_object *object, const char *key)
{
    return (uint64_t)MAX(json_object_get_int(json_object_object_get(object, key)), 0);
}

static void take_up_omitted(ModelNode *node, json_object *omitted)
{
    if (count_in(omitted, "cases") <= node->absent.all)
        return;
    node->absent = (CaseCount){count_in(omitted, "cases"), count_in(omitted, "essential")};
    g_free(node->room);
    node->room = get_text(omitted, "room") ? printable(get_text(omitted, "room")) : NULL;
}

ModelNode *model_add_node(ModelFile *model, json_object *entry)
{
    const char *id = get_text(entry, "id");
    if (!id || !*id || !get_text(entry, "op"))
        return NULL;
    ModelNode *node = g_hash_table_lookup(model->by_id, id);
    if (!node) {
        node = g_new(ModelNode, 1);
        *node = (ModelNode){model, g_strdup(id), .failing = g_ptr_array_new_with_free_func(g_free)};
        g_ptr_array_add(model->nodes, node);
        g_hash_table_insert(model->by_id, node->id, node);
    }
    if (!node->op || (node->left_out && !get_text(entry, "left_out")))
        describe(node, entry);
    take_up_omitted(node, json_object_object_get(entry, "omitted"));
    json_object *required = json_object_object_get(entry, "required");
    node->required |= !required || json_object_get_boolean(required);
    return node;
}

json_object *model_node_to_json(const ModelNode *node)
{
    json_object *entry = json_object_new_object();
    put_text(entry, "id", node->id);
    put_text(entry, "name", node->name);
    put_text(entry, "dialect", node->dialect);
    put_text(entry, "op", node->op);
    put_text(entry, "dtype", node->dtype);
    put(entry, "input_shape", json_copy(node->input_shape));
    put(entry, "output_shape", json_copy(node->output_shape));
    put_text(entry, "parameters", node->parameters);
    put_text(entry, "note", node->note);
    put_text(entry, "left_out", node->left_out);
    put_text(entry, "same_as", node->twin ? node->twin->id : NULL);
    put_flag(entry, "required", node->required);
    return entry;
}

json_object *model_to_json(const ModelFile *model)
{
    json_object *object = json_object_new_object();
    put_text(object, "file", model->file);
    put_text(object, "sha256", model->sha256);
    put_texts(object, "input_shapes", (const char *const *)model->input_shapes);
    return object;
}

char *model_node_label(const ModelNode *node)
{
    g_autofree char *label =
        g_strdup_printf("node '%s' (%s)", text_or(node->name, node->id), node->op);
    return printable(label);
}

static void count_case(const Roster *roster, const char *id, CaseCount *count)
{
    count->all++;
    count->essential += g_hash_table_contains(roster->essential, id);
}

void roster_offer(Roster *roster, ModelNode *node, const Case *test, bool in_shard, bool essential)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&roster->lock);
    *(in_shard ? &node->offered : &node->in_other_shard) |= !case_is_shape_only(test);
    if (!in_shard)
        return;
    g_hash_table_insert(roster->by_case, g_strdup(test->id), node);
    if (essential)
        g_hash_table_add(roster->essential, g_strdup(test->id));
    count_case(roster, test->id, &node->selected);
}

void roster_omit(Roster *roster, const char *id, const char *room)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&roster->lock);
    ModelNode *node = g_hash_table_lookup(roster->by_case, id);
    if (!node)
        return;
    count_case(roster, id, &node->omitted);
    if (!g_hash_table_contains(roster->essential, id) || strstr(text_or(node->room, ""), room))
        return;
    g_autofree char *earlier = node->room;
    node->room = g_strjoin(" ", room, earlier, NULL);
}

void roster_withdraw(Roster *roster, const Case *test)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&roster->lock);
    ModelNode *node = g_hash_table_lookup(roster->by_case, test->id);
    if (node)
        node->selected.all--;
}

/* The layers take turns. */
char *model_room_in_cases(const ModelFile *model)
{
    uint64_t layers = 0, turns = 0;
    for (guint i = 0; i < model->nodes->len; i++) {
        const ModelNode *node = model->nodes->pdata[i];
        layers += node->selected.all > 0;
        turns = MAX(turns, node->selected.essential);
    }
    return g_strdup_printf("--max-cases %" PRIu64, layers * turns);
}

static json_object *marked_node(const ModelNode *node)
{
    json_object *entry = model_node_to_json(node);
    if (node->absent.all + node->omitted.all == 0)
        return entry;
    json_object *omitted = put(entry, "omitted", json_object_new_object());
    put_count(omitted, "cases", node->absent.all + node->omitted.all);
    put_count(omitted, "essential", node->absent.essential + node->omitted.essential);
    put_text(omitted, "room", node->room);
    return entry;
}

void roster_mark(Roster *roster, Case *test)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&roster->lock);
    const ModelNode *node = g_hash_table_lookup(roster->by_case, test->id);
    if (!node)
        return;
    json_object_put(test->from_model);
    test->from_model = model_to_json(node->model);
    put_text(test->from_model, "layer", node->id);
    put_flag(test->from_model, "essential", g_hash_table_contains(roster->essential, test->id));
    json_object *layers = put(test->from_model, "layers", json_object_new_array());
    for (guint i = 0; i < node->model->nodes->len; i++)
        json_object_array_add(layers, marked_node(node->model->nodes->pdata[i]));
}

ModelNode *roster_take_up(Roster *roster, const Case *test, bool *essential)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&roster->lock);
    json_object *mark = test->from_model, *layers = json_object_object_get(mark, "layers");
    const char *file = get_text(mark, "file"), *sha256 = get_text(mark, "sha256");
    g_auto(GStrv) input_shapes = NULL;
    if (!file || !sha256 || !get_texts(mark, "input_shapes", &input_shapes, NULL))
        return NULL;
    *essential = json_object_get_boolean(json_object_object_get(mark, "essential"));
    ModelFile *model = roster_model(roster, file, sha256, input_shapes);
    for (size_t i = 0; i < list_length(layers); i++)
        if (!model_add_node(model, json_object_array_get_idx(layers, i)))
            return NULL;
    return g_hash_table_lookup(model->by_id, text_or(get_text(mark, "layer"), ""));
}

const ModelNode *roster_node_of(Roster *roster, const Case *test)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&roster->lock);
    return g_hash_table_lookup(roster->by_case, test->id);
}

bool roster_is_essential(Roster *roster, const Case *test)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&roster->lock);
    return g_hash_table_contains(roster->essential, test->id);
}

void roster_note(Roster *roster, const Case *test, const Fate *fate, bool judged)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&roster->lock);
    ModelNode *node = g_hash_table_lookup(roster->by_case, test->id);
    if (!node)
        return;
    node->counts.of[fate->outcome]++;
    count_case(roster, test->id, &node->run);
    node->judged |= judged;
    node->too_wide += fate->weight == WEIGHT_TOO_WIDE;
    node->declined += fate->outcome == OUTCOME_UNSUPPORTED && !case_is_shape_only(test);
    node->unjudged += fate->outcome == OUTCOME_UNJUDGED && !case_is_shape_only(test);
    if (fate->outcome == OUTCOME_FAIL || fate->outcome == OUTCOME_CRASH)
        g_ptr_array_add(node->failing, g_strdup(test->id));
}

char *model_node_gap(const ModelNode *node)
{
    const ModelNode *own = node->twin ? node->twin : node;
    if (own->judged)
        return NULL;
    if (own->left_out)
        return g_strconcat("left out, since ", own->left_out, NULL);
    if (!own->offered && own->room && model_node_is_due(own))
        return g_strconcat("the file has no case of it with values; generate it with ", own->room,
                           NULL);
    if (!own->offered)
        return g_strdup(!model_node_is_due(own)
                            ? "the selection leaves it out"
                            : "the file has no case of it with values; generate it with room for "
                              "one, in --budget or --max-cases");
    const char *why = own->declined                     ? ": the backend declined it"
                      : own->too_wide                   ? ": the bounds were too wide to tell much"
                      : own->counts.of[OUTCOME_MISSING] ? ": its results are missing"
                      : own->unjudged ? ": its cases could not be put to this backend"
                      : counts_total(&own->counts) == 0 ? ": none of its cases was reached"
                                                        : "";
    return g_strconcat("no value of it was judged", why, NULL);
}

CaseCount model_node_cases(const ModelNode *node)
{
    CaseCount absent = node->required ? node->absent : (CaseCount){0};
    return (CaseCount){node->selected.all + absent.all,
                       node->selected.essential + absent.essential};
}

char *model_node_doubt(const ModelNode *node)
{
    if (!node->judged)
        return NULL;
    if (node->declined)
        return g_strdup_printf("the backend declined %" PRIu64 " of its cases, which differ from "
                               "the others only in their values",
                               node->declined);
    uint64_t needed = model_node_cases(node).essential;
    if (node->run.essential >= needed)
        return NULL;
    g_autofree char *room = node->room ? g_strconcat("generate it with ", node->room, NULL)
                                       : model_room_in_cases(node->model);
    return g_strdup_printf(
        "it takes %" PRIu64 " case%s to meet each pattern of values, and the budget held %" PRIu64
        " of them; %s%s",
        needed, plural(needed), node->run.essential, room, node->room ? "" : " holds them");
}

bool model_node_is_due(const ModelNode *node)
{
    return node->required && (node->offered || !node->in_other_shard);
}

void roster_add_unmet(const Roster *roster, GPtrArray *phrases)
{
    for (guint i = 0; i < roster->models->len; i++) {
        const ModelFile *model = roster->models->pdata[i];
        for (guint j = 0; j < model->nodes->len; j++) {
            const ModelNode *node = model->nodes->pdata[j];
            g_autofree char *label = model_node_label(node), *gap = model_node_gap(node);
            if (gap && !node->twin && model_node_is_due(node))
                g_ptr_array_add(phrases, g_strdup_printf("%s of the model: %s", label, gap));
            g_autofree char *doubt = model_node_doubt(node);
            if (doubt)
                g_ptr_array_add(phrases,
                                g_strdup_printf("part of %s of the model: %s", label, doubt));
        }
    }
}
