#include "tests/support/tensors.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/random.h"

static void *buffers[256];
static int buffer_count;

int is_integer(element_type type)
{
    return type >= I8 && type != E4M3 && type != E5M2;
}

size_t element_size(element_type type)
{
    static const size_t sizes[] = {4, 8, 2, 2, 1, 1, 1, 1, 2, 4, 8};
    return sizes[type];
}

size_t buffer_size(const tensor *t)
{
    return (size_t)t->view.length * element_size(t->type);
}

tensor new_strided(element_type type, pp_view view)
{
    tensor t = {.type = type, .view = view, .cells = 1};
    for (int axis = 0; axis < view.shape.rank; axis++)
        if (__builtin_mul_overflow(t.cells, view.shape.size[axis], &t.cells))
            t.cells = -1; /* a vast view is there to be refused */
    t.data = malloc(view.length ? buffer_size(&t) : 1);
    if (!t.data || buffer_count == COUNT_OF(buffers))
        abort();
    buffers[buffer_count++] = t.data;
    memset(t.data, UNWRITTEN, buffer_size(&t));
    return t;
}

void free_tensors(void)
{
    while (buffer_count > 0)
        free(buffers[--buffer_count]);
}

tensor new_tensor(element_type type, pp_shape shape, arrangement order)
{
    int rank = (int)shape.rank;
    int fastest_first[PP_MAX_RANK] = {0};
    for (int i = 0; i < rank; i++)
        fastest_first[i] = rank - 1 - i;
    if (order == CHANNELS_LAST) {
        for (int i = 0; i < rank - 1; i++)
            fastest_first[i] = i == 0 ? 1 : rank - i;
    }
    for (int i = 1; order == SHUFFLED && i < rank; i++) {
        int other = (int)draw(0, i);
        int axis = fastest_first[i];
        fastest_first[i] = fastest_first[other];
        fastest_first[other] = axis;
    }

    pp_view view = {.shape = shape, .length = 1};
    for (int i = 0; i < rank; i++) {
        view.stride[fastest_first[i]] = view.length + (order == SHUFFLED ? draw(0, 1) : 0);
        view.length = view.stride[fastest_first[i]] * shape.size[fastest_first[i]];
    }
    return new_strided(type, view);
}

tensor tensor_of(element_type type, pp_shape shape, const double *values)
{
    tensor t = new_tensor(type, shape, ROW_MAJOR);
    for (int64_t cell = 0; cell < t.cells; cell++)
        set(&t, cell, values[cell]);
    return t;
}

static void *address(const tensor *t, int64_t cell)
{
    int64_t offset = 0;
    for (int64_t axis = t->view.shape.rank - 1; axis >= 0; axis--) {
        offset += cell % t->view.shape.size[axis] * t->view.stride[axis];
        cell /= t->view.shape.size[axis];
    }
    return (char *)t->data + (size_t)offset * element_size(t->type);
}

tensor rearranged(const tensor *source, arrangement order)
{
    tensor t = new_tensor(source->type, source->view.shape, order);
    for (int64_t cell = 0; cell < t.cells; cell++)
        memcpy(address(&t, cell), address(source, cell), element_size(t.type));
    return t;
}

double get(const tensor *t, int64_t cell)
{
    const void *element = address(t, cell);
    switch (t->type) {
    case F32:
        return *(const float *)element;
    case F64:
        return *(const double *)element;
    case F16:
        return pp_float_from_f16(*(const pp_float16 *)element);
    case BF16:
        return pp_float_from_bf16(*(const pp_bfloat16 *)element);
    case I8:
        return *(const int8_t *)element;
    case U8:
        return *(const uint8_t *)element;
    case E4M3:
        return pp_float_from_f8e4m3(*(const pp_float8_e4m3 *)element);
    case E5M2:
        return pp_float_from_f8e5m2(*(const pp_float8_e5m2 *)element);
    case I16:
        return *(const int16_t *)element;
    case I32:
        return *(const int32_t *)element;
    default:
        return (double)*(const int64_t *)element;
    }
}

