/* The Lp result of one window, which its gradient needs too. */
#ifndef POOLPROOF_POOL_LP_LP_POOL_H
#define POOLPROOF_POOL_LP_LP_POOL_H

#include "pool/lp/formula.h"

#define PP_TEMPLATE "pool/lp/lp_pool_typed.h"
#define PP_TYPES PP_FLOATS
#include "poolproof/typed/for_each_type.h"

#endif
