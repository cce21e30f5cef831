/* Cases as C source, for a device that has neither files nor a connection. */
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "backend/resolve.h"
#include "base/containers.h"
#include "base/error.h"
#include "base/resource.h"
#include "base/text.h"
#include "case/case_json.h"
#include "dialects/registry.h"
#include "export/export.h"
#include "harness/harness.h"
#include "operation/outline.h"
#include "suite/digest.h"
#include "suite/suite.h"

enum {
    /* A vector's tensors take at most this share of the budget in RAM, unless a model sets them. */
    ARENA_SHARE = 16,
    /* An operator's cases with values get this many times the room of its others. */
    QUESTION_WEIGHT = 3,
    /* What a compiler may put before a string to align it. */
    ALIGNMENT_SLACK = 8,
    KIB = 1024,
    SCRATCH_LANES = 64,
    SCRATCH_TABLE = 2 * KIB,
    WORDS = sizeof(CallParameters) / sizeof(uint32_t),
};

G_STATIC_ASSERT(WORDS <= UINT8_MAX);

typedef struct {
    Case *test;
    /* The lowest are kept. A layer's cases come with the most telling first; for any other it is a
     * hash of the id, so that order of arrival is no bias. A sequence has that of its first. */
    char *rank;
    uint64_t arrival; /* they are written in this order, on which a kernel's state may depend */
    size_t bytes;
    bool essential;
} Kept;

/* The cases of one operator and type, or of one layer: either those with values, or the others. */
typedef struct {
    GSequence *kept;
    size_t bytes, weight;
    const ModelNode *layer; /* if the share has a layer's values */
} Share;

struct Vectors {
    uint64_t budget, bytes;
    GTree *shares;
    HarnessSetup setup;
    bool asks_shapes, asks_refusals;
    Roster *roster;
    GPtrArray *omitted;             /* the ids of the layers' cases that found no room */
    char *sequence_rank, *instance; /* of the case that was offered last */
    uint64_t offered, offered_bytes, essential_bytes;
    uint64_t too_large; /* cases that were left out for their RAM */
};

static void free_kept(void *data)
{
    Kept *kept = data;
    case_free(kept->test);
    g_free(kept->rank);
    g_free(kept);
}

static void free_share(void *data)
{
    g_sequence_free(((Share *)data)->kept);
    g_free(data);
}

static int compare_ranks(const void *a, const void *b, G_GNUC_UNUSED void *unused)
{
    return strcmp(((const Kept *)a)->rank, ((const Kept *)b)->rank);
}

Vectors *vectors_new(uint64_t budget, const Profile *profile, Roster *roster)
{
    Vectors *vectors = g_new(Vectors, 1);
    *vectors = (Vectors){.budget = budget,
                         .bytes = sizeof(HarnessVector) + sizeof(HarnessSetup),
                         .shares = g_tree_new_full(compare_texts, NULL, g_free, free_share),
                         .roster = roster,
                         .omitted = g_ptr_array_new_with_free_func(g_free)};
    vectors->offered_bytes = vectors->essential_bytes = vectors->bytes;
    if (!profile)
        return vectors;
    vectors->setup.alignment = (uint32_t)profile->alignment;
    vectors->setup.may_read_past = (uint32_t)profile->may_read_past;
    /* Most plugins have no shape function, and we cannot see this one, so the default is no claim. */
    vectors->asks_shapes =
        profile->shape_inference && json_object_object_get(profile->source, "shape_inference");
    vectors->asks_refusals = vectors->asks_shapes && profile->validates;
    return vectors;
}

void vectors_free(Vectors *vectors)
{
    g_tree_unref(vectors->shares);
    g_ptr_array_unref(vectors->omitted);
    g_free(vectors->sequence_rank);
    g_free(vectors->instance);
    g_free(vectors);
}

/* Source text, and the bytes that it compiles to. */
typedef struct {
    GString *text;
    size_t bytes;
} Code;

