/* Reading profiles, what they claim, and the cases that they give. */
#include <math.h>
#include <unistd.h>

#include "case/case_json.h"
#include "generate/layer.h"
#include "operation/pooling/pooling.h"
#include "suite/digest.h"
#include "tests/generate/walk.h"

static Profile *profile_in_file(const char *text, size_t length, GError **error)
{
    g_autofree char *path = NULL;
    close(g_file_open_tmp("profile-XXXXXX", &path, NULL));
    ck_assert(g_file_set_contents(path, text, (gssize)length, NULL));
    Profile *profile = profile_read_file(path, error);
    unlink(path);
    return profile;
}

static const char *const mistakes[][2] = {
    {"[]", "the profile is []; it must be a JSON object"},
    {"{'format':2}", "format is 2"},
    {"{'max_kernal':8}", "'max_kernal' is not a key"},
    {"{'max_kernel':0}", "max_kernel is 0; it must be an integer of at least 1"},
    {"{'max_kernel':2.5}", "max_kernel is 2.5"},
    {"{'max_kernel':'8'}", "max_kernel is \"8\""},
    {"{'max_kernel':null}", "max_kernel is null"},
    {"{'max_pad':-1}", "at least 0"},
    {"{'dtypes':['half']}", "'half' is not a type"},
    {"{'dtypes':'int8'}", "a list of one or more names"},
    {"{'ops':[]}", "a list of one or more names"},
    {"{'dialects':['tosa'],'ops':['MaxPool']}", "'MaxPool' is not an operator of those dialects"},
    {"{'spatial_axes':[7]}", "from 1 to 6"},
    {"{'spatial_axes':2}", "a list such as"},
    {"{'min_opset':13,'max_opset':12}", "min_opset is above max_opset"},
    {"{'accumulator':'int32'}", "accumulator is \"int32\""},
    {"{'integer_tolerance':17}", "integer_tolerance is 17; it must be an integer from 0 to 16"},
    {"{'integer_tolerance':0.5}", "integer_tolerance is 0.5"},
    {"{'integer_rounding':'nearest'}", "it must be one of \"half_away\", "},
    {"{'integer_rounding':1}", "integer_rounding is 1"},
    {"{'square_kernels':1}", "true or false"},
    {"{'alignment':24}", "alignment is 24; it must be a power of two"},
    {"{'may_read_past':-1}", "may_read_past is -1"},
    {"{'validates':0}", "true or false"},
    {"{'attributes':{'ceil_mode':[0]}}", "'ceil_mode' is not an operator"},
    {"{'attributes':{'MaxPool':{'ceil_mode':0}}}", "ceil_mode is 0; it must be a list"},
    {"{'attributes':{'MaxPool':{'ceilmode':[0]}}}", "MaxPool has no attribute 'ceilmode'"},
};

LOOP_TEST(a_mistake_is_named, 0, COUNT_OF(mistakes))
{
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(profile_of(mistakes[_i][0], &error));
    ck_assert_msg(strstr(error->message, mistakes[_i][1]), "%s", error->message);
}

TEST(a_file_may_come_from_any_editor)
{
    const char text[] =
        "\xef\xbb\xbf\r\n{\r\n\"max_kernel\": 8,\r\n\r\n\"validates\": false}\r\n\r\n";
    g_autoptr(Profile) profile = profile_in_file(text, sizeof text - 1, NULL);
    ck_assert(profile && profile->limits.max[LIMIT_KERNEL] == 8 && !profile->validates);
}

TEST(a_bad_file_is_refused)
{
    ck_assert_ptr_null(profile_in_file("", 0, NULL));
    ck_assert_ptr_null(profile_in_file("{} {}", 5, NULL));
    ck_assert_ptr_null(profile_in_file("{}\0x", 4, NULL));
    ck_assert_ptr_null(profile_in_file("null", 4, NULL));
    g_autoptr(GError) comma = NULL, missing = NULL, twice = NULL;
    ck_assert_ptr_null(profile_in_file("{\n\"max_pad\":1,\n}", 16, &comma));
    ck_assert_ptr_nonnull(strstr(comma->message, ":2: bad JSON"));
    ck_assert_ptr_null(profile_read_file("no-such-profile.json", &missing));
    ck_assert(g_str_has_prefix(missing->message, "no-such-profile.json: "));
    ck_assert_ptr_null(profile_in_file("{\"max_pad\":1,\"max_pad\":2}", 25, &twice));
    ck_assert(g_str_has_suffix(twice->message, "is given twice"));
}

