/* FAST-EQUAL and FAST-BOUNDS, on every path that this processor has. */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): for MAP_ANONYMOUS */

#include <math.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "fast/lanes.h"
#include "spec/trusted/bits.h"
#include "spec/trusted/cpu.h"
#include "tests/pool/calls.h"
#include "tests/pool/problems.h"
#include "tests/support/random.h"

#define ARGS(t) &(t)->view, (t)->data
#define FAST_CALL(type, name, ...)                                                                 \
    ((type) == F32  ? name##_f32(__VA_ARGS__)                                                      \
     : (type) == I8 ? name##_i8(__VA_ARGS__)                                                       \
                    : name##_u8(__VA_ARGS__))

typedef enum reduction {
    MAX,
    AVERAGE,
} reduction;

static const element_type types[] = {F32, I8, U8};

static int64_t lanes_of(element_type type)
{
    return type == F32 ? PPI_LANES_f32 : PPI_LANES_i8;
}

static int32_t best_path(void)
{
    if (ppi_cpu_has_avx512())
        return PP_PATH_AVX512;
    return ppi_cpu_has_avx2() ? PP_PATH_AVX2 : PP_PATH_PORTABLE;
}

static pp_status run_fast(pp_fast *fast, reduction r, const pp_pool *pool, const tensor *x,
                          const tensor *y)
{
    if (r == MAX)
        return FAST_CALL(x->type, pp_fast_max_pool, fast, pool, ARGS(x), ARGS(y), NULL, NULL);
    return FAST_CALL(x->type, pp_fast_average_pool, fast, pool, ARGS(x), ARGS(y));
}

static pp_status run_reference(reduction r, const pp_pool *pool, const tensor *x, const tensor *y)
{
    return r == MAX ? max_pool(pool, x, y, NULL) : average_pool(pool, x, y);
}

static void unify_nans(const tensor *t)
{
    for (float *value = t->data; value < (float *)t->data + t->view.length; value++)
        if (isnan(*value))
            *value = NAN;
}

/* Compares whole buffers, so that a write to a gap shows too. */
static void assert_paths_agree(reduction r, const pp_pool *pool, const tensor *x, const tensor *y)
{
    tensor expected = new_strided(y->type, y->view);
    assert_ok(run_reference(r, pool, x, &expected));
    for (int32_t path = PP_PATH_PORTABLE; path <= best_path(); path++) {
        pp_fast fast = {.wanted = path};
        memset(y->data, UNWRITTEN, buffer_size(y));
        assert_ok(run_fast(&fast, r, pool, x, y));
        ck_assert_int_eq(fast.taken, path);
        if (r == AVERAGE && y->type == F32) {
            unify_nans(y);
            unify_nans(&expected);
        }
        if (memcmp(y->data, expected.data, buffer_size(y)) != 0) {
            assert_same_cells(y, &expected);
            ck_abort_msg("path %d differs in a NaN's bits or outside the cells", path);
        }
    }
}

/* Channels last, with `spare` unused elements after each pixel. */
static tensor new_pixels(element_type type, pp_shape shape, int64_t spare)
{
    pp_shape wide = shape;
    wide.size[1] += spare;
    pp_view view;
    assert_ok(pp_view_init(&view, &wide, PP_LAYOUT_CHANNELS_LAST, pp_shape_cells(&wide)));
    view.shape = shape;
    return new_strided(type, view);
}

/* So that a maximum shows which NaN it chose. */
static void number_nans(const tensor *t)
{
    float *values = t->data;
    for (int64_t i = 0; t->type == F32 && i < t->view.length; i++)
        if (isnan(values[i]))
            values[i] = ppi_float_of_bits((i % 2 ? 0x7fc00000U : 0xffc00000U) + (uint32_t)i);
}

/* From less than a block to two blocks and a tail, under drawn windows and policies. */
START_TEST(every_channel_count)
{
    element_type type = types[_i];
    draw_seed((uint64_t)_i);
    int64_t most = 2 * lanes_of(type) + 3;
    for (int64_t round = 0; round < (type == F32 ? 150 : 12) * most; round++) {
        problem p = draw_problem(1 + round % most);
        draw_quantisation(&p.pool, type);
        tensor x = new_pixels(type, p.input, draw(0, 2));
        tensor y = new_pixels(type, p.output, draw(0, 2));
        (draw(0, 1) ? fill_awkward : fill_ordinary)(&x);
        number_nans(&x);
        assert_paths_agree(MAX, &p.pool, &x, &y);
        assert_paths_agree(AVERAGE, &p.pool, &x, &y);
        free_tensors();
    }
}
END_TEST

START_TEST(every_dialect)
{
    draw_seed(10 + (uint64_t)_i);
    for (int32_t dialect = 0; pp_pool_dialect_name(dialect); dialect++) {
        pp_pool pool = pool_of(dialect);
        pool.axis[0] = pool.axis[1] = (pp_pool_axis){3, 2, 1, 1, 1, 0};
        tensor x = new_pixels(types[_i], SHAPE(2, 41, 7, 9), 0);
        tensor y = new_pixels(types[_i], pooled_shape(&pool, x.view.shape), 0);
        fill_awkward(&x);
        number_nans(&x);
        assert_paths_agree(MAX, &pool, &x, &y);
        fill_ordinary(&x);
        assert_paths_agree(AVERAGE, &pool, &x, &y);
        free_tensors();
    }
}
END_TEST

/* A page between two that fault when touched. */
static char *fenced_page(size_t page)
{
    char *pages = mmap(NULL, 3 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    ck_assert_ptr_ne(pages, MAP_FAILED);
    ck_assert_int_eq(mprotect(pages + page, page, PROT_READ | PROT_WRITE), 0);
    return pages + page;
}

/* The proof trusts the vector layer to touch no more than it says. */
START_TEST(buffers_at_the_edge_of_memory)
{
    element_type type = types[_i];
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *x_page = fenced_page(page);
    char *y_page = fenced_page(page);
    pp_pool pool = pool_of(PP_POOL_ONNX);
    pool.axis[0].kernel = 2;
    for (int64_t channels = 1; channels <= 2 * lanes_of(type) + 1; channels++) {
        for (int at_end = 0; at_end < 2; at_end++) {
            tensor x = new_pixels(type, SHAPE(1, channels, 3), 0);
            tensor y = new_pixels(type, SHAPE(1, channels, 2), 0);
            x.data = x_page + (at_end ? page - buffer_size(&x) : 0);
            y.data = y_page + (at_end ? page - buffer_size(&y) : 0);
            fill_ordinary(&x);
            assert_paths_agree(MAX, &pool, &x, &y);
            assert_paths_agree(AVERAGE, &pool, &x, &y);
            free_tensors();
        }
    }
}
END_TEST

/* AVG-INTEGER-TAPS: 255 * 2^23 only just fits a lane. */
START_TEST(the_longest_integer_average)
{
    pp_pool pool = pool_of(PP_POOL_ONNX);
    pool.windows = PP_WINDOWS_GLOBAL;
    tensor x = new_strided(U8, (pp_view){SHAPE(1, 1, PP_MAX_INTEGER_TAPS), {0, 1, 0}, .length = 1});
    tensor y = new_pixels(U8, SHAPE(1, 1, 1), 0);
    set(&x, 0, 255);
    pp_fast fast;
    pp_fast_init(&fast);
    assert_ok(run_fast(&fast, AVERAGE, &pool, &x, &y));
    ck_assert_int_eq(fast.taken, best_path());
    assert_values(&y, (double[]){255});
    x.view.shape.size[2]++;
    assert_rule(run_fast(&fast, AVERAGE, &pool, &x, &y), PP_RULE_INTEGER_TAPS);
}
END_TEST

START_TEST(the_reference_takes_the_rest)
{
    element_type type = types[_i];
    draw_seed(20);
    pp_pool pool = pool_of(PP_POOL_ONNX);
    pool.axis[0].kernel = 2;
    tensor pixels = new_pixels(type, SHAPE(2, 40, 5), 0);
    fill_ordinary(&pixels);
    tensor planes = rearranged(&pixels, ROW_MAJOR);
    tensor expected = new_tensor(type, SHAPE(2, 40, 4), ROW_MAJOR);
    const struct {
        const tensor *x;
        arrangement y;
        int32_t wanted;
    } calls[] = {{&planes, CHANNELS_LAST, PP_PATH_AVX2},
                 {&pixels, ROW_MAJOR, PP_PATH_AVX2},
                 {&pixels, CHANNELS_LAST, PP_PATH_REFERENCE}};
    for (reduction r = MAX; r <= AVERAGE; r++) {
        assert_ok(run_reference(r, &pool, &planes, &expected));
        for (int i = 0; i < COUNT_OF(calls); i++) {
            pp_fast fast = {.wanted = calls[i].wanted, .taken = -1};
            tensor y = new_tensor(type, expected.view.shape, calls[i].y);
            assert_ok(run_fast(&fast, r, &pool, calls[i].x, &y));
            ck_assert_int_eq(fast.taken, PP_PATH_REFERENCE);
            assert_same_cells(&y, &expected);
        }
    }

    pp_fast fast = {.wanted = PP_PATH_AVX2, .taken = -1};
    tensor y = new_pixels(type, expected.view.shape, 0);
    tensor indices = new_pixels(I64, expected.view.shape, 0);
    tensor expected_indices = new_pixels(I64, expected.view.shape, 0);
    assert_ok(
        FAST_CALL(type, pp_fast_max_pool, &fast, &pool, ARGS(&pixels), ARGS(&y), ARGS(&indices)));
    assert_ok(max_pool(&pool, &pixels, &expected, &expected_indices));
    ck_assert_int_eq(fast.taken, PP_PATH_REFERENCE);
    assert_same_cells(&y, &expected);
    assert_same_cells(&indices, &expected_indices);
}
END_TEST

/* CALL-REFUSE: one drawn field gets a drawn value, good or bad. */
START_TEST(refusals_match_the_reference)
{
    static const int64_t values[] = {INT64_MIN, -1, 0, 1, 2, 300, INT64_MAX};
    int refusals = 0;
    draw_seed(30 + (uint64_t)_i);
    for (int round = 0; round < 1000; round++) {
        problem p = draw_problem(3);
        tensor x = new_pixels(types[_i], p.input, 0);
        tensor y = new_pixels(types[_i], p.output, 0);
        tensor expected = new_pixels(types[_i], p.output, 0);
        fill_ordinary(&x);
        tensor x_given = x;
        tensor y_given = y;
        int64_t *fields[] = {
            &p.pool.axis[0].kernel,    &p.pool.axis[0].stride,      &p.pool.axis[0].pad_end,
            &p.pool.divisor_override,  &x_given.view.shape.rank,    &x_given.view.shape.size[1],
            &x_given.view.stride[2],   &y_given.view.shape.size[1], &y_given.view.stride[2],
            &y_given.view.reserved[0],
        };
        int64_t *field = fields[draw(0, COUNT_OF(fields) - 1)];
        *field = values[draw(0, COUNT_OF(values) - 1)];
        p.pool.input_zero_point = draw(0, 9) ? 0 : 256;
        expected.view = y_given.view;

        pp_fast fast = {.wanted = PP_PATH_AVX2, .taken = -1};
        pp_status actual = run_fast(&fast, round % 2, &p.pool, &x_given, &y_given);
        pp_status wanted = run_reference(round % 2, &p.pool, &x_given, &expected);
        ck_assert_mem_eq(&actual, &wanted, sizeof actual);
        ck_assert_int_eq(fast.taken == -1, actual.rule != PP_OK);
        ck_assert(actual.rule == PP_OK || is_unwritten(&y));
        refusals += actual.rule != PP_OK;
        free_tensors();
    }
    ck_assert_int_gt(refusals, 300);
}
END_TEST

/* CALL-CHOICE */
START_TEST(options)
{
    pp_pool pool = pool_of(PP_POOL_ONNX);
    tensor x = new_pixels(F32, SHAPE(1, 2, 3), 0);
    tensor y = new_pixels(F32, SHAPE(1, 2, 3), 0);
    assert_rule(run_fast(&(pp_fast){.wanted = -1}, _i, &pool, &x, &y), PP_RULE_CHOICE);
    assert_rule(run_fast(&(pp_fast){.wanted = PP_PATH_NEON + 1}, _i, &pool, &x, &y),
                PP_RULE_CHOICE);
    assert_rule(run_fast(&(pp_fast){.reserved[3] = 1}, _i, &pool, &x, &y), PP_RULE_RESERVED);
    ck_assert(is_unwritten(&y));

    pp_fast fast = {.wanted = PP_PATH_AVX2};
    assert_ok(run_fast(&fast, _i, &pool, &x, &y));
    ck_assert_int_eq(fast.taken, pp_fast_has_path(PP_PATH_AVX2) ? PP_PATH_AVX2 : PP_PATH_PORTABLE);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_channel_count, 0, COUNT_OF(types));
    tcase_add_loop_test(tests, every_dialect, 0, COUNT_OF(types));
    tcase_add_loop_test(tests, buffers_at_the_edge_of_memory, 0, COUNT_OF(types));
    tcase_add_test(tests, the_longest_integer_average);
    tcase_add_loop_test(tests, the_reference_takes_the_rest, 0, COUNT_OF(types));
    tcase_add_loop_test(tests, refusals_match_the_reference, 0, COUNT_OF(types));
    tcase_add_loop_test(tests, options, MAX, AVERAGE + 1);
}
