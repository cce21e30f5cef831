#include "roi/rows.h"

#include "core/status.h"

#define ROW(dialect, name, ...) [dialect] = {__VA_ARGS__},
static const pp_roi_policy rows[] = {
#include "roi/rows.def"
};

enum {
    LAST_ROW = sizeof rows / sizeof rows[0] - 1
};

/*@ requires 0 <= dialect <= LAST_ROW;
    assigns \nothing;
    ensures pp_is_roi_row(\result, dialect); */
static pp_roi_policy row_of(int32_t dialect)
{
    return rows[dialect];
}

pp_roi ppi_roi_of(int32_t dialect, int32_t method, int32_t channels, int64_t height, int64_t width,
                  int64_t group, double scale)
{
    pp_roi roi = {.policy = row_of(dialect),
                  .method = method,
                  .channels = channels,
                  .pooled = {height, width},
                  .scale = scale,
                  .quantum = 1};
    /* The prover loses a variable that an array's initialiser repeats. */
    roi.group[0] = group;
    roi.group[1] = group;
    return roi;
}

pp_status pp_roi_init(pp_roi *roi, int32_t dialect)
{
    if (dialect < 0 || dialect > LAST_ROW)
        return ppi_refuse(PP_RULE_CHOICE, PPI_NO_AXIS, dialect, LAST_ROW);
    *roi = ppi_roi_of(dialect, PP_ROI_MAX, PP_ROI_CHANNELS_SAME, 1, 1, 1, 1);
    return ppi_ok();
}