/* Each is about a float32 MaxPool-12 of [2,3,9,8]: kernel 3x2, stride 2x1, dilation 1x2, a pad of
 * 1, ceil_mode 0, with indices and an infinity. */
static const struct {
    const char *profile;
    bool claimed;
} claims[] = {
    {"{}", false},
    {"{'validates':false,'accumulator':'float16'}", false},
    {"{'dialects':['onnx']}", true},
    {"{'dialects':['tosa']}", false},
    {"{'ops':['AveragePool']}", false},
    {"{'dtypes':['int8']}", false},
    {"{'spatial_axes':[2],'max_kernel':3,'max_stride':2,'max_dilation':2,'max_pad':1,'max_size':9,"
     "'max_channels':3,'max_batch':2,'max_outputs':2,'min_opset':12,'max_opset':12}",
     true},
    {"{'spatial_axes':[1,3]}", false},
    {"{'max_kernel':2}", false},
    {"{'square_kernels':true}", false},
    {"{'square_kernels':false}", true},
    {"{'pad_below_kernel':true}", true},
    {"{'integer_tolerance':1,'integer_rounding':'floor','alignment':4,'may_read_past':3}", false},
    {"{'max_stride':1}", false},
    {"{'max_dilation':1}", false},
    {"{'max_pad':0}", false},
    {"{'max_size':8}", false},
    {"{'max_channels':2}", false},
    {"{'max_batch':1}", false},
    {"{'max_outputs':1}", false},
    {"{'min_opset':13}", false},
    {"{'max_opset':11}", false},
    {"{'dialects':['onnx'],'finite_only':true}", false},
    {"{'attributes':{'MaxPool':{'ceil_mode':[false],'auto_pad':[null]}}}", true},
    {"{'attributes':{'MaxPool':{'ceil_mode':[1,null]}}}", false},
    {"{'attributes':{'MaxPool':{'storage_order':[0]}}}", false},
    {"{'attributes':{'MaxPool':{'kernel_shape':[[2,2],[3,2]]}}}", true},
    {"{'attributes':{'AveragePool':{'ceil_mode':[1]}}}", true},
};

LOOP_TEST(a_claim_ends_at_each_limit, 0, COUNT_OF(claims))
{
    g_autoptr(Case) test = case_new("a", "onnx", 12, "MaxPool");
    case_set_ints(test, "kernel_shape", (int64_t[]){3, 2}, 2);
    case_set_ints(test, "strides", (int64_t[]){2, 1}, 2);
    case_set_ints(test, "dilations", (int64_t[]){1, 2}, 2);
    case_set_ints(test, "pads", (int64_t[]){0, 0, 0, 1}, 4);
    case_set_int(test, "ceil_mode", 0);
    case_add_input(test, tensor_new(DTYPE_FLOAT32, SHAPE(2, 3, 9, 8)));
    tensor_set(test->inputs[0], 5, INFINITY);
    test->output_count = 2;
    g_autoptr(Profile) profile = profile_of(claims[_i].profile, NULL);
    ck_assert_ptr_nonnull(profile);
    ck_assert_int_eq(profile_claims(profile, test), claims[_i].claimed);
}

