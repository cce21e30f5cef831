#include "generate/draft.h"

/* One below, at and one above each size that kernels block by. */
static const int64_t edges[EDGE_COUNT] = {3,  4,  5,   7,   8,   9,   15,  16,  17,  23,  24,
                                          25, 31, 32,  33,  47,  48,  49,  63,  64,  65,  95,
                                          96, 97, 127, 128, 129, 191, 192, 193, 255, 256, 257};

int64_t draft_between(Draft *draft, int64_t low, int64_t high)
{
    return random_between(&draft->random, low, high);
}

bool draft_percent(Draft *draft, int percent)
{
    return random_percent(&draft->random, percent);
}

int64_t draft_deal(const Draft *draft, int64_t count)
{
    /* A step near count / golden ratio spreads best; one that is coprime visits every value. */
    int64_t step = (int64_t)next_coprime((uint64_t)count * 618 / 1000, (uint64_t)count);
    int64_t turn = (int64_t)(draft->number % (uint64_t)count);
    return ((int64_t)(draft->start % (uint64_t)count) + turn * step) % count;
}

int64_t draft_deal_from_last(const Draft *draft, int64_t count)
{
    Draft dealer = *draft;
    if (draft->dtype == DTYPE_FLOAT32 || !dtype_is_float(draft->dtype))
        dealer.start = (uint64_t)count - 1;
    return draft_deal(&dealer, count);
}

bool draft_turn(const Draft *draft, Aim aim, uint64_t first, uint64_t period)
{
    return draft->aim == aim && draft->attempt == 0 && draft->number % period == first;
}

int64_t draft_mode(const Draft *draft, int64_t drawn, int64_t count)
{
    bool in_turn = draft->aim == AIM_DEEP || draft->aim == AIM_BOXES || draft->aim == AIM_HUGE;
    return in_turn && draft->attempt == 0 ? (int64_t)(draft->number % (uint64_t)count) : drawn;
}

bool draft_is_sharp(const Draft *draft)
{
    return draft->sharp || (draft->aim == AIM_MIXED && draft->number % 4 == 2 &&
                            (draft->dtype == DTYPE_FLOAT16 || draft->dtype == DTYPE_BFLOAT16));
}

int64_t take_digit(int64_t *dealt, int64_t base)
{
    int64_t digit = *dealt % base;
    *dealt /= base;
    return digit;
}

int64_t draft_cap(const Draft *draft, Limit limit, int64_t value)
{
    return MIN(value, draft->limits->max[limit]);
}

int64_t draft_near_limit(Draft *draft, Limit limit, int64_t low, int64_t usual, int64_t most)
{
    bool limited = draft->limits->max[limit] != UNLIMITED;
    int64_t top = limited ? draft_cap(draft, limit, most) : MIN(usual, most);
    if (!limited || draft_percent(draft, 50))
        return draft_between(draft, low, top);
    return top > low && draft_percent(draft, 25) ? top - 1 : top;
}

int64_t draft_deal_edge(const Draft *draft)
{
    return edges[draft_deal_from_last(draft, G_N_ELEMENTS(edges))];
}

int64_t draft_draw_edge(Draft *draft, int64_t most)
{
    int64_t last = G_N_ELEMENTS(edges) - 1;
    while (last > 0 && edges[last] > most)
        last--;
    return edges[draft_between(draft, 0, last)];
}

static bool draft_has_dtype(const Draft *draft, int opset)
{
    return DTYPE_BIT(draft->dtype) &
           (draft->requantises ? operator_requantised_dtypes(draft->row, opset)
                               : operator_dtypes(draft->row, opset));
}

int draft_opset(Draft *draft, int lowest)
{
    int usable[16], count = 0;
    for (const int *versions = draft->row->versions; *versions; versions++) {
        /* A version lasts until the next, so it also stands for the opsets between. */
        int64_t first = MAX(*versions, draft->limits->min_opset);
        int64_t last = MIN(versions[1] ? versions[1] - 1 : first, draft->limits->max_opset);
        while (first < last && !draft_has_dtype(draft, (int)first))
            first++;
        if (*versions >= lowest && first <= last && draft_has_dtype(draft, (int)first))
            usable[count++] = (int)first;
    }
    if (count == 0)
        return 0;
    return usable[draft_percent(draft, 25) ? count - 1 : draft_between(draft, 0, count - 1)];
}

Case *draft_case(const Draft *draft, int opset)
{
    return case_new(draft->id, draft->row->dialect, opset, draft->row->name);
}

