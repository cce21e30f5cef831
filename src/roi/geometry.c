/* The sides of a box, and which of them have a meaning. */
#include "roi/geometry.h"

/* One operation in the type of the coordinates, which each function names `type`. */
#define R(value) ppi_rounded(type, (double)(value))

/* ROI-PRECISION */
/*@ assigns \nothing;
    ensures \result == pp_coordinate_type(precision, element); */
static int32_t coordinate_type(int32_t precision, int32_t element)
{
    if (precision == PP_ROI_PRECISION_WIDE)
        return ppi_roi_value_type(element);
    if (precision == PP_ROI_PRECISION_ELEMENT)
        return element;
    return precision == PP_ROI_PRECISION_FLOAT ? PP_F32 : PP_F16;
}

pp_box_side ppi_roi_side_of(pp_roi roi, int32_t element, int32_t axis, int64_t size, double begin,
                            double end)
{
    const int32_t type = coordinate_type(roi.policy.precision, element);
    const int64_t parts = roi.channels == PP_ROI_CHANNELS_PER_PART ? roi.group[axis] : 1;
    return (pp_box_side){type, size, roi.pooled[axis], parts, R(begin), R(end), R(roi.scale)};
}

/* ROI-FINITE, BIN-FAR. A step that is not finite makes the first position NaN: it is 0 times it. */
int32_t ppi_roi_side_rule(pp_roi roi, pp_box_side side)
{
    if (PPI_ROI_HAS_BINS(roi))
        return ppi_roi_bins_rule(roi.policy, side);
    const double first = roi.method == PP_ROI_BILINEAR
                             ? ppi_roi_bilinear_sample(roi.policy, side, 0, 0).position
                             : ppi_roi_grid_of(roi, side, 0).start;
    return ppi_roi_is_finite(first) && ppi_roi_is_finite(side.end) ? PP_OK : PP_RULE_ROI_NOT_FINITE;
}
