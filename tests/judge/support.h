/* Cases and answers written as JSON, with ' for ". */
#ifndef TESTS_JUDGE_SUPPORT_H
#define TESTS_JUDGE_SUPPORT_H

#include "base/json_lines.h"
#include "case/case_json.h"
#include "dialects/registry.h"
#include "judge/judge.h"
#include "tests/support/suite.h"

static inline json_object *parse(const char *start, const char *members)
{
    g_autofree char *text = g_strdelimit(g_strconcat(start, members, "}", NULL), "'", '"');
    g_autoptr(GError) error = NULL;
    json_object *object = line_parse(text, strlen(text), &error);
    ck_assert_msg(object, "%s: %s", text, error->message);
    return object;
}

static inline Case *case_of(const char *members)
{
    g_autoptr(json_object) object = parse("{'id':'t',", members);
    g_autoptr(GError) error = NULL;
    Case *test = case_from_json(object, &error);
    ck_assert_msg(test, "%s", error->message);
    return test;
}

static inline Result *result_of(const char *members)
{
    g_autoptr(json_object) object = parse("{'id':'t',", members);
    g_autoptr(GError) error = NULL;
    Result *result = result_from_json(object, &error);
    ck_assert_msg(result, "%s", error->message);
    return result;
}

static inline Verdict verdict_on(const char *case_members, const char *result_members, Terms terms)
{
    g_autoptr(Case) test = case_of(case_members);
    g_autoptr(Operation) operation = operation_from_case(test);
    g_auto(Answer) answer = {.result = result_of(result_members)};
    return judge(operation, &answer, &terms);
}

/* A row of one channel. */
#define ROW(dtype, size, data) "{'dtype':'" dtype "','shape':[1,1," #size "],'data':[" data "]}"
#define F32(size, data) ROW("float32", size, data)
#define I64(size, data) ROW("int64", size, data)

#define CASE(dialect, op, attributes, inputs)                                                      \
    "'dialect':'" dialect "','op':'" op "','attributes':{" attributes "},'inputs':[" inputs "]"
#define ONNX(opset, op, attributes, input)                                                         \
    "'dialect':'onnx','opset':" #opset ",'op':'" op "','attributes':{" attributes                  \
    "},'inputs':[" input "]"
#define PYTORCH(op, attributes, input)                                                             \
    "'dialect':'pytorch','op':'" op "','attributes':{" attributes "},'inputs':[" input "]"
#define WITH_INDICES ",'outputs':2"

#define GIVES(outputs) "'status':'ok','outputs':[" outputs "]"
#define REJECTS "'status':'rejected','error':'no'"
#define DECLINES "'status':'unsupported','error':'no kernel'"

#endif
