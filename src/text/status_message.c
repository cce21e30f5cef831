/* The wording of refusals. */
#include <stdio.h>
#include <string.h>

#include "poolproof/poolproof.h"

enum blame {
    INVALID,     /* the request is at fault */
    UNSUPPORTED, /* the request is past a limit of this library */
};

/* In `text`, {axis}, {value} and {limit} stand for those fields of the status. {on_axis} is
 * " on axis 2", or nothing where the status has no axis. {y_or_x} and {dldt_key} are the
 * axis as Tesseract and dldt name it. */
typedef struct sentence {
    int32_t rule;
    enum blame blame;
    const char *text;
} sentence;

static const sentence sentences[] = {
    {PP_OK, INVALID, "no error"},
    {PP_RULE_RESERVED, INVALID, "a reserved field is not zero; start from the init function"},
    {PP_RULE_CHOICE, INVALID, "a policy, mode or dialect is {value}, which its enum does not have"},
    {PP_RULE_RANK_LOW, INVALID, "the rank is {value}; it must be at least {limit}"},
    {PP_RULE_RANK_HIGH, INVALID, "the rank is {value}; it must be at most {limit}"},
    {PP_RULE_SIZE, INVALID, "the size{on_axis} is {value}; it must be at least {limit}"},
    {PP_RULE_MEMORY_STRIDE, INVALID,
     "a view's stride{on_axis} is {value}; it must not be negative"},
    {PP_RULE_LENGTH, INVALID, "a buffer has {value} elements; its view needs {limit}"},
    {PP_RULE_OVERLAP, INVALID, "an output view's stride{on_axis} lets two cells share an address"},
    {PP_RULE_RANK_MISMATCH, INVALID, "a tensor has rank {value}; the operation needs {limit}"},
    {PP_RULE_SIZE_MISMATCH, INVALID,
     "a tensor has size {value}{on_axis}; the operation needs {limit}"},
    {PP_RULE_WORKSPACE, INVALID, "the workspace has {value} elements; it needs {limit}"},
    {PP_RULE_OVERFLOW, INVALID, "a size{on_spatial_axis} does not fit in 64 bits"},
    {PP_RULE_SPATIAL_AXES, UNSUPPORTED,
     "there are {value} spatial axes; the kernels take at most {limit}"},
    {PP_RULE_CHANNEL_BLOCK, INVALID,
     "a view's channel block is {value}; this call takes a block of {limit}"},
    {PP_RULE_BLOCKED_STRIDE, INVALID,
     "a channel-blocked view's stride{on_axis} is {value}; it must be {limit}"},
    {PP_RULE_THREADS, INVALID, "{value} threads were asked for; the range is 0 to {limit}"},
    {PP_RULE_BLOCKED_PLANE, UNSUPPORTED,
     "a channel-blocked plane has {value} cells; indices are given for at most {limit}"},
    {PP_RULE_LEFT_OUT, UNSUPPORTED,
     "the library was built with PP_SMALL: it gives no indices, and uses no float to count windows "
     "or to round an integer average"},

    {PP_RULE_KERNEL, INVALID, "kernel[{axis}] is {value}; it must be at least 1"},
    {PP_RULE_STRIDE, INVALID, "stride[{axis}] is {value}; it must be at least 1"},
    {PP_RULE_DILATION, INVALID, "dilation[{axis}] is {value}; it must be at least 1"},
    {PP_RULE_PAD_LOW, INVALID,
     "a pad of spatial axis {axis} is {value}; it must be at least {limit}"},
    {PP_RULE_PAD_HIGH, INVALID,
     "a pad of spatial axis {axis} is {value}; it must be at most {limit}"},
    {PP_RULE_NO_WINDOW, INVALID, "the kernel does not fit the padded input on spatial axis {axis}"},
    {PP_RULE_EXACT_FIT, INVALID,
     "on spatial axis {axis} the kernel has {value} cells to move in; the stride, {limit}, must "
     "divide that"},
    {PP_RULE_KERNEL_FIT, INVALID,
     "kernel[{axis}] is {value}; it must not exceed the input's size, {limit}"},
    {PP_RULE_DILATION_FIT, INVALID,
     "dilation[{axis}] is {value}; it must not exceed the input's size, {limit}"},
    {PP_RULE_ADAPTIVE_SIZE, INVALID, "output size [{axis}] is {value}; it must not be negative"},
    {PP_RULE_WINDOW_NUMBER, INVALID, "spatial axis {axis} has no window {value}"},
    {PP_RULE_EXPONENT, INVALID, "the exponent must be a number other than zero"},
    {PP_RULE_ZERO_POINT, INVALID, "a zero point is {value}, which the element type cannot hold"},
    {PP_RULE_QUANTISATION_SCALE, INVALID, "a scale must be a positive normal float"},
    {PP_RULE_INTEGER_TAPS, UNSUPPORTED,
     "an integer average's taps or divisor is {value}; the limit is {limit}, either side of 0"},
    {PP_RULE_INDEX, INVALID, "an index is {value}, which is outside the tensor"},
    {PP_RULE_INDEX_FORWARD_ONLY, INVALID,
     "this index convention does not identify a cell, so its indices cannot be followed back"},
    {PP_RULE_UNPOOL_SIZE, INVALID,
     "max-unpool's output has size {value} on spatial axis {axis}; it must be at least {limit}"},
    {PP_RULE_POOL_EXTENT, UNSUPPORTED,
     "a size, kernel span, stride, dilation or pad of spatial axis {axis} is above the limit, "
     "{limit}"},
    {PP_RULE_FRACTIONAL_WINDOWS, INVALID, "fractional pooling needs PP_WINDOWS_ADAPTIVE"},
    {PP_RULE_FRACTIONAL_FIT, INVALID,
     "output size [{axis}] is {value}; with this kernel and input it must be at most {limit}"},
    {PP_RULE_FRACTIONAL_SAMPLE, INVALID,
     "a sample of image {limit}, channel {value} is not in [0, 1), or rounding puts one of its "
     "windows outside the input"},

    {PP_RULE_ROI_POOLED, INVALID, "the pooled size is {value}{on_axis}; it must be at least 1"},
    {PP_RULE_ROI_GROUP, INVALID, "the group size is {value}{on_axis}; it must be at least 1"},
    {PP_RULE_ROI_CHANNELS, INVALID,
     "the input has {value} channels, which is not a multiple of the {limit} in a group"},
    {PP_RULE_ROI_PAST_GROUP, INVALID,
     "the last bin would read channel {value} of its group, which has {limit}; the pooled size "
     "is larger than the group size"},
    {PP_RULE_ROI_MARGIN, INVALID, "the output padding is {value}{on_axis}; it must be at least 0"},
    {PP_RULE_ROI_ATTRIBUTE, UNSUPPORTED,
     "a pooled size, group size or output padding is {value}{on_axis}; the most is {limit}"},
    {PP_RULE_ROI_SINGLE, INVALID,
     "the pooled size is 1{on_axis}, where this dialect's bilinear step divides by zero"},
    {PP_RULE_ROI_ONE_IMAGE, INVALID, "the batch has {value} images; this dialect takes exactly 1"},
    {PP_RULE_ROI_FEW_BOXES, INVALID,
     "there are {value} boxes for {limit} images; with fewer boxes than images this dialect "
     "mistakes one input for the other"},
    {PP_RULE_ROI_IMAGE, INVALID, "the batch index of box {value} is outside the batch of {limit}"},
    {PP_RULE_ROI_NOT_FINITE, INVALID, "box {value} is not finite once it is scaled"},
    {PP_RULE_ROI_FAR_BOX, INVALID, "the bins of box {value} overflow 32-bit integers"},
    {PP_RULE_ROI_SAMPLES, UNSUPPORTED,
     "box {value} needs more than {limit} samples, or rows of them, in each bin"},
    {PP_RULE_ROI_NEGATIVE_GRID, INVALID,
     "box {value} is inverted on one axis, which makes its count of samples negative"},
    {PP_RULE_ROI_INDEX, INVALID, "an index is {value}; it must be -1 or from 0 to {limit}"},
    {PP_RULE_ROI_NO_INDICES, INVALID, "the gradient of a maximum needs the forward pass's indices"},
    {PP_RULE_ROI_NO_GRADIENT, UNSUPPORTED,
     "bilinear pooling and the maximum of aligned samples have no gradient"},
    {PP_RULE_ROI_PARTS, INVALID, "only bilinear pooling reads a channel for each part of a box"},
    {PP_RULE_MKLDNN_PROPAGATION, INVALID, "invalid arguments: prop_kind must be forward_inference"},
    {PP_RULE_MKLDNN_ALGORITHM, INVALID, "invalid arguments: algorithm must be max or bilinear"},
    {PP_RULE_CLDNN_GROUP, INVALID, "group_sz is {value}; it must be at least 0"},
    {PP_RULE_ROI_INTEGER_METHOD, UNSUPPORTED,
     "8-bit tensors take only the average of aligned samples"},
    {PP_RULE_ROI_QUANTUM, INVALID,
     "the scale of a quantised tensor must be a positive, normal float"},

    {PP_RULE_COLUMN_ROWS, INVALID,
     "the columns have {value} rows; that must be a multiple of the kernel's {limit} taps"},
    {PP_RULE_COLUMN_WINDOWS, INVALID,
     "there are {value} columns; the image has {limit} windows, and each needs one"},

    {PP_RULE_TESSERACT_SCALE, INVALID, "{y_or_x}_scale is {value}; it must be at least 1"},
    {PP_RULE_TESSERACT_SIZE_COUNT, INVALID,
     "there are {value} sizes; each of the {limit} images needs a height and a width"},
    {PP_RULE_TESSERACT_SMALL_IMAGE, INVALID,
     "an image's size along {y_or_x} is {value}, smaller than the window's, {limit}"},
    {PP_RULE_TESSERACT_EXTENT, INVALID,
     "the batch's size along {y_or_x} is {value}; it must be its largest image's, {limit}"},
    {PP_RULE_TESSERACT_INT32, INVALID,
     "Tesseract counts cells and channels in an int, and these are more than {limit}"},
    {PP_RULE_TESSERACT_TIME_STEP, INVALID, "a time step is {value}, which is outside the batch"},
    {PP_RULE_TESSERACT_TYPE, INVALID, "the layer is neither a Maxpool nor a Reconfig"},
    {PP_RULE_TESSERACT_TRUNCATED, INVALID,
     "there are {value} bytes; the layer's record needs at least {limit}"},
    {PP_RULE_TESSERACT_INPUTS, INVALID,
     "the layer has {value} input channels; it must have at least 1"},
    {PP_RULE_TESSERACT_WEIGHTS, INVALID, "the record claims {value} weights; this layer has none"},
    {PP_RULE_TESSERACT_NAME, INVALID,
     "the name's length is {value}; it must be between 0 and {limit}"},

    {PP_RULE_DLDT_MISSING, INVALID, "the parameter {dldt_key} is missing"},
    {PP_RULE_DLDT_NUMBER, INVALID, "{dldt_key} has a value that is not a 32-bit integer"},
    {PP_RULE_DLDT_LOW, INVALID, "{dldt_key} has the value {value}; it must be at least {limit}"},
    {PP_RULE_DLDT_LONG_LIST, INVALID, "{dldt_key} has more than {limit} entries"},
    {PP_RULE_DLDT_SHORT_LIST, INVALID,
     "{dldt_key} covers {value} spatial axes; the input has {limit}"},
    {PP_RULE_DLDT_METHOD, INVALID, "pool-method must be max or avg"},
};

