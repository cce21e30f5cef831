/* Starts a pp_roi from a row of rows.def. */
#include "core/status.h"
#include "poolproof/roi.h"

#define ROW(dialect, name, ...) [dialect] = {__VA_ARGS__},
static const pp_roi_policy rows[] = {
#include "roi/rows.def"
};

enum {
    LAST_ROW = sizeof rows / sizeof rows[0] - 1
};

/* Read here, away from the caller's pointer, so that the proof need not assume that they differ. */
/*@ requires 0 <= dialect <= LAST_ROW;
    assigns \nothing; */
static pp_roi_policy row_of(int32_t dialect)
{
    return rows[dialect];
}

pp_status pp_roi_init(pp_roi *roi, int32_t dialect)
{
    if (dialect < 0 || dialect > LAST_ROW)
        return ppi_refuse(PP_RULE_CHOICE, PPI_NO_AXIS, dialect, LAST_ROW);
    *roi = (pp_roi){
        .policy = row_of(dialect), .pooled = {1, 1}, .group = {1, 1}, .scale = 1, .quantum = 1};
    return ppi_ok();
}
