/* The checks on a pp_pool that do not depend on the input. */
#ifndef POOLPROOF_POOL_SHAPE_CHECK_H
#define POOLPROOF_POOL_SHAPE_CHECK_H

#include "poolproof/pool.h"

/* CALL-CHOICE and POOL-RANK. */
/*@ requires \valid_read(pool);
    assigns \nothing;
    ensures \result.rule == PP_OK ==> 3 <= rank <= PP_MAX_RANK; */
pp_status ppi_check_pool(const pp_pool *pool, int64_t rank);

#endif
