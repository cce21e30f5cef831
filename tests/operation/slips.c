/* Each slip does what its summary says, to just the cells asked for, on any operation. */
#include "suite/suite.h"
#include "tests/operation/slip_examples.h"

enum {
    PARTS = 4,
    SHARDS = 251,      /* of the standard level, of which each part takes one */
    MOST_CELLS = 2000, /* of an input or output that every slip is tried on */
};

static const Slip *slip_named(const Operation *operation, const char *cause)
{
    const Slip *slip = operation_slips(operation);
    while (slip->cause && !g_str_equal(slip->cause, cause))
        slip++;
    ck_assert_msg(slip->cause, "there is no slip %s", cause);
    return slip;
}

/* NULL if the slip does not apply. */
static Result *slipped(const Operation *operation, const Slip *slip, double number, int64_t first,
                       int64_t end)
{
    if (slip->apply) {
        g_autoptr(Operation) copy = operation_copy(operation);
        if (!slip->apply(copy))
            return NULL;
        operation_plan(copy);
        return operation_run(copy, PATH_REF);
    }
    g_autoptr(Result) result = operation_run(operation, PATH_REF);
    bool applies = slip->rewrite(&(Rewrite){operation, result, first, end, number, NULL});
    return applies ? g_steal_pointer(&result) : NULL;
}

static int64_t cells_of(const Operation *operation)
{
    return operation->shape_only ? 0 : operation->outputs[0]->cells;
}

static char *outputs_text(const Operation *operation, const Result *result)
{
    GString *text = g_string_new(result->error);
    for (int i = 0; i < result->output_count; i++) {
        const Tensor *output = result->outputs[i];
        g_autofree char *shape = shape_text(&output->shape);
        char cell_text[TENSOR_CELL_TEXT_SIZE];
        g_string_append(text, i > 0 ? "; " : "");
        if (output->dtype != operation->outputs[i]->dtype)
            g_string_append_printf(text, "%s ", dtype_name(output->dtype));
        g_string_append(text, shape);
        for (int64_t cell = 0; output->data && cell < output->cells; cell++)
            g_string_append_printf(text, " %s", tensor_cell_text(output, cell, cell_text));
    }
    return g_string_free(text, FALSE);
}

static Operation *operation_of(const SlipExample *example)
{
    g_autoptr(Case) test = case_of(example->test);
    Operation *operation = operation_from_case(test);
    ck_assert_msg(operation->status == RESULT_OK, "%s: %s", example->cause, operation->error);
    return operation;
}

LOOP_TEST(a_slip_gives_its_worked_example, 0, COUNT_OF(slip_examples))
{
    const SlipExample *example = &slip_examples[_i];
    g_autoptr(Operation) operation = operation_of(example);
    g_autoptr(Result) result = slipped(operation, slip_named(operation, example->cause),
                                       example->number, 0, cells_of(operation));
    ck_assert_msg(result, "%s does not apply", example->cause);
    g_autoptr(Result) right = operation_run(operation, PATH_REF);
    g_autofree char *text = outputs_text(operation, result);
    g_autofree char *right_text = outputs_text(operation, right);
    ck_assert_msg(g_str_equal(text, example->outputs), "%s gives %s, not %s", example->cause, text,
                  example->outputs);
    ck_assert_msg(!g_str_equal(text, right_text), "%s changes nothing", example->cause);
}

static const struct {
    const char *answer;
    bool fits;
} lone_rows[] = {{"3,12", true}, {"0,0", true}, {"3,0", false}, {"0,12", false}};

