/* Measures how many 3-way combinations of attributes, rank, type, opset and outputs the standard
 * level holds. What is possible is written here from each operator's documentation. */
#include <stdio.h>

#include "operation/pooling/pooling.h"
#include "tests/generate/walk.h"

typedef enum {
    TYPE,    /* a Dtype */
    AXES,    /* less one */
    OPSET,   /* a position in the operator's list */
    PADDING, /* none, even, uneven, VALID, SAME_UPPER, SAME_LOWER */
    CEIL,
    STRIDED,
    DILATED,
    OPTION, /* storage_order, count_include_pad, or an odd exponent */
    INDICES,
    BATCHED,
    FACTORS,
} Factor;

#define LEVELS 6
static const int factor_levels[FACTORS] = {6, 3, 6, 6, 2, 2, 2, 2, 2, 2};

#define NEVER 99

/* An operator, and the first opset that has each feature. PyTorch's have the one version 0. */
typedef struct {
    const char *dialect;
    const char *const ops[4];
    int versions[LEVELS], version_count;
    int paddings; /* how many of PADDING's levels it has */
    int ceil, dilated, option, indices, bytes, bfloat16;
} Grammar;

static const Grammar grammars[] = {
    {"onnx", {"MaxPool"}, {1, 8, 10, 11, 12, 22}, 6, 6, 10, 10, 8, 8, 12, 22},
    {"onnx", {"AveragePool"}, {1, 7, 10, 11, 19, 22}, 6, 6, 10, 19, 7, NEVER, NEVER, 22},
    {"onnx", {"LpPool"}, {2, 11, 18, 22}, 4, 6, 18, 18, 2, NEVER, NEVER, 22},
    {"pytorch", {"max_pool1d", "max_pool2d", "max_pool3d"}, {0}, 1, 2, 0, 0, NEVER, 0, NEVER, 0},
    {"pytorch",
     {"avg_pool1d", "avg_pool2d", "avg_pool3d"},
     {0},
     1,
     2,
     0,
     NEVER,
     0,
     NEVER,
     NEVER,
     0},
};

static bool is_possible(const Grammar *grammar, const int *level)
{
    int opset = grammar->versions[level[OPSET]];
    bool is_byte = level[TYPE] == DTYPE_INT8 || level[TYPE] == DTYPE_UINT8;
    return level[OPSET] < grammar->version_count && level[PADDING] < grammar->paddings &&
           (!level[CEIL] || opset >= grammar->ceil) &&
           (!level[DILATED] || opset >= grammar->dilated) &&
           (!level[OPTION] || opset >= grammar->option) &&
           (!level[INDICES] || opset >= grammar->indices) &&
           (!is_byte || opset >= grammar->bytes) &&
           (level[TYPE] != DTYPE_BFLOAT16 || opset >= grammar->bfloat16);
}

/* Indexed by three (factor, level) pairs, in rising order of factor. */
typedef bool Triples[FACTORS * LEVELS][FACTORS * LEVELS][FACTORS * LEVELS];

static void mark(Triples triples, const int *level)
{
    for (int a = 0; a < FACTORS; a++)
        for (int b = a + 1; b < FACTORS; b++)
            for (int c = b + 1; c < FACTORS; c++)
                triples[a * LEVELS + level[a]][b * LEVELS + level[b]][c * LEVELS + level[c]] = true;
}

static void mark_possible(const Grammar *grammar, Triples triples)
{
    int level[FACTORS] = {0}, factor = 0;
    while (factor < FACTORS) {
        if (is_possible(grammar, level))
            mark(triples, level);
        for (factor = 0; factor < FACTORS && ++level[factor] == factor_levels[factor]; factor++)
            level[factor] = 0;
    }
}

static void mark_case(const Grammar *grammar, const Operation *operation, int opset,
                      Triples triples)
{
    const Pooling *pooling = pooling_of(operation);
    const pp_pool *pool = &pooling->pool;
    int level[FACTORS] = {
        [TYPE] = operation->inputs[0]->dtype,
        [AXES] = (int)pooling->image.rank - 3,
        [CEIL] = pool->ceil_mode != 0,
        [OPTION] = pooling->kind == POOLING_MAX  ? pool->policy.index == PP_INDEX_COLUMN_MAJOR
                   : pooling->kind == POOLING_LP ? (int)pool->exponent % 2
                                                 : pool->count_padding != 0,
        [INDICES] = operation->output_count == 2,
        [BATCHED] = pooling->image.size[0] > 1,
    };
    while (grammar->versions[level[OPSET]] != opset)
        level[OPSET]++;
    for (int axis = 0; axis <= level[AXES]; axis++) {
        const pp_pool_axis *window = &pool->axis[axis];
        int padding = window->pad_begin != window->pad_end ? 2 : window->pad_begin > 0;
        level[PADDING] = MAX(level[PADDING], padding);
        level[STRIDED] |= window->stride > 1;
        level[DILATED] |= window->dilation > 1 && window->kernel > 1;
    }
    if (pool->padding != PP_PADDING_EXPLICIT)
        level[PADDING] = 2 + pool->padding;
    mark(triples, level);
}

LOOP_TEST(standard_holds_every_possible_triple, 0, COUNT_OF(grammars))
{
    static Triples possible, seen;
    const Grammar *grammar = &grammars[_i];
    memset(possible, 0, sizeof possible);
    memset(seen, 0, sizeof seen);
    mark_possible(grammar, possible);
    const Selection selection = {NAMES(grammar->dialect), grammar->ops, .level = LEVEL_STANDARD,
                                 .unlisted = CASE_ALL_FEATURES};
    FOR_EACH_CASE (test, &selection) {
        g_autoptr(Operation) operation = operation_from_case(test);
        if (operation->status == RESULT_OK && !operation->shape_only)
            mark_case(grammar, operation, test->opset, seen);
    }

    int total = 0, covered = 0;
    for (int a = 0; a < FACTORS * LEVELS; a++)
        for (int b = 0; b < FACTORS * LEVELS; b++)
            for (int c = 0; c < FACTORS * LEVELS; c++) {
                total += possible[a][b][c];
                covered += possible[a][b][c] && seen[a][b][c];
            }
    printf("%s %s: %d of %d triples\n", grammar->dialect, grammar->ops[0], covered, total);
    ck_assert_int_gt(total, 0);
    ck_assert_int_eq(covered, total);
}
