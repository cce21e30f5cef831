/* Shape inference for regions of interest, where sizes may be unknown. */
#include "poolproof/unknown.h"

#include <stdbool.h>

#include "roi/shape.h"

/*@ assigns \nothing;
    ensures \result == (pp_is_unknown(size) ? stand_in : size); */
static int64_t known_or(int64_t size, int64_t stand_in)
{
    return size == PP_SIZE_UNKNOWN ? stand_in : size;
}

/* UNKNOWN-REFUSE: no rule objects to a stand-in that another size would satisfy. */
/*@ assigns \nothing;
    ensures accepts: \result.status.rule == PP_OK <==> pp_roi_may_have_shape(roi, x, boxes);
    ensures channels: \result.status.rule == PP_OK && !pp_is_unknown(x.size[1]) ==>
      \result.output.c == pp_roi_divided(roi.channels, roi.group[0], roi.group[1], x.size[1]);
    ensures plane: \result.status.rule == PP_OK ==>
      \result.output.h == roi.pooled[0] + 2 * roi.margin[0] &&
      \result.output.w == roi.pooled[1] + 2 * roi.margin[1]; */
static ppi_roi_sizes infer(pp_roi roi, pp_shape x, int64_t boxes)
{
    bool one_image =
        roi.policy.image == PP_ROI_IMAGE_IGNORED || roi.policy.image == PP_ROI_IMAGE_SKIPS_BOX;
    const pp_shape full = {x.rank,
                           {known_or(x.size[0], one_image ? 1 : 0), known_or(x.size[1], 0),
                            known_or(x.size[2], 1), known_or(x.size[3], 1)}};
    return ppi_roi_infer(roi, &full, known_or(boxes, INT64_MAX));
}

pp_status pp_roi_partial_shape(const pp_roi *roi, const pp_shape *input, int64_t boxes,
                               pp_shape *output)
{
    const ppi_roi_sizes sizes = infer(*roi, *input, boxes);
    const pp_cell y = sizes.output;
    int64_t channels = input->size[1] == PP_SIZE_UNKNOWN ? PP_SIZE_UNKNOWN : y.c;
    if (sizes.status.rule == PP_OK)
        *output = (pp_shape){PPI_ROI_RANK, {boxes, channels, y.h, y.w}};
    return sizes.status;
}
