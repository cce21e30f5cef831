#include "case/tensor.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/caps.h"
#include "poolproof/element.h"

bool shape_equal(const pp_shape *a, const pp_shape *b)
{
    return a->rank == b->rank && memcmp(a->size, b->size, a->rank * sizeof a->size[0]) == 0;
}

char *shape_text(const pp_shape *shape)
{
    GString *text = g_string_new("[");
    for (int axis = 0; axis < shape->rank; axis++)
        if (shape->size[axis] == SIZE_UNKNOWN)
            g_string_append(text, axis ? ",null" : "null");
        else
            g_string_append_printf(text, "%s%" PRId64, axis ? "," : "", shape->size[axis]);
    return g_string_free(g_string_append_c(text, ']'), FALSE);
}

void shape_coordinates(const pp_shape *shape, int64_t cell, int64_t coordinates[PP_MAX_RANK])
{
    for (int64_t axis = shape->rank - 1; axis >= 0; axis--) {
        coordinates[axis] = cell % shape->size[axis];
        cell /= shape->size[axis];
    }
}

bool tensor_fits(Dtype dtype, const pp_shape *shape)
{
    int64_t cells = pp_shape_cells(shape);
    return 0 <= cells && cells <= cap(CAP_TENSOR) / dtype_table[dtype].size;
}

Tensor *tensor_new_shape_only(Dtype dtype, const pp_shape *shape)
{
    Tensor *tensor = g_atomic_rc_box_new0(Tensor);
    tensor->dtype = dtype;
    tensor->shape = *shape;
    tensor->cells = pp_shape_cells(shape);
    return tensor;
}

Tensor *tensor_new(Dtype dtype, const pp_shape *shape)
{
    Tensor *tensor = tensor_new_shape_only(dtype, shape);
    g_assert(tensor->cells >= 0);
    tensor->data = g_malloc0_n(MAX(tensor->cells, 1), dtype_table[dtype].size);
    return tensor;
}

Tensor *tensor_new_like(const Tensor *model)
{
    Tensor *tensor = tensor_new(model->dtype, &model->shape);
    tensor_copy_quantisation(tensor, model);
    return tensor;
}

Tensor *tensor_copy(const Tensor *tensor)
{
    if (!tensor->data)
        return g_atomic_rc_box_dup(sizeof *tensor, (void *)tensor);
    Tensor *copy = tensor_new_like(tensor);
    memcpy(copy->data, tensor->data, tensor_byte_count(tensor));
    return copy;
}

void tensor_convert(Tensor *to, const Tensor *from)
{
    for (int64_t cell = 0; from->data && cell < from->cells; cell++)
        tensor_set(to, cell, tensor_get(from, cell));
}

Tensor *tensor_converted(const Tensor *tensor, Dtype dtype)
{
    Tensor *converted = (tensor->data ? tensor_new : tensor_new_shape_only)(dtype, &tensor->shape);
    tensor_convert(converted, tensor);
    return converted;
}

void tensor_copy_quantisation(Tensor *tensor, const Tensor *model)
{
    tensor->quantised = model->quantised;
    tensor->scale = model->scale;
    tensor->zero_point = model->zero_point;
}

Tensor *tensor_ref(Tensor *tensor)
{
    return tensor ? g_atomic_rc_box_acquire(tensor) : NULL;
}

static void free_values(void *tensor)
{
    g_free(((Tensor *)tensor)->data);
}

void tensor_unref(Tensor *tensor)
{
    if (tensor)
        g_atomic_rc_box_release_full(tensor, free_values);
}

size_t tensor_byte_count(const Tensor *tensor)
{
    return tensor->data ? (size_t)tensor->cells * dtype_table[tensor->dtype].size : 0;
}

#define CELL(type) (((type *)tensor->data)[cell])

double tensor_get(const Tensor *tensor, int64_t cell)
{
    switch (tensor->dtype) {
    case DTYPE_FLOAT32:
        return CELL(float);
    case DTYPE_FLOAT64:
        return CELL(double);
    case DTYPE_FLOAT16:
        return pp_float_from_f16(CELL(pp_float16));
    case DTYPE_BFLOAT16:
        return pp_float_from_bf16(CELL(pp_bfloat16));
    case DTYPE_FLOAT8_E4M3:
        return pp_float_from_f8e4m3(CELL(pp_float8_e4m3));
    case DTYPE_FLOAT8_E5M2:
        return pp_float_from_f8e5m2(CELL(pp_float8_e5m2));
    default:
        return (double)tensor_get_int(tensor, cell);
    }
}

int64_t tensor_get_int(const Tensor *tensor, int64_t cell)
{
    g_assert(!dtype_is_float(tensor->dtype));
    bool is_signed = dtype_table[tensor->dtype].lowest < 0;
    switch (dtype_table[tensor->dtype].size) {
    case 1:
        return is_signed ? CELL(int8_t) : CELL(uint8_t);
    case 2:
        return is_signed ? CELL(int16_t) : CELL(uint16_t);
    case 4:
        return is_signed ? (int64_t)CELL(int32_t) : (int64_t)CELL(uint32_t);
    default:
        return CELL(int64_t);
    }
}

