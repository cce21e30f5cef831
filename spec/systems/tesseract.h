/* What Tesseract's Maxpool and Reconfig compute. tesseract.md has the rules in words, and terms.h
 * the cells. `sizes` and `count` are the call's, and the input is [N, C, H, W]. */
#ifndef POOLPROOF_SPEC_TESSERACT_H
#define POOLPROOF_SPEC_TESSERACT_H

#include "poolproof/spec/systems/tesseract-cells.h"

/* Maxpool's backward pass, from the output's gradient dy to the input's, dx. */

/*@ // Cell o of dy has a delta and a time step that count.
    predicate pp_tesseract_counts(pp_tesseract_scale scale, int64_t *sizes, integer count,
                                  pp_view *dy, pp_cell o) =
      pp_inside(dy, o) && !pp_tesseract_padding(sizes, count, scale.y, scale.x, o);

    predicate pp_tesseract_steps_inside(pp_tesseract_scale scale, int64_t *sizes, integer count,
                                        pp_view *dy, pp_view *step_view, int64_t *steps,
                                        pp_view *dx) =
      \forall pp_cell o; pp_tesseract_counts(scale, sizes, count, dy, o) ==>
        0 <= steps[pp_offset(step_view, o)] <
          pp_time_steps(pp_size(dx, PP_N), pp_size(dx, PP_H), pp_size(dx, PP_W));

    predicate pp_tesseract_sends(pp_tesseract_scale scale, int64_t *sizes, integer count,
                                 pp_view *dy, pp_view *step_view, int64_t *steps, pp_view *dx,
                                 pp_cell o, pp_cell t) =
      pp_tesseract_counts(scale, sizes, count, dy, o) && o.c == t.c &&
      steps[pp_offset(step_view, o)] == pp_time_step(pp_size(dx, PP_H), pp_size(dx, PP_W), t);

    predicate pp_tesseract_earlier(pp_cell a, pp_cell b) =
      a.n < b.n || (a.n == b.n && (a.h < b.h || (a.h == b.h && a.w < b.w)));

    // TESS-BACKWARD: cell t of dx holds the last delta that is sent to it, or +0 if none is.
    predicate pp_tesseract_delta(pp_tesseract_scale scale, int64_t *sizes, integer count,
                                 pp_view *dy_view, float *dy, pp_view *step_view, int64_t *steps,
                                 pp_view *dx_view, pp_cell t, float dx) =
      (\exists pp_cell last;
         pp_tesseract_sends(scale, sizes, count, dy_view, step_view, steps, dx_view, last, t) &&
         pp_same_f32(dx, dy[pp_offset(dy_view, last)]) && \forall pp_cell o;
           pp_tesseract_sends(scale, sizes, count, dy_view, step_view, steps, dx_view, o, t) ==>
             !pp_tesseract_earlier(last, o)) ||
      (pp_same_f32(dx, (float)0) && \forall pp_cell o;
         !pp_tesseract_sends(scale, sizes, count, dy_view, step_view, steps, dx_view, o, t)); */

#define PP_TEMPLATE "poolproof/spec/systems/tesseract.h"
#define PP_TYPES (PP_F32 | PP_I8)
#include "poolproof/typed/for_each_type.h"

#elif defined PP_T

/*@ // How the value m of the chosen cell stands to the value v of cell t, in the window of o. It is
    // above each earlier value but a skipped NaN, and no later one is above it. Nothing is above a
    // NaN, so one in the first cell stays.
    predicate PP_NAME(pp_tesseract_beats)(pp_tesseract_scale scale, pp_cell o, pp_cell chosen,
                                          PP_T m, pp_cell t, PP_T v) =
      pp_tesseract_before(t, chosen)
        ? PP_NAME(pp_above)(m, v) || (PP_NAME(pp_nan)(v) && !pp_tesseract_first(scale, o, t))
        : !PP_NAME(pp_above)(v, m);

    // TESS-MAX and TESS-INT8: output o is y, from the chosen cell.
    predicate PP_NAME(pp_tesseract_maximum)(pp_tesseract_scale scale, pp_view *x_view, PP_T *x,
                                            pp_cell o, pp_cell chosen, PP_T y) =
      pp_tesseract_covers(scale, o, chosen) &&
      PP_NAME(pp_same)(y, x[pp_offset(x_view, chosen)]) &&
      \forall pp_cell t; pp_tesseract_covers(scale, o, t) ==>
        PP_NAME(pp_tesseract_beats)(scale, o, chosen, y, t, x[pp_offset(x_view, t)]);

    // Cell o of Maxpool's output holds y and, if time steps are wanted, `step`.
    predicate PP_NAME(pp_tesseract_pooled)(pp_tesseract_scale scale, int64_t *sizes, integer count,
                                           pp_view *x_view, PP_T *x, pp_cell o, PP_T y,
                                           boolean wanted, integer step) =
      pp_tesseract_padding(sizes, count, scale.y, scale.x, o)
        ? PP_NAME(pp_same)(y, (PP_T)0) && (wanted ==> step == -1)
        : \exists pp_cell chosen; PP_NAME(pp_tesseract_maximum)(scale, x_view, x, o, chosen, y) &&
            (wanted ==> step == pp_time_step(pp_size(x_view, PP_H), pp_size(x_view, PP_W), chosen));

    // TESS-RECONFIG: cell o of the output holds y.
    predicate PP_NAME(pp_tesseract_stacks)(pp_tesseract_scale scale, int64_t *sizes, integer count,
                                           pp_view *x_view, PP_T *x, pp_cell o, PP_T y) =
      \let t = pp_tesseract_unstacked(scale, pp_size(x_view, PP_C), o);
      pp_tesseract_padding(sizes, count, scale.y, scale.x, o) ? PP_NAME(pp_same)(y, (PP_T)0)
      : PP_NAME(pp_same)(y, x[pp_offset(x_view, t)]);

    // TESS-RECONFIG-BACKWARD: cell t of dx holds `after`, where it held `before`.
    predicate PP_NAME(pp_tesseract_unstacks)(pp_tesseract_scale scale, int64_t *sizes,
                                             integer count, pp_view *dy_view, PP_T *dy,
                                             pp_view *dx_view, pp_cell t, PP_T before, PP_T after) =
      \let o = pp_tesseract_stacked(scale, pp_size(dx_view, PP_C), t);
      pp_tesseract_padding(sizes, count, 1, 1, t) ? PP_NAME(pp_same)(after, (PP_T)0)
      : pp_tesseract_counts(scale, sizes, count, dy_view, o)
        ? PP_NAME(pp_same)(after, dy[pp_offset(dy_view, o)])
      : PP_NAME(pp_same)(after, before); */

#endif
