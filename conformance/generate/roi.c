/* The region operators of every dialect. */
#include "dialects/registry.h"
#include "generate/regions.h"

static Case *region_case(Draft *draft, int opset, unsigned style, Use use, Regions *regions)
{
    if (!draw_regions(draft, style, regions))
        return NULL;
    Case *test = draft_case(draft, opset);
    case_add_input(test, regions_input(draft, regions, use));
    case_add_input(test, regions_boxes(draft, regions));
    return test;
}

static Case *onnx_max_roi_pool(Draft *draft)
{
    int opset = draft_opset(draft, VERSIONS(1, 22), 1);
    Regions regions;
    Case *test = opset ? region_case(draft, opset, 0, USE_SELECT, &regions) : NULL;
    if (!test)
        return NULL;
    case_set_ints(test, "pooled_shape", regions.pooled, 2);
    draft_set_double(draft, test, "spatial_scale", regions.scale, 1);
    return test;
}

/* An inverted box that is not widened to one cell would have a negative number of samples. */
static unsigned align_style(bool aligned, int64_t sampling_ratio)
{
    return REGIONS_SAMPLED | (aligned ? REGIONS_SHIFTED : 0) |
           (aligned && sampling_ratio <= 0 ? REGIONS_UPRIGHT : 0);
}

/* A sharp case has one sample in a bin, by its ratio or by its bins' length. */
static int64_t unless_sharp(const Draft *draft, int64_t sampling_ratio)
{
    return draft_is_sharp(draft) ? MIN(sampling_ratio, 1) : sampling_ratio;
}

/* Moves the boxes' first column to an input of its own. */
static void split_image_numbers(Case *test)
{
    g_autoptr(Tensor) boxes = test->inputs[1];
    int64_t count = boxes->shape.size[0];
    Tensor *(*make)(Dtype, const pp_shape *) = boxes->data ? tensor_new : tensor_new_shape_only;
    Tensor *corners = test->inputs[1] = make(boxes->dtype, SHAPE(count, 4));
    Tensor *images = make(DTYPE_INT64, SHAPE(count));
    for (int64_t box = 0; boxes->data && box < count; box++) {
        tensor_set(images, box, tensor_get(boxes, box * 5));
        for (int corner = 0; corner < 4; corner++)
            tensor_set(corners, box * 4 + corner, tensor_get(boxes, box * 5 + 1 + corner));
    }
    case_add_input(test, images);
}

static Case *onnx_roi_align(Draft *draft)
{
    int opset = draft_opset(draft, VERSIONS(10, 16, 22), 1);
    bool aligned = opset >= 16 && draft_percent(draft, 60);
    int64_t ratio = unless_sharp(draft, DRAFT_INT(draft, 0, 0, 1, 2, 2, 3));
    Regions regions;
    Case *test =
        opset ? region_case(draft, opset, align_style(aligned, ratio), USE_BLEND, &regions) : NULL;
    if (!test)
        return NULL;
    split_image_numbers(test);
    draft_set_string(draft, test, "mode", DRAFT_WORD(draft, "avg", "avg", "avg", "max"), "avg");
    draft_set_int(draft, test, "output_height", regions.pooled[0], 1);
    draft_set_int(draft, test, "output_width", regions.pooled[1], 1);
    draft_set_int(draft, test, "sampling_ratio", ratio, 0);
    draft_set_double(draft, test, "spatial_scale", regions.scale, 1);
    if (opset >= 16)
        draft_set_string(draft, test, "coordinate_transformation_mode",
                         aligned ? "half_pixel" : "output_half_pixel", "half_pixel");
    return test;
}

/* What torchvision's forward operators and their gradients share. */
typedef struct {
    Regions regions;
    bool per_bin, aligns, aligned;
    int64_t sampling_ratio;
} Vision;

static Case *vision_forward(Draft *draft, Vision *vision)
{
    const Target *target = draft->target;
    vision->per_bin = strstr(target->op, "ps_roi");
    vision->aligns = target->use == USE_BLEND;
    vision->aligned = vision->per_bin || draft_percent(draft, 50);
    vision->sampling_ratio = unless_sharp(draft, DRAFT_INT(draft, -1, -1, 0, 1, 2, 2, 3));
    unsigned style = (vision->per_bin ? REGIONS_PER_BIN : 0) |
                     (vision->aligns ? align_style(vision->aligned, vision->sampling_ratio) : 0);
    if (!dtype_is_float(draft->dtype))
        style |= REGIONS_ONE_IMAGE;
    const Regions *regions = &vision->regions;
    Case *test = region_case(draft, 0, style, target->use, &vision->regions);
    if (!test)
        return NULL;
    draft_quantise(draft, test->inputs[0]);
    if (regions->pooled[0] == regions->pooled[1] && draft_percent(draft, 50))
        case_set_int(test, "output_size", regions->pooled[0]);
    else
        case_set_ints(test, "output_size", regions->pooled, 2);
    draft_set_double(draft, test, "spatial_scale", regions->scale, 1);
    if (vision->aligns)
        draft_set_int(draft, test, "sampling_ratio", vision->sampling_ratio, -1);
    if (vision->aligns && !vision->per_bin)
        draft_set_bool(draft, test, "aligned", vision->aligned, false);
    return test;
}

