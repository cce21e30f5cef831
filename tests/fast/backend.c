/* The fast backend's options reach the library. No verdict could show that they do not. */
#include "operation/fast_call.h"
#include "tests/support/suite.h"

static pp_fast seen;
static pp_view seen_view;

static pp_status add_to_the_second_element(pp_fast *fast, const void *given)
{
    const Operand *arguments = given;
    seen = *fast;
    seen_view = arguments->view;
    fast->workspace_needed = 100;
    if (!fast->dry_run)
        ((float *)arguments->data)[1] += 10;
    return (pp_status){.rule = PP_OK};
}

LOOP_TEST(options_reach_the_call, 0, 4)
{
    static const struct {
        const char *option;
        int64_t block;
        float result[4];
    } layouts[] = {
        {"layout=nchw", 0, {1, 12, 3, 4}},
        {"layout=nhwc", 0, {1, 2, 13, 4}},
        {"layout=nchw8c", 8, {1, 2, 13, 4}},
        {"layout=nchw16c", 16, {1, 2, 13, 4}},
    };
    Path path = PATH_FAST;
    const char *const options[] = {layouts[_i].option, "isa=portable", "threads=3", "exact=1"};
    for (int i = 0; i < COUNT_OF(options); i++)
        ck_assert(path_set_option(&path, options[i], NULL));

    float values[] = {1, 2, 3, 4};
    Operand arguments = {{{3, {1, 2, 2}}, {4, 2, 1}, .length = 4}, values};
    FastImage images[FAST_CALL_IMAGES] = {{&arguments, DTYPE_FLOAT32, true}};
    ck_assert_int_eq(fast_call(path, add_to_the_second_element, &arguments, images).rule, PP_OK);
    ck_assert_mem_eq(values, layouts[_i].result, sizeof values);
    ck_assert_int_eq(seen_view.channel_block, layouts[_i].block);
    ck_assert_int_eq(seen.wanted, PP_PATH_PORTABLE);
    ck_assert_int_eq(seen.threads, 3);
    ck_assert_int_eq(seen.exact, 1);
    ck_assert_int_eq(seen.workspace_bytes, 100);
}

TEST(bad_options_are_named)
{
    static const char *const refusals[][2] = {
        {"isa=reference", "isa is 'reference'; this processor has: portable"},
        {"layout=nchw4c", "layout is 'nchw4c'"},
        {"threads=0", "threads is '0'"},
        {"threads=257", "threads is '257'"},
        {"exact=yes", "exact is 'yes'"},
        {"isa", "the fast backend has no option 'isa'"},
    };
    for (int i = 0; i < COUNT_OF(refusals); i++) {
        g_autoptr(GError) error = NULL;
        ck_assert(!path_set_option(&PATH_FAST, refusals[i][0], &error));
        ck_assert_msg(g_str_has_prefix(error->message, refusals[i][1]), "%s", error->message);
    }
}