TEST(the_example_gives_thousands_of_cases_inside_and_at_its_edges)
{
    g_autoptr(Profile) profile = example_profile();
    ck_assert(profile && profile->has_accumulator && profile->accumulator == DTYPE_FLOAT16);
    profile->features = CASE_ALL_FEATURES;
    enum {
        KERNEL,
        STRIDE,
        PAD,
        SIZE,
        CHANNELS,
        BATCH,
        EDGES
    };
    const int64_t limit[EDGES] = {8, 4, 3, 512, 1024, 4};
    int count = 0, at_edge[EDGES] = {0}, full_windows = 0;
    FOR_EACH_CASE (test, (&(Selection){.level = LEVEL_STANDARD, .profile = profile})) {
        g_autoptr(Operation) operation = operation_from_case(test);
        const Pooling *pooling = pooling_of(operation);
        const pp_pool_axis *axis = pooling->pool.axis;
        const int64_t *size = pooling->image.size, *begin = pooling->geometry.pad_begin,
                      *end = pooling->geometry.pad_end;
        const int64_t used[EDGES] = {
            MAX(axis[0].kernel, axis[1].kernel),
            MAX(axis[0].stride, axis[1].stride),
            MAX(MAX(begin[0], begin[1]), MAX(end[0], end[1])),
            MAX(size[2], size[3]),
            size[1],
            size[0],
        };
        Dtype dtype = test->inputs[0]->dtype;
        REQUIRE(dtype == DTYPE_INT8 || dtype == DTYPE_FLOAT16, test);
        REQUIRE(operation->status == RESULT_OK && !operation->shape_only, test);
        REQUIRE(pooling->image.rank == 4 && test->output_count == 1, test);
        REQUIRE(axis[0].dilation == 1 && axis[1].dilation == 1, test);
        REQUIRE(profile_claims(profile, test), test);
        for (int edge = 0; edge < EDGES; edge++) {
            REQUIRE(used[edge] <= limit[edge], test);
            at_edge[edge] += used[edge] == limit[edge];
        }
        full_windows += axis[0].kernel == 8 && axis[1].kernel == 8;
        if (count++ % 16 == 0) {
            g_autoptr(Case) rebuilt = suite_case_by_id(test->id, NULL);
            REQUIRE(rebuilt && tensor_equal(rebuilt->inputs[0], test->inputs[0]), test);
        }
    }
    ck_assert_int_ge(count, 5000);
    ck_assert_int_ge(full_windows, 100);
    for (int edge = 0; edge < EDGES; edge++)
        ck_assert_int_ge(at_edge[edge], 50);
}

static const struct {
    const char *profile, *dialect, *op;
    Dtype dtype;
    bool demanded;
} demands[] = {
    {"{'dialects':['tflite']}", "tflite", "MAX_POOL_2D", DTYPE_INT8, true},
    {"{'ops':['MAX_POOL_2D']}", "tflite", "MAX_POOL_2D", DTYPE_INT16, false},
    {"{'dtypes':['int16']}", "tflite", "MAX_POOL_2D", DTYPE_INT16, true},
    {"{'dialects':['pytorch']}", "pytorch", "avg_pool1d", DTYPE_INT8, false},
    {"{'dtypes':['int8']}", "pytorch", "avg_pool1d", DTYPE_INT8, true},
    {"{'dtypes':['float32']}", "tflite", "MEAN", DTYPE_FLOAT32, false},
    {"{'ops':['MEAN']}", "tflite", "MEAN", DTYPE_FLOAT32, true},
};

LOOP_TEST(what_is_rare_is_demanded_only_by_name, 0, COUNT_OF(demands))
{
    g_autoptr(Profile) profile = profile_of(demands[_i].profile, NULL);
    g_autofree char *id = g_strjoin(".", demands[_i].dialect, demands[_i].op,
                                    dtype_name(demands[_i].dtype), "mixed.0", NULL);
    g_autoptr(Case) test = suite_case_by_id(id, NULL);
    ck_assert(profile && test && profile_claims(profile, test));
    ck_assert_int_eq(profile_demands(profile, test), demands[_i].demanded);
}

#define NPU                                                                                        \
    "{'dialects':['tosa'],'ops':['AVG_POOL2D'],'dtypes':['int8'],'validates':false,'max_kernel':8"

