#include "poolproof/pool.h"
#include "text/sentences.h"

const sentence ppi_pool_sentences[] = {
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
    {PP_RULE_EXPONENT, INVALID, "the exponent must be finite and not zero"},
    {PP_RULE_ZERO_POINT, INVALID, "a zero point is {value}, which the element type cannot hold"},
    {PP_RULE_INTEGER_TAPS, UNSUPPORTED,
     "an integer average has {value} taps; the limit is {limit}"},
    {PP_RULE_INDEX, INVALID, "an index is {value}, which is outside the tensor"},
    {PP_RULE_INDEX_FORWARD_ONLY, INVALID,
     "this index convention does not identify a cell, so its indices cannot be followed back"},
    {PP_RULE_UNPOOL_SIZE, INVALID,
     "max-unpool's output has size {value} on spatial axis {axis}; it must be at least {limit}"},
    {PP_RULE_POOL_EXTENT, UNSUPPORTED,
     "a size, kernel span, stride or pad of spatial axis {axis} is above the limit, {limit}"},
    {0},
};
