/* The aim `strided`: which views each operator gets, and that they survive writing and cropping. */
#include "case/case_json.h"
#include "case/placement.h"
#include "diagnosis/traits.h"
#include "findings/shrink.h"
#include "suite/recipe.h"
#include "tests/generate/walk.h"

#define BIT(trait) (1U << ((trait)-TRAIT_STRIDED))
#define EVERY_IMAGE                                                                                \
    (BIT(TRAIT_STRIDED_FIRST) | BIT(TRAIT_PERMUTED) | BIT(TRAIT_SLICED) | BIT(TRAIT_STEPPED) |     \
     BIT(TRAIT_PIXEL_GAP) | BIT(TRAIT_ROW_GAP) | BIT(TRAIT_BATCH_GAP) | BIT(TRAIT_BROADCAST) |     \
     BIT(TRAIT_OFFSET) | BIT(TRAIT_ODD_UNIT_STRIDE))

static const struct {
    const char *dialect, *op;
    unsigned views;
} wanted[] = {
    {"pytorch", "max_pool2d", EVERY_IMAGE | BIT(TRAIT_CHANNELS_INNERMOST)},
    {"tflite", "AVERAGE_POOL_2D", EVERY_IMAGE | BIT(TRAIT_CHANNELS_OUTSIDE)},
    {"pytorch", "max_pool2d_with_indices_backward",
     EVERY_IMAGE | BIT(TRAIT_STRIDED_INDICES) | BIT(TRAIT_STRIDED_IMAGE) |
         BIT(TRAIT_UNLIKE_STRIDES)},
    {"pytorch", "max_unpool2d", EVERY_IMAGE | BIT(TRAIT_STRIDED_INDICES)},
    {"onnx", "RoiAlign", EVERY_IMAGE | BIT(TRAIT_STRIDED_BOXES)},
    {"pytorch", "unfold", EVERY_IMAGE},
};

static unsigned views_of(const Case *test)
{
    g_autoptr(Operation) operation = operation_from_case(test);
    Traits traits = traits_of(test, operation);
    unsigned views = 0;
    for (Trait trait = TRAIT_STRIDED; trait <= TRAIT_UNLIKE_STRIDES; trait++)
        views |= traits.of[trait] > 0 ? BIT(trait) : 0;
    return views;
}

/* The reader checks that cells which share a place are equal. */
static void check_reads_back(const Case *test)
{
    g_autoptr(json_object) written = case_to_json(test, ENCODING_BYTES);
    g_autoptr(Case) read = case_from_json(written, NULL);
    REQUIRE(read, test);
    g_autoptr(json_object) again = case_to_json(read, ENCODING_BYTES);
    REQUIRE(json_same(written, again), test);
}

static void check_crops(const Case *test)
{
    const Tensor *whole = test->inputs[0];
    for (int axis = 0; axis < whole->shape.rank; axis++) {
        if (whole->shape.size[axis] < 3)
            continue;
        g_autoptr(Case) crop = case_copy(test);
        edit_crop(crop, 0, axis, 1, whole->shape.size[axis] - 1);
        const Tensor *part = crop->inputs[0];
        check_reads_back(crop);
        REQUIRE(placement_is_dense(part) == placement_is_dense(whole), test);
        REQUIRE(!placement_nests(whole) || (placement_view(part).length == part->cells) ==
                                               (placement_view(whole).length == whole->cells),
                test);
    }
}

LOOP_TEST(an_operator_gets_every_kind_of_view_at_each_seed, 0, 3 * COUNT_OF(wanted))
{
    int which = _i % COUNT_OF(wanted);
    Recipe recipe = {operator_find(wanted[which].dialect, wanted[which].op), DTYPE_FLOAT32,
                     AIM_STRIDED, .limits = limits_none()};
    recipe.seed = (uint64_t)(_i / COUNT_OF(wanted));
    uint64_t length = (uint64_t)aims[AIM_STRIDED].length(recipe.row, LEVEL_STANDARD, true, 0);
    unsigned seen[2] = {0};
    for (; recipe.number < length; recipe.number++) {
        g_autoptr(Case) test = recipe_case(&recipe);
        ck_assert_ptr_nonnull(test);
        REQUIRE(case_features(test) == CASE_STRIDES, test);
        seen[test->output_count - 1] |= views_of(test);
        check_reads_back(test);
        check_crops(test);
    }
    for (int outputs = 0; outputs <= recipe.row->optional_outputs; outputs++)
        ck_assert_uint_eq(seen[outputs] & wanted[which].views, wanted[which].views);
}