void draft_second_output(Draft *draft, Case *test)
{
    /* A large plane is there for its indices. */
    if (draft_mode(draft, draft_percent(draft, draft->aim == AIM_PLANE ? 85 : 50), 2))
        test->output_count = (int)draft_cap(draft, LIMIT_OUTPUTS, 2);
}

const Attribute *draft_attribute(const Draft *draft, const Case *test, const char *name)
{
    return operator_attribute(draft->row, operator_opset(draft->row, test), name);
}

void draft_write(const Draft *draft, Case *test, const char *name, int64_t value)
{
    const Attribute *line = draft_attribute(draft, test, name);
    if (line->choices)
        case_set_string(test, name, line->choices[value]);
    else if (line->type == AS_FLAG)
        case_set_bool(test, name, value);
    else
        case_set_int(test, name, value);
}

bool draft_writes(Draft *draft, bool is_default)
{
    /* Only what is written can be spoilt. */
    return !is_default || draft->aim == AIM_INVALID || draft_percent(draft, 50);
}

bool draft_is_default(const Draft *draft, const Case *test, const char *name, double value)
{
    const Attribute *line = draft_attribute(draft, test, name);
    return !line->required && !line->otherwise && value == line->usual;
}

void draft_set(Draft *draft, Case *test, const char *name, int64_t value)
{
    if (draft_writes(draft, draft_is_default(draft, test, name, (double)value)))
        draft_write(draft, test, name, value);
}

void draft_set_ints(Draft *draft, Case *test, const char *name, const int64_t *values, int count)
{
    if (draft_writes(draft, all_equal(values, count, values[0]) &&
                                draft_is_default(draft, test, name, (double)values[0])))
        case_set_ints(test, name, values, count);
}

void draft_set_real(Draft *draft, Case *test, const char *name, double value)
{
    if (draft_writes(draft, draft_is_default(draft, test, name, value)))
        case_set_double(test, name, value);
}

bool all_equal(const int64_t *values, int count, int64_t value)
{
    for (int i = 0; i < count; i++)
        if (values[i] != value)
            return false;
    return true;
}

Tensor *draft_tensor(Draft *draft, const pp_shape *shape, Use use, int64_t taps)
{
    if (draft->shape_only)
        return tensor_new_shape_only(draft->dtype, shape);
    Tensor *tensor = tensor_new(draft->dtype, shape);
    draft_fill(draft, tensor, use, taps);
    return tensor;
}

int64_t draft_zero_point(Draft *draft)
{
    const DtypeInfo *type = dtype_info(draft->dtype);
    /* That of a wider type is subtracted from each term of a 32-bit sum. */
    int64_t low = (int64_t)MAX(type->lowest, INT16_MIN),
            high = (int64_t)MIN(type->highest, low < 0 ? INT16_MAX : UINT16_MAX);
    if (draft_percent(draft, 50))
        return draft_between(draft, low, high);
    return DRAFT_INT(draft, 0, 0, low, high, (low + high + 1) / 2);
}

void draft_quantise(Draft *draft, Tensor *tensor)
{
    if (dtype_is_float(tensor->dtype))
        return;
    tensor->quantised = true;
    tensor->scale = (float)DRAFT_REAL(draft, 1, 0.25, 0.0625, 0x1p-7, 0.1, 0.047, 4);
    tensor->zero_point = draft_zero_point(draft);
}

Case *draft_gradient(Draft *draft, const Operator *table, Case *pass, Use use, Tensor **second)
{
    if (!pass)
        return NULL;
    const Operator *row = operator_named(table, draft->row->forward);
    g_free(pass->op);
    pass->op = g_strdup(row->name);
    pass->output_count = 1 + row->optional_outputs;
    g_autoptr(Operation) forward = operator_read(row, pass);
    if (forward->class != CLASS_VALID)
        return NULL;
    Case *test = draft_case(draft, 0);
    case_add_input(test, draft_tensor(draft, &forward->outputs[0]->shape, use, 1));
    g_autoptr(Result) result = pass->output_count > 1 ? operation_run(forward, PATH_REF) : NULL;
    *second = result ? tensor_ref(result->outputs[1]) : NULL;
    return test;
}

Tensor *int64_tensor(const pp_shape *shape, const int64_t *values)
{
    Tensor *tensor = tensor_new(DTYPE_INT64, shape);
    for (int64_t cell = 0; cell < tensor->cells; cell++)
        tensor_set_int(tensor, cell, values[cell]);
    return tensor;
}
