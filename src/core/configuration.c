#include "core/configuration.h"

#ifdef PP_SMALL
const uint32_t pp_small_build = 1;
#else
const uint32_t pp_small_build = 0;
#endif

pp_status ppi_refuse_left_out(void)
{
    return ppi_refuse(PP_RULE_LEFT_OUT, PPI_NO_AXIS, 0, 0);
}
