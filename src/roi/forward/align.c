/* ROI align of one bin. */
#include "roi/forward/methods.h"
#include "spec/trusted/libm.h"

/* One operation in the type in which the tensor `x` is computed. */
#define R(value) ppi_rounded(ppi_roi_value_type(x.type), (double)(value))

#define SAMPLE x.type, X[plane.n][plane.c], g.h.size, g.w.size, row.position, column.position

/* The four weighted terms of a sample: ALIGN-WEIGHTS, ALIGN-OUTSIDE. */
/*@ requires ppi_roi_tensor(x, g) && ppi_inside(g, plane);
    requires ppi_is_align_sample(row, g.h.size) && ppi_is_align_sample(column, g.w.size);
    assigns \nothing;
    ensures \forall double X[][][][]; ppi_roi_table(X, x, g) ==> ppi_quad_is(\result,
      pp_align_term(outside, SAMPLE, 0, 0), pp_align_term(outside, SAMPLE, 0, 1),
      pp_align_term(outside, SAMPLE, 1, 0), pp_align_term(outside, SAMPLE, 1, 1)); */
static ppi_roi_quad terms(int32_t outside, ppi_roi_buffer x, ppi_grid g, pp_cell plane,
                          ppi_roi_sample row, ppi_roi_sample column)
{
    if (!row.inside || !column.inside) {
        const double zero =
            outside == PP_ROI_OUTSIDE_ZERO ? 0 : 0 * ppi_roi_cell_of(x, g, plane, 0, 0);
        return (ppi_roi_quad){zero, zero, zero, zero};
    }
    const ppi_roi_quad w =
        ppi_roi_weights(ppi_roi_value_type(x.type), row.fraction, column.fraction);
    const ppi_roi_quad v = ppi_roi_neighbours(x, g, plane, row, column);
    return (ppi_roi_quad){R(w.top_left * v.top_left), R(w.top_right * v.top_right),
                          R(w.bottom_left * v.bottom_left), R(w.bottom_right * v.bottom_right)};
}

/*@ assigns \nothing;
    ensures pp_same_f64(\result,
      pp_four_added(type, t.top_left, t.top_right, t.bottom_left, t.bottom_right)); */
static double total(int32_t type, ppi_roi_quad t)
{
    const double top = ppi_rounded(type, t.top_left + t.top_right);
    return ppi_rounded(type, ppi_rounded(type, top + t.bottom_left) + t.bottom_right);
}

/* The sum of a bin's samples, in `type`. */
/*@ requires ppi_roi_tensor(x, g) && ppi_roi_site_in(site, g);
    requires ppi_is_grid(rows, roi, site.rows, site.row_bin);
    requires ppi_is_grid(columns, roi, site.columns, site.column_bin);
    assigns \nothing;
    ensures \forall double X[][][][]; ppi_roi_table(X, x, g) ==> pp_same_f64(\result,
      pp_align_sum(roi, x.type, type, PPI_PLANE, PPI_SIDES, \max(rows.count, 0), 0)); */
static double sum_of(pp_roi roi, ppi_roi_buffer x, ppi_grid g, ppi_roi_site site, int32_t type,
                     ppi_roi_grid rows, ppi_roi_grid columns)
{
    double sum = 0;
    /*@ loop invariant 0 <= j <= \max(rows.count, 0);
        loop invariant \forall double X[][][][]; ppi_roi_table(X, x, g) ==>
          pp_same_f64(sum, pp_align_sum(roi, x.type, type, PPI_PLANE, PPI_SIDES, j, 0));
        loop assigns j, sum;
        loop variant rows.count - j; */
    for (int64_t j = 0; j < rows.count; j++) {
        const ppi_roi_sample row = ppi_roi_grid_sample(rows, j);
        const int64_t length = ppi_roi_row_length(row.inside, columns.count);
        /*@ loop invariant 0 <= i <= length;
            loop invariant \forall double X[][][][]; ppi_roi_table(X, x, g) ==>
              pp_same_f64(sum, pp_align_sum(roi, x.type, type, PPI_PLANE, PPI_SIDES, j, i));
            loop assigns i, sum;
            loop variant length - i; */
        for (int64_t i = 0; i < length; i++) {
            const ppi_roi_sample column = ppi_roi_grid_sample(columns, i);
            const ppi_roi_quad t = terms(roi.policy.outside, x, g, site.plane, row, column);
            sum = ppi_rounded(type, sum + total(ppi_roi_value_type(x.type), t));
        }
    }
    return sum;
}