static bool has_second_output(const Vision *vision)
{
    return vision->per_bin || !vision->aligns;
}

static Case *vision_pool(Draft *draft)
{
    Vision vision;
    Case *test = vision_forward(draft, &vision);
    if (test && has_second_output(&vision))
        draft_second_output(draft, test);
    return test;
}

/* Runs the forward case for its second output, and turns it into its gradient. */
static Case *vision_gradient(Draft *draft)
{
    Vision vision;
    g_autoptr(Case) pass = vision_forward(draft, &vision);
    if (!pass)
        return NULL;
    const char *name = draft->target->op;
    g_free(pass->op);
    pass->op = g_strndup(name + 1, strlen(name) - strlen("__backward"));
    pass->output_count = has_second_output(&vision) ? 2 : 1;
    g_autoptr(Operation) operation = operation_from_case(pass);
    if (operation->status != RESULT_OK)
        return NULL;

    Case *test = draft_case(draft, 0);
    Use use = vision.aligns ? USE_BLEND : USE_SUM;
    case_add_input(test, draft_tensor(draft, &operation->outputs[0]->shape, use, 1));
    case_add_input(test, tensor_ref(pass->inputs[1]));
    if (pass->output_count == 2) {
        g_autoptr(Result) result = operation_run(operation, PATH_REF);
        case_add_input(test, tensor_ref(result->outputs[1]));
    }
    case_set_double(test, "spatial_scale", vision.regions.scale);
    case_set_int(test, "pooled_height", vision.regions.pooled[0]);
    case_set_int(test, "pooled_width", vision.regions.pooled[1]);
    static const char *const sizes[] = {"batch_size", "channels", "height", "width"};
    for (int axis = 0; axis < 4; axis++)
        case_set_int(test, sizes[axis], pass->inputs[0]->shape.size[axis]);
    if (vision.aligns)
        case_set_int(test, "sampling_ratio", vision.sampling_ratio);
    if (vision.aligns && !vision.per_bin)
        case_set_bool(test, "aligned", vision.aligned);
    return test;
}

/* Fast R-CNN's parameters, which OpenVINO and mkl-dnn kept. */
static Case *fast_rcnn_case(Draft *draft, unsigned style)
{
    Regions regions;
    Case *test =
        region_case(draft, 0, style, style & REGIONS_NORMALISED ? USE_BLEND : USE_SELECT, &regions);
    if (!test)
        return NULL;
    case_set_int(test, "pooled_h", regions.pooled[0]);
    case_set_int(test, "pooled_w", regions.pooled[1]);
    case_set_double(test, "spatial_scale", regions.scale);
    return test;
}

static Case *caffe_roi_pool(Draft *draft)
{
    return fast_rcnn_case(draft, 0);
}

static Case *openvino_roi_pool(Draft *draft)
{
    bool bilinear = draft_percent(draft, 50);
    Case *test = fast_rcnn_case(draft, REGIONS_TERMINATED | (bilinear ? REGIONS_NORMALISED : 0));
    if (test)
        draft_set_string(draft, test, "method", bilinear ? "bilinear" : "max", "max");
    return test;
}

static Case *mkldnn_roi_pool(Draft *draft)
{
    bool bilinear = draft_percent(draft, 50);
    Case *test = fast_rcnn_case(draft, REGIONS_TERMINATED |
                                           (bilinear ? REGIONS_NORMALISED | REGIONS_TWO_BINS : 0));
    if (!test)
        return NULL;
    case_set_string(test, "algorithm", bilinear ? "bilinear" : "max");
    bool trains = draft_turn(draft, AIM_INVALID, 0, 4);
    draft_set_string(draft, test, "prop_kind", trains ? "forward_training" : "forward_inference",
                     "forward_inference");
    return test;
}

