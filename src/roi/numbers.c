#include "roi/numbers.h"

#include "core/arithmetic.h"
#include "core/maximum.h"

/*@ lemma less_finite: \forall double a, b;
      \is_finite(a) && \is_finite(b) ==> (\lt_double(a, b) <==> a < b);
    lemma kinds: \forall double a;
      (pp_float_kind(a) == 2 <==> \is_NaN(a)) && (pp_float_kind(a) == 0 <==> \is_finite(a));
    lemma less_special: \forall double a, b; pp_float_kind(a) != 0 || pp_float_kind(b) != 0 ==>
      (\lt_double(a, b) <==> pp_float_kind(b) != 2 && pp_float_kind(a) < pp_float_kind(b));
    lemma at_most: \forall double a, b;
      \le_double(a, b) <==> !\is_NaN(a) && !\is_NaN(b) && !\lt_double(b, a);
    lemma equal: \forall double a, b;
      \eq_double(a, b) <==> \le_double(a, b) && \le_double(b, a);
    lemma less: \forall double a, b; pp_less(a, b) <==> \lt_double(a, b); */

int32_t ppi_roi_value_type(int32_t element)
{
    return element == PP_F64 ? PP_F64 : PP_F32;
}

double ppi_roi_at_least(double value, double least)
{
    return value < least ? least : value;
}

bool ppi_roi_is_finite(double value)
{
    return value - value == 0;
}

int64_t ppi_roi_whole(double value, int64_t low, int64_t high)
{
    return ppi_truncate_f64(value, low, high);
}

bool ppi_roi_less(double a, double b)
{
    return a < b;
}

bool ppi_roi_equal(double a, double b)
{
    return a == b;
}

bool ppi_roi_within(double value, double low, double high)
{
    return value >= low && value <= high;
}

bool ppi_roi_takes(pp_roi_policy policy, bool first, double value, double maximum)
{
    const ppi_max_rule rule = {policy.nan, policy.tie, policy.start};
    return (first && rule.start == PP_START_FIRST_TAP) || ppi_replaces_f64(rule, value, maximum);
}

int32_t ppi_roi_sum_type(int32_t element, double terms)
{
    return terms > PP_MAX_FLOAT_TERMS ? PP_F64 : ppi_roi_value_type(element);
}

int64_t ppi_roi_row_major(int64_t i, int64_t size, int64_t j)
{
    return ppi_size_sum(ppi_size_product(i, size), j);
}
