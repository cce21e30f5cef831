/* Shape inference for regions of interest, where sizes may be unknown. */
#include "poolproof/unknown.h"

#include <stdbool.h>

/*@ assigns \nothing;
    ensures \result == (pp_is_unknown(size) ? stand_in : size); */
static int64_t known_or(int64_t size, int64_t stand_in)
{
    return size == PP_SIZE_UNKNOWN ? stand_in : size;
}

/* UNKNOWN-REFUSE: no rule objects to a stand-in that another size would satisfy. */
pp_status pp_roi_partial_shape(const pp_roi *roi, const pp_shape *input, int64_t boxes,
                               pp_shape *output)
{
    const int64_t channels = input->size[1];
    bool one_image =
        roi->policy.image == PP_ROI_IMAGE_IGNORED || roi->policy.image == PP_ROI_IMAGE_SKIPS_BOX;
    const pp_shape x = {input->rank,
                        {known_or(input->size[0], one_image ? 1 : 0), known_or(channels, 0),
                         known_or(input->size[2], 1), known_or(input->size[3], 1)}};
    pp_shape y = {0};
    pp_status status = pp_roi_shape(roi, &x, known_or(boxes, INT64_MAX), &y);
    if (status.rule == PP_OK)
        *output = (pp_shape){
            y.rank,
            {boxes, channels == PP_SIZE_UNKNOWN ? channels : y.size[1], y.size[2], y.size[3]}};
    return status;
}
