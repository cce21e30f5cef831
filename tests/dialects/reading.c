/* Cases and results as files hold them. */
#include <glib/gstdio.h>
#include <math.h>

#include "base/caps.h"
#include "base/json_lines.h"
#include "case/case_json.h"
#include "tests/support/suite.h"

/* The tables below write ' for ". */
#define WITH_INPUT(tensor) "{'id':'a','dialect':'d','op':'o','inputs':[" tensor "]}"
#define WITH_DATA(dtype, data) WITH_INPUT("{'dtype':'" dtype "','shape':[1],'data':[" data "]}")
#define WITH_KEY(pair) "{'id':'a','dialect':'d','op':'o','inputs':[]," pair "}"

static json_object *parse(const char *quoted, GError **error)
{
    g_autofree char *text = g_strdelimit(g_strdup(quoted), "'", '"');
    return line_parse(text, strlen(text), error);
}

static Case *parse_case(const char *quoted, GError **error)
{
    g_autoptr(json_object) object = parse(quoted, error);
    return object ? case_from_json(object, error) : NULL;
}

static const char *const malformed[][2] = {
    {"{'id':'a'", "the JSON is incomplete"},
    {"{'id':'a',}", "bad JSON at column 10: JSON has no comma before"},
    {"{'id':'a'} x", "bad JSON at column 12"},
    {"{'x':-0,'id' 1}", "bad JSON at column 14"},
    {"{'id':'\xff'}", "utf-8"},
    {"[1]", "not a JSON object"},
    {"{}", "id is missing"},
    {"{'id':7}", "id is 7; it must be a string"},
    {"{'id':'a\\u0000b'}", "holds no NUL"},
    {"{'id':'a','dialect':'d','op':'o'}", "inputs is missing"},
    {WITH_KEY("'format':2"), "format is 2; it must be 1"},
    {WITH_KEY("'opset':'22'"), "opset is \"22\""},
    {WITH_KEY("'outputs':0"), "outputs is 0; it must be an integer from 1 to 4"},
    {WITH_KEY("'attributes':[]"), "attributes is []; it must be an object"},
    {WITH_INPUT("null,null,null,null,null"), "at most 4 tensors"},
    {WITH_INPUT("3"), "inputs[0] is 3; it must be a tensor"},
    {WITH_INPUT("{'dtype':'float','shape':[]}"), "inputs[0].dtype is \"float\""},
    {WITH_INPUT("{'dtype':'int8','shape':[1,-1]}"), "inputs[0].shape[1] is -1"},
    {WITH_INPUT("{'dtype':'int8','shape':[9223372036854775808]}"), "inputs[0].shape[0] is 922"},
    {WITH_INPUT("{'dtype':'int8','shape':[1,1,1,1,1,1,1,1,1]}"), "at most 8 sizes"},
    {WITH_INPUT("{'dtype':'int8','shape':[1],'values':[1]}"), "values is not a key"},
    {WITH_INPUT("{'dtype':'int8','shape':[2,2],'data':[1,2,3]}"),
     "inputs[0].data has 3 values; shape [2,2] needs 4"},
    {WITH_INPUT("{'dtype':'int8','shape':[268435457],'data':[]}"), "may take 256 MiB"},
    {WITH_INPUT("{'dtype':'int8','shape':[4294967296,4294967296],'bytes':''}"), "too large"},
    {WITH_INPUT("{'dtype':'int8','shape':[1],'bytes':'A*=='}"), "base64"},
    {WITH_INPUT("{'dtype':'int16','shape':[1],'bytes':'AA=='}"), "holds 1 bytes"},
    {WITH_INPUT("{'dtype':'int8','shape':[1],'data':[0],'bytes':'AA=='}"), "left out"},
    {WITH_INPUT("{'dtype':'int8','shape':[1],'scale':0}"), "scale is 0"},
    {WITH_INPUT("{'dtype':'int8','shape':[1],'scale':null,'zero_point':1}"), "scale is missing"},
    {WITH_INPUT("{'dtype':'int8','shape':[1],'zero_point':128}"), "zero_point is 128"},
    {WITH_INPUT("{'dtype':'float32','shape':[1],'scale':1}"), "an integer type"},
    {WITH_DATA("int8", "[1]"), "a flat list"},
    {WITH_DATA("int8", "128"), "data[0] is 128; it must be an integer within int8"},
    {WITH_DATA("int8", "1.5"), "data[0] is 1.5"},
    {WITH_DATA("int64", "-9223372036854775809"), "within int64"},
    {WITH_DATA("float16", "65520"), "within float16"},
    {WITH_DATA("float32", "null"), "data[0] is missing"},
    {WITH_DATA("float32", "'1'"), "data[0] is \"1\""},
};

