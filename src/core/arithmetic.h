/* Integer arithmetic that cannot overflow, and the only conversions from float to integer. */
#ifndef POOLPROOF_CORE_ARITHMETIC_H
#define POOLPROOF_CORE_ARITHMETIC_H

#include "poolproof/element.h"

/* Sums and products of sizes. They give -1 on overflow or for a negative operand, so a chain of
 * them needs one test, at its end. */

/*@ assigns \nothing;
    ensures \result == (0 <= a && 0 <= b && a + b <= INT64_MAX ? a + b : -1); */
int64_t ppi_size_sum(int64_t a, int64_t b);

/*@ assigns \nothing;
    ensures -1 <= \result;
    ensures 0 <= \result <==> 0 <= a && 0 <= b && a * b <= INT64_MAX;
    ensures 0 <= \result ==> \result == a * b;
    ensures 0 <= \result && 1 <= b ==> a <= \result;
    ensures 0 <= \result && 1 <= a ==> b <= \result; */
int64_t ppi_size_product(int64_t a, int64_t b);

/* i * step, where last * step is known to fit. The nonlinear step is proved here, once. */
/*@ requires 0 <= i <= last && 0 <= step && last * step <= INT64_MAX;
    assigns \nothing;
    ensures 0 <= \result == i * step <= last * step; */
int64_t ppi_scale(int64_t i, int64_t step, int64_t last);

/*@ requires 1 <= b;
    assigns \nothing;
    ensures \result == pp_div_floor(a, b);
    ensures \result * b <= a < \result * b + b;
    ensures 0 <= a ? 0 <= \result <= a : a <= \result < 0; */
int64_t ppi_divide_down(int64_t a, int64_t b);

/*@ requires 1 <= b;
    assigns \nothing;
    ensures \result == pp_div_ceil(a, b);
    ensures \result * b - b < a <= \result * b;
    ensures 0 < a ? 0 < \result <= a : a <= \result <= 0; */
int64_t ppi_divide_up(int64_t a, int64_t b);

/*@ requires low <= high;
    assigns \nothing;
    ensures \result == (value < low ? low : value > high ? high : value); */
int64_t ppi_clamp(int64_t value, int64_t low, int64_t high);

/* Rounds toward zero, then clamps to [low, high]. NaN gives `low`. */

/*@ requires low <= high;
    assigns \nothing;
    ensures low <= \result <= high && pp_truncates_f32(value, low, high, \result); */
int64_t ppi_truncate_f32(float value, int64_t low, int64_t high);

/*@ requires low <= high;
    assigns \nothing;
    ensures low <= \result <= high && pp_truncates_f64(value, low, high, \result); */
int64_t ppi_truncate_f64(double value, int64_t low, int64_t high);

/*@ logic integer ppi_times(integer a, integer b) = a * b;
    // The same. The needless case keeps the solvers from inlining it, so they can match on it.
    logic integer ppi_product(integer a, integer b) = a == 0 ? 0 : a * b; */

/* Row-major numbering of a pair of coordinates. */
/*@ requires 0 <= i < rows && 0 <= j < row_size && ppi_times(rows, row_size) <= INT64_MAX;
    assigns \nothing;
    ensures \result == ppi_times(i, row_size) + j;
    ensures 0 <= \result < ppi_times(rows, row_size); */
int64_t ppi_flat(int64_t i, int64_t rows, int64_t j, int64_t row_size);

#endif
