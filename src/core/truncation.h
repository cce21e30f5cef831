/* The value of a conversion from double to integer. */
#ifndef POOLPROOF_CORE_TRUNCATION_H
#define POOLPROOF_CORE_TRUNCATION_H

#include "core/arithmetic.h"

/*@ // Toward zero, then into [low, high]. NaN gives `low`.
    predicate ppi_truncates(double value, integer low, integer high, integer result) =
      \gt_double(value, (double)-0x1p63) && \lt_double(value, (double)0x1p63)
        ? result == \min(\max(\truncate(value), low), high)
        : \gt_double(value, (double)0) ? result == high : result == low; */

/* This adds to the contract in core/arithmetic.h. */
/*@ ensures exact: ppi_truncates(value, low, high, \result); */
/* NOLINTNEXTLINE(readability-redundant-declaration) */
int64_t ppi_truncate_f64(double value, int64_t low, int64_t high);

#endif
