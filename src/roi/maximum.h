/* The maximum of one bin, for every element type. */
#ifndef POOLPROOF_ROI_MAXIMUM_H
#define POOLPROOF_ROI_MAXIMUM_H

#include "roi/maximum_logic.h"

/*@ requires ppi_roi_tensor(x, g) && ppi_roi_site_in(site, g);
    assigns \nothing;
    ensures ppi_is_bin_maximum(\result, policy, x, g, site); */
ppi_roi_result ppi_roi_bin_maximum(pp_roi_policy policy, ppi_roi_buffer x, ppi_grid g,
                                   ppi_roi_site site);

#endif
