/* Cases as C source, for a device that has neither files nor a connection. */
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "backend/plugin.h"
#include "base/containers.h"
#include "base/error.h"
#include "base/resource.h"
#include "base/text.h"
#include "case/case_json.h"
#include "dialects/registry.h"
#include "export/export.h"
#include "harness/harness.h"

enum {
    /* A vector's tensors take at most this share of the budget in RAM. */
    ARENA_SHARE = 16,
    /* What a compiler may put before a string to align it. */
    ALIGNMENT_SLACK = 8,
    WORDS = sizeof(pp_pool) / sizeof(uint32_t),
};

G_STATIC_ASSERT(sizeof(((Resolved *)NULL)->parameters) == sizeof(pp_pool) && WORDS <= UINT8_MAX);

typedef struct {
    Case *test;
    char *rank; /* a hash of the id: the lowest are kept, so that order of arrival is no bias */
    size_t bytes;
} Kept;

/* The cases of one operator and type. */
typedef struct {
    GSequence *kept;
    size_t bytes;
} Share;

struct Vectors {
    uint64_t budget, bytes;
    GTree *shares;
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

Vectors *vectors_new(uint64_t budget)
{
    Vectors *vectors = g_new(Vectors, 1);
    *vectors = (Vectors){budget, sizeof(HarnessVector),
                         g_tree_new_full(compare_texts, NULL, g_free, free_share)};
    return vectors;
}

void vectors_free(Vectors *vectors)
{
    g_tree_unref(vectors->shares);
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

static int append_words(Code *code, const Resolved *resolved)
{
    uint32_t words[WORDS];
    memcpy(words, &resolved->parameters, sizeof words);
    int count = 0;
    g_string_append(code->text, "     (const HarnessWord[]){");
    for (unsigned number = 0; number < WORDS; number++) {
        /* C has no empty arrays, so the first word is always listed. */
        if (words[number] || number == 0)
            g_string_append_printf(code->text, "%s{%u, %" PRIu32 "U}", count++ ? ", " : "", number,
                                   words[number]);
    }
    g_string_append(code->text, "},\n");
    code->bytes += (size_t)count * sizeof(HarnessWord) + ALIGNMENT_SLACK;
    return count;
}

static void append_slot(Code *code, const Slot *slot)
{
    g_string_append_printf(code->text, "         {%d, %d, %d, %d, %d", slot->place, slot->type,
                           slot->order, slot->is_output, slot->rank);
    for (int axis = 0; axis < slot->rank; axis++)
        g_string_append_printf(code->text, "%s%" PRId32, axis ? ", " : ", {", slot->size[axis]);
    g_string_append_c(code->text, '}');
    g_string_append(code->text, slot->values ? ",\n          " : ", NULL");
    if (slot->values)
        append_literal(code, slot->values, slot_bytes(slot));
    g_string_append(code->text, "},\n");
    code->bytes += sizeof(Slot);
}

static void append_vector(Code *code, const Operation *operation, const Resolved *resolved)
{
    g_autoptr(json_object) id = json_object_new_string(operation->id);
    g_string_append(code->text, "    {");
    append_literal(code, line_text(id), strlen(line_text(id)));
    for (int output = 0; output < operation->output_count; output++) {
        g_string_append(code->text, output ? ",\n      " : ",\n     {");
        append_heading(code, operation->outputs[output]);
    }
    g_string_append(code->text, "},\n");
    append_unjudged(code, operation);
    int word_count = append_words(code, resolved);
    g_string_append(code->text, "     (const Slot[]){\n");
    for (int i = 0; i < resolved->slot_count; i++)
        append_slot(code, &resolved->slots[i]);
    g_string_append_printf(code->text, "     },\n     %" PRId32 ", %d, %d},\n", resolved->kind,
                           word_count, resolved->slot_count);
    code->bytes += sizeof(HarnessVector) + ALIGNMENT_SLACK;
}

static size_t total_of(const Resolved *resolved, size_t (*measure)(const Slot *slot))
{
    size_t bytes = 0;
    for (int i = 0; i < resolved->slot_count; i++)
        bytes += measure(&resolved->slots[i]);
    return bytes;
}

static void drop_from_largest_share(Vectors *vectors)
{
    Share *largest = g_tree_node_value(g_tree_node_first(vectors->shares));
    FOR_EACH_NODE (node, vectors->shares)
        if (((Share *)g_tree_node_value(node))->bytes > largest->bytes)
            largest = g_tree_node_value(node);
    GSequenceIter *last = g_sequence_iter_prev(g_sequence_get_end_iter(largest->kept));
    size_t bytes = ((Kept *)g_sequence_get(last))->bytes;
    largest->bytes -= bytes;
    vectors->bytes -= bytes;
    g_sequence_remove(last);
}

void vectors_offer(Vectors *vectors, const Case *test)
{
    g_autoptr(Operation) operation = operation_from_case(test);
    Resolved resolved;
    if (!resolve(operation, &resolved) ||
        total_of(&resolved, slot_bytes) > vectors->budget / ARENA_SHARE)
        return;
    g_autoptr(GString) text = g_string_new(NULL);
    Code code = {text, 0};
    append_vector(&code, operation, &resolved);
    if (code.bytes + sizeof(HarnessVector) > vectors->budget)
        return;

    g_autofree char *name =
        g_strjoin(" ", test->dialect, test->op, dtype_name(test->inputs[0]->dtype), NULL);
    Share *share = g_tree_lookup(vectors->shares, name);
    if (!share) {
        share = g_new(Share, 1);
        *share = (Share){g_sequence_new(free_kept), 0};
        g_tree_insert(vectors->shares, g_steal_pointer(&name), share);
    }
    Kept *kept = g_new(Kept, 1);
    *kept = (Kept){case_copy(test), g_compute_checksum_for_string(G_CHECKSUM_MD5, test->id, -1),
                   code.bytes};
    g_sequence_insert_sorted(share->kept, kept, compare_ranks, NULL);
    share->bytes += code.bytes;
    vectors->bytes += code.bytes;
    while (vectors->bytes > vectors->budget)
        drop_from_largest_share(vectors);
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
    g_autofree char *headers = g_build_filename(folder, "poolproof", NULL);
    g_autofree char *typed = g_build_filename(headers, "typed", NULL);
    g_autofree char *claims = g_build_filename(headers, "spec", NULL);
    return copy_sources("conformance/harness", "harness", folder, error) &&
           copy_sources("include/poolproof", "harness/poolproof", headers, error) &&
           copy_sources("include/poolproof/typed", "harness/poolproof/typed", typed, error) &&
           copy_sources("include/poolproof/spec", "harness/poolproof/spec", claims, error);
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

bool vectors_write(const Vectors *vectors, const char *folder, GError **error)
{
    g_autoptr(GString) source = g_string_new(NULL), lines = g_string_new(NULL);
    Code code = {source, 0};
    append_preamble(source);
    size_t arena = sizeof(uint64_t), count = 0;
    FOR_EACH_NODE (node, vectors->shares) {
        const Share *share = g_tree_node_value(node);
        for (GSequenceIter *at = g_sequence_get_begin_iter(share->kept);
             !g_sequence_iter_is_end(at); at = g_sequence_iter_next(at), count++) {
            const Case *test = ((Kept *)g_sequence_get(at))->test;
            g_autoptr(Operation) operation = operation_from_case(test);
            g_autoptr(json_object) object = case_to_stored_json(test);
            Resolved resolved;
            resolve(operation, &resolved);
            append_vector(&code, operation, &resolved);
            arena = MAX(arena, total_of(&resolved, harness_room));
            g_string_append_printf(lines, "%s\n", line_text(object));
        }
    }
    if (count == 0)
        return fail(error, "no selected case that a kernel computes fits in %" PRIu64 " bytes",
                    vectors->budget);
    g_string_append_printf(source, "    {0},\n};\n\nuint64_t pp_harness_arena[%zu];\n",
                           arena / sizeof(uint64_t));
    if (!copy_harness(folder, error) || !write_file(folder, "vectors.c", source->str, error) ||
        !write_file(folder, "cases.jsonl", lines->str, error))
        return false;
    fprintf(stderr, "%zu vector%s in at most %" PRIu64 " bytes, and %zu bytes of RAM for tensors\n",
            count, plural(count), vectors->bytes, arena);
    return true;
}
