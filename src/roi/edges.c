/* Where the bins of a box begin and end: BIN-BOX, BIN-EDGES and BIN-FAR. */
#include "roi/geometry.h"
#include "spec/trusted/libm.h"

/* One operation in the type of the coordinates, which each function names `type`. */
#define R(value) ppi_rounded(type, (double)(value))

/* 0.1f, in a form that the prover takes as exact. */
#define A_TENTH 0x1.99999ap-4

/*@ assigns \nothing;
    ensures pp_same_f64(\result, pp_nearest_cell(product, side.type, corner, side.scale)); */
static double nearest_cell(int32_t product, pp_box_side side, double corner)
{
    double scaled = corner * side.scale;
    if (product != PP_ROI_PRODUCT_DOUBLE)
        scaled = ppi_rounded(side.type, scaled);
    if (product == PP_ROI_PRODUCT_AT_MOST_FLOAT)
        scaled = ppi_rounded(PP_F32, scaled);
    return round(scaled);
}

/*@ assigns \nothing;
    ensures \result <==> pp_rounds_first(bins); */
static bool rounds_first(int32_t bins)
{
    return bins == PP_ROI_BINS_ROUND_FIRST || bins == PP_ROI_BINS_ROUND_END;
}

/*@ assigns \nothing;
    ensures pp_same_f64(\result, pp_box_begin(policy, side)); */
static double box_begin(pp_roi_policy policy, pp_box_side side)
{
    const int32_t type = side.type;
    if (rounds_first(policy.bins))
        return R(round(side.begin) * side.scale);
    return nearest_cell(policy.product, side, side.begin);
}

/*@ assigns \nothing;
    ensures pp_same_f64(\result, pp_box_end(policy, side)); */
static double box_end(pp_roi_policy policy, pp_box_side side)
{
    const int32_t type = side.type;
    if (policy.bins == PP_ROI_BINS_ROUND_FIRST)
        return R(R(round(side.end) + 1) * side.scale);
    if (policy.bins == PP_ROI_BINS_ROUND_END)
        return R(round(R(side.end + 1)) * side.scale);
    const double last_cell = policy.bins == PP_ROI_BINS_EXCLUSIVE ? 0.0 : 1.0;
    return nearest_cell(policy.product, side, side.end) + last_cell;
}

/*@ assigns \nothing;
    ensures pp_same_f64(\result, pp_box_length(policy, side)); */
static double box_length(pp_roi_policy policy, pp_box_side side)
{
    const int32_t type = side.type;
    const double length = box_end(policy, side) - box_begin(policy, side);
    if (rounds_first(policy.bins))
        return ppi_roi_at_least(R(length), R(A_TENTH));
    return ppi_roi_at_least(length, 1);
}

/* How far into the box bin `bin` starts. Whole numbers are exact in a double, and so is the floor
 * of their quotient, well past what PP_ROI_FAR_BOX_REFUSE lets through. */
/*@ assigns \nothing;
    ensures pp_same_f64(\result, pp_along(bins, side, length, bin)); */
static double along(int32_t bins, pp_box_side side, double length, double bin)
{
    const int32_t type = side.type;
    const double pooled = (double)side.pooled;
    if (bins == PP_ROI_BINS_EXACT)
        return bin * length / pooled;
    const double step = R((rounds_first(bins) ? length : R(length)) / R(pooled));
    return R(R(bin) * step);
}

typedef struct interval {
    double begin, end;
} interval;

/* BIN-EDGES, before they are clamped. */
/*@ assigns \nothing;
    ensures pp_same_f64(\result.begin, pp_low_edge(policy, side, bin));
    ensures pp_same_f64(\result.end, pp_high_edge(policy, side, bin)); */
static interval bin_edges(pp_roi_policy policy, pp_box_side side, double bin)
{
    const int32_t type = side.type;
    const double begin = box_begin(policy, side);
    const double length = box_length(policy, side);
    const double low = along(policy.bins, side, length, bin);
    const double high = along(policy.bins, side, length, bin + 1);
    if (rounds_first(policy.bins))
        return (interval){floor(R(begin + low)), ceil(R(begin + high))};
    return (interval){begin + floor(low), begin + ceil(high)};
}

ppi_roi_bin ppi_roi_bin_of(pp_roi_policy policy, pp_box_side side, int64_t bin)
{
    const interval edges = bin_edges(policy, side, (double)bin);
    const int64_t limit = policy.bin_limit == PP_ROI_BIN_LIMIT_SIZE ? side.size : side.size - 1;
    const int64_t first = ppi_roi_whole(edges.begin, 0, limit);
    return (ppi_roi_bin){first, ppi_roi_whole(edges.end, first, limit)};
}

/*@ assigns \nothing;
    ensures \result <==> pp_fits_int32(value); */
static bool fits_int32(double value)
{
    return value >= -0x1p31 && value < 0x1p31;
}

int32_t ppi_roi_bins_rule(pp_roi_policy policy, pp_box_side side)
{
    const interval box = {box_begin(policy, side), box_end(policy, side)};
    const double end = bin_edges(policy, side, (double)side.pooled - 1).end;
    if (!ppi_roi_is_finite(box.begin + box.end + end))
        return PP_RULE_ROI_NOT_FINITE;
    if (policy.far_box == PP_ROI_FAR_BOX_CLAMP)
        return PP_OK;

    double length = box.end - box.begin;
    if (policy.bins == PP_ROI_BINS_EXACT)
        length *= (double)side.pooled;
    bool fits = fits_int32(box.begin) && fits_int32(box.end) && fits_int32(end);
    return fits && fits_int32(length) ? PP_OK : PP_RULE_ROI_FAR_BOX;
}