static void append_literal(Code *code, const void *bytes, size_t length)
{
    enum {
        LINE = 24
    };
    static const char plain[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "{}[]:,._-";
    bool is_text = !memchr(bytes, 0, length) && g_utf8_validate(bytes, (gssize)length, NULL);
    g_string_append_c(code->text, '"');
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = ((const unsigned char *)bytes)[i];
        if (i > 0 && i % LINE == 0 && !is_text)
            g_string_append(code->text, "\"\n          \"");
        if (is_text && strchr(plain, byte))
            g_string_append_c(code->text, (char)byte);
        else
            g_string_append_printf(code->text, byte == '"' ? "\\\"" : "\\%03o", byte);
    }
    g_string_append_c(code->text, '"');
    code->bytes += length + 1 + ALIGNMENT_SLACK;
}

static void append_heading(Code *code, const Tensor *output)
{
    g_autoptr(json_object) object = tensor_to_json(output, ENCODING_BYTES);
    g_autoptr(GString) heading = g_string_new(line_text(object));
    g_string_append(g_string_truncate(heading, heading->len - 1), ",\"bytes\":\"");
    append_literal(code, heading->str, heading->len);
}

static void append_unjudged(Code *code, const Operation *operation)
{
    for (int output = 0; output < operation->output_count; output++) {
        g_autofree unsigned char *cells = plugin_unjudged_cells(operation, output);
        g_string_append(code->text, output ? ", " : "     {");
        if (cells)
            append_literal(code, cells, ((size_t)operation->outputs[output]->cells + 7) / 8);
        else
            g_string_append(code->text, "NULL");
    }
    g_string_append(code->text, "},\n");
}

/* What a case has the harness do. */
typedef struct {
    bool computes, asks;
    Resolved resolved; /* zeros unless it computes */
    Query query;
} Calls;

static Calls calls_of(const Operation *operation)
{
    Calls calls;
    calls.computes = resolve(operation, &calls.resolved);
    calls.asks = resolve_query(operation, &calls.query);
    if (!calls.computes)
        calls.resolved = (Resolved){.kind = calls.query.kind};
    return calls;
}

/* Lists the words in which `to` differs from `from`, and returns their number. */
static int append_words(Code *code, const CallParameters *from, const CallParameters *to)
{
    uint32_t before[WORDS], after[WORDS];
    memcpy(before, from, sizeof before);
    memcpy(after, to, sizeof after);
    int count = 0;
    for (unsigned number = 0; number < WORDS; number++) {
        if (after[number] == before[number])
            continue;
        g_string_append_printf(code->text, "{%u, %" PRIu32 "U}, ", number, after[number]);
        count++;
    }
    code->bytes += (size_t)count * sizeof(HarnessWord);
    return count;
}

static void append_slot(Code *code, const Slot *slot)
{
    g_string_append_printf(code->text, "         {%d, %d, %d, %d, %d, %d, %d", slot->place,
                           slot->type, slot->order, slot->is_output, slot->rank, slot->is_unbatched,
                           slot->skew);
    for (int axis = 0; axis < slot->rank; axis++)
        g_string_append_printf(code->text, "%s%" PRId32, axis ? ", " : ", {", slot->size[axis]);
    g_string_append_c(code->text, '}');
    g_string_append(code->text, slot->values ? ",\n          " : ", NULL");
    if (slot->values)
        append_literal(code, slot->values, slot_bytes(slot));
    int strides = slot->strides ? slot->rank - slot->is_unbatched : 0;
    for (int axis = 0; axis < strides; axis++)
        g_string_append_printf(code->text, "%s%" PRId64,
                               axis ? ", " : ",\n          (const int64_t[]){",
                               slot->strides[axis]);
    g_string_append(code->text, strides ? "}},\n" : ", NULL},\n");
    code->bytes += sizeof(Slot) + (strides ? strides * sizeof(int64_t) + ALIGNMENT_SLACK : 0);
}

