/* The arithmetic of the ROI claims. Every element is widened to double as it is read, and each
 * result is rounded to a type T, which is named by its bit, such as PP_F32. */
#ifndef POOLPROOF_SPEC_ROI_NUMBERS_H
#define POOLPROOF_SPEC_ROI_NUMBERS_H

/*@ logic double pp_as(integer T, double a) =
      T == PP_F64 ? a
      : T == PP_F32 ? (double)(float)a
      : T == PP_F16 ? (double)pp_widened_f16(pp_narrowed_f16((float)a))
      : (double)pp_widened_bf16(pp_narrowed_bf16((float)a));
    logic double pp_add(integer T, double a, double b) = pp_as(T, \add_double(a, b));
    logic double pp_sub(integer T, double a, double b) = pp_as(T, \sub_double(a, b));
    logic double pp_mul(integer T, double a, double b) = pp_as(T, \mul_double(a, b));
    logic double pp_div(integer T, double a, double b) = pp_as(T, \div_double(a, b)); */

/* ACSL has IEEE 754's comparisons only as predicates, which a function cannot use. These are the
 * same as functions; src/roi/numbers.c proves it. */
/*@ // 0 for a finite number, the sign of an infinity, and 2 for NaN.
    logic integer pp_float_kind(double a) = \let exact = pp_Exact_f64(a);
      exact == pp_Exact_f64(\div_double((double)0, (double)0)) ? 2
      : exact == pp_Exact_f64(\div_double((double)1, (double)0)) ? 1
      : exact == pp_Exact_f64(\div_double((double)-1, (double)0)) ? -1 : 0;
    logic boolean pp_less(double a, double b) =
      \let i = pp_float_kind(a); \let j = pp_float_kind(b);
      j != 2 && (i == 0 && j == 0 ? a < b : i < j);
    logic boolean pp_at_most(double a, double b) =
      pp_float_kind(a) != 2 && pp_float_kind(b) != 2 && !pp_less(b, a);
    logic boolean pp_equal(double a, double b) = pp_at_most(a, b) && pp_at_most(b, a);

    // pp_truncates_f64, as a function.
    logic integer pp_whole(double a, integer low, integer high) =
      pp_less((double)-0x1p63, a) && pp_less(a, (double)0x1p63)
        ? \min(\max(\truncate(a), low), high) : pp_less((double)0, a) ? high : low;

    // pp_replaces_f64, as a function: a later value v replaces the running maximum m.
    logic boolean pp_overtakes(integer nan, integer tie, double v, double m) =
      \let v_is_nan = pp_float_kind(v) == 2; \let m_is_nan = pp_float_kind(m) == 2;
      v_is_nan || m_is_nan
        ? (nan == PP_NAN_FIRST_WINS && !m_is_nan) || (nan == PP_NAN_LAST_WINS && v_is_nan) ||
          (nan == PP_NAN_LOSES && !v_is_nan) || nan == PP_NAN_RESETS
        : tie == PP_TIE_LAST ? !pp_less(v, m) : pp_less(m, v); */

/*@ // Keeps NaN.
    logic double pp_at_least(double a, double least) = pp_less(a, least) ? least : a;

    // i size + j, or -1 if that or an operand is negative or too large for an int64_t.
    logic integer pp_row_major(integer i, integer size, integer j) =
      0 <= i && 0 <= size && 0 <= j && i * size + j <= INT64_MAX ? i * size + j : -1;

    // ROI-PRECISION: the types of values and of coordinates, for tensors of type E.
    logic integer pp_value_type(integer E) = E == PP_F64 ? PP_F64 : PP_F32;
    logic integer pp_coordinate_type(integer precision, integer E) =
      precision == PP_ROI_PRECISION_WIDE ? pp_value_type(E)
      : precision == PP_ROI_PRECISION_ELEMENT ? E
      : precision == PP_ROI_PRECISION_FLOAT ? PP_F32 : PP_F16;

    // ROI-LONG: the type in which so many terms are summed.
    logic integer pp_sum_type(integer E, double terms) =
      pp_less((double)4096, terms) ? PP_F64 : pp_value_type(E); */

#endif
