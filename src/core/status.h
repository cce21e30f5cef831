/* Building statuses. */
#ifndef POOLPROOF_CORE_STATUS_H
#define POOLPROOF_CORE_STATUS_H

#include "poolproof/status.h"

#define PPI_NO_AXIS (-1)

/*@ assigns \nothing;
    ensures \result.rule == PP_OK; */
pp_status ppi_ok(void);

/*@ assigns \nothing;
    ensures \result.rule == rule; */
pp_status ppi_refuse(int32_t rule, int32_t axis, int64_t value, int64_t limit);

/* `first` if it is a refusal, and `second` if not. */
/*@ assigns \nothing;
    ensures \result.rule == PP_OK <==> first.rule == PP_OK && second.rule == PP_OK; */
pp_status ppi_first_refusal(pp_status first, pp_status second);

#endif
