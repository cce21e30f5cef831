#include "core/status.h"

pp_status ppi_ok(void)
{
    return ppi_refuse(PP_OK, PPI_NO_AXIS, 0, 0);
}

pp_status ppi_refuse(int32_t rule, int32_t axis, int64_t value, int64_t limit)
{
    pp_status status = {rule, axis, value, limit};
    return status;
}

pp_status ppi_first_refusal(pp_status first, pp_status second)
{
    return first.rule != PP_OK ? first : second;
}
