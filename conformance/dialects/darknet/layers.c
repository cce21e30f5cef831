/* Darknet's im2col_cpu, col2im_cpu and maxpool layer, today and before 1 September 2016. */
#include <inttypes.h>

#include "case/unknown.h"
#include "frontend/axes.h"
#include "generate/layer.h"
#include "operation/columns/columns.h"

enum {
    COL2IM = 1,
    IM2COL = 2,
    MAXPOOL = 4,
    PADDED = 8,
};

static const Attribute attribute_table[] = {
    {"ksize", AS_INTEGER, .required = true, .of = COL2IM | IM2COL},
    {"stride", AS_INTEGER, .usual = 1},
    {"pad", AS_INTEGER, .usual = 0, .of = COL2IM | IM2COL},
    {"channels", AS_INTEGER, .required = true, .of = COL2IM, .repeats = REPEATS_CHANNELS},
    {"height", AS_INTEGER, .required = true, .of = COL2IM},
    {"width", AS_INTEGER, .required = true, .of = COL2IM},
    {"size", AS_INTEGER, .otherwise = "`stride`", .of = MAXPOOL},
    {"padding", AS_INTEGER, .otherwise = "`size` - 1", .of = PADDED},
    {0},
};

/* Far enough inside an int that no sum of Darknet's, such as height + 2 pad - ksize, overflows. */
#define LARGEST_ARGUMENT (INT32_MAX / 8)

static int64_t checked(Attributes *attributes, const char *name, int64_t value)
{
    if (-LARGEST_ARGUMENT <= value && value <= LARGEST_ARGUMENT)
        return value;
    operation_refuse(attributes->operation, CLASS_UNDEFINED,
                     "%s is %" PRId64 ", which may overflow Darknet's int arithmetic", name, value);
    return 1;
}

static int64_t read_argument(Attributes *attributes, const char *name)
{
    return checked(attributes, name, attribute_int(attributes, name));
}

static bool overflows_int(const Tensor *tensor)
{
    int64_t cells = tensor ? least_cells(&tensor->shape) : 0;
    return cells < 0 || cells > INT32_MAX;
}

/* DARKNET-UNCHECKED: what we refuse, Darknet does not. It crashes or reads out of bounds. */
static void mark_undefined(Operation *operation)
{
    if (overflows_int(operation->inputs[0]) || overflows_int(operation->outputs[0]))
        operation_refuse(operation, CLASS_UNDEFINED,
                         "a tensor has more cells than Darknet's int can count");
    if (operation->class == CLASS_INVALID)
        operation->class = CLASS_UNDEFINED;
}

static void check_rank(Operation *operation, int rank)
{
    if (!input_has_rank(operation, 0, rank, rank))
        operation->class = CLASS_UNDEFINED;
}

static Columns *begin_columns(Operation *operation, Attributes *attributes, ColumnsKind kind)
{
    Columns *columns = columns_begin(operation, kind, attributes->row->variant);
    columns->order = AXES_C_SPATIAL;
    int64_t kernel = read_argument(attributes, "ksize");
    int64_t stride = read_argument(attributes, "stride");
    int64_t pad = read_argument(attributes, "pad");
    columns->columns.axis[0] = (pp_columns_axis){kernel, stride, 1, pad, pad};
    columns->columns.axis[1] = columns->columns.axis[0];
    return columns;
}

static void read_im2col(Operation *operation, Attributes *attributes)
{
    check_rank(operation, 3);
    begin_columns(operation, attributes, COLUMNS_IM2COL);
}

static void read_col2im(Operation *operation, Attributes *attributes)
{
    check_rank(operation, 2);
    Columns *columns = begin_columns(operation, attributes, COLUMNS_COL2IM);
    int64_t channels = read_argument(attributes, "channels");
    columns->plane.rank = 2;
    columns->plane.size[0] = read_argument(attributes, "height");
    columns->plane.size[1] = read_argument(attributes, "width");
    columns->image_input = operation->inputs[1] ? 1 : 0;

    int64_t rows = operation->inputs[0]->shape.size[0], kernel = columns->columns.axis[0].kernel;
    g_autofree char *count = count_text(rows);
    columns->states_channels = true;
    columns->stated_channels = channels;
    if (rows == SIZE_UNKNOWN ? channels < 0 : kernel > 0 && rows / (kernel * kernel) != channels)
        operation_refuse(operation, CLASS_UNDEFINED,
                         "the columns have %s rows, not channels * ksize * ksize", count);
}

static void classify_columns(Operation *operation, const Case *test)
{
    mark_undefined(operation);
    columns_cite(operation, test);
    bool flag = columns_of(operation)->columns.policy.pad == PP_COLUMNS_PAD_FLAG;
    operation_cite(operation, flag ? "DARKNET-PAD-FLAG" : "DARKNET-PAD");
}

