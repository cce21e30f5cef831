/* The average of one bin: BIN-AVERAGE and BIN-EMPTY. */
#include "roi/forward/methods.h"

double ppi_roi_bin_average(pp_roi_policy policy, ppi_roi_buffer x, ppi_grid g, ppi_roi_site site)
{
    const ppi_roi_bin rows = ppi_roi_bin_of(policy, site.rows, site.row_bin);
    const ppi_roi_bin columns = ppi_roi_bin_of(policy, site.columns, site.column_bin);
    const double area = (double)(rows.end - rows.first) * (double)(columns.end - columns.first);
    const int32_t type = ppi_roi_sum_type(x.type, area);
    double sum = 0;
    /*@ loop invariant rows.first <= h <= rows.end;
        loop invariant \forall double X[][][][]; ppi_roi_table(X, x, g) ==> pp_same_f64(sum,
          pp_bin_sum(type, PPI_PLANE, rows.first, columns.first, columns.end, h, columns.first));
        loop assigns h, sum;
        loop variant rows.end - h; */
    for (int64_t h = rows.first; h < rows.end; h++)
        /*@ loop invariant columns.first <= w <= columns.end;
            loop invariant \forall double X[][][][]; ppi_roi_table(X, x, g) ==> pp_same_f64(sum,
              pp_bin_sum(type, PPI_PLANE, rows.first, columns.first, columns.end, h, w));
            loop assigns w, sum;
            loop variant columns.end - w; */
        for (int64_t w = columns.first; w < columns.end; w++)
            sum = ppi_rounded(type, sum + ppi_roi_cell_of(x, g, site.plane, h, w));
    if (ppi_roi_equal(area, 0))
        return 0;
    return ppi_rounded(ppi_roi_value_type(x.type), sum / ppi_rounded(type, area));
}
