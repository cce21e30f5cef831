/* Under dldt's row, the formulas of spec/pool-shape.h come down to those of spec/systems/dldt.h. A
 * predicate takes its letters one by one, or from q, as suits the direction in which Z3 is to use a
 * lemma. */
#ifndef POOLPROOF_SYSTEMS_DLDT_FORMULAS_H
#define POOLPROOF_SYSTEMS_DLDT_FORMULAS_H

#include "poolproof/dldt.h"

/*@ predicate ppi_dldt_plain(pp_pool *q, integer i) =
      q->windows == PP_WINDOWS_SLIDING && q->policy.quotient == PP_QUOTIENT_FLOAT_COUNT &&
      q->policy.last_window == PP_LAST_WINDOW_DROP &&
      q->policy.no_window == PP_NO_WINDOW_REFUSE_OVERSIZE &&
      q->policy.auto_size == PP_AUTO_SIZE_LOWER_FLOORS &&
      q->policy.same_total == PP_SAME_TOTAL_CLAMPED &&
      q->policy.same_span == PP_SAME_SPAN_DILATED &&
      q->policy.pad_limit == PP_PAD_LIMIT_NONE && q->policy.fit == PP_FIT_ANY &&
      PP_PADDING_EXPLICIT <= q->padding <= PP_PADDING_SAME_LOWER && q->axis[i].dilation == 1 &&
      q->axis[i].kernel <= INT32_MAX && q->axis[i].stride <= INT32_MAX &&
      q->axis[i].pad_begin <= INT32_MAX && q->axis[i].pad_end <= INT32_MAX &&
      (q->padding != PP_PADDING_EXPLICIT ==> q->axis[i].pad_begin == 0 && q->axis[i].pad_end == 0);
    predicate ppi_dldt_has_axis(pp_pool *q, integer axes, integer i, integer padding, boolean up,
                                integer k, integer s, integer b, integer e) =
      ppi_dldt_plain(q, i) && 0 <= i < axes && padding == q->padding && up == (q->ceil_mode != 0) &&
      k == q->axis[i].kernel && s == q->axis[i].stride &&
      b == q->axis[i].pad_begin && e == q->axis[i].pad_end;

    lemma ppi_dldt_span: \forall pp_pool *q, integer i;
      q->axis[i].dilation == 1 ==> pp_kernel_span(q, i) == q->axis[i].kernel;
    lemma ppi_dldt_same_covers: \forall pp_pool *q, integer i, I;
      1 <= I && 1 <= q->axis[i].stride && q->axis[i].dilation == 1 ==>
        q->axis[i].kernel <= I + pp_total_pad(q, i, I);
    lemma ppi_dldt_room: \forall pp_pool *q, integer i, I; ppi_dldt_plain(q, i) ==>
      (q->padding == PP_PADDING_SAME_UPPER || q->padding == PP_PADDING_SAME_LOWER
         ? 1 <= I && 1 <= q->axis[i].stride ==> 0 <= pp_room(q, i, I)
         : pp_room(q, i, I) == I + q->axis[i].pad_begin + q->axis[i].pad_end - q->axis[i].kernel &&
           pp_pad_begin(q, i, I) == q->axis[i].pad_begin);
    lemma ppi_dldt_placing: \forall pp_pool *q, integer i, I, O; ppi_dldt_plain(q, i) ==>
      (pp_can_place(q, i, I, O) <==> pp_dldt_placed(O, q->axis[i].stride));

    predicate ppi_dldt_steps(pp_pool *q, integer i, integer I, integer end, integer s) =
      ppi_dldt_plain(q, i) && end == I + pp_pad_begin(q, i, I) && s == q->axis[i].stride;
    predicate ppi_dldt_counts_of(pp_pool *q, integer i, integer I, integer v) =
      pp_dldt_counts(q->padding, q->ceil_mode != 0, I, q->axis[i].kernel, q->axis[i].stride,
                     q->axis[i].pad_begin, q->axis[i].pad_end, v);
    predicate ppi_dldt_size_of(pp_pool *q, integer i, integer I, integer O) =
      pp_dldt_size(q->padding, q->ceil_mode != 0, I, q->axis[i].kernel, q->axis[i].stride,
                   q->axis[i].pad_begin, q->axis[i].pad_end, O);
    lemma ppi_count_is_dldts: \forall pp_pool *q, integer axes, i, I, end, s, v;
      ppi_dldt_steps(q, i, I, end, s) && pp_counts(q, axes, I, pp_room(q, i, I), end, s, v) ==>
        ppi_dldt_counts_of(q, i, I, v);
    lemma ppi_size_is_dldts: \forall pp_pool *q, integer axes, i, I, O;
      ppi_dldt_plain(q, i) && pp_axis_size(q, axes, i, I, O) ==>
        0 <= pp_room(q, i, I) && ppi_dldt_size_of(q, i, I, O);

    lemma ppi_count_is_poolings:
      \forall pp_pool *q, integer axes, i, padding, I, k, s, b, e, v, boolean up;
      ppi_dldt_has_axis(q, axes, i, padding, up, k, s, b, e) &&
      pp_dldt_counts(padding, up, I, k, s, b, e, v) ==>
        pp_counts(q, axes, I, pp_room(q, i, I), I + pp_pad_begin(q, i, I), q->axis[i].stride, v);
    lemma ppi_size_is_poolings:
      \forall pp_pool *q, integer axes, i, padding, I, k, s, b, e, O, boolean up;
      ppi_dldt_has_axis(q, axes, i, padding, up, k, s, b, e) &&
      pp_dldt_size(padding, up, I, k, s, b, e, O) && 0 <= pp_room(q, i, I) ==>
        pp_axis_size(q, axes, i, I, O);

    lemma ppi_allowed_axis_fits:
      \forall pp_pool *q, integer axes, i, padding, I, k, s, b, e, boolean up;
      ppi_dldt_has_axis(q, axes, i, padding, up, k, s, b, e) &&
      pp_axis_allowed(q, axes, i, I) && 0 <= pp_room(q, i, I) ==>
        !pp_is_small && pp_dldt_fits(padding, up, I, k, s, b, e);
    lemma ppi_fitting_axis_is_allowed:
      \forall pp_pool *q, integer axes, i, padding, I, k, s, b, e, boolean up;
      ppi_dldt_has_axis(q, axes, i, padding, up, k, s, b, e) &&
      !pp_is_small && pp_dldt_fits(padding, up, I, k, s, b, e) ==>
        pp_axis_allowed(q, axes, i, I); */

#endif