static void append_outputs(Code *code, const Operation *operation)
{
    for (int output = 0; output < operation->output_count; output++) {
        g_string_append(code->text, output ? ",\n      " : ",\n     {");
        append_heading(code, operation->outputs[output]);
    }
    g_string_append(code->text, "},\n");
    append_unjudged(code, operation);
}

/* `before` is the case of the vector before, or NULL. */
static void append_vector(Code *code, const Case *before, const Case *test,
                          const Operation *operation, const Calls *calls)
{
    static const CallParameters zeros;
    HarnessInstance instance = continues_instance(before, test) ? HARNESS_SAME_INSTANCE
                               : test->instance                 ? HARNESS_NEW_INSTANCE
                                                                : HARNESS_NO_INSTANCE;
    const Resolved *resolved = &calls->resolved;
    g_autoptr(json_object) id = json_object_new_string(operation->id);
    g_string_append(code->text, "    {");
    append_literal(code, line_text(id), strlen(line_text(id)));
    if (calls->computes)
        append_outputs(code, operation);
    else
        g_string_append(code->text, ", {NULL}, {NULL},\n");
    g_string_append(code->text, "     (const HarnessWord[]){");
    int word_count = append_words(code, &zeros, &resolved->parameters);
    int question_count =
        calls->asks ? append_words(code, &resolved->parameters, &calls->query.parameters) : 0;
    g_string_append(code->text, calls->computes ? "},\n     (const Slot[]){\n" : "},\n     NULL");
    for (int i = 0; i < resolved->slot_count; i++)
        append_slot(code, &resolved->slots[i]);
    g_string_append_printf(code->text, "%s,\n     %" PRId32 ", %" PRId32 ", %d, %d, %d, %d, %d},\n",
                           calls->computes ? "     }" : "", resolved->kind,
                           calls->asks ? calls->query.type : 0, word_count, question_count,
                           resolved->slot_count, (int)instance, digest_of_vector(test));
    code->bytes += sizeof(HarnessVector) + 2 * (size_t)ALIGNMENT_SLACK;
}

/* An integer kernel's scratch is commonly a 32-bit sum for each channel. */
static size_t scratch_room(const Vectors *vectors, const Operation *operation)
{
    if (dtype_is_float(operation->inputs[0]->dtype) || operation->status != RESULT_OK ||
        operation->shape_only)
        return 0;
    size_t channels = (size_t)operation_outline(operation).image.size[1];
    return harness_room(&vectors->setup, MIN(channels, INT32_MAX) * sizeof(int32_t), 0);
}

/* Where the budget allows, also a 64-bit sum for each channel in whole vectors, or a small table. */
static size_t ample_scratch_room(const Vectors *vectors, const Operation *operation)
{
    if (operation->status != RESULT_OK || operation->shape_only)
        return 0;
    size_t channels = (size_t)operation_outline(operation).image.size[1];
    size_t sums = (channels + SCRATCH_LANES - 1) / SCRATCH_LANES * SCRATCH_LANES * sizeof(int64_t);
    size_t bytes = MIN(MAX(sums, SCRATCH_TABLE), vectors->budget / ARENA_SHARE);
    return MAX(harness_room(&vectors->setup, bytes, 0), scratch_room(vectors, operation));
}

/* The bytes of a vector's buffers: bare, or with all that the harness puts around its tensors. */
static size_t ram_for(const Vectors *vectors, const Operation *operation, const Resolved *resolved,
                      bool bare)
{
    size_t bytes = bare ? scratch_room(vectors, operation) : ample_scratch_room(vectors, operation);
    for (const Slot *slot = resolved->slots; slot < resolved->slots + resolved->slot_count; slot++)
        bytes += bare ? slot_span_bytes(slot) : harness_slot_room(&vectors->setup, slot);
    return bytes;
}

static GSequenceIter *last_of(const Share *share)
{
    return g_sequence_iter_prev(g_sequence_get_end_iter(share->kept));
}