LOOP_TEST(a_malformed_case_gets_its_cause, 0, COUNT_OF(malformed))
{
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(parse_case(malformed[_i][0], &error));
    ck_assert_msg(strstr(error->message, malformed[_i][1]), "%s", error->message);
}

static const struct {
    const char *line;
    double value;
} spellings[] = {
    {WITH_DATA("float32", "-0"), -0.0},
    {WITH_DATA("float32", "-0.0"), -0.0},
    {WITH_DATA("int8", "-0"), 0},
    {WITH_DATA("float32", "1e-0"), 1},
    {WITH_DATA("float32", "NaN"), NAN},
    {WITH_DATA("float32", "'nan'"), NAN},
    {WITH_DATA("float32", "-Infinity"), -INFINITY},
    {WITH_DATA("float32", "'inf'"), INFINITY},
    {WITH_DATA("float64", "100000000000000000000"), 1e20},
    {WITH_DATA("int64", "-9223372036854775808"), -0x1p63},
    {WITH_DATA("uint8", "255.0"), 255},
    {WITH_DATA("bool", "true"), 1},
    /* 1 + 2^-11 + 2^-40, which by way of float32 would be a tie and round down. */
    {WITH_DATA("float16", "1.0004882812509095"), 1 + 0x1p-10},
    {WITH_INPUT("{'dtype':'float32','shape':[],'bytes':'AADAPw=='}"), 1.5},
    {WITH_INPUT("{'dtype':'bfloat16','shape':[1],'bytes':'wL8='}"), -1.5},
};

LOOP_TEST(each_spelling_gives_its_value, 0, COUNT_OF(spellings))
{
    GError *error = NULL;
    g_autoptr(Case) test = parse_case(spellings[_i].line, &error);
    ck_assert_msg(test, "%s", error->message);
    double got = tensor_get(test->inputs[0], 0), wanted = spellings[_i].value;
    ck_assert(isnan(wanted) ? isnan(got) : got == wanted && !signbit(got) == !signbit(wanted));
}

TEST(a_case_is_written_as_it_was_read)
{
    const char *line = "{'id':'-0 \\\\','dialect':'d','opset':22,'op':'o','attributes':{'k':[2]},"
                       "'outputs':2,'inputs':[{'dtype':'int8','shape':[2],'scale':0.5,"
                       "'zero_point':-3,'data':[-128,1]},null,{'dtype':'float32','shape':[0,3]}]}";
    g_autoptr(Case) test = parse_case(line, NULL);
    g_autoptr(Case) copy = case_copy(test);
    case_set_int(test, "k", 1);
    g_autoptr(json_object) written = case_to_json(copy, ENCODING_DATA);
    g_autofree char *wanted = g_strdelimit(g_strdup(line), "'", '"');
    ck_assert_str_eq(line_text(written), wanted);
}