static Case *openvino_ps_roi_pool(Draft *draft)
{
    bool bilinear = draft_percent(draft, 50);
    unsigned style =
        REGIONS_SQUARE | REGIONS_TERMINATED | (bilinear ? REGIONS_NORMALISED : REGIONS_PER_BIN);
    Regions regions;
    if (!draw_regions(draft, style, &regions))
        return NULL;
    Case *test = draft_case(draft, 0);
    case_set_int(test, "output_dim", regions.channels);
    draft_set_int(draft, test, "group_size", regions.pooled[0], 1);
    case_set_double(test, "spatial_scale", regions.scale);
    draft_set_string(draft, test, "mode", bilinear ? "bilinear" : "average", "average");
    if (bilinear) {
        int64_t most = draft->aim == AIM_CHANNELS || draft->aim >= AIM_WINDOW ? 2 : 3;
        if (draft_is_sharp(draft))
            most = 1;
        int64_t down = draft_between(draft, 1, most);
        int64_t across = draft_between(draft, 1, most);
        draft_set_int(draft, test, "spatial_bins_y", down, 1);
        draft_set_int(draft, test, "spatial_bins_x", across, 1);
        regions.groups = down * across;
    }
    case_add_input(test, regions_input(draft, &regions, bilinear ? USE_BLEND : USE_SUM));
    case_add_input(test, regions_boxes(draft, &regions));
    return test;
}

static Case *cldnn_roi_pool(Draft *draft)
{
    static const struct {
        const char *name;
        Use use;
        unsigned style;
    } modes[] = {
        {"max", USE_SELECT, 0},
        {"average", USE_SUM, 0},
        {"bilinear", USE_BLEND, REGIONS_NORMALISED | REGIONS_TWO_BINS},
    };
    int64_t mode = draft_between(draft, 0, 2);
    bool grouped = draft_percent(draft, 40) && draft->aim != AIM_PLANE;
    unsigned style = REGIONS_ONE_IMAGE | REGIONS_TERMINATED | modes[mode].style |
                     (grouped ? REGIONS_PER_BIN | REGIONS_SQUARE : 0);
    Regions regions;
    Case *test = region_case(draft, 0, style, modes[mode].use, &regions);
    if (!test)
        return NULL;
    case_set_string(test, "mode", modes[mode].name);
    case_set_int(test, "pooled_width", regions.pooled[1]);
    /* Fewer bins than groups is allowed, and reads only some of the channels. */
    bool fewer =
        grouped && regions.pooled[0] > 2 && draft->aim == AIM_MIXED && draft_percent(draft, 30);
    case_set_int(test, "pooled_height", regions.pooled[0] - fewer);
    case_set_double(test, "spatial_scale", regions.scale);
    draft_set_int(draft, test, "group_sz", grouped ? regions.pooled[0] : 0, 0);
    if (draft_percent(draft, 25)) {
        int64_t margin[2] = {draft_between(draft, 0, 2)};
        margin[1] = draft_between(draft, 0, 2);
        case_set_ints(test, "output_padding", margin, 2);
    }
    return test;
}

#define GRADIENT (REGIONS | NO_SHAPE_CASES)

const Target region_targets[] = {
    {"onnx", "MaxRoiPool", onnx_max_roi_pool, USE_SELECT, AXES(2), REGIONS, 3},
    {"onnx", "RoiAlign", onnx_roi_align, USE_BLEND, AXES(2), REGIONS, 5},
    {"torchvision", "roi_pool", vision_pool, USE_SELECT, AXES(2), REGIONS, 2},
    {"torchvision", "ps_roi_pool", vision_pool, USE_SUM, AXES(2), REGIONS, 2},
    {"torchvision", "roi_align", vision_pool, USE_BLEND, AXES(2), REGIONS, 2},
    {"torchvision", "ps_roi_align", vision_pool, USE_BLEND, AXES(2), REGIONS, 1},
    {"torchvision", "_roi_pool_backward", vision_gradient, USE_SELECT, AXES(2), GRADIENT, 1},
    {"torchvision", "_ps_roi_pool_backward", vision_gradient, USE_SUM, AXES(2), GRADIENT, 1},
    {"torchvision", "_roi_align_backward", vision_gradient, USE_BLEND, AXES(2), GRADIENT, 1},
    {"torchvision", "_ps_roi_align_backward", vision_gradient, USE_BLEND, AXES(2), GRADIENT, 1},
    {"openvino", "ROIPooling", openvino_roi_pool, USE_SELECT, AXES(2), REGIONS, 2},
    {"openvino", "PSROIPooling", openvino_ps_roi_pool, USE_SUM, AXES(2), REGIONS, 2},
    {"caffe", "ROIPooling", caffe_roi_pool, USE_SELECT, AXES(2), REGIONS, 2},
    {"cldnn", "roi_pooling", cldnn_roi_pool, USE_SELECT, AXES(2), REGIONS, 6},
    {"mkldnn", "roi_pooling", mkldnn_roi_pool, USE_SELECT, AXES(2), REGIONS, 6},
    {0},
};
