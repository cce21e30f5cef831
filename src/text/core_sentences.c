#include "poolproof/status.h"
#include "text/sentences.h"

const sentence ppi_core_sentences[] = {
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
    {PP_RULE_OVERFLOW, INVALID, "a size{on_axis} does not fit in 64 bits"},
    {PP_RULE_SPATIAL_AXES, UNSUPPORTED,
     "there are {value} spatial axes; the kernels take at most {limit}"},
    {PP_RULE_CHANNEL_BLOCK, INVALID,
     "a view's channel block is {value}; this call takes a block of {limit}"},
    {PP_RULE_BLOCKED_STRIDE, INVALID,
     "a channel-blocked view's stride{on_axis} is {value}; it must be {limit}"},
    {PP_RULE_THREADS, INVALID, "{value} threads were asked for; the range is 0 to {limit}"},
    {0},
};
