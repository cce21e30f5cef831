/* What fractional max pooling computes, for each float type PP_T. fractional.md has the rules in
 * words and the letters, and max-pool.h the order of elements. The contract says: each output cell
 * o has a window with the corner `first`, and a `chosen` cell that fits its value and index. */
#ifndef POOLPROOF_SPEC_FRACTIONAL_H
#define POOLPROOF_SPEC_FRACTIONAL_H

#include "poolproof/spec/fractional-shape.h"

/* A number of the type pp_real, rounded toward zero. */
#define pp_whole_float(value) ((long long)(value))
#define pp_whole_double(value) \truncate(value)
#define pp_far_below_float \neg_float((float)0x1p63)
#define pp_far_below_double ((double)-0x1p63)

#endif

#define PP_REAL PP_NAME(pp_real)
#define PP_OF_REAL(name) PP_JOIN(name, PP_REAL)

/*@ // FRAC-ROUNDING: what the element type keeps of a result.
    logic PP_REAL PP_NAME(pp_held)(PP_REAL v) = PP_NAME(pp_widened)(PP_NAME(pp_narrowed)(v));

    // FRAC-START: alpha, the product u alpha, the product (o + u) alpha, and the start.
    logic PP_REAL PP_NAME(pp_pace)(integer room, integer O) = PP_NAME(pp_held)(
      PP_OF_REAL(\div)(PP_NAME(pp_held)((PP_REAL)room), PP_NAME(pp_held)((PP_REAL)(O - 1))));
    logic PP_REAL PP_NAME(pp_origin)(PP_T u, integer room, integer O) =
      PP_NAME(pp_held)(PP_OF_REAL(\mul)(PP_NAME(pp_widened)(u), PP_NAME(pp_pace)(room, O)));
    logic PP_REAL PP_NAME(pp_position)(PP_T u, integer room, integer O, integer o) =
      PP_NAME(pp_held)(PP_OF_REAL(\mul)(
        PP_NAME(pp_held)(PP_OF_REAL(\add)(PP_NAME(pp_held)((PP_REAL)o), PP_NAME(pp_widened)(u))),
        PP_NAME(pp_pace)(room, O)));
    logic integer PP_NAME(pp_start)(PP_T u, integer room, integer O, integer o) =
      o == O - 1 ? room : PP_OF_REAL(pp_whole)(PP_NAME(pp_position)(u, room, O, o)) -
                          PP_OF_REAL(pp_whole)(PP_NAME(pp_origin)(u, room, O));

    // FRAC-SAMPLE: the sample places window o.
    predicate PP_NAME(pp_countable)(PP_REAL v) =
      PP_OF_REAL(\gt)(v, PP_OF_REAL(pp_far_below)) && PP_OF_REAL(\lt)(v, (PP_REAL)0x1p63) &&
      0 <= PP_OF_REAL(pp_whole)(v) < INT32_MAX;
    predicate PP_NAME(pp_places)(PP_T u, integer room, integer O, integer o) =
      PP_OF_REAL(\ge)(PP_NAME(pp_widened)(u), (PP_REAL)0) &&
      PP_OF_REAL(\lt)(PP_NAME(pp_widened)(u), (PP_REAL)1) &&
      0 <= o < O && 0 <= PP_NAME(pp_start)(u, room, O, o) <= room &&
      (o == O - 1 || (PP_NAME(pp_countable)(PP_NAME(pp_position)(u, room, O, o)) &&
                      PP_NAME(pp_countable)(PP_NAME(pp_origin)(u, room, O))));

    // On the axis `a`, the window of output cell o is number `window`.
    predicate PP_NAME(pp_places_on)(pp_pool *pool, pp_view *x, pp_view *sample_view, PP_T *samples,
                                    pp_cell o, integer a, integer window) =
      \let axis = pp_axis(x, a) - 2; \let room = pp_size(x, a) - pp_kernel(pool, x, a);
      pp_has(x, a) ==> PP_NAME(pp_places)(samples[pp_sample_offset(sample_view, o, axis)], room,
                                          pool->axis[axis].output, window);
    logic integer PP_NAME(pp_start_on)(pp_pool *pool, pp_view *x, pp_view *sample_view,
                                       PP_T *samples, pp_cell o, integer a, integer window) =
      \let axis = pp_axis(x, a) - 2; \let room = pp_size(x, a) - pp_kernel(pool, x, a);
      pp_has(x, a) ? PP_NAME(pp_start)(samples[pp_sample_offset(sample_view, o, axis)], room,
                                       pool->axis[axis].output, window) : 0;

    // FRAC-SAMPLE: every window of the output y is placed.
    predicate PP_NAME(pp_all_placed)(pp_pool *pool, pp_view *x, pp_view *sample_view, PP_T *samples,
                                     pp_view *y) =
      \forall pp_cell o; pp_inside(y, o) ==>
        PP_NAME(pp_places_on)(pool, x, sample_view, samples, o, PP_D, o.d) &&
        PP_NAME(pp_places_on)(pool, x, sample_view, samples, o, PP_H, o.h) &&
        PP_NAME(pp_places_on)(pool, x, sample_view, samples, o, PP_W, o.w);

    predicate PP_NAME(pp_fraction_corner)(pp_pool *pool, pp_view *x, pp_view *sample_view,
                                          PP_T *samples, pp_cell o, pp_cell first) =
      first.n == o.n && first.c == o.c &&
      first.d == PP_NAME(pp_start_on)(pool, x, sample_view, samples, o, PP_D, o.d) &&
      first.h == PP_NAME(pp_start_on)(pool, x, sample_view, samples, o, PP_H, o.h) &&
      first.w == PP_NAME(pp_start_on)(pool, x, sample_view, samples, o, PP_W, o.w);

    // pp_nan_tap and pp_passed_over, for the window with that corner.
    predicate PP_NAME(pp_fraction_nan)(pp_pool *pool, pp_view *x_view, PP_T *x, pp_cell first,
                                       pp_cell t) =
      pp_in_fraction(pool, x_view, first, t) && PP_NAME(pp_nan)(x[pp_offset(x_view, t)]);
    predicate PP_NAME(pp_fraction_passes)(pp_pool *pool, pp_view *x_view, PP_T *x, pp_cell first,
                                          pp_cell t) =
      (pool->policy.nan == PP_NAN_STICKS && PP_NAME(pp_fraction_nan)(pool, x_view, x, first, t) &&
       (pool->policy.start != PP_START_FIRST_TAP ||
        \exists pp_cell u; pp_in_fraction(pool, x_view, first, u) && pp_before(pool, u, t))) ||
      (pool->policy.nan == PP_NAN_RESETS && \exists pp_cell u;
         PP_NAME(pp_fraction_nan)(pool, x_view, x, first, u) && pp_before(pool, t, u));

    // FRAC-VALUE: pp_max_value, for that window.
    predicate PP_NAME(pp_fraction_value)(pp_pool *pool, pp_view *x_view, PP_T *x, pp_cell first,
                                         pp_cell chosen, PP_T y) =
      \let nan = pool->policy.nan; \let tie = pool->policy.tie;
      \let has_start = pool->policy.start != PP_START_FIRST_TAP;
      \let start = PP_NAME(pp_start_value)(pool->policy.start);
      (pp_in_fraction(pool, x_view, first, chosen)
         ? PP_NAME(pp_same)(y, x[pp_offset(x_view, chosen)]) &&
           (!has_start || PP_NAME(pp_replaces)(nan, tie, y, start) ||
            (nan == PP_NAN_RESETS &&
             \exists pp_cell u; PP_NAME(pp_fraction_nan)(pool, x_view, x, first, u)))
         : PP_NAME(pp_same)(y, start)) &&
      \forall pp_cell t; pp_in_fraction(pool, x_view, first, t) ==>
        \let v = x[pp_offset(x_view, t)];
        !pp_in_fraction(pool, x_view, first, chosen)
          ? has_start && !PP_NAME(pp_replaces)(nan, tie, v, y)
        : pp_before(pool, t, chosen)
          ? PP_NAME(pp_replaces)(nan, tie, y, v) ||
            PP_NAME(pp_fraction_passes)(pool, x_view, x, first, t)
        : pp_before(pool, chosen, t) ==> !PP_NAME(pp_replaces)(nan, tie, v, y); */

#undef PP_REAL
#undef PP_OF_REAL
