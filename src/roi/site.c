#include "roi/site.h"

/* ROI-CHANNELS */
/*@ assigns \nothing;
    ensures \result == pp_roi_channel(roi, channel, row_bin, column_bin); */
static int64_t input_channel(pp_roi roi, int64_t channel, int64_t row_bin, int64_t column_bin)
{
    if (roi.channels != PP_ROI_CHANNELS_PER_BIN)
        return channel;
    return ppi_roi_row_major(ppi_roi_row_major(channel, roi.group[0], row_bin), roi.group[1],
                             column_bin);
}

ppi_roi_site ppi_roi_site_of(ppi_roi_plan plan, pp_cell at)
{
    const int64_t row = at.h - plan.roi.margin[0];
    const int64_t column = at.w - plan.roi.margin[1];
    const bool in_margin =
        row < 0 || row >= plan.roi.pooled[0] || column < 0 || column >= plan.roi.pooled[1];
    if (in_margin || at.n >= plan.live)
        return (ppi_roi_site){
            .plane.n = PPI_NO_IMAGE, .rows.size = plan.input.h, .columns.size = plan.input.w};

    const ppi_roi_read b = ppi_roi_read_box(plan.roi, plan.input, plan.boxes, at.n);
    const pp_cell plane = {b.image, input_channel(plan.roi, at.c, row, column), 0, 0, 0};
    return (ppi_roi_site){plane, b.rows, b.columns, row, column};
}

ppi_roi_quad ppi_roi_neighbours(ppi_roi_buffer x, ppi_grid g, pp_cell plane, ppi_roi_sample row,
                                ppi_roi_sample column)
{
    return (ppi_roi_quad){
        ppi_roi_cell_of(x, g, plane, row.low, column.low),
        ppi_roi_cell_of(x, g, plane, row.low, column.high),
        ppi_roi_cell_of(x, g, plane, row.high, column.low),
        ppi_roi_cell_of(x, g, plane, row.high, column.high),
    };
}
