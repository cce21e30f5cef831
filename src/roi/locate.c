/* pp_roi_locate: one tap of one bin. */
#include "core/arithmetic.h"
#include "roi/geometry.h"
#include "roi/shape.h"
#include "spec/trusted/float_modes.h"

/*@ requires ppi_sample_is(sample, sample.inside != 0, sample.low, sample.high, sample.fraction);
    assigns \nothing;
    ensures pp_tap_is(\result, tap, count, sample.inside != 0, sample.low, sample.high,
                      sample.fraction, sample.position); */
static pp_roi_tap as_tap(ppi_roi_sample sample, int64_t tap, int64_t count)
{
    if (tap < 0 || tap >= count)
        return (pp_roi_tap){.count = count};
    return (pp_roi_tap){count,           sample.inside,   sample.low, sample.high,
                        sample.fraction, sample.position, {0}};
}

/*@ requires 1 <= side.size;
    assigns \nothing;
    ensures pp_is_roi_tap(\result, roi, side, bin, tap); */
static pp_roi_tap find_tap(pp_roi roi, pp_box_side side, int64_t bin, int64_t tap)
{
    if (PPI_ROI_HAS_BINS(roi)) {
        const ppi_roi_bin cells = ppi_roi_bin_of(roi.policy, side, bin);
        const int64_t count = cells.end - cells.first;
        const int64_t cell = cells.first + ppi_clamp(tap, 0, count);
        return as_tap((ppi_roi_sample){true, cell, cell, 0, (double)cell}, tap, count);
    }
    if (roi.method == PP_ROI_BILINEAR)
        return as_tap(ppi_roi_bilinear_sample(roi.policy, side, bin, tap), tap, side.parts);
    const ppi_roi_grid grid = ppi_roi_grid_of(roi, side, bin);
    return as_tap(ppi_roi_grid_sample(grid, tap), tap, grid.count);
}

pp_status pp_roi_locate(const pp_roi *roi, const pp_shape *input, int32_t axis, double begin,
                        double end, int64_t bin, int64_t tap, pp_roi_tap *found)
{
    PPI_USE_DEFAULT_FLOAT_MODES();
    const pp_roi copy = *roi;
    const ppi_roi_sizes sizes = ppi_roi_infer(copy, input, INT64_MAX);
    if (sizes.status.rule != PP_OK)
        return sizes.status;
    if (axis < 0 || axis > 1)
        return ppi_refuse(PP_RULE_CHOICE, PPI_NO_AXIS, axis, 1);

    const int64_t size = axis == 0 ? sizes.input.h : sizes.input.w;
    const pp_box_side side = ppi_roi_side_of(copy, PP_F64, axis, size, begin, end);
    const int32_t rule = ppi_roi_side_rule(copy, side);
    if (rule != PP_OK)
        return ppi_refuse(rule, axis, 0, 0);
    *found = find_tap(copy, side, bin, tap);
    return sizes.status;
}
