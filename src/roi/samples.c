/* Where the samples of align and of bilinear pooling fall, and their weights. */
#include "core/arithmetic.h"
#include "roi/geometry.h"
#include "spec/trusted/libm.h"

/* One operation in the type of the coordinates, which each function names `type`. */
#define R(value) ppi_rounded(type, (double)(value))

/* Align */

/* ALIGN-BOX */
/*@ assigns \nothing;
    ensures pp_same_f64(\result, pp_align_corner(roi, side, corner)); */
static double align_corner(pp_roi roi, pp_box_side side, double corner)
{
    const int32_t type = side.type;
    if (!roi.aligned)
        return R(corner * side.scale);
    const double moved = roi.policy.half_pixel == PP_ROI_HALF_PIXEL_BOTH ? R(corner + 0.5) : corner;
    return R(R(moved * side.scale) - 0.5);
}

/* ALIGN-GRID */
ppi_roi_grid ppi_roi_grid_of(pp_roi roi, pp_box_side side, int64_t bin)
{
    const int32_t type = side.type;
    const double begin = align_corner(roi, side, side.begin);
    const double length = R(align_corner(roi, side, side.end) - begin);
    const double step = R((roi.aligned ? length : ppi_roi_at_least(length, 1)) / R(side.pooled));
    const int64_t count = roi.sampling_ratio > 0 ? roi.sampling_ratio
                                                 : ppi_roi_whole(ceil(step), INT32_MIN, INT32_MAX);
    return (ppi_roi_grid){type, side.size, count, R(begin + R(R(bin) * step)), step};
}

/* ALIGN-SAMPLE, ALIGN-OUTSIDE */
ppi_roi_sample ppi_roi_grid_sample(ppi_roi_grid grid, int64_t sample)
{
    const int32_t type = grid.type;
    const double offset = R(R(R((double)sample + 0.5) * grid.length) / R(grid.count));
    const double position = R(grid.start + offset);
    if (!ppi_roi_within(position, -1, (double)grid.size))
        return (ppi_roi_sample){.position = position};

    const int64_t low = ppi_roi_whole(position, 0, grid.size - 1);
    if (low == grid.size - 1)
        return (ppi_roi_sample){true, low, low, 0, position};
    const double fraction = ppi_roi_less(0, position) ? position - (double)low : 0;
    return (ppi_roi_sample){true, low, low + 1, fraction, position};
}

int64_t ppi_roi_row_length(bool inside, int64_t count)
{
    return ppi_clamp(count, 0, inside ? INT64_MAX : 1);
}

double ppi_roi_divisor(int32_t empty_grid, ppi_roi_grid rows, ppi_roi_grid columns)
{
    const double samples = (double)rows.count * (double)columns.count;
    return empty_grid == PP_ROI_EMPTY_GRID_QUOTIENT ? samples : ppi_roi_at_least(samples, 1);
}

ppi_roi_quad ppi_roi_weights(int32_t type, double down, double across)
{
    const double top = R(1 - down);
    const double left = R(1 - across);
    return (ppi_roi_quad){R(top * left), R(top * across), R(down * left), R(down * across)};
}

/* Bilinear pooling */

/* BILINEAR-PARTS */
/*@ assigns \nothing;
    ensures pp_same_f64(\result, pp_part_edge(side, part)); */
static double part_edge(pp_box_side side, double part)
{
    const int32_t type = side.type;
    const double begin = R(side.begin * side.scale);
    const double length = R(R(R(side.end * side.scale) - begin) / R(side.parts));
    return R(begin + R(R(part) * length));
}

/* BILINEAR-POSITION, BILINEAR-SINGLE, BILINEAR-LAST */
/*@ assigns \nothing;
    ensures pp_same_f64(\result, pp_stepped(last_sample, side, begin, end, bin)); */
static double stepped(int32_t last_sample, pp_box_side side, double begin, double end, double bin)
{
    const int32_t type = side.type;
    const double last_cell = R((double)side.size - 1);
    const double last_bin = (double)side.pooled - 1;
    if (side.pooled == 1)
        return R(R(0.5 * R(begin + end)) * last_cell);
    if (ppi_roi_equal(bin, last_bin) && last_sample == PP_ROI_LAST_SAMPLE_PINNED)
        return R(end * last_cell);
    const double step = R(R(R(end - begin) * last_cell) / R(last_bin));
    return R(R(R(bin) * step) + R(begin * last_cell));
}

/*@ assigns \nothing;
    ensures pp_same_f64(\result, pp_bilinear_z(policy, side, bin, part)); */
static double bilinear_position(pp_roi_policy policy, pp_box_side side, int64_t bin, int64_t part)
{
    if (policy.corners == PP_ROI_CORNERS_AS_GIVEN)
        return stepped(policy.last_sample, side, side.begin, side.end, (double)bin);
    return stepped(policy.last_sample, side, part_edge(side, (double)part),
                   part_edge(side, (double)part + 1), (double)bin);
}

/* BILINEAR-OUTSIDE */
ppi_roi_sample ppi_roi_bilinear_sample(pp_roi_policy policy, pp_box_side side, int64_t bin,
                                       int64_t part)
{
    const double position = bilinear_position(policy, side, bin, part);
    const int64_t last = side.size - 1;
    if (!ppi_roi_within(position, 0, (double)last))
        return (ppi_roi_sample){.position = position};
    const int64_t low = ppi_roi_whole(position, 0, last);
    const int64_t high = ppi_roi_whole(ceil(position), 0, last);
    return (ppi_roi_sample){true, low, high, position - (double)low, position};
}
