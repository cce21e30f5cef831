/* Tensors to and from JSON. The static readers name a key alone; the caller adds the tensor. */
#include <inttypes.h>
#include <math.h>
#include <printbuf.h>
#include <string.h>

#include "base/caps.h"
#include "base/text.h"
#include "case/case_json.h"
#include "case/placement.h"
#include "case/unknown.h"

/* "bytes" are copied as they lie in memory. */
G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

static bool entry_demand(GError **error, const char *list, size_t position, json_object *value,
                         const char *demand)
{
    g_autofree char *name = g_strdup_printf("%s[%zu]", list, position);
    return format_demand(error, name, value, demand);
}

/* A misspelt "data" would otherwise turn a case into shape inference, and a misspelt "zero_point"
 * would leave 0 in force. */
static bool check_keys(json_object *object, const char *noun, const char *const *keys,
                       GError **error)
{
    json_object_iter entry;
    json_object_object_foreachC(object, entry)
    {
        if (!g_strv_contains(keys, entry.key)) {
            g_autofree char *key = g_strescape(entry.key, NULL);
            g_autofree char *hint = spelling_hint(entry.key, keys);
            g_autofree char *list = g_strjoinv(", ", (char **)keys);
            char *last = strrchr(list, ',');
            return fail_malformed(error, "%.60s is not a key of %s;%s those are %.*s and%s", key,
                                  noun, hint, (int)(last - list), list, last + 1);
        }
    }
    return true;
}

static bool read_dtype(json_object *name, Dtype *dtype, GError **error)
{
    return (json_object_is_type(name, json_type_string) &&
            dtype_named(json_object_get_string(name), dtype)) ||
           format_demand(error, "dtype", name, "a NumPy name such as \"float32\", or \"bfloat16\"");
}

static bool read_shape(json_object *list, pp_shape *shape, GError **error)
{
    if (!json_object_is_type(list, json_type_array) || json_object_array_length(list) > PP_MAX_RANK)
        return format_demand(error, "shape", list,
                             "a list of at most " G_STRINGIFY(PP_MAX_RANK) " sizes");
    shape->rank = (int64_t)json_object_array_length(list);
    for (int axis = 0; axis < shape->rank; axis++) {
        json_object *size = json_object_array_get_idx(list, axis);
        shape->size[axis] = SIZE_UNKNOWN;
        if (size && (!integer_from_json(size, &shape->size[axis]) || shape->size[axis] < 0))
            return entry_demand(error, "shape", axis, size,
                                "an integer from 0 to 2^63 - 1, or null if it is unknown");
    }
    return true;
}

static bool in_range(Dtype dtype, int64_t value)
{
    return dtype_info(dtype)->lowest <= (double)value &&
           (double)value <= dtype_info(dtype)->highest;
}

static bool read_cell(json_object *entry, Tensor *tensor, int64_t cell)
{
    if (dtype_is_float(tensor->dtype)) {
        double value;
        if (!number_from_json(entry, &value))
            return false;
        tensor_set(tensor, cell, value);
        double stored = tensor_get(tensor, cell);
        return isnan(value) || isfinite(stored) || stored == value;
    }
    int64_t value;
    if (tensor->dtype == DTYPE_BOOL && json_object_is_type(entry, json_type_boolean))
        value = json_object_get_boolean(entry);
    else if (!integer_from_json(entry, &value) || !in_range(tensor->dtype, value))
        return false;
    tensor_set_int(tensor, cell, value);
    return true;
}

static Tensor *read_data(json_object *list, Dtype dtype, const pp_shape *shape, GError **error)
{
    if (!json_object_is_type(list, json_type_array) ||
        json_object_is_type(json_object_array_get_idx(list, 0), json_type_array)) {
        format_demand(error, "data", list, "a flat list in row-major order");
        return NULL;
    }
    size_t count = json_object_array_length(list);
    if ((int64_t)count != pp_shape_cells(shape)) {
        g_autofree char *sizes = shape_text(shape);
        fail_malformed(error, "data has %zu values; shape %s needs %" PRId64, count, sizes,
                       pp_shape_cells(shape));
        return NULL;
    }
    Tensor *tensor = tensor_new(dtype, shape);
    for (size_t cell = 0; cell < count; cell++) {
        json_object *entry = json_object_array_get_idx(list, cell);
        if (!read_cell(entry, tensor, (int64_t)cell)) {
            g_autofree char *demand = g_strdup_printf(
                dtype == DTYPE_FLOAT8_E4M3 ? "a number within %s, or \"nan\""
                : dtype_is_float(dtype)    ? "a number within %s, \"nan\", \"inf\" or \"-inf\""
                                           : "an integer within %s",
                dtype_name(dtype));
            entry_demand(error, "data", cell, entry, demand);
            tensor_unref(tensor);
            return NULL;
        }
    }
    return tensor;
}