TEST(every_allowed_kernel_is_drawn)
{
    g_autoptr(Profile) profile = profile_of(NPU "}", NULL);
    for (Level level = LEVEL_SMOKE; level <= LEVEL_STANDARD; level++) {
        int cases[9][9] = {0};
        FOR_EACH_CASE (test, (&(Selection){.level = level, .profile = profile})) {
            g_autoptr(Operation) operation = operation_from_case(test);
            Outline outline = operation_outline(operation);
            cases[outline.axis[0].kernel][outline.axis[1].kernel] +=
                operation_has_values(operation);
        }
        for (int height = 1; height <= 8; height++) {
            ck_assert_int_ge(cases[height][height], level == LEVEL_SMOKE ? 1 : 20);
            for (int width = 1; width <= 8 && level == LEVEL_STANDARD; width++)
                ck_assert_int_ge(cases[height][width], 2);
        }
    }
}

TEST(square_kernels_steer_and_do_not_filter)
{
    g_autoptr(Profile) profile =
        profile_of("{'dialects':['onnx'],'ops':['MaxPool'],'dtypes':['int8'],"
                   "'spatial_axes':[2],'validates':false,"
                   "'max_kernel':8,'square_kernels':true,'pad_below_kernel':true}",
                   NULL);
    Selection selection = {
        .level = LEVEL_STANDARD, .profile = profile, .unlisted = CASE_ALL_FEATURES};
    g_autoptr(CaseSuite) suite = suite_new(&selection);
    int cases = 0, widest_pads[9] = {0}, uneven_strides = 0;
    int64_t lines = 0;
    FOR_EACH_CASE (test, &selection) {
        g_autoptr(Operation) operation = operation_from_case(test);
        Outline outline = operation_outline(operation);
        int64_t side = outline.axis[0].kernel;
        int64_t pad = MAX(MAX(outline.pad_begin[0], outline.pad_begin[1]),
                          MAX(outline.pad_end[0], outline.pad_end[1]));
        REQUIRE(outline.axis[1].kernel == side && pad < side, test);
        widest_pads[side] += pad == side - 1;
        uneven_strides += outline.axis[0].stride != outline.axis[1].stride;
        const char *line = strstr(test->id, ".line.");
        lines = line ? 1 + g_ascii_strtoll(line + strlen(".line."), NULL, 10) : lines;
        cases += !line && !strstr(test->id, ".axis.");
        if (cases % 16 == 0) {
            g_autoptr(Case) rebuilt = suite_case_by_id(test->id, NULL);
            REQUIRE(rebuilt && json_same(rebuilt->attributes, test->attributes), test);
        }
    }
    /* Only the walks of one axis leave out what lies beyond the limits. */
    int64_t walk = lines + layer_axis_geometries(operator_find("onnx", "MaxPool")->traits);
    ck_assert_int_ge(INT64_C(100) * cases, 99 * ((int64_t)suite_places(suite) - walk));
    ck_assert_int_ge(uneven_strides, 100);
    for (int side = 1; side <= 8; side++)
        ck_assert_int_ge(widest_pads[side], 10);
}

/* The share of the windows of at least 36 taps whose last tap is worth two steps of the average. */
static double share_of_telling_windows(const char *text)
{
    g_autoptr(Profile) profile = profile_of(text, NULL);
    int windows = 0, telling = 0;
    FOR_EACH_CASE (test, (&(Selection){.level = LEVEL_STANDARD, .profile = profile})) {
        g_autoptr(Operation) operation = operation_from_case(test);
        int64_t cells = operation_has_values(operation) ? operation->outputs[0]->cells : 0;
        for (int64_t cell = 0; cell < MIN(cells, 16); cell++) {
            g_autoptr(GArray) taps = operation_taps(operation, cell);
            if (taps->len < 36)
                continue;
            double last = tensor_get(test->inputs[0], g_array_index(taps, Tap, taps->len - 1).cell);
            windows++;
            telling += fabs(last - pooling_of(operation)->pool.input_zero_point) >= 1.9 * taps->len;
        }
    }
    return (double)telling / windows;
}