void set(const tensor *t, int64_t cell, double value)
{
    void *element = address(t, cell);
    if (t->type == F32)
        *(float *)element = (float)value;
    else if (t->type == F64)
        *(double *)element = value;
    else if (t->type == F16)
        *(pp_float16 *)element = pp_f16_from_float((float)value);
    else if (t->type == BF16)
        *(pp_bfloat16 *)element = pp_bf16_from_float((float)value);
    else if (t->type == I8)
        *(int8_t *)element = (int8_t)value;
    else if (t->type == U8)
        *(uint8_t *)element = (uint8_t)value;
    else if (t->type == E4M3)
        *(pp_float8_e4m3 *)element = pp_f8e4m3_from_float((float)value);
    else if (t->type == E5M2)
        *(pp_float8_e5m2 *)element = pp_f8e5m2_from_float((float)value);
    else if (t->type == I16)
        *(int16_t *)element = (int16_t)value;
    else if (t->type == I32)
        *(int32_t *)element = (int32_t)value;
    else
        *(int64_t *)element = (int64_t)value;
}

double dot_product(const tensor *a, const tensor *b)
{
    double sum = 0;
    for (int64_t cell = 0; cell < a->cells; cell++)
        sum += get(a, cell) * get(b, cell);
    return sum;
}

void fill_integers(const tensor *t, int64_t low, int64_t high)
{
    for (int64_t cell = 0; cell < t->cells; cell++)
        set(t, cell, (double)draw(low, high));
}

tensor drawn_integers(element_type type, pp_shape shape, int64_t low, int64_t high)
{
    tensor t = new_tensor(type, shape, ROW_MAJOR);
    fill_integers(&t, low, high);
    return t;
}

double rounded_to(element_type type, double value)
{
    if (type == F16)
        return pp_float_from_f16(pp_f16_from_float((float)value));
    if (type == BF16)
        return pp_float_from_bf16(pp_bf16_from_float((float)value));
    if (type == E4M3)
        return pp_float_from_f8e4m3(pp_f8e4m3_from_float((float)value));
    if (type == E5M2)
        return pp_float_from_f8e5m2(pp_f8e5m2_from_float((float)value));
    return type == F32 ? (float)value : value;
}

int same_value(double a, double b)
{
    return isnan(a) ? isnan(b) : a == b && !signbit(a) == !signbit(b);
}

/* Check records every assertion that passes, which is slow in a loop over cells. */
static void assert_cell(const tensor *t, int64_t cell, double expected)
{
    if (!same_value(get(t, cell), expected))
        ck_abort_msg("cell %lld of type %d is %.17g, not %.17g", (long long)cell, (int)t->type,
                     get(t, cell), expected);
}

void assert_values(const tensor *t, const double *expected)
{
    for (int64_t cell = 0; cell < t->cells; cell++)
        assert_cell(t, cell, expected[cell]);
}

void assert_same_cells(const tensor *actual, const tensor *expected)
{
    ck_assert_int_eq(actual->cells, expected->cells);
    for (int64_t cell = 0; cell < actual->cells; cell++)
        assert_cell(actual, cell, get(expected, cell));
}

int is_unwritten(const tensor *t)
{
    for (size_t byte = 0; byte < buffer_size(t); byte++)
        if (((const unsigned char *)t->data)[byte] != UNWRITTEN)
            return 0;
    return 1;
}

int gaps_are_unwritten(const tensor *t)
{
    tensor copy = new_strided(t->type, t->view);
    memcpy(copy.data, t->data, buffer_size(t));
    for (int64_t cell = 0; cell < t->cells; cell++)
        memset(address(&copy, cell), UNWRITTEN, element_size(t->type));
    return is_unwritten(&copy);
}

tensor converted(const tensor *source, element_type type)
{
    tensor t = new_tensor(type, source->view.shape, ROW_MAJOR);
    for (int64_t cell = 0; cell < t.cells; cell++)
        set(&t, cell, get(source, cell));
    return t;
}