/* An inexact result gets an odd last bit, so that rounding it further equals rounding once. */
static float round_to_odd(double value)
{
    float nearest = (float)value;
    uint32_t bits;
    memcpy(&bits, &nearest, sizeof bits);
    if (!isfinite(nearest) || nearest == value || bits % 2 == 1)
        return nearest;
    return nextafterf(nearest, value > nearest ? INFINITY : -INFINITY);
}

static int64_t saturate(double value)
{
    if (isnan(value))
        return 0;
    return value >= 0x1p63 ? INT64_MAX : llrint(MAX(value, -0x1p63));
}

static void store_int(Tensor *tensor, int64_t cell, int64_t value)
{
    const DtypeInfo *info = &dtype_table[tensor->dtype];
    value = CLAMP(value, saturate(info->lowest), saturate(info->highest));
    if (info->size == 1)
        CELL(uint8_t) = (uint8_t)value;
    else if (info->size == 2)
        CELL(uint16_t) = (uint16_t)value;
    else if (info->size == 4)
        CELL(uint32_t) = (uint32_t)value;
    else
        CELL(int64_t) = value;
}

void tensor_set(Tensor *tensor, int64_t cell, double value)
{
    if (tensor->dtype == DTYPE_FLOAT32)
        CELL(float) = (float)value;
    else if (tensor->dtype == DTYPE_FLOAT64)
        CELL(double) = value;
    else if (tensor->dtype == DTYPE_FLOAT16)
        CELL(pp_float16) = pp_f16_from_float(round_to_odd(value));
    else if (tensor->dtype == DTYPE_BFLOAT16)
        CELL(pp_bfloat16) = pp_bf16_from_float(round_to_odd(value));
    else if (tensor->dtype == DTYPE_FLOAT8_E4M3)
        CELL(pp_float8_e4m3) = pp_f8e4m3_from_float(round_to_odd(value));
    else if (tensor->dtype == DTYPE_FLOAT8_E5M2)
        CELL(pp_float8_e5m2) = pp_f8e5m2_from_float(round_to_odd(value));
    else
        store_int(tensor, cell, saturate(value));
}

void tensor_set_int(Tensor *tensor, int64_t cell, int64_t value)
{
    if (dtype_is_float(tensor->dtype))
        tensor_set(tensor, cell, (double)value);
    else
        store_int(tensor, cell, value);
}

double dtype_round(Dtype dtype, double value)
{
    Tensor *tensor = &(Tensor){.dtype = dtype, .data = &(max_align_t){0}};
    tensor_set(tensor, 0, value);
    return tensor_get(tensor, 0);
}

const char *number_text(Dtype dtype, double value, char text[TENSOR_CELL_TEXT_SIZE])
{
    if (!isfinite(value) || (value == 0 && signbit(value))) {
        const char *infinity = value > 0 ? "inf" : "-inf";
        g_strlcpy(text,
                  isnan(value) ? "nan"
                  : value == 0 ? "-0.0"
                               : infinity,
                  TENSOR_CELL_TEXT_SIZE);
        return text;
    }
    if (fabs(value) < 1e15 && value == trunc(value))
        return g_ascii_formatd(text, TENSOR_CELL_TEXT_SIZE, "%.0f", value);

    /* %g drops trailing zeros, so the search can start at the digits that the type preserves. */
    for (int digits = (dtype_table[dtype].precision - 1) * 3 / 10; digits <= DBL_DECIMAL_DIG;
         digits++) {
        char format[16];
        g_snprintf(format, sizeof format, "%%.%dg", digits);
        g_ascii_formatd(text, TENSOR_CELL_TEXT_SIZE, format, value);
        if (dtype_round(dtype, g_ascii_strtod(text, NULL)) == value)
            break;
    }
    return text;
}

const char *tensor_cell_text(const Tensor *tensor, int64_t cell, char text[TENSOR_CELL_TEXT_SIZE])
{
    if (dtype_is_float(tensor->dtype))
        return number_text(tensor->dtype, tensor_get(tensor, cell), text);
    g_snprintf(text, TENSOR_CELL_TEXT_SIZE, "%" PRId64, tensor_get_int(tensor, cell));
    return text;
}

bool tensor_cells_equal(const Tensor *a, int64_t a_cell, const Tensor *b, int64_t b_cell)
{
    size_t size = dtype_table[a->dtype].size;
    return memcmp((char *)a->data + a_cell * size, (char *)b->data + b_cell * size, size) == 0 ||
           (isnan(tensor_get(a, a_cell)) && isnan(tensor_get(b, b_cell)));
}

bool tensor_equal(const Tensor *a, const Tensor *b)
{
    if (a->dtype != b->dtype || !shape_equal(&a->shape, &b->shape) || !a->data != !b->data)
        return false;
    if (!a->data || memcmp(a->data, b->data, tensor_byte_count(a)) == 0)
        return true;
    for (int64_t cell = 0; cell < a->cells; cell++) {
        if (!tensor_cells_equal(a, cell, b, cell))
            return false;
    }
    return true;
}

pp_view tensor_view(const Tensor *tensor)
{
    pp_view view = {.shape = tensor->shape, .length = tensor->data ? tensor->cells : 0};
    int64_t stride = view.length > 0; /* the sizes of an empty tensor may overflow */
    for (int64_t axis = view.shape.rank - 1; axis >= 0; axis--) {
        view.stride[axis] = stride;
        stride *= view.shape.size[axis];
    }
    return view;
}
