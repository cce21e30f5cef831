/* NumPy's .npy format, version 1.0: a magic string, a Python dict padded to 64 bytes, the values. */

#include <errno.h>
#include <inttypes.h>

#include "case/case_json.h"
#include "dialects/registry.h"
#include "export/export.h"

#define MAGIC "\x93NUMPY\x01\x00"
#define PREAMBLE_BYTES 10

static GString *npy_bytes(const Tensor *tensor)
{
    GString *bytes = g_string_new_len(MAGIC "\0\0", PREAMBLE_BYTES);
    g_string_append_printf(bytes, "{'descr': '%s', 'fortran_order': False, 'shape': (",
                           dtype_info(tensor->dtype)->npy_descr);
    for (int64_t axis = 0; axis < tensor->shape.rank; axis++)
        g_string_append_printf(bytes, "%" PRId64 ",", tensor->shape.size[axis]);
    g_string_append(bytes, ")}");
    while (bytes->len % 64 != 63)
        g_string_append_c(bytes, ' ');
    g_string_append_c(bytes, '\n');
    uint16_t header_length = GUINT16_TO_LE(bytes->len - PREAMBLE_BYTES);
    memcpy(bytes->str + PREAMBLE_BYTES - 2, &header_length, 2);
    return g_string_append_len(bytes, tensor->data, (gssize)tensor_byte_count(tensor));
}

static bool write_file(const char *folder, const char *name, const GString *bytes, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_set_contents_full(
        path, bytes->str, (gssize)bytes->len,
        G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, 0666, error);
}

/* Writes each tensor that has values, and describes it in `owner` by the name of its file. */
static bool export_tensors(const char *folder, const char *role, Tensor *const *tensors, int count,
                           json_object *owner, GError **error)
{
    json_object *list = json_object_new_array();
    g_autofree char *key = g_strconcat(role, "s", NULL);
    put(owner, key, list);
    for (int position = 0; position < count; position++) {
        const Tensor *tensor = tensors[position];
        Tensor outline = tensor ? *tensor : (Tensor){0};
        outline.data = NULL;
        json_object *entry = tensor ? tensor_to_json(&outline, ENCODING_BYTES) : NULL;
        json_object_array_add(list, entry);
        if (!tensor || !tensor->data)
            continue;
        g_autofree char *name = g_strdup_printf("%s_%d.npy", role, position);
        put_text(entry, "file", name);
        g_autoptr(GString) bytes = npy_bytes(tensor);
        if (!write_file(folder, name, bytes, error))
            return false;
    }
    return true;
}

static bool export_expected(const char *folder, const Case *test, json_object *description,
                            GError **error)
{
    g_autoptr(Operation) operation = operation_from_case(test);
    g_autoptr(Result) result = operation_run(operation, PATH_REF);
    put_text(description, "class", case_class_name(operation->class));
    json_object *expected = put(description, "expected", json_object_new_object());
    put_text(expected, "status", result_status_name(result->status));
    if (result->status == RESULT_OK)
        return export_tensors(folder, "output", result->outputs, result->output_count, expected,
                              error);
    put_text(expected, "error", result->error);
    return true;
}

/* An id from a user's file may hold anything; it names one folder, and no other id's. */
static char *folder_name(const char *id)
{
    g_autofree char *escaped = g_uri_escape_string(id, NULL, FALSE);
    if (*escaped == '.')
        return g_strconcat("%2E", escaped + 1, NULL);
    return g_strdup(*escaped ? escaped : "%");
}

bool npy_export_case(const char *directory, const Case *test, bool expected, GError **error)
{
    g_autofree char *name = folder_name(test->id);
    g_autofree char *folder = g_build_filename(directory, name, NULL);
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return fail(error, "%s: %s", folder, g_strerror(errno));
    Case outline = *test;
    outline.input_count = 0;
    g_autoptr(json_object) description = case_to_json(&outline, ENCODING_BYTES);
    if (!export_tensors(folder, "input", test->inputs, test->input_count, description, error) ||
        (expected && !export_expected(folder, test, description, error)))
        return false;
    /* Last, so that a folder with a case.json is complete. */
    g_autoptr(GString) text = g_string_new(line_text(description));
    return write_file(folder, "case.json", g_string_append_c(text, '\n'), error);
}
