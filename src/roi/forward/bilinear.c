/* Bilinear pooling of one bin. */
#include "roi/forward/methods.h"
#include "spec/trusted/libm.h"

/* One operation in the type in which the tensor `x` is computed. */
#define R(value) ppi_rounded(ppi_roi_value_type(x.type), (double)(value))

/* BILINEAR-LERP. A fused operation is the one that a double cannot do on a float's behalf. */
/*@ assigns \nothing;
    ensures pp_same_f64(\result, pp_lerp(roi, x.type, from, to, fraction)); */
static double lerp(pp_roi roi, ppi_roi_buffer x, double from, double to, double fraction)
{
    if (roi.nearest) /* BILINEAR-NEAREST */
        return ppi_roi_less(fraction, 0.5) ? from : to;
    const double rise = R(to - from);
    if (roi.policy.lerp == PP_ROI_LERP_UNFUSED)
        return R(from + R(rise * fraction));
    if (x.type == PP_F64)
        return fma(rise, fraction, from);
    return fmaf((float)rise, (float)fraction, (float)from);
}

/*@ requires ppi_roi_tensor(x, g) && ppi_inside(g, plane);
    requires ppi_is_bilinear_sample(row, g.h.size) && ppi_is_bilinear_sample(column, g.w.size);
    requires row.inside && column.inside;
    assigns \nothing;
    ensures \forall double X[][][][]; ppi_roi_table(X, x, g) ==>
      pp_same_f64(\result, pp_interpolated(roi, x.type, X[plane.n][plane.c], g.h.size, g.w.size,
                                           row.position, column.position)); */
static double interpolated(pp_roi roi, ppi_roi_buffer x, ppi_grid g, pp_cell plane,
                           ppi_roi_sample row, ppi_roi_sample column)
{
    const ppi_roi_quad v = ppi_roi_neighbours(x, g, plane, row, column);
    const double top = lerp(roi, x, v.top_left, v.top_right, column.fraction);
    const double bottom = lerp(roi, x, v.bottom_left, v.bottom_right, column.fraction);
    return lerp(roi, x, top, bottom, row.fraction);
}

#define PARTS roi, x.type, X[site.plane.n], g.c.size, depth, site.plane.c, PPI_SIDES

/* The sample of part (j, i) of the box, from that part's channel. */
/*@ requires ppi_roi_tensor(x, g) && ppi_roi_site_in(site, g);
    assigns \nothing;
    ensures \forall double X[][][][]; ppi_roi_table(X, x, g) ==>
      pp_same_f64(\result, pp_part_sample(PARTS, j, i)); */
static double part_sample(pp_roi roi, ppi_roi_buffer x, ppi_grid g, ppi_roi_site site,
                          int64_t depth, int64_t j, int64_t i)
{
    const pp_roi_policy policy = roi.policy;
    const ppi_roi_sample row = ppi_roi_bilinear_sample(policy, site.rows, site.row_bin, j);
    const ppi_roi_sample column = ppi_roi_bilinear_sample(policy, site.columns, site.column_bin, i);
    const int64_t part = ppi_roi_row_major(j, site.columns.parts, i);
    const pp_cell plane = {site.plane.n, ppi_roi_row_major(part, depth, site.plane.c), 0, 0, 0};
    if (!row.inside || !column.inside || !ppi_holds(g, plane))
        return roi.extrapolation;
    return interpolated(roi, x, g, plane, row, column);
}

/* BILINEAR-PARTS */
double ppi_roi_bilinear(pp_roi roi, ppi_roi_buffer x, ppi_grid g, ppi_roi_site site, int64_t depth)
{
    if (roi.channels != PP_ROI_CHANNELS_PER_PART)
        return part_sample(roi, x, g, site, depth, 0, 0);
    double sum = 0;
    /*@ loop invariant 0 <= j <= \max(site.rows.parts, 0);
        loop invariant \forall double X[][][][]; ppi_roi_table(X, x, g) ==>
          pp_same_f64(sum, pp_parts_sum(PARTS, j, 0));
        loop assigns j, sum;
        loop variant site.rows.parts - j; */
    for (int64_t j = 0; j < site.rows.parts; j++)
        /*@ loop invariant 0 <= i <= \max(site.columns.parts, 0);
            loop invariant \forall double X[][][][]; ppi_roi_table(X, x, g) ==>
              pp_same_f64(sum, pp_parts_sum(PARTS, j, i));
            loop assigns i, sum;
            loop variant site.columns.parts - i; */
        for (int64_t i = 0; i < site.columns.parts; i++)
            sum = R(sum + part_sample(roi, x, g, site, depth, j, i));
    return R(sum / R((double)site.rows.parts * (double)site.columns.parts));
}