/* Otherwise a lost row would explain any zeros in an output of one row. */
LOOP_TEST(a_lone_row_is_spared_in_every_window_or_in_none, 0, COUNT_OF(lone_rows))
{
    g_autoptr(Case) test = case_of(
        ONNX(22, "AveragePool", "'kernel_shape':[1,2],'strides':[1,2]", X("1,1,1,4", "2,4,8,16")));
    g_autoptr(Operation) operation = operation_from_case(test);
    g_autofree char *text = g_strdup_printf(GIVES(X("1,1,1,2", "%s")), lone_rows[_i].answer);
    g_autoptr(Result) answer = result_of(text);
    g_autoptr(Result) result = operation_run(operation, PATH_REF);
    const Slip *slip = slip_named(operation, "kernel-last-row-not-summed");
    ck_assert(slip->rewrite(&(Rewrite){operation, result, 0, 2, 0, answer}));
    ck_assert_int_eq(results_equal(result, answer), lone_rows[_i].fits);
}

static void check_form(const Slip *slip)
{
    ck_assert_msg(!strpbrk(slip->cause, "+:= ") && !slip->apply != !slip->rewrite, "%s",
                  slip->cause);
    ck_assert_msg(!strchr(slip->summary, '#') == !(slip->numbers || slip->number_from_answer), "%s",
                  slip->cause);
}

TEST(every_slip_has_an_example_and_a_name_of_its_own)
{
    g_autoptr(GHashTable) shown = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) operations =
        g_ptr_array_new_with_free_func((GDestroyNotify)operation_free);
    for (int i = 0; i < COUNT_OF(slip_examples); i++) {
        Operation *operation = operation_of(&slip_examples[i]);
        const Slip *slip = slip_named(operation, slip_examples[i].cause);
        g_hash_table_add(shown, slip->apply ? (void *)slip->apply : (void *)slip->rewrite);
        g_ptr_array_add(operations, operation);
    }
    for (guint i = 0; i < operations->len; i++) {
        for (const Slip *slip = operation_slips(operations->pdata[i]); slip->cause; slip++) {
            check_form(slip);
            ck_assert_ptr_eq(slip_named(operations->pdata[i], slip->cause), slip);
            ck_assert_msg(g_hash_table_contains(shown, slip->apply ? (void *)slip->apply
                                                                   : (void *)slip->rewrite),
                          "%s has no example", slip->cause);
        }
    }
}

/* Returns whether the slip applies. */
static bool check_one_cell(const Operation *operation, const Slip *slip)
{
    double number = slip->numbers ? slip->numbers[0] : -3;
    int64_t cells = cells_of(operation), cell = cells * 2 / 3;
    g_autoptr(Result) all = slipped(operation, slip, number, 0, cells);
    if (!all || slip->apply)
        return all;
    g_autoptr(Result) one = slipped(operation, slip, number, cell, MIN(cell + 1, cells));
    ck_assert_msg(one, "%s on %s", slip->cause, operation->id);
    for (int i = 0; i < all->output_count; i++) {
        const Tensor *a = all->outputs[i], *b = one->outputs[i];
        if (a->dtype != b->dtype || !shape_equal(&a->shape, &b->shape) ||
            (cell < MIN(cells, a->cells) && !tensor_cells_equal(a, cell, b, cell)))
            ck_abort_msg("%s on %s", slip->cause, operation->id);
    }
    return true;
}

LOOP_TEST(over_the_suite_one_cell_is_rewritten_as_it_is_among_all, 0, PARTS)
{
    Selection selection = {.level = LEVEL_STANDARD, .shard = (unsigned)_i + 1, .shards = SHARDS};
    g_autoptr(CaseSuite) suite = suite_new(&selection);
    int applied = 0;
    for (uint64_t place = 0; place < suite_places(suite); place++) {
        g_autoptr(Case) test = suite_case_at(suite, place);
        g_autoptr(Operation) operation = test ? operation_from_case(test) : NULL;
        if (!operation || operation->status != RESULT_OK ||
            (!operation->shape_only &&
             MAX(cells_of(operation), operation->inputs[0]->cells) > MOST_CELLS))
            continue;
        for (const Slip *slip = operation_slips(operation); slip->cause; slip++)
            applied += check_one_cell(operation, slip);
    }
    ck_assert_int_gt(applied, 1000);
}