/* ALIGN-AVERAGE, ALIGN-EMPTY */
double ppi_roi_align_average(pp_roi roi, ppi_roi_buffer x, ppi_grid g, ppi_roi_site site)
{
    const ppi_roi_grid rows = ppi_roi_grid_of(roi, site.rows, site.row_bin);
    const ppi_roi_grid columns = ppi_roi_grid_of(roi, site.columns, site.column_bin);
    const int32_t type = ppi_roi_sum_type(x.type, (double)rows.count * (double)columns.count);
    const double sum = sum_of(roi, x, g, site, type, rows, columns);
    return R(sum / R(ppi_roi_divisor(roi.policy.empty_grid, rows, columns)));
}

/*@ assigns \nothing;
    ensures pp_same_f64(\result, pp_offered(policy, first != 0, maximum, value)); */
static double offer(pp_roi_policy policy, bool first, double maximum, double value)
{
    return ppi_roi_takes(policy, first, value, maximum) ? value : maximum;
}

/*@ requires ppi_roi_tensor(x, g) && ppi_inside(g, plane);
    requires ppi_is_align_sample(row, g.h.size) && ppi_is_align_sample(column, g.w.size);
    assigns \nothing;
    ensures \forall double X[][][][]; ppi_roi_table(X, x, g) ==>
      pp_same_f64(\result, pp_sample_offered(policy, first != 0, maximum, SAMPLE)); */
static double offer_sample(pp_roi_policy policy, bool first, double maximum, ppi_roi_buffer x,
                           ppi_grid g, pp_cell plane, ppi_roi_sample row, ppi_roi_sample column)
{
    const ppi_roi_quad t = terms(policy.outside, x, g, plane, row, column);
    if (policy.align_max == PP_ROI_ALIGN_MAX_SAMPLES)
        return offer(policy, first, maximum, total(ppi_roi_value_type(x.type), t));
    const double top = offer(policy, false, offer(policy, first, maximum, t.top_left), t.top_right);
    return offer(policy, false, offer(policy, false, top, t.bottom_left), t.bottom_right);
}

/*@ requires ppi_roi_tensor(x, g) && ppi_roi_site_in(site, g);
    requires ppi_is_grid(rows, roi, site.rows, site.row_bin);
    requires ppi_is_grid(columns, roi, site.columns, site.column_bin);
    assigns \nothing;
    ensures \forall double X[][][][]; ppi_roi_table(X, x, g) ==> pp_same_f64(\result,
      pp_align_best(roi, x.type, PPI_PLANE, PPI_SIDES, \max(rows.count, 0), 0)); */
