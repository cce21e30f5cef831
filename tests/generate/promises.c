/* The ledger, against a backend that answers all that it is asked or declines a part. */
#include "suite/promises.h"
#include "suite/recipe.h"

#include "tests/generate/walk.h"

typedef struct {
    const char *profile;
    Selection selection;
    const char *declines; /* the values of the cases whose ids hold this */
    const char *unmet;    /* joined by | */
} Trial;

static char *close_ledger(Promises *promises)
{
    g_autoptr(GPtrArray) phrases = promises_unmet(promises);
    promises_free(promises);
    g_ptr_array_add(phrases, NULL);
    return g_strjoinv("|", (char **)phrases->pdata);
}

static char *unmet_in(const Trial *trial, const Profile *profile)
{
    Selection selection = trial->selection;
    selection.profile = profile;
    selection.unlisted = CASE_ALL_FEATURES & ~profile->features;
    Promises *promises = promises_new(&selection, ORIGIN_SUITE);
    FOR_EACH_CASE (test, &selection) {
        g_autoptr(Operation) operation = operation_from_case(test);
        bool values = operation->status == RESULT_OK && !operation->shape_only &&
                      operation->outputs[0]->cells > 0;
        promises_offer(promises, test, true);
        if (!values || !trial->declines || !strstr(test->id, trial->declines))
            promises_note(promises, test, values);
    }
    return close_ledger(promises);
}

#define POOLS "'ops':['MaxPool','AveragePool'],'dialects':['onnx']"
#define NO_UINT32 "type uint32, which the profile claims: the suite has no such case"
#define UNLISTED                                                                                   \
    "neither a profile nor the backend's hello has \"features\":[\"output_quantization\"]"
#define FEATURES ",'features':['output_quantization']"

static const Trial trials[] = {
    {"{" POOLS "}", .unmet = ""},
    {"{" POOLS ",'dtypes':['float16','int8','uint32','uint32']}", .unmet = NO_UINT32},
    {"{" POOLS ",'dtypes':['int8']}",
     .unmet = "operator AveragePool, which the profile claims: " UNLISTED},
    {"{" POOLS FEATURES ",'dtypes':['int8']}", .unmet = ""},
    {"{" POOLS ",'dtypes':['float16','int8'],'max_opset':9}",
     .unmet = "type int8, which the profile claims: the suite has no such case"},
    {"{" POOLS ",'spatial_axes':[2,4]}",
     .unmet = "4 spatial axes, which the profile claims: the suite has no such case"},
    {"{" POOLS ",'max_kernel':3,'attributes':{'MaxPool':{'kernel_shape':[[2],[4]]}}}",
     .unmet =
         "MaxPool with kernel_shape [4], which the profile claims: the suite has no such case"},
    {"{" POOLS ",'attributes':{'AveragePool':{'kernel_shape':[[14,14]],'ceil_mode':[0,null]}}}",
     .unmet = ""},
    {"{'ops':['MaxPool'],'attributes':{'LpPool':{'p':[1]}}}", .unmet = ""},

    /* Shapes, refusals and empty outputs are still answered. */
    {"{" POOLS "}", .declines = "AveragePool",
     .unmet = "operator AveragePool, which the profile claims: no value of it was judged"},
    {"{}",
     {.ops = NAMES("MaxPool", "LpPool")},
     "LpPool",
     "operator LpPool, which --op names: no value of it was judged"},
    {"{}",
     {.ops = NAMES("Pooling")},
     "caffe",
     "operator Pooling, which --op names: no value of it was judged"},
    {"{}", {.dialects = NAMES("dldt-2019r1")}, .unmet = ""},

    /* What the options leave to another run is not promised. What no run can test still is. */
    {"{" POOLS ",'dtypes':['float16','int8']}", {.ops = NAMES("AveragePool")}, .unmet = ""},
    {"{" POOLS ",'dtypes':['float16','int8']}", {.dtypes = NAMES("int8")}, .unmet = ""},
    {"{" POOLS ",'dtypes':['int8','uint32']}",
     {.ops = NAMES("MaxPool"), .dtypes = NAMES("int8")},
     .unmet = ""},
    {"{" POOLS ",'dtypes':['int8','uint32']}", {.ops = NAMES("MaxPool")}, .unmet = NO_UINT32},
    {"{" POOLS ",'dtypes':['float16','int8','uint32']}",
     {.shard = 1, .shards = 9999},
     .unmet = NO_UINT32},
    {"{}", {.ops = NAMES("MaxPool", "LpPool"), .shard = 1, .shards = 9999}, .unmet = ""},
    {"{}",
     {.ops = NAMES("LpPool"), .dtypes = NAMES("float32", "int8"), .shard = 1, .shards = 9999},
     .unmet = "type int8, which --dtype names: the selection has no such case with values"},
};

