/* Cases for a given layer: its shapes and attributes, and our values. */
#include <inttypes.h>

#include "dialects/registry.h"
#include "generate/regions.h"
#include "generate/values.h"
#include "operation/pooling/pooling.h"
#include "operation/roi/roi.h"
#include "suite/suite.h"

/* The most cells that a window of the layer reads; 1 if it has no windows. */
static int64_t taps_of(const Operation *operation)
{
    const Pooling *pooling = pooling_of(operation);
    if (!pooling || operation->status != RESULT_OK)
        return 1;
    int64_t taps = 1;
    for (int64_t axis = 2; axis < pooling->image.rank; axis++) {
        int64_t windows = MAX(pooling->geometry.output.size[axis], 1);
        int64_t side = pooling->pool.windows == PP_WINDOWS_SLIDING
                           ? pooling->pool.axis[axis - 2].kernel
                           : (pooling->image.size[axis] + windows - 1) / windows;
        taps *= CLAMP(side, 1, MAX(pooling->image.size[axis], 1));
    }
    return taps;
}

/* Each pooled cell gets an index of its own, spread over the output. */
static void fill_unpool_indices(Draft *draft, Tensor *indices, const Operation *outline)
{
    int64_t room = outline->outputs[0]->cells / MAX(indices->cells, 1);
    for (int64_t cell = 0; cell < indices->cells; cell++)
        tensor_set_int(indices, cell, cell * room + draft_between(draft, 0, room - 1));
}

/* The boxes, or their images' numbers. */
static void fill_regions(Draft *draft, Tensor *tensor, const Roi *roi)
{
    const int64_t *input = roi->input.size;
    const Regions regions = {
        .style = REGIONS_SAMPLED | REGIONS_UPRIGHT,
        .batch = input[0],
        .size = {input[2], input[3]},
        .pooled = {1, 1},
        .boxes = tensor->shape.size[0],
        .scale = roi->roi.scale,
    };
    g_autoptr(Tensor) boxes = regions_boxes(draft, &regions);
    int64_t columns = tensor->cells / MAX(regions.boxes, 1), first = columns == 4;
    for (int64_t cell = 0; cell < tensor->cells; cell++)
        tensor_set(tensor, cell, tensor_get(boxes, cell / columns * 5 + first + cell % columns));
}

static bool fill_inputs(Draft *draft, Case *test, const Operation *outline)
{
    const Pooling *pooling = pooling_of(outline);
    for (int input = 0; input < test->input_count; input++) {
        Tensor *model = test->inputs[input];
        if (!model || model->data)
            continue;
        if (!tensor_fits(model->dtype, &model->shape))
            return false;
        Tensor *tensor = test->inputs[input] = tensor_new_like(model);
        tensor_unref(model);
        if (input == 0) {
            Use use = draft->target->use;
            int64_t taps = taps_of(outline);
            fill_values(&draft->random, tensor, draw_pattern(draft, use, taps), use, taps);
        } else if (pooling && pooling->kind == POOLING_UNPOOL && input == pooling->index_input) {
            fill_unpool_indices(draft, tensor, outline);
        } else if (roi_of(outline) && !roi_of(outline)->backward) {
            fill_regions(draft, tensor, roi_of(outline));
        } else {
            return false;
        }
    }
    return true;
}

/* Variant 0 is the layer's shape inference, 1 and 2 have ordinary values, the rest special ones. */
Case *suite_case_like(const Case *layer, unsigned variant, uint64_t seed)
{
    g_autoptr(Case) test = case_copy(layer);
    g_free(test->id);
    test->id = seed ? g_strdup_printf("%s.%u.seed%" PRIu64, layer->id, variant, seed)
                    : g_strdup_printf("%s.%u", layer->id, variant);
    if (variant == 0)
        return g_steal_pointer(&test);

    const Target *target = target_find(layer->dialect, layer->op);
    g_autoptr(Operation) outline = operation_from_case(layer);
    if (!target || !case_is_shape_only(layer) || outline->status != RESULT_OK)
        return NULL;
    const Limits limits = limits_none();
    Draft draft = {
        .target = target,
        .dtype = layer->inputs[0]->dtype,
        .aim = variant <= 2 ? AIM_NETWORK : AIM_VALUES,
        .limits = &limits,
        .number = variant,
        .start = seed,
        .random = random_from_text(test->id),
    };
    if (!fill_inputs(&draft, test, outline))
        return NULL;
    g_autoptr(Operation) operation = operation_from_case(test);
    bool answerable = operation->class == CLASS_VALID || operation->class == CLASS_OPEN;
    return answerable ? g_steal_pointer(&test) : NULL;
}

char *suite_layer_of(const char *id, uint64_t seed)
{
    char *layer = g_strdup(id);
    for (int parts = seed ? 2 : 1; parts > 0 && strchr(layer, '.'); parts--)
        *strrchr(layer, '.') = '\0';
    return layer;
}