static double best_of(pp_roi roi, ppi_roi_buffer x, ppi_grid g, ppi_roi_site site,
                      ppi_roi_grid rows, ppi_roi_grid columns)
{
    const bool from_zero = roi.policy.align_start == PP_ROI_ALIGN_START_ZERO;
    double maximum = from_zero ? 0 : PPI_BIN_START;
    /*@ loop invariant 0 <= j <= \max(rows.count, 0);
        loop invariant \forall double X[][][][]; ppi_roi_table(X, x, g) ==>
          pp_same_f64(maximum, pp_align_best(roi, x.type, PPI_PLANE, PPI_SIDES, j, 0));
        loop assigns j, maximum;
        loop variant rows.count - j; */
    for (int64_t j = 0; j < rows.count; j++) {
        const ppi_roi_sample row = ppi_roi_grid_sample(rows, j);
        const int64_t length = ppi_roi_row_length(row.inside, columns.count);
        /*@ loop invariant 0 <= i <= length;
            loop invariant \forall double X[][][][]; ppi_roi_table(X, x, g) ==>
              pp_same_f64(maximum, pp_align_best(roi, x.type, PPI_PLANE, PPI_SIDES, j, i));
            loop assigns i, maximum;
            loop variant length - i; */
        for (int64_t i = 0; i < length; i++) {
            const ppi_roi_sample column = ppi_roi_grid_sample(columns, i);
            const bool first = !from_zero && j == 0 && i == 0;
            maximum = offer_sample(roi.policy, first, maximum, x, g, site.plane, row, column);
        }
    }
    return maximum;
}

/* ALIGN-MAX */
double ppi_roi_align_max(pp_roi roi, ppi_roi_buffer x, ppi_grid g, ppi_roi_site site)
{
    const ppi_roi_grid rows = ppi_roi_grid_of(roi, site.rows, site.row_bin);
    const ppi_roi_grid columns = ppi_roi_grid_of(roi, site.columns, site.column_bin);
    if (rows.count < 1 || columns.count < 1)
        return 0;
    return best_of(roi, x, g, site, rows, columns);
}

/* The sum of the weights of a bin's samples. */
/*@ requires 1 <= rows.size && 1 <= columns.size;
    requires ppi_is_grid(rows, roi, site.rows, site.row_bin);
    requires ppi_is_grid(columns, roi, site.columns, site.column_bin);
    assigns \nothing;
    ensures pp_same_f64(\result, pp_align_weights(roi, PPI_SIDES, \max(rows.count, 0), 0)); */
static double weight_of(ppi_roi_grid rows, ppi_roi_grid columns)
/*@ ghost (pp_roi roi, ppi_roi_site site) */
{
    double sum = 0;
    /*@ loop invariant 0 <= j <= \max(rows.count, 0);
        loop invariant pp_same_f64(sum, pp_align_weights(roi, PPI_SIDES, j, 0));
        loop assigns j, sum;
        loop variant rows.count - j; */
    for (int64_t j = 0; j < rows.count; j++) {
        const ppi_roi_sample row = ppi_roi_grid_sample(rows, j);
        const int64_t length = ppi_roi_row_length(row.inside, columns.count);
        /*@ loop invariant 0 <= i <= length;
            loop invariant pp_same_f64(sum, pp_align_weights(roi, PPI_SIDES, j, i));
            loop assigns i, sum;
            loop variant length - i; */
        for (int64_t i = 0; i < length; i++) {
            const ppi_roi_sample column = ppi_roi_grid_sample(columns, i);
            const ppi_roi_quad w = ppi_roi_weights(PP_F32, row.fraction, column.fraction);
            if (row.inside && column.inside)
                sum = ppi_rounded(PP_F32, sum + total(PP_F32, w));
        }
    }
    return sum;
}

/* ALIGN-QUANTISED. The sum is of stored values. */
double ppi_roi_align_quanta(pp_roi roi, ppi_roi_buffer x, ppi_grid g, ppi_roi_site site)
{
    const ppi_roi_grid rows = ppi_roi_grid_of(roi, site.rows, site.row_bin);
    const ppi_roi_grid columns = ppi_roi_grid_of(roi, site.columns, site.column_bin);
    const float sum = (float)sum_of(roi, x, g, site, PP_F32, rows, columns);
    const float weight = (float)weight_of(rows, columns) /*@ ghost (roi, site) */;
    const float divisor = (float)ppi_roi_divisor(roi.policy.empty_grid, rows, columns);
    const float real = roi.quantum * (sum - (float)roi.zero_point * weight);
    return rintf(real / divisor * (1 / roi.quantum));
}