TEST(under_a_tolerance_one_tap_weighs_more)
{
    double plain = share_of_telling_windows(NPU "}");
    double coarse = share_of_telling_windows(NPU ",'integer_tolerance':1}");
    ck_assert_msg(coarse > 0.6 && coarse > 1.2 * plain, "%g against %g", coarse, plain);
}

static const char *const narrow_profiles[] = {
    "{'square_kernels':true,'pad_below_kernel':true,'integer_tolerance':1}",
    "{'max_kernel':1,'max_stride':1,'max_dilation':1,'max_pad':0,'max_size':1,'max_channels':1,"
    "'max_batch':1,'max_boxes':1,'max_outputs':1}",
    "{'max_kernel':9000000000,'max_stride':9000000000,'max_dilation':9000000000,"
    "'max_pad':9000000000,'max_size':9000000000,'max_channels':9000000000,"
    "'max_batch':9000000000,'max_boxes':9000000000}",
    "{'min_opset':13,'max_opset':17,'finite_only':true,'spatial_axes':[1,3],'max_size':6}",
    "{'max_kernel':3,'max_channels':8,'attributes':{'MaxPool':{'ceil_mode':[null]}}}",
};

LOOP_TEST(every_operator_stays_inside_any_profile, 0, COUNT_OF(narrow_profiles))
{
    g_autoptr(Profile) profile = profile_of(narrow_profiles[_i], NULL);
    profile->features = CASE_ALL_FEATURES;
    int answerable = 0;
    FOR_EACH_CASE (test, &(Selection){.profile = profile}) {
        g_autoptr(Operation) operation = operation_from_case(test);
        REQUIRE(operation->class == CLASS_INVALID || profile_claims(profile, test), test);
        answerable += operation->class != CLASS_INVALID;
    }
    ck_assert_int_ge(answerable, 500);
}

TEST(a_profile_without_limits_keeps_the_ids)
{
    g_autoptr(Profile) profile = profile_of("{'dialects':['tosa'],'accumulator':'float32'}", NULL);
    Digest with = {0}, without = {0};
    FOR_EACH_CASE (test, &(Selection){.profile = profile})
        digest_add_case(&with, test);
    FOR_EACH_CASE (test, &(Selection){.dialects = NAMES("tosa")})
        digest_add_case(&without, test);
    ck_assert_mem_eq(&with, &without, sizeof with);
}

/* Values that the suite would seldom or never draw by itself. */
static const char *const listings[][3] = {
    {"onnx", "AveragePool", "{'kernel_shape':[[14,14]]}"},
    {"onnx", "MaxPool",
     "{'kernel_shape':[[19],[9,2],[6,6,6]],'strides':[[7],[5,5],[6,1,6]],'ceil_mode':[1,null],"
     "'dilations':[[5],[4,4],null],'auto_pad':['SAME_LOWER','VALID'],'pads':[null]}"},
    {"onnx", "LpPool", "{'p':[7],'pads':[[6,6,6,6]]}"},
    {"onnx", "MaxUnpool", "{'kernel_shape':[[9,9]],'strides':[[9,9]]}"},
    {"onnx", "Col2Im", "{'strides':[[7,7]],'dilations':[[5,5]]}"},
    {"onnx", "RoiAlign", "{'output_height':[14],'output_width':[14],'mode':['max']}"},
    {"pytorch", "max_pool2d", "{'kernel_size':[2,[14,14]],'padding':[0,7]}"},
    {"pytorch", "max_pool2d_with_indices_backward", "{'kernel_size':[[9,9]],'ceil_mode':[true]}"},
    {"pytorch", "adaptive_avg_pool2d", "{'output_size':[[17,17],1,[null,20]]}"},
    {"pytorch", "lp_pool1d", "{'norm_type':[2.5],'kernel_size':[21]}"},
    {"pytorch", "fold", "{'output_size':[[32,32]],'kernel_size':[[8,8],[2,30]]}"},
    {"openvino", "AvgPool", "{'kernel':[[14,14]],'exclude-pad':[false],'auto_pad':['same_upper']}"},
    {"tflite", "MAX_POOL_2D", "{'filter_height':[25],'filter_width':[5],'padding':['VALID']}"},
    {"tosa", "AVG_POOL2D", "{'kernel':[[25,5]],'stride':[[25,5]]}"},
    {"onednn", "pooling", "{'kernel':[[14,14]],'algorithm':['pooling_max']}"},
    {"caffe", "Pooling", "{'kernel_size':[14],'pool':['AVE']}"},
    {"tosa", "AVG_POOL2D", "{'acc_type':['INT32','FP16']}"},
    {"torchvision", "ps_roi_align", "{'output_size':[6],'spatial_scale':[0.03125]}"},
    {"torchvision", "_roi_pool_backward",
     "{'pooled_height':[9],'pooled_width':[10],'height':[50]}"},
    {"openvino", "PSROIPooling", "{'output_dim':[21],'group_size':[6]}"},
    {"cldnn", "roi_pooling", "{'group_sz':[6]}"},
    {"tesseract", "MaxpoolBackward", "{'x_scale':[17]}"},
    {"darknet", "col2im", "{'channels':[6],'height':[13],'width':[13],'ksize':[7]}"},
    {"dldt-2019r1", "Pooling", "{'kernel':['14,14'],'exclude-pad':['true']}"},
};