/* DARKNET-MAXPOOL. The old layer has no padding key, and its windows are those of the default. */
static void read_maxpool(Operation *operation, Attributes *attributes)
{
    Pooling *pooling = pooling_begin(operation, POOLING_MAX, PP_POOL_DARKNET);
    pooling->index_dtype = DTYPE_INT32;
    check_rank(operation, 4);
    refuse_empty_axes(operation, CLASS_UNDEFINED, 0, 0, PP_MAX_RANK);
    int64_t stride = read_argument(attributes, "stride");
    int64_t size = checked(attributes, "size", attribute_int_or(attributes, "size", stride));
    int64_t padding =
        checked(attributes, "padding", attribute_int_or(attributes, "padding", size - 1));
    pooling->pool.axis[0] = (pp_pool_axis){.kernel = size,
                                           .stride = stride,
                                           .dilation = 1,
                                           .pad_begin = padding / 2,
                                           .pad_end = padding - padding / 2};
    pooling->pool.axis[1] = pooling->pool.axis[0];
}

static void classify_maxpool(Operation *operation, const Case *test)
{
    mark_undefined(operation);
    pooling_cite(operation, test);
    operation_cite(operation, "DARKNET-MAXPOOL");
}

static Case *draw_columns(Draft *draft)
{
    Layer layer;
    if (!draw_layer(draft, draft->row->traits, &layer))
        return NULL;
    int64_t kernel = layer.kernel[0], stride = layer.stride[0], pad = layer.begin[0];
    bool pad_is_flag = draft->row->variant == PP_COLUMNS_DARKNET_2016;
    /* The old flag pads by half the kernel, which would take a large one past its budget. */
    if (pad_is_flag && kernel > 9)
        pad = 0;
    Case *test = draft_case(draft, 0);
    case_set_int(test, "ksize", kernel);
    case_set_int(test, "stride", stride);
    case_set_int(test, "pad", pad);
    const pp_shape *image = SHAPE(layer.channels, layer.size[0], layer.size[1]);
    if (draft->row->use == USE_COPY) {
        case_add_input(test, layer_input(draft, &layer, image));
        return test;
    }

    int64_t windows = 1;
    for (int axis = 0; axis < 2; axis++) {
        int64_t size = layer.size[axis];
        int64_t room = pad_is_flag && pad ? size - 1 : size + 2 * pad - kernel;
        windows *= MAX(room / stride + 1, 1);
    }
    case_set_int(test, "channels", layer.channels);
    case_set_int(test, "height", layer.size[0]);
    case_set_int(test, "width", layer.size[1]);
    const pp_shape *columns = SHAPE(layer.channels * kernel * kernel, windows);
    case_add_input(test, layer_input(draft, &layer, columns));
    if (draft_percent(draft, 50))
        case_add_input(test, draft_tensor(draft, image, USE_BLEND, 1));
    return test;
}

static Case *draw_maxpool(Draft *draft)
{
    Layer layer;
    if (!draw_layer(draft, draft->row->traits, &layer))
        return NULL;
    int64_t kernel = layer.kernel[0];
    Case *test = draft_case(draft, 0);
    if (draft_writes(draft, kernel == layer.stride[0]))
        case_set_int(test, "size", kernel);
    draft_set(draft, test, "stride", layer.stride[0]);
    /* The padding is the total of both sides. */
    if (layer.traits & HAS_PADS) {
        bool usual = draft->aim == AIM_MIXED && draft_percent(draft, 25);
        int64_t padding = usual ? kernel - 1 : layer.begin[0] + layer.end[0];
        if (draft_writes(draft, padding == kernel - 1))
            case_set_int(test, "padding", padding);
    }
    draft_second_output(draft, test);
    layer_add_input(draft, &layer, test);
    return test;
}

#define COLUMN_TRAITS (HAS_PADS | SQUARE | ONE_IMAGE | COLUMNS | NEVER_REFUSES)
#define POOL_TRAITS (SQUARE | NEVER_REFUSES)
#define COMMON                                                                                     \
    .framework = "Darknet", .attributes = attribute_table, .required_inputs = 1,                   \
    .dtypes = DTYPES_FLOAT32, .unsupported_dtypes = DTYPES_ALL
#define TODAY COMMON, .dialect = "darknet", .variant = PP_COLUMNS_DARKNET
#define IN_2016 COMMON, .dialect = "darknet-2016", .variant = PP_COLUMNS_DARKNET_2016

const Operator darknet_layers[] = {
    {"col2im", read_col2im, draw_columns, USE_SUM, AXES(2), COLUMN_TRAITS, 3, TODAY, .is = COL2IM,
     .optional_inputs = 1, .classify = classify_columns},
    {"im2col", read_im2col, draw_columns, USE_COPY, AXES(2), COLUMN_TRAITS, 2, TODAY, .is = IM2COL,
     .classify = classify_columns},
    {"maxpool", read_maxpool, draw_maxpool, USE_SELECT, AXES(2),
     POOL_TRAITS | HAS_PADS | HAS_END_PADS, 3, TODAY, .is = MAXPOOL | PADDED, .optional_outputs = 1,
     .classify = classify_maxpool},
    {"col2im", read_col2im, draw_columns, USE_SUM, AXES(2), COLUMN_TRAITS, 2, IN_2016, .is = COL2IM,
     .optional_inputs = 1, .classify = classify_columns},
    {"im2col", read_im2col, draw_columns, USE_COPY, AXES(2), COLUMN_TRAITS, 1, IN_2016,
     .is = IM2COL, .classify = classify_columns},
    {"maxpool", read_maxpool, draw_maxpool, USE_SELECT, AXES(2), POOL_TRAITS, 1, IN_2016,
     .is = MAXPOOL, .optional_outputs = 1, .classify = classify_maxpool},
    {0},
};
