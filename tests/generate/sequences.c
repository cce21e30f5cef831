/* The sequences of the suite: what differs from one case to the next, and that they stay whole. */
#include "case/case_json.h"
#include "generate/sequence.h"
#include "tests/generate/walk.h"

typedef void Visit(const Case *sequence, void *data);

/* Standard's sequences of one aim, such as ".twins.". */
static int visit_sequences(Selection selection, const char *aim, Visit *visit, void *data)
{
    g_autoptr(CaseSuite) suite = suite_open(&selection, NULL);
    int count = 0;
    for (uint64_t place = 0; place < suite_places(suite); place++) {
        g_autoptr(Case) sequence = suite_case_at(suite, place);
        if (sequence && strstr(sequence->id, aim)) {
            visit(sequence, data);
            count++;
        }
    }
    return count;
}

static bool have_same_inputs(const Case *a, const Case *b, bool values_too)
{
    bool same = a->input_count == b->input_count;
    for (int i = 0; same && i < a->input_count; i++)
        same =
            !a->inputs[i] || (values_too ? tensor_equal(a->inputs[i], b->inputs[i])
                                         : shape_equal(&a->inputs[i]->shape, &b->inputs[i]->shape));
    return same;
}

static bool have_same_answer(const Case *a, const Case *b)
{
    g_autoptr(Result) first = case_evaluate(a, PATH_REF);
    g_autoptr(Result) second = case_evaluate(b, PATH_REF);
    return results_equal(first, second);
}

static void note_twins(const Case *first, void *changed)
{
    const Case *twin = first->next, *last = twin ? twin->next : NULL;
    REQUIRE(last && !last->next && !first->instance, first);
    REQUIRE(!have_same_answer(first, twin) && !have_same_answer(twin, last), first);
    REQUIRE(json_same(twin->attributes, last->attributes) && have_same_inputs(twin, last, false),
            first);
    const Operator *row = operator_find(first->dialect, first->op);
    g_autofree const char **names = operator_attribute_names(row, operator_opset(row, first));
    int differences = 0;
    for (const char **name = names; *name; name++) {
        if (json_same(json_object_object_get(first->attributes, *name),
                      json_object_object_get(twin->attributes, *name)))
            continue;
        REQUIRE(++differences == 1 && have_same_inputs(first, twin, true), first);
        g_hash_table_add(changed, g_strdup(*name));
    }
}

static const struct {
    const char *dialect, *op, *dtype;
    const char *const *attributes;
} cached[] = {
    {"onnx", "MaxPool", "float32",
     NAMES("kernel_shape", "strides", "dilations", "pads", "auto_pad", "ceil_mode",
           "storage_order")},
    {"onnx", "RoiAlign", "float32",
     NAMES("mode", "output_height", "output_width", "sampling_ratio", "spatial_scale",
           "coordinate_transformation_mode")},
    {"pytorch", "avg_pool2d", "bfloat16",
     NAMES("kernel_size", "stride", "padding", "ceil_mode", "count_include_pad",
           "divisor_override")},
    {"tflite", "AVERAGE_POOL_2D", "int8",
     NAMES("padding", "stride_h", "stride_w", "filter_height", "filter_width",
           "fused_activation_function")},
};

LOOP_TEST(twins_differ_in_one_thing_and_change_each_attribute_at_any_seed, 0, COUNT_OF(cached))
{
    for (uint64_t seed = 0; seed < 3; seed++) {
        g_autoptr(GHashTable) changed =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        visit_sequences((Selection){NAMES(cached[_i].dialect), NAMES(cached[_i].op),
                                    NAMES(cached[_i].dtype), LEVEL_STANDARD, .seed = seed},
                        ".twins.", note_twins, changed);
        for (const char *const *name = cached[_i].attributes; *name; name++)
            ck_assert_msg(g_hash_table_contains(changed, *name), "%s at seed %d", *name, (int)seed);
    }
}

static int64_t cells_of(const Case *test)
{
    int64_t cells = 0;
    for (int i = 0; i < test->input_count; i++)
        cells += test->inputs[i] ? test->inputs[i]->cells : 0;
    return cells;
}

static void check_reuse(const Case *first, G_GNUC_UNUSED void *unused)
{
    const Case *again = first->next, *larger = again->next;
    if (g_str_equal(first->op, "roi_align"))
        REQUIRE(larger->inputs[1]->shape.size[0] == 0, first);
    if (larger->inputs[1] && larger->inputs[1]->cells == 0)
        larger = larger->next;
    const Case *smaller = larger->next;
    REQUIRE(have_same_inputs(first, again, false) && !have_same_inputs(first, again, true), first);
    REQUIRE(cells_of(larger) > cells_of(first) && cells_of(smaller) < cells_of(first), first);
    for (const Case *test = first; test; test = test->next)
        REQUIRE(g_str_equal(test->instance, first->id) && test->opset == first->opset &&
                    test->output_count == first->output_count &&
                    json_same(test->attributes, first->attributes),
                test);
}

TEST(one_instance_gets_new_data_then_larger_sizes_then_smaller_ones)
{
    Selection selection = {.dialects = NAMES("tflite", "torchvision", "caffe"),
                           .level = LEVEL_STANDARD};
    ck_assert_int_gt(visit_sequences(selection, ".reuse.", check_reuse, NULL), 100);
    selection.dialects = NAMES("tflite");
    selection.unlisted = CASE_INSTANCE;
    ck_assert_int_eq(visit_sequences(selection, ".reuse.", check_reuse, NULL), 0);
}

static void count_repeats(const Case *first, void *repeats)
{
    REQUIRE(first->inputs[0]->cells > 1 << 15, first);
    for (const Case *test = first->next; test; test = test->next, ++*(int *)repeats)
        REQUIRE(have_same_inputs(first, test, true) && !g_str_equal(first->id, test->id), test);
}

TEST(cases_for_threads_are_large_and_some_are_asked_again)
{
    int repeats = 0;
    Selection selection = {NAMES("tflite"), NAMES("MAX_POOL_2D"), .level = LEVEL_STANDARD};
    ck_assert_int_ge(visit_sequences(selection, ".threads.", count_repeats, &repeats),
                     THREAD_SPLITS);
    ck_assert_int_ge(repeats, 10);
}

TEST(a_suite_knows_how_many_cases_it_may_have_and_finds_each_by_name)
{
    Selection selection = {NAMES("tosa"), .dtypes = NAMES("float32"), .level = LEVEL_STANDARD,
                           .shard = 2, .shards = 3};
    g_autoptr(CaseSuite) suite = suite_open(&selection, NULL);
    uint64_t cases = 0;
    FOR_EACH_CASE (test, &selection) {
        cases++;
        g_autoptr(Case) named =
            suite_may_follow(test->id) ? suite_case_named(suite, test->id) : case_copy(test);
        REQUIRE(named && !named->next && have_same_inputs(named, test, true), test);
    }
    ck_assert_uint_le(cases, suite_most_cases(suite));
    ck_assert_uint_gt(suite_most_cases(suite), suite_places(suite));
}