/* GLib's decoder skips what it does not understand. */
static bool is_base64(const char *text, size_t length)
{
    size_t digits =
        strspn(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/");
    size_t padding = strspn(text + digits, "=");
    return length % 4 == 0 && digits + padding == length && padding <= 2;
}

static Tensor *read_bytes(json_object *text, Dtype dtype, const pp_shape *shape, GError **error)
{
    if (!json_object_is_type(text, json_type_string) ||
        !is_base64(json_object_get_string(text), json_object_get_string_len(text))) {
        format_demand(error, "bytes", text, "base64 with its padding");
        return NULL;
    }
    gsize count;
    g_autofree guchar *bytes = g_base64_decode(json_object_get_string(text), &count);
    int64_t needed = pp_shape_cells(shape) * dtype_info(dtype)->size;
    if ((int64_t)count != needed) {
        g_autofree char *sizes = shape_text(shape);
        fail_malformed(error, "bytes holds %zu bytes; %s of shape %s needs %" PRId64, count,
                       dtype_name(dtype), sizes, needed);
        return NULL;
    }
    Tensor *tensor = tensor_new(dtype, shape);
    memcpy(tensor->data, bytes, count);
    bool has_spare_codes = dtype == DTYPE_UINT64 || dtype == DTYPE_BOOL;
    for (int64_t cell = 0; has_spare_codes && cell < tensor->cells; cell++) {
        if (!in_range(dtype, tensor_get_int(tensor, cell))) {
            fail_malformed(error, "bytes holds a value out of range in cell %" PRId64, cell);
            g_clear_pointer(&tensor, tensor_unref);
            break;
        }
    }
    return tensor;
}

static Tensor *read_values(json_object *object, Dtype dtype, const pp_shape *shape, GError **error)
{
    json_object *data = json_object_object_get(object, "data");
    json_object *bytes = json_object_object_get(object, "bytes");
    if (!data && !bytes)
        return tensor_new_shape_only(dtype, shape);
    if (data && bytes) {
        format_demand(error, "bytes", bytes, "left out where there is data");
        return NULL;
    }
    if (unknown_axes(shape)) {
        g_autofree char *sizes = shape_text(shape);
        fail_malformed(error, "shape %s has an unknown size, so the tensor can have no %s", sizes,
                       data ? "data" : "bytes");
        return NULL;
    }
    if (!tensor_fits(dtype, shape)) {
        g_autofree char *sizes = shape_text(shape);
        g_autofree char *limit = cap_text(CAP_TENSOR);
        fail_malformed(error, "shape %s is too large: a tensor's values may take %s", sizes, limit);
        return NULL;
    }
    return data ? read_data(data, dtype, shape, error) : read_bytes(bytes, dtype, shape, error);
}

/* Leaves what is absent alone. Beside a value, a null is more likely lost than meant as the default. */
static bool read_scale_and_zero_point(json_object *object, Dtype dtype, double *scale,
                                      int64_t *zero_point, GError **error)
{
    json_object *value = NULL;
    if (json_object_object_get_ex(object, "scale", &value) &&
        !(number_from_json(value, scale) && isfinite(*scale) && *scale > 0))
        return format_demand(error, "scale", value, "a finite number above 0");
    if (json_object_object_get_ex(object, "zero_point", &value) &&
        !(integer_from_json(value, zero_point) && in_range(dtype, *zero_point)))
        return format_demand(error, "zero_point", value, "an integer within the dtype");
    return true;
}

static bool read_quantisation(json_object *object, Tensor *tensor, GError **error)
{
    if (!json_object_object_get(object, "scale") && !json_object_object_get(object, "zero_point"))
        return true;
    if (dtype_is_float(tensor->dtype))
        return format_demand(error, "dtype", json_object_object_get(object, "dtype"),
                             "an integer type where there is a scale or zero_point");
    tensor->quantised = true;
    tensor->scale = 1;
    return read_scale_and_zero_point(object, tensor->dtype, &tensor->scale, &tensor->zero_point,
                                     error);
}

bool output_quantisation_from_json(json_object *object, const Tensor *input,
                                   Quantisation *quantisation, GError **error)
{
    static const char name[] = "output_quantization";
    if (!object)
        return true;
    if (!json_object_is_type(object, json_type_object))
        return format_demand(error, name, object, "an object with a scale and a zero_point");
    if (!input || !input->quantised)
        return fail_malformed(
            error, "%s needs inputs[0] to be of an integer type, with a scale and a zero_point",
            name);
    *quantisation = (Quantisation){.given = true};
    if (check_keys(object, "a quantisation", (const char *[]){"scale", "zero_point", NULL},
                   error) &&
        read_scale_and_zero_point(object, input->dtype, &quantisation->scale,
                                  &quantisation->zero_point, error) &&
        (quantisation->scale > 0 || format_demand(error, "scale", NULL, "a finite number above 0")))
        return true;
    g_prefix_error(error, "%s.", name);
    return false;
}

json_object *quantisation_to_json(Quantisation quantisation)
{
    json_object *object = json_object_new_object();
    put(object, "scale", number_to_json(quantisation.scale));
    put(object, "zero_point", json_object_new_int64(quantisation.zero_point));
    return object;
}

Tensor *tensor_from_json(json_object *object, const char *name, GError **error)
{
    if (!json_object_is_type(object, json_type_object)) {
        format_demand(error, name, object, "a tensor: an object with a dtype and a shape");
        return NULL;
    }
    Dtype dtype = DTYPE_FLOAT32;
    pp_shape shape = {0};
    Tensor *tensor = NULL;
    static const char *const keys[] = {"dtype",      "shape",   "data",   "bytes", "scale",
                                       "zero_point", "strides", "offset", NULL};
    if (check_keys(object, "a tensor", keys, error) &&
        read_dtype(json_object_object_get(object, "dtype"), &dtype, error) &&
        read_shape(json_object_object_get(object, "shape"), &shape, error))
        tensor = read_values(object, dtype, &shape, error);
    if (tensor && read_quantisation(object, tensor, error) &&
        placement_from_json(object, tensor, error))
        return tensor;
    tensor_unref(tensor);
    g_prefix_error(error, "%s.", name);
    return NULL;
}

static int write_data(json_object *list, struct printbuf *out, G_GNUC_UNUSED int level,
                      G_GNUC_UNUSED int flags)
{
    const Tensor *tensor = json_object_get_userdata(list);
    printbuf_strappend(out, "[");
    for (int64_t cell = 0; cell < tensor->cells; cell++) {
        char digits[TENSOR_CELL_TEXT_SIZE];
        double value = tensor_get(tensor, cell);
        if (dtype_is_float(tensor->dtype))
            number_text(DTYPE_FLOAT64, value, digits);
        else
            tensor_cell_text(tensor, cell, digits);
        printbuf_memappend(out, ",", cell > 0);
        printbuf_memappend(out, "\"", !isfinite(value));
        printbuf_memappend(out, digits, (int)strlen(digits));
        printbuf_memappend(out, "\"", !isfinite(value));
    }
    return printbuf_strappend(out, "]");
}

static void release_data(G_GNUC_UNUSED json_object *list, void *tensor)
{
    tensor_unref(tensor);
}

/* The list writes itself from the tensor: an object for each cell would take 100 bytes. */
static json_object *data_to_json(const Tensor *tensor)
{
    json_object *list = json_object_new_array();
    json_object_set_serializer(list, write_data, tensor_copy(tensor), release_data);
    return list;
}

static json_object *shape_to_json(const pp_shape *shape)
{
    json_object *list = json_object_new_array_ext((int)MAX(shape->rank, 1));
    for (int axis = 0; axis < shape->rank; axis++) {
        int64_t size = shape->size[axis];
        json_object_array_add(list, size == SIZE_UNKNOWN ? NULL : json_object_new_int64(size));
    }
    return list;
}

json_object *tensor_to_json(const Tensor *tensor, Encoding encoding)
{
    json_object *object = json_object_new_object();
    put(object, "dtype", json_object_new_string(dtype_name(tensor->dtype)));
    put(object, "shape", shape_to_json(&tensor->shape));
    if (tensor->quantised) {
        put(object, "scale", number_to_json(tensor->scale));
        put(object, "zero_point", json_object_new_int64(tensor->zero_point));
    }
    placement_to_json(tensor, object);
    if (tensor->data && encoding == ENCODING_DATA &&
        tensor->cells <= cap(CAP_LINE) / TENSOR_CELL_TEXT_SIZE) {
        put(object, "data", data_to_json(tensor));
    } else if (tensor->data) {
        g_autofree char *text = g_base64_encode(tensor->data, tensor_byte_count(tensor));
        put(object, "bytes", json_object_new_string(text));
    }
    return object;
}
