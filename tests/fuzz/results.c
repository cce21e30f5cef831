/* A file of results, as verify reads it, and the same bytes as a line from a live backend. */
#include "backend/archive.h"
#include "dialects/registry.h"
#include "judge/judge.h"
#include "suite/suite.h"
#include "tests/fuzz/target.h"

/* A maximum, with indices, of [1, 5, 2] over windows of 2. */
static Operation *question(void)
{
    static const double values[] = {1, 5, 2};
    g_autoptr(Case) test = case_new("a", "onnx", 22, "MaxPool");
    case_set_ints(test, "kernel_shape", (int64_t[]){2}, 1);
    case_add_input(test, tensor_new(DTYPE_FLOAT32, SHAPE(1, 1, 3)));
    for (int cell = 0; cell < 3; cell++)
        tensor_set(test->inputs[0], cell, values[cell]);
    test->output_count = 2;
    return operation_from_case(test);
}

static void judge_answer(const Answer *answer)
{
    g_autoptr(Operation) operation = question();
    Verdict verdict = judge(operation, answer, &(Terms){0});
    for (int cell = 0; verdict.outcome == OUTCOME_PASS && cell < 2; cell++) {
        g_assert_cmpfloat(tensor_get(answer->result->outputs[0], cell), ==, 5);
        g_assert_cmpfloat(tensor_get(answer->result->outputs[1], cell), ==, 1);
    }
    g_autoptr(json_object) kept = answer_to_json("a", answer);
    g_assert_nonnull(line_text(kept));
}

static void read_as_a_file(const uint8_t *data, size_t size)
{
    const char *path = file_holding(data, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(Archive) archive = archive_read((char *[]){(char *)path, NULL}, &error);
    if (!archive) {
        assert_located(error, path, data, size);
        return;
    }
    if (archive_identity(archive)->profile)
        profile_free(profile_from_json(archive_identity(archive)->profile, NULL));
    g_auto(Answer) answer = {0};
    g_autoptr(Operation) operation = question();
    if (archive_take(archive, operation, &answer))
        judge_answer(&answer);
    archive_warn_of_strays(archive);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    lower_the_limits();
    read_as_a_file(data, size);
    g_autofree char *line = g_strndup(size ? (const char *)data : "", size);
    g_autoptr(json_object) reply = protocol_parse(line, NULL);
    if (reply) {
        g_auto(Answer) answer = answer_from_json(reply);
        judge_answer(&answer);
    }
    return 0;
}