LOOP_TEST(what_no_value_bears_out_is_named, 0, COUNT_OF(trials))
{
    g_autoptr(Profile) profile = profile_of(trials[_i].profile, NULL);
    ck_assert_ptr_nonnull(profile);
    g_autofree char *unmet = unmet_in(&trials[_i], profile);
    ck_assert_str_eq(unmet, trials[_i].unmet);
}

LOOP_TEST(the_example_profile_is_borne_out_at_smoke, 0, 3)
{
    g_autoptr(Profile) profile = example_profile();
    ck_assert_ptr_nonnull(profile);
    g_autofree char *unmet = unmet_in(&(Trial){.selection.seed = (uint64_t)_i}, profile);
    ck_assert_str_eq(unmet, "");
}

/* The narrowest claims have the fewest cases to bear them out. */
TEST(smoke_bears_out_each_operator_in_each_type)
{
    const Operator *row;
    for (int position = 0; (row = operator_at(position)); position++) {
        const char *axes = row->spatial_axes & AXES(1) && row->spatial_axes & AXES(3)
                               ? ",'spatial_axes':[1,2,3]"
                               : "";
        for (Dtype dtype = 0; dtype < DTYPE_COUNT; dtype++) {
            if (!(drawn_dtypes(row) & DTYPE_BIT(dtype)))
                continue;
            g_autofree char *text = g_strdup_printf(
                "{'dialects':['%s'],'ops':['%s']%s" FEATURES "}", row->dialect, row->name, axes);
            g_autoptr(Profile) profile = profile_of(text, NULL);
            Trial trial = {.selection = {.dtypes = NAMES(dtype_name(dtype))}};
            g_autofree char *unmet = unmet_in(&trial, profile);
            ck_assert_msg(!*unmet, "%s: %s", text, unmet);
        }
    }
}

#define FLOAT_POOL "onnx.MaxPool.float32.mixed.9.with-kernel_shape=2x2"
#define TWO_KERNELS "{" POOLS ",'attributes':{'MaxPool':{'kernel_shape':[[2,2],[9,9]]}}}"

/* A file of one case. */
static const struct {
    const char *profile, *id, *renamed, *unmet;
} files[] = {
    {"{" POOLS ",'dtypes':['float32','int8'],'spatial_axes':[1,2]}", FLOAT_POOL, NULL, ""},
    {"{" POOLS ",'dtypes':['float32','uint32']}", FLOAT_POOL, NULL, NO_UINT32},
    {TWO_KERNELS, FLOAT_POOL, "kept by hand", ""},
    {TWO_KERNELS, FLOAT_POOL, NULL,
     "MaxPool with kernel_shape [9,9], which the profile claims: the file has no such case; "
     "generate it with this profile, and room for it"},
    {"{'attributes':{'AVG_POOL2D':{'acc_type':['FP32']}}}", "tosa.AVG_POOL2D.int8.mixed.0", NULL,
     ""},
};

LOOP_TEST(a_file_narrows_a_profile_as_the_options_could, 0, COUNT_OF(files))
{
    g_autoptr(Profile) profile = profile_of(files[_i].profile, NULL);
    g_autoptr(Case) test = suite_case_by_id(files[_i].id, NULL);
    ck_assert(profile && test);
    if (files[_i].renamed) {
        g_free(test->id);
        test->id = g_strdup(files[_i].renamed);
    }
    Promises *promises = promises_new(&(Selection){.profile = profile}, ORIGIN_FILE);
    promises_offer(promises, test, true);
    promises_note(promises, test, true);
    g_autofree char *unmet = close_ledger(promises);
    ck_assert_str_eq(unmet, files[_i].unmet);
}

TEST(an_id_is_met_by_any_judged_answer)
{
    Promises *promises = promises_new(&(Selection){0}, ORIGIN_IDS);
    const char *const *ids = NAMES("answered", "declined", "other shard");
    for (int i = 0; ids[i]; i++) {
        g_autoptr(Case) test = case_new(ids[i], "onnx", 22, "MaxPool");
        promises_add_id(promises, ids[i]);
        promises_offer(promises, test, i < 2);
        if (i == 0)
            promises_note(promises, test, false);
    }
    g_autofree char *unmet = close_ledger(promises);
    ck_assert_str_eq(unmet, "case declined, which --case names: no answer to it was judged");
}
