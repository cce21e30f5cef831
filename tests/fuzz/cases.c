/* A file of cases: each is read, written back, computed and judged. */
#include "base/json_lines.h"
#include "case/case_json.h"
#include "dialects/registry.h"
#include "judge/judge.h"
#include "tests/fuzz/target.h"

static void assert_survives_writing(const Case *test, Encoding encoding)
{
    g_autoptr(json_object) written = case_to_json(test, encoding);
    const char *text = line_text(written);
    g_autoptr(GError) error = NULL;
    g_autoptr(json_object) parsed = line_parse(text, strlen(text), &error);
    g_autoptr(Case) again = parsed ? case_from_json(parsed, &error) : NULL;
    g_assert_no_error(error);
    g_assert_true(again && json_same(test->attributes, again->attributes));
    g_assert_cmpint(test->input_count, ==, again->input_count);
    for (int i = 0; i < test->input_count; i++)
        g_assert_true(test->inputs[i] ? tensor_equal(test->inputs[i], again->inputs[i])
                                      : !again->inputs[i]);
}

static void judge_the_reference(const Case *test)
{
    g_autoptr(Operation) operation = operation_from_case(test);
    g_free(operation_describe(operation));
    g_auto(Answer) answer = {.result = operation_run(operation, PATH_REF)};
    Verdict verdict = judge(operation, &answer, &(Terms){0});
    g_assert_false(verdict_failed(&verdict));

    /* Only an answer that differs makes the judge work out its tolerances. */
    Tensor *output = answer.result->outputs[0];
    if (!output || !output->data || output->cells == 0)
        return;
    tensor_set(output, 0, tensor_get(output, 0) == 1 ? 0 : 1);
    judge(operation, &answer, &(Terms){0});
    g_array_unref(operation_taps(operation, 0));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    lower_the_limits();
    const char *path = file_holding(data, size);
    g_autoptr(LineReader) reader = line_reader_open(path, NULL);
    for (;;) {
        g_autoptr(GError) error = NULL;
        g_autoptr(json_object) object = line_reader_next(reader, &error);
        if (error)
            assert_located(error, path, data, size);
        if (!object && !g_error_matches(error, FORMAT_ERROR, FORMAT_ERROR_MALFORMED))
            return 0;
        g_autoptr(Case) test = object ? case_read(object, &error) : NULL;
        g_assert_true(!test != !error);
        if (!test)
            continue;
        assert_survives_writing(test, ENCODING_DATA);
        assert_survives_writing(test, ENCODING_BYTES);
        judge_the_reference(test);
    }
}