static bool has_value(const Case *test, const char *name, json_object *value)
{
    return json_same(json_object_object_get(test->attributes, name), value);
}

LOOP_TEST(listed_values_are_drawn_and_ids_rebuild_them, 0, COUNT_OF(listings))
{
    const char *const *row = listings[_i];
    g_autofree char *text = g_strdup_printf(
        "{'dialects':['%s'],'ops':['%s'],'attributes':{'%s':%s}}", row[0], row[1], row[1], row[2]);
    g_autoptr(Profile) profile = profile_of(text, NULL);
    ck_assert_ptr_nonnull(profile);
    profile->features = CASE_ALL_FEATURES;
    Selection selection = {.dialects = NAMES(row[0]), .ops = NAMES(row[1])};
    unsigned unlisted = 0;
    FOR_EACH_CASE (test, &selection)
        unlisted++;

    selection.profile = profile;
    g_autoptr(GPtrArray) claimed = g_ptr_array_new_with_free_func((GDestroyNotify)case_free);
    FOR_EACH_CASE (test, &selection) {
        g_autoptr(Case) rebuilt = suite_case_by_id(test->id, NULL);
        REQUIRE(rebuilt && strlen(test->id) < 200, test);
        Digest first = {0}, again = {0};
        digest_add_case(&first, test);
        digest_add_case(&again, rebuilt);
        REQUIRE(memcmp(&first, &again, sizeof first) == 0, test);
        if (profile_claims(profile, test))
            g_ptr_array_add(claimed, case_copy(test));
    }
    ck_assert_uint_ge(claimed->len, unlisted / 2);

    json_object_object_foreach (json_object_object_get(profile->attributes, row[1]), name, list) {
        for (size_t entry = 0; entry < json_object_array_length(list); entry++) {
            guint at = 0;
            while (at < claimed->len &&
                   !has_value(claimed->pdata[at], name, json_object_array_get_idx(list, entry)))
                at++;
            ck_assert_msg(at < claimed->len, "no case has value %zu of %s", entry, name);
        }
    }
}

static const char *const impossible_values[] = {
    "",
    "kernel_shape",
    "kernel_shape=2x2+",
    "kernel_shape=02x2",
    "kernel_shape=0x0",
    "kernel_shape=null",
    "kernel=2x2",
    "strides=0x0",
    "auto_pad=%zz",
    "kernel_shape=4611686018427387904x4611686018427387904",
    "pads=9223372036854775807x9223372036854775807",
    "dilations=9223372036854775807x+kernel_shape=3x",
};

LOOP_TEST(an_id_with_impossible_values_has_no_case, 0, COUNT_OF(impossible_values))
{
    g_autofree char *id =
        g_strconcat("onnx.MaxPool.float32.mixed.9.with-", impossible_values[_i], NULL);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(suite_case_by_id(id, &error));
    ck_assert_ptr_nonnull(strstr(error->message, "has no case"));
}