/* A layer keeps its essential cases while any share has others, and its only case longest. */
static int hold_on_last(const Share *share)
{
    if (share->layer && g_sequence_get_length(share->kept) == 1)
        return 2;
    return ((const Kept *)g_sequence_get(last_of(share)))->essential;
}

static void omit(Vectors *vectors, const Case *test)
{
    if (roster_node_of(vectors->roster, test))
        g_ptr_array_add(vectors->omitted, g_strdup(test->id));
}

static bool gives_way_before(const Share *a, const Share *b)
{
    if (a->bytes == 0 || b->bytes == 0)
        return b->bytes == 0;
    int a_hold = hold_on_last(a), b_hold = hold_on_last(b);
    return a_hold != b_hold ? a_hold < b_hold : a->bytes * a->weight > b->bytes * b->weight;
}

static void drop_from_largest_share(Vectors *vectors)
{
    Share *largest = g_tree_node_value(g_tree_node_first(vectors->shares));
    FOR_EACH_NODE (node, vectors->shares)
        if (gives_way_before(g_tree_node_value(node), largest))
            largest = g_tree_node_value(node);
    GSequenceIter *last = last_of(largest);
    omit(vectors, ((Kept *)g_sequence_get(last))->test);
    size_t bytes = ((Kept *)g_sequence_get(last))->bytes;
    largest->bytes -= bytes;
    vectors->bytes -= bytes;
    g_sequence_remove(last);
}

static Share *share_for(Vectors *vectors, const Case *test, const ModelNode *layer, bool computes)
{
    g_autofree char *name = layer && computes
                                ? g_strdup(layer->id)
                                : g_strjoin(" ", test->dialect, test->op,
                                            dtype_name(test->inputs[case_lead(test)]->dtype),
                                            computes ? NULL : "without values", NULL);
    Share *share = g_tree_lookup(vectors->shares, name);
    if (!share) {
        share = g_new(Share, 1);
        *share =
            (Share){.kept = g_sequence_new(free_kept), .weight = computes ? 1 : QUESTION_WEIGHT};
        share->layer = computes ? layer : NULL;
        g_tree_insert(vectors->shares, g_steal_pointer(&name), share);
    }
    return share;
}

static void note_sequence(Vectors *vectors, const Case *test)
{
    bool follows = suite_may_follow(test->id) ||
                   (test->instance && g_strcmp0(test->instance, vectors->instance) == 0);
    g_free(vectors->instance);
    vectors->instance = g_strdup(test->instance);
    vectors->offered++;
    if (follows && vectors->sequence_rank)
        return;
    g_free(vectors->sequence_rank);
    vectors->sequence_rank = g_compute_checksum_for_string(G_CHECKSUM_MD5, test->id, -1);
}