static const sentence unknown_rule = {0, INVALID, "rule {rule} was broken{on_axis}"};

static const sentence *sentence_for(int32_t rule)
{
    for (size_t i = 0; i < sizeof sentences / sizeof sentences[0]; i++)
        if (sentences[i].rule == rule)
            return &sentences[i];
    return &unknown_rule;
}

static int skip(const char **text, const char *prefix)
{
    if (strncmp(*text, prefix, strlen(prefix)) != 0)
        return 0;
    *text += strlen(prefix);
    return 1;
}

/* Consumes one placeholder or one character of `text`, and writes it as snprintf does. The casts
 * are for newlib, whose <inttypes.h> may lack PRId64. */
static int write_piece(const char **text, pp_status status, char *out, size_t room)
{
    if (skip(text, "{rule}"))
        return snprintf(out, room, "%ld", (long)status.rule);
    if (skip(text, "{axis}"))
        return snprintf(out, room, "%ld", (long)status.axis);
    if (skip(text, "{value}"))
        return snprintf(out, room, "%lld", (long long)status.value);
    if (skip(text, "{limit}"))
        return snprintf(out, room, "%lld", (long long)status.limit);
    if (skip(text, "{on_axis}"))
        return status.axis < 0 ? 0 : snprintf(out, room, " on axis %ld", (long)status.axis);
    if (skip(text, "{on_spatial_axis}"))
        return status.axis < 0 ? 0 : snprintf(out, room, " on spatial axis %ld", (long)status.axis);
    if (skip(text, "{y_or_x}"))
        return snprintf(out, room, "%c", status.axis == 0 ? 'y' : 'x');
    if (skip(text, "{dldt_key}")) {
        const char *key = pp_dldt_key_name(status.axis);
        return snprintf(out, room, "%s", key ? key : "(unknown)");
    }
    return snprintf(out, room, "%c", *(*text)++);
}

int pp_status_message(pp_status status, char *buffer, size_t size)
{
    const char *text = sentence_for(status.rule)->text;
    int length = 0;
    while (*text) {
        size_t room = (size_t)length < size ? size - (size_t)length : 0;
        length += write_piece(&text, status, room ? buffer + length : NULL, room);
    }
    return length;
}

int pp_status_is_unsupported(pp_status status)
{
    return sentence_for(status.rule)->blame == UNSUPPORTED;
}
