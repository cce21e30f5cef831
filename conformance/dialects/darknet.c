/* Darknet's im2col_cpu, col2im_cpu and maxpool layer, today and before 1 September 2016. */
#include <inttypes.h>

#include "dialects/pooling_attributes.h"
#include "operation/columns/columns.h"

/* Far enough inside an int that no sum of Darknet's, such as height + 2 pad - ksize, overflows. */
#define LARGEST_ARGUMENT (INT32_MAX / 8)

static int64_t read_argument(Attributes *attributes, const char *name, int64_t fallback)
{
    int64_t value = attribute_int(attributes, name, fallback);
    if (-LARGEST_ARGUMENT <= value && value <= LARGEST_ARGUMENT)
        return value;
    operation_refuse(attributes->operation, CLASS_UNDEFINED,
                     "%s is %" PRId64 ", which may overflow Darknet's int arithmetic", name, value);
    return fallback;
}

static int64_t require_argument(Attributes *attributes, const char *name)
{
    attribute_require(attributes, name);
    return read_argument(attributes, name, 1);
}

static bool overflows_int(const Tensor *tensor)
{
    return tensor && (tensor->cells < 0 || tensor->cells > INT32_MAX);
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
    columns->unbatched = true;
    int64_t kernel = require_argument(attributes, "ksize");
    int64_t stride = read_argument(attributes, "stride", 1);
    int64_t pad = read_argument(attributes, "pad", 0);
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
    int64_t channels = require_argument(attributes, "channels");
    columns->plane.rank = 2;
    columns->plane.size[0] = require_argument(attributes, "height");
    columns->plane.size[1] = require_argument(attributes, "width");
    columns->image_input = operation->inputs[1] ? 1 : 0;

    int64_t rows = operation->inputs[0]->shape.size[0], kernel = columns->columns.axis[0].kernel;
    if (kernel > 0 && rows / (kernel * kernel) != channels)
        operation_refuse(operation, CLASS_UNDEFINED,
                         "the columns have %" PRId64 " rows, not channels * ksize * ksize", rows);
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
    int64_t stride = read_argument(attributes, "stride", 1);
    int64_t size = read_argument(attributes, "size", stride);
    int64_t padding = size - 1;
    if (attributes->row->variant == PP_COLUMNS_DARKNET)
        padding = read_argument(attributes, "padding", padding);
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

#define ROW(dialect, name, rule, ...)                                                              \
    {                                                                                              \
        dialect, #name, read_##name, DTYPES_FLOAT32, .required_inputs = 1, .variant = (rule),      \
                                                     .unsupported_dtypes = DTYPES_ALL, __VA_ARGS__ \
    }
#define ROWS(dialect, rule)                                                                        \
    ROW(dialect, col2im, rule, .optional_inputs = 1, .classify = classify_columns),                \
        ROW(dialect, im2col, rule, .classify = classify_columns),                                  \
        ROW(dialect, maxpool, rule, .optional_outputs = 1, .classify = classify_maxpool)

const Operator darknet_operators[] = {
    ROWS("darknet", PP_COLUMNS_DARKNET),
    ROWS("darknet-2016", PP_COLUMNS_DARKNET_2016),
    {0},
};