LOOP_TEST(any_bits_survive_both_encodings, 0, DTYPE_INT64 + 1)
{
    Dtype dtype = (Dtype)_i;
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    g_autoptr(Tensor) tensor = tensor_new(dtype, SHAPE(4096));
    for (size_t byte = 0; byte < tensor_byte_count(tensor); byte++)
        ((uint8_t *)tensor->data)[byte] = (uint8_t)g_rand_int(random);
    for (Encoding encoding = ENCODING_DATA; encoding <= ENCODING_BYTES; encoding++) {
        g_autoptr(json_object) written = tensor_to_json(tensor, encoding);
        g_autoptr(json_object) parsed = parse(line_text(written), NULL);
        g_autoptr(Tensor) read = tensor_from_json(parsed, "tensor", NULL);
        ck_assert(read && tensor_equal(tensor, read));
    }
}

TEST(a_cell_is_shown_in_few_digits)
{
    char text[TENSOR_CELL_TEXT_SIZE];
    ck_assert_str_eq(number_text(DTYPE_FLOAT32, 0.1F, text), "0.1");
    ck_assert_str_eq(number_text(DTYPE_FLOAT32, 4.0F / 3, text), "1.3333334");
    ck_assert_str_eq(number_text(DTYPE_FLOAT16, 30000, text), "30000");
    ck_assert_str_eq(number_text(DTYPE_FLOAT64, -0.0, text), "-0.0");
}

static char *write_file(const char *text, gssize length)
{
    char *path;
    g_close(g_file_open_tmp("cases-XXXXXX", &path, NULL), NULL);
    ck_assert(g_file_set_contents(path, text, length, NULL));
    return path;
}

static Result *line_reader_next_result(LineReader *reader, GError **error)
{
    g_autoptr(json_object) object = line_reader_next(reader, error);
    Result *result = object ? result_from_json(object, error) : NULL;
    if (object && !result)
        line_reader_locate(reader, error);
    return result;
}

static void expect_result(LineReader *reader, const char *id, ResultStatus status)
{
    g_autoptr(Result) result = line_reader_next_result(reader, NULL);
    ck_assert_ptr_nonnull(result);
    ck_assert_str_eq(result->id, id);
    ck_assert_int_eq(result->status, status);
}

static void expect_error(LineReader *reader, const char *path, const char *rest)
{
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(line_reader_next_result(reader, &error));
    g_autofree char *wanted = g_strconcat(path, rest, NULL);
    ck_assert_msg(g_str_has_prefix(error->message, wanted), "%s", error->message);
}

TEST(a_file_is_read_as_people_save_it)
{
    static const char text[] = "\xEF\xBB\xBF{\"id\":\"a\",\"status\":\"rejected\",\"ms\":1}\r\n"
                               " \t\r\n"
                               "{\"id\":\"b\",\"status\":\"fine\"}\n"
                               "{\"id\":\"c\",\"status\":\"ok\"}\n"
                               "{\0\"\0\n"
                               "{\"id\":\"d\",\"status\":\"ok\",\"outputs\":[]}";
    g_autofree char *path = write_file(text, sizeof text - 1);
    g_autoptr(LineReader) reader = line_reader_open(path, NULL);
    g_unlink(path);
    expect_result(reader, "a", RESULT_REJECTED);
    expect_error(reader, path, ":3: status is \"fine\"");
    expect_error(reader, path, ":4: outputs is missing");
    expect_error(reader, path, ":5: the line holds a NUL byte");
    expect_result(reader, "d", RESULT_OK);
    GError *error = NULL;
    ck_assert(!line_reader_next_result(reader, &error) && !error);
}

TEST(a_file_that_cannot_be_read_is_named)
{
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(line_reader_open("no/such/file", &error));
    ck_assert_str_eq(error->message, "no/such/file: No such file or directory");
    g_autoptr(LineReader) folder = line_reader_open(".", NULL);
    expect_error(folder, ".", ": Is a directory");
}

TEST(a_line_past_the_limit_is_refused_unread)
{
    g_autoptr(GError) error = NULL;
    cap_set(CAP_LINE, 2);
    json_object *object = line_parse("{ }", 3, &error);
    cap_set(CAP_LINE, 0);
    ck_assert_ptr_null(object);
    ck_assert(g_error_matches(error, FORMAT_ERROR, FORMAT_ERROR_LIMIT));
}
