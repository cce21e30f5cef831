/* The Lp result of one window, which its gradient needs too. */
#ifndef POOLPROOF_REF_LP_POOL_H
#define POOLPROOF_REF_LP_POOL_H

#include "ref/lp_formula.h"

#define PP_TEMPLATE "ref/lp_pool_typed.h"
#define PP_TYPES PP_FLOATS
#include "poolproof/typed/for_each_type.h"

#endif
