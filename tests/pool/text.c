/* Messages and names. */
#include <string.h>

#include "poolproof/poolproof.h"
#include "tests/support/suite.h"

static const pp_status zero_stride = {.rule = PP_RULE_STRIDE, .axis = 1, .value = 0, .limit = 1};
static const char zero_stride_text[] = "stride[1] is 0; it must be at least 1";

static const char *message(pp_status status)
{
    static char text[256];
    ck_assert_int_lt(pp_status_message(status, text, sizeof text), sizeof text);
    return text;
}

TEST(a_message_names_the_axis_the_value_and_the_limit)
{
    ck_assert_str_eq(message(zero_stride), zero_stride_text);
    ck_assert_str_eq(message((pp_status){PP_RULE_SIZE, 2, INT64_MIN, 1}),
                     "the size on axis 2 is -9223372036854775808; it must be at least 1");
    ck_assert_str_eq(message((pp_status){PP_RULE_OVERFLOW, -1, 0, 0}),
                     "a size does not fit in 64 bits");
    ck_assert_str_eq(message((pp_status){-7, -1, 0, 0}), "rule -7 was broken");
}

TEST(a_short_buffer_is_filled_as_snprintf_fills_it)
{
    ck_assert_int_eq(pp_status_message(zero_stride, NULL, 0), strlen(zero_stride_text));
    for (size_t size = 1; size <= sizeof zero_stride_text; size++) {
        char text[64];
        memset(text, '#', sizeof text);
        ck_assert_int_eq(pp_status_message(zero_stride, text, size), strlen(zero_stride_text));
        ck_assert_mem_eq(text, zero_stride_text, size - 1);
        ck_assert_int_eq(text[size - 1], '\0');
        ck_assert_int_eq(text[size], '#');
    }
}

TEST(no_sentence_has_a_misspelt_placeholder)
{
    for (int32_t rule = 0; rule < 1000; rule++)
        ck_assert_ptr_null(strpbrk(message((pp_status){.rule = rule}), "{}"));
}

TEST(limits_of_the_library_are_told_from_faults)
{
    ck_assert(pp_status_is_unsupported((pp_status){.rule = PP_RULE_SPATIAL_AXES}));
    ck_assert(pp_status_is_unsupported((pp_status){.rule = PP_RULE_INTEGER_TAPS}));
    ck_assert(!pp_status_is_unsupported(zero_stride));
    ck_assert(!pp_status_is_unsupported((pp_status){.rule = PP_OK}));
}

TEST(exactly_the_dialects_have_names)
{
    for (int32_t dialect = -1; dialect < 100; dialect++) {
        pp_pool pool;
        const char *name = pp_pool_dialect_name(dialect);
        ck_assert_int_eq(pp_pool_init(&pool, dialect).rule, name ? PP_OK : PP_RULE_CHOICE);
        ck_assert_int_eq(pp_pool_dialect_named(name), name ? dialect : -1);
    }
    ck_assert_int_eq(pp_pool_dialect_named("pytorch"), PP_POOL_PYTORCH);
    ck_assert_int_eq(pp_pool_dialect_named("pytorc"), -1);
}

/* CALL-CHOICE */
TEST(exactly_the_accepted_choices_have_names)
{
    pp_shape input = {3, {1, 1, 4}};
    int32_t axis = 0;
    pp_pool pool;
    for (; pp_pool_axis_name(axis); axis++) {
        for (int32_t choice = -1; choice < 12; choice++) {
            pp_pool_geometry geometry;
            ck_assert_int_eq(pp_pool_init(&pool, PP_POOL_ONNX).rule, PP_OK);
            *pp_pool_axis_field(&pool.policy, axis) = choice;
            ck_assert_int_eq(pp_pool_shape(&pool, &input, &geometry).rule,
                             pp_pool_choice_name(axis, choice) ? PP_OK : PP_RULE_CHOICE);
        }
        ck_assert_int_eq((char *)pp_pool_axis_field(&pool.policy, axis) - (char *)&pool.policy,
                         axis * sizeof(int32_t));
    }
    ck_assert_int_eq(axis * sizeof(int32_t), offsetof(pp_pool_policy, reserved));
    ck_assert_ptr_null(pp_pool_axis_field(&pool.policy, axis));
    ck_assert_ptr_null(pp_pool_axis_field(&pool.policy, -1));
    ck_assert_ptr_null(pp_pool_choice_name(axis, 0));
}
