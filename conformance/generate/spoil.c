/* Turns a good case into one that may have to be refused. */
#include "generate/draft.h"

typedef enum {
    SPOIL_ZERO,        /* a kernel, stride, dilation or size of 0 */
    SPOIL_NEGATIVE,    /* the same, or a pad, below 0 */
    SPOIL_LARGE,       /* a pad past its limit, a kernel past the input, sizes that do not agree */
    SPOIL_LIST_LENGTH, /* one entry too many or too few */
    SPOIL_WORD,        /* not one of the attribute's choices */
    SPOIL_MISSING,     /* a required attribute */
    SPOIL_RANK,        /* of an input */
    SPOIL_SIZE,        /* of an input, which the others then contradict */
    SPOIL_INDEX,       /* outside the tensor that it points into */
    SPOIL_TYPE,        /* of an input after the first */
    SPOIL_OWN,         /* the operator's own kind, if it has one */
} Spoiling;

/* An attribute whose JSON type is among the mask's; NULL if there is none. */
static const char *draw_attribute(Draft *draft, const Case *test, unsigned types)
{
    const char *chosen = NULL;
    int seen = 0;
    json_object_object_foreach (test->attributes, name, value) {
        if (types & 1U << json_object_get_type(value) && draft_between(draft, 0, seen++) == 0)
            chosen = name;
    }
    return chosen;
}

static void spoil_number(Draft *draft, Case *test, Spoiling spoiling)
{
    /* Where there are lists, they hold the geometry, and lone integers are mostly flags. */
    const char *name =
        draft_percent(draft, 75) ? draw_attribute(draft, test, 1U << json_type_array) : NULL;
    if (!name)
        name = draw_attribute(draft, test, 1U << json_type_int | 1U << json_type_array);
    json_object *number = name ? json_object_object_get(test->attributes, name) : NULL;
    if (json_object_is_type(number, json_type_array)) {
        int64_t last = (int64_t)json_object_array_length(number) - 1;
        number = json_object_array_get_idx(number, (size_t)draft_between(draft, 0, last));
    }
    if (spoiling == SPOIL_LARGE)
        json_object_set_int64(number, json_object_get_int64(number) + DRAFT_INT(draft, 1, 2, 9));
    else
        json_object_set_int64(number, spoiling == SPOIL_ZERO ? 0 : DRAFT_INT(draft, -1, -1, -3));
}

static void spoil_list_length(Draft *draft, Case *test)
{
    const char *name = draw_attribute(draft, test, 1U << json_type_array);
    if (!name)
        return;
    json_object *list = json_object_object_get(test->attributes, name);
    size_t length = json_object_array_length(list);
    if (length > 1 && draft_percent(draft, 50))
        json_object_array_del_idx(list, length - 1, 1);
    else
        json_object_array_add(list, json_object_new_int64(1));
}

static void replace_input(Case *test, int input, Dtype dtype, const pp_shape *shape)
{
    g_autoptr(Tensor) old = test->inputs[input];
    Tensor *tensor = old->data ? tensor_new(dtype, shape) : tensor_new_shape_only(dtype, shape);
    tensor_copy_quantisation(tensor, old);
    for (int64_t cell = 0; old->data && old->cells > 0 && cell < tensor->cells; cell++)
        tensor_set(tensor, cell, tensor_get(old, cell % old->cells));
    test->inputs[input] = tensor;
}

static void spoil_shape(Draft *draft, Case *test, Spoiling spoiling)
{
    int input = (int)draft_between(draft, 0, test->input_count - 1);
    if (!test->inputs[input])
        return;
    pp_shape shape = test->inputs[input]->shape;
    if (spoiling == SPOIL_SIZE) {
        int64_t *size = &shape.size[draft_between(draft, 0, shape.rank - 1)];
        *size += *size > 1 && draft_percent(draft, 50) ? -1 : 1;
    } else if (shape.rank > 1 && (shape.rank == PP_MAX_RANK || draft_percent(draft, 50))) {
        int64_t rank = draft_percent(draft, 70) ? shape.rank - 1 : 1;
        while (shape.rank > rank)
            shape.size[--shape.rank] = 0;
    } else {
        shape.size[shape.rank++] = 2;
    }
    replace_input(test, input, test->inputs[input]->dtype, &shape);
}

static void spoil_type(Case *test)
{
    const Tensor *second = test->input_count > 1 ? test->inputs[1] : NULL;
    if (!second || second->quantised)
        return;
    Dtype other = second->dtype == DTYPE_FLOAT32 ? DTYPE_FLOAT64 : DTYPE_FLOAT32;
    replace_input(test, 1, other, &second->shape);
}

/* Inputs after the first hold indices, sizes, or boxes whose first column is an index. */
static void spoil_index(Draft *draft, Case *test)
{
    int input = (int)draft_between(draft, MIN(1, test->input_count - 1), test->input_count - 1);
    Tensor *old = test->inputs[input];
    if (input == 0 || !old || !old->data || old->cells == 0)
        return;
    Tensor *tensor = test->inputs[input] = tensor_copy(old);
    tensor_unref(old);
    int64_t cell = draft_between(draft, 0, tensor->cells - 1);
    if (dtype_is_float(tensor->dtype))
        cell -= cell % tensor->shape.size[tensor->shape.rank - 1];
    int64_t batch = test->inputs[0]->shape.size[0];
    tensor_set(tensor, cell, (double)DRAFT_INT(draft, -1, -2, batch, batch, 5000));
}

void spoil_case(Draft *draft, Case *test)
{
    /* A bad number or index is what reaches a kernel, so those come up more. */
    static const Spoiling deck[] = {SPOIL_ZERO,  SPOIL_NEGATIVE, SPOIL_LARGE,    SPOIL_LIST_LENGTH,
                                    SPOIL_ZERO,  SPOIL_WORD,     SPOIL_NEGATIVE, SPOIL_MISSING,
                                    SPOIL_INDEX, SPOIL_RANK,     SPOIL_ZERO,     SPOIL_SIZE,
                                    SPOIL_TYPE,  SPOIL_NEGATIVE, SPOIL_OWN,      SPOIL_INDEX};
    Spoiling spoiling = draft->attempt < 4 ? deck[draft_deal_from_last(draft, G_N_ELEMENTS(deck))]
                                           : RANDOM_ENTRY(&draft->random, deck);
    const char *name;
    switch (spoiling) {
    case SPOIL_LIST_LENGTH:
        spoil_list_length(draft, test);
        break;
    case SPOIL_WORD:
        if ((name = draw_attribute(draft, test, 1U << json_type_string)))
            case_set_string(test, name, "unheard_of");
        break;
    case SPOIL_MISSING:
        if ((name = draw_attribute(draft, test, ~0U)))
            json_object_object_del(test->attributes, name);
        break;
    case SPOIL_RANK:
    case SPOIL_SIZE:
        spoil_shape(draft, test, spoiling);
        break;
    case SPOIL_INDEX:
        spoil_index(draft, test);
        break;
    case SPOIL_TYPE:
        spoil_type(test);
        break;
    case SPOIL_OWN:
        if (draft->row->spoil)
            draft->row->spoil(test);
        break;
    default:
        spoil_number(draft, test, spoiling);
    }
}