void vectors_offer(Vectors *vectors, const Case *test)
{
    note_sequence(vectors, test);
    const ModelNode *layer = roster_node_of(vectors->roster, test);
    g_autoptr(Operation) operation = operation_from_case(test);
    Calls calls = calls_of(operation);
    bool wanted = operation->class == CLASS_INVALID ? vectors->asks_refusals : vectors->asks_shapes;
    if (!calls.computes && !(calls.asks && wanted)) {
        roster_withdraw(vectors->roster, test);
        return;
    }
    if (!layer &&
        ram_for(vectors, operation, &calls.resolved, true) > vectors->budget / ARENA_SHARE) {
        vectors->too_large++;
        return;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    Code code = {text, 0};
    append_vector(&code, NULL, test, operation, &calls);
    Share *share = share_for(vectors, test, layer, calls.computes);
    bool essential = roster_is_essential(vectors->roster, test);
    vectors->offered_bytes += code.bytes;
    vectors->essential_bytes += essential ? code.bytes : 0;
    if (code.bytes + sizeof(HarnessVector) + sizeof(HarnessSetup) > vectors->budget) {
        omit(vectors, test);
        return;
    }

    Kept *kept = g_new(Kept, 1);
    char *rank =
        g_strdup_printf("%s%020" PRIu64, layer ? "" : vectors->sequence_rank, vectors->offered);
    *kept = (Kept){case_copy(test), rank, vectors->offered, code.bytes, essential};
    g_sequence_insert_sorted(share->kept, kept, compare_ranks, NULL);
    share->bytes += code.bytes;
    vectors->bytes += code.bytes;
    while (vectors->bytes > vectors->budget)
        drop_from_largest_share(vectors);
}

/* The caller frees it. */
static char *budget_option(uint64_t bytes)
{
    return g_strdup_printf("--budget %" PRIu64 "K%s", (bytes + KIB - 1) / KIB,
                           bytes > VECTORS_MAX_BUDGET ? " (more than a budget may be)" : "");
}

static void say_what_layers_lack(const Vectors *vectors)
{
    g_autofree char *enough = budget_option(vectors->essential_bytes);
    g_autofree char *all = budget_option(vectors->offered_bytes);
    for (guint i = 0; i < vectors->omitted->len; i++)
        roster_omit(vectors->roster, vectors->omitted->pdata[i], enough);
    if (vectors->omitted->len == 0)
        return;
    FOR_EACH_NODE (node, vectors->shares) {
        const Share *share = g_tree_node_value(node);
        if (!share->layer)
            continue;
        const ModelNode *layer = share->layer;
        g_autofree char *label = model_node_label(layer);
        fprintf(stderr, "%s: %" PRIu64 " of its %" PRIu64 " cases fit\n", label,
                layer->selected.all - layer->omitted.all, layer->selected.all);
        if (layer->omitted.essential)
            warn_user("%s %s; %s would hold enough of each layer", label,
                      share->bytes ? "has too few cases to meet each pattern of values"
                                   : "is left out",
                      enough);
    }
    fprintf(stderr, "%s would hold every case\n", all);
}

static bool write_file(const char *folder, const char *name, const char *text, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return fail(error, "cannot create %s: %s", folder, g_strerror(errno));
    return g_file_set_contents(path, text, -1, error);
}

/* Copies the C files of one of the program's own folders. */
static bool copy_sources(const char *in_source, const char *installed, const char *folder,
                         GError **error)
{
    g_autofree char *from = resource_path(in_source, installed);
    g_autoptr(GDir) files = g_dir_open(from, 0, error);
    for (const char *name = NULL; files && (name = g_dir_read_name(files));) {
        g_autofree char *path = g_build_filename(from, name, NULL);
        g_autofree char *text = NULL;
        if ((g_str_has_suffix(name, ".c") || g_str_has_suffix(name, ".h")) &&
            !(g_file_get_contents(path, &text, NULL, error) &&
              write_file(folder, name, text, error)))
            return false;
    }
    return files;
}

static bool copy_harness(const char *folder, GError **error)
{
    static const char *const parts[] = {"", "/typed", "/spec", "/spec/roi", "/spec/systems"};
    bool copied = copy_sources("conformance/harness", "harness", folder, error);
    for (size_t i = 0; copied && i < G_N_ELEMENTS(parts); i++) {
        g_autofree char *source = g_strconcat("include/poolproof", parts[i], NULL);
        g_autofree char *installed = g_strconcat("harness/poolproof", parts[i], NULL);
        g_autofree char *copy = g_build_filename(folder, "poolproof", parts[i], NULL);
        copied = copy_sources(source, installed, copy, error);
    }
    return copied;
}

static void append_preamble(GString *text)
{
    g_string_append_printf(
        text,
        "/* Written by poolproof %s: generate --format c. cases.jsonl has the same cases. */\n"
        "#include \"harness.h\"\n\n"
        "#if defined __BYTE_ORDER__ && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__\n"
        "#error \"these vectors are little-endian\"\n#endif\n"
        "typedef char parameters_are_laid_out_as_on_the_host\n"
        "    [sizeof(pp_pool) == %zu && sizeof(pp_roi) == %zu && sizeof(pp_columns) == %zu ? 1 : "
        "-1];"
        "\n\nconst HarnessVector pp_harness_vectors[] = {\n",
        PACKAGE_VERSION, sizeof(pp_pool), sizeof(pp_roi), sizeof(pp_columns));
}

static void append_setup(GString *text, const HarnessSetup *setup, uint32_t digest, size_t arena)
{
    g_string_append_printf(
        text,
        "    {0},\n};\n\n"
        "#ifndef PP_HARNESS_SCRATCH\n#define PP_HARNESS_SCRATCH 0 /* more bytes for it */\n#endif\n"
        "uint64_t pp_harness_arena[%zu + (PP_HARNESS_SCRATCH + 7) / 8];\n"
        "const HarnessSetup pp_harness_setup = {%" PRIu32 ", %" PRIu32 ", %" PRIu32
        "U, sizeof pp_harness_arena};\n",
        arena / sizeof(uint64_t), setup->alignment, setup->may_read_past, digest);
}

static int compare_arrivals(const void *a, const void *b)
{
    uint64_t first = (*(Kept *const *)a)->arrival, second = (*(Kept *const *)b)->arrival;
    return (first > second) - (first < second);
}

static GPtrArray *kept_in_order(const Vectors *vectors)
{
    GPtrArray *all = g_ptr_array_new();
    FOR_EACH_NODE (node, vectors->shares) {
        const Share *share = g_tree_node_value(node);
        for (GSequenceIter *at = g_sequence_get_begin_iter(share->kept);
             !g_sequence_iter_is_end(at); at = g_sequence_iter_next(at))
            g_ptr_array_add(all, g_sequence_get(at));
    }
    g_ptr_array_sort(all, compare_arrivals);
    return all;
}

bool vectors_write(const Vectors *vectors, const char *folder, GError **error)
{
    g_autoptr(GString) source = g_string_new(NULL), lines = g_string_new(NULL);
    Code code = {source, 0};
    append_preamble(source);
    say_what_layers_lack(vectors);
    g_autoptr(GPtrArray) kept = kept_in_order(vectors);
    size_t arena = sizeof(uint64_t), count = kept->len, computed = 0;
    const Case *before = NULL;
    for (size_t i = 0; i < count; i++) {
        Case *test = ((Kept *)kept->pdata[i])->test;
        roster_mark(vectors->roster, test);
        g_autoptr(Operation) operation = operation_from_case(test);
        Calls calls = calls_of(operation);
        append_vector(&code, before, test, operation, &calls);
        arena = MAX(arena, ram_for(vectors, operation, &calls.resolved, false));
        g_autoptr(json_object) object = case_to_stored_json(test);
        put_text(object, "class", case_class_name(operation->class));
        g_string_append_printf(lines, "%s\n", line_text(object));
        computed += calls.computes;
        before = test;
    }
    if (computed == 0)
        return fail(error, "no selected case that a kernel computes fits in %" PRIu64 " bytes",
                    vectors->budget);
    append_setup(source, &vectors->setup, g_str_hash(lines->str), arena);
    if (!copy_harness(folder, error) || !write_file(folder, "vectors.c", source->str, error) ||
        !write_file(folder, "cases.jsonl", lines->str, error))
        return false;
    fprintf(stderr,
            "%zu vector%s in at most %" PRIu64
            " bytes, and %zu bytes of RAM for tensors and scratch\n",
            count, plural(count), vectors->bytes, arena);
    if (vectors->too_large)
        fprintf(stderr,
                "left out: %" PRIu64 " case%s whose tensors take more than %" PRIu64 " bytes\n",
                vectors->too_large, plural(vectors->too_large), vectors->budget / ARENA_SHARE);
    return true;
}
