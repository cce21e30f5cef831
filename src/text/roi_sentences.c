#include "poolproof/roi.h"
#include "text/sentences.h"

const sentence ppi_roi_sentences[] = {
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
    {PP_RULE_ROI_SAMPLES, UNSUPPORTED, "box {value} needs more than {limit} samples in each bin"},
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
    {0},
};
