/* clDNN's roi_pooling primitive. */
#include "operation/roi/roi.h"
#include "frontend/attributes.h"
#include "generate/roi_layer.h"
#include "poolproof/roi_systems.h"

static const Attribute attribute_table[] = {
    /* In the order of pp_cldnn_mode. */
    {"mode", AS_CHOICE, CHOICES("max", "average", "average_no_padding", "bilinear"), .usual = 0},
    {"pooled_width", AS_INTEGER, .required = true},
    {"pooled_height", AS_INTEGER, .required = true},
    {"spatial_scale", AS_REAL, .usual = 1},
    {"group_sz", AS_INTEGER, .usual = 0},
    {"output_padding", AS_LIST_OR_ONE, .usual = 0},
    {0},
};

#define CLDNN_DTYPES (DTYPES_FLOAT32 | DTYPE_BIT(DTYPE_FLOAT16))

static void read_primitive(Operation *operation, Attributes *attributes)
{
    Roi *roi = roi_begin(operation, PP_ROI_CLDNN, ROI_CHECKS_BOXES | ROI_CHECKS_CHANNELS);
    roi_flatten_boxes(operation);
    roi_take_boxes_as_float32(operation, CLDNN_DTYPES);
    int32_t mode = attribute_choice(attributes, "mode");
    int64_t width = attribute_int(attributes, "pooled_width");
    int64_t height = attribute_int(attributes, "pooled_height");
    float scale = (float)attribute_real(attributes, "spatial_scale");
    int64_t group = attribute_int(attributes, "group_sz");
    operation_check(operation, pp_cldnn_roi_init(&roi->roi, mode, width, height, scale, group));
    attribute_ints(attributes, "output_padding", 2, roi->roi.margin);
}

static void classify(Operation *operation, const Case *test)
{
    const pp_roi *roi = &roi_of(operation)->roi;
    roi_cite(operation, test);
    operation_cite(operation, "CLDNN-MODE");
    if (roi->channels != PP_ROI_CHANNELS_SAME)
        operation_cite(operation, "CLDNN-GROUP");
    if (roi->margin[0] || roi->margin[1])
        operation_cite(operation, "CLDNN-PADDING");
}

static Case *draw_primitive(Draft *draft)
{
    static const struct {
        int32_t mode;
        Use use;
        unsigned style;
    } modes[] = {
        {PP_CLDNN_MAX, USE_SELECT, 0},
        {PP_CLDNN_AVERAGE, USE_SUM, 0},
        {PP_CLDNN_BILINEAR, USE_BLEND, ROI_NORMALISED | ROI_TWO_BINS},
    };
    int64_t mode = draft_mode(draft, draft_between(draft, 0, 2), 3);
    bool grouped = draft_percent(draft, 40) && draft->aim != AIM_PLANE && draft->aim != AIM_HUGE;
    unsigned style = ROI_ONE_IMAGE | ROI_TERMINATED | modes[mode].style |
                     (grouped ? ROI_PER_BIN | ROI_SQUARE : 0);
    RoiLayer layer;
    Case *test = draw_roi_case(draft, 0, style, modes[mode].use, &layer);
    if (!test)
        return NULL;
    draft_write(draft, test, "mode", modes[mode].mode);
    case_set_int(test, "pooled_width", layer.pooled[1]);
    /* Fewer bins than groups is allowed, and reads only some of the channels. */
    bool fewer =
        grouped && layer.pooled[0] > 2 && draft->aim == AIM_MIXED && draft_percent(draft, 30);
    case_set_int(test, "pooled_height", layer.pooled[0] - fewer);
    case_set_double(test, "spatial_scale", layer.scale);
    draft_set(draft, test, "group_sz", grouped ? layer.pooled[0] : 0);
    if (draft_percent(draft, 25)) {
        int64_t margin[2] = {draft_between(draft, 0, 2)};
        margin[1] = draft_between(draft, 0, 2);
        case_set_ints(test, "output_padding", margin, 2);
    }
    return test;
}

const Operator cldnn_roi[] = {
    {"roi_pooling", read_primitive, draw_primitive, USE_SELECT, AXES(2), ROI | SKIPS_BOX_ENTRIES, 6,
     .dialect = "cldnn", .framework = "clDNN", .attributes = attribute_table, .required_inputs = 2,
     .dtypes = CLDNN_DTYPES, .unsupported_dtypes = DTYPES_ALL, .classify = classify,
     .refusal_requirement = "ROI-REFUSE"},
    {0},
};
