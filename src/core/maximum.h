/* The maximum of a window, for every element type. */
#ifndef POOLPROOF_CORE_MAXIMUM_H
#define POOLPROOF_CORE_MAXIMUM_H

#include "core/numeric.h"
#include "core/window.h"
#include "poolproof/pool.h"

/* A pp_nan, a pp_tie and a pp_start. */
typedef struct ppi_max_rule {
    int32_t nan, tie, start;
} ppi_max_rule;

#define PP_TEMPLATE "core/maximum.h"
#define PP_TYPES PP_MAX_TYPES
#include "poolproof/typed/for_each_type.h"

#elif defined PP_T

typedef struct PP_NAME(ppi_best) {
    PP_T value;
    bool found; /* whether a tap was chosen */
    pp_cell at;
} PP_NAME(ppi_best);

/*@ predicate PP_NAME(ppi_takes)(ppi_max_rule r, PP_T v, PP_T m) =
      PP_NAME(pp_replaces)(r.nan, r.tie, v, m);

    // The rest is pp_max_value, for a window of a grid.
    predicate PP_NAME(ppi_nan_tap)(PP_T *x, ppi_grid g, ppi_window w, pp_cell t) =
      ppi_is_tap(w, t) && PP_NAME(pp_nan)(x[ppi_offset(g, t)]);
    predicate PP_NAME(ppi_passed_over)(ppi_max_rule r, PP_T *x, ppi_grid g, ppi_window w,
                                       pp_cell t) =
      (r.nan == PP_NAN_STICKS && PP_NAME(ppi_nan_tap)(x, g, w, t) &&
       (r.start != PP_START_FIRST_TAP ||
        \exists pp_cell u; ppi_is_tap(w, u) && ppi_scanned_before(w, u, t))) ||
      (r.nan == PP_NAN_RESETS &&
       \exists pp_cell u; PP_NAME(ppi_nan_tap)(x, g, w, u) && ppi_scanned_before(w, t, u));

    // How the result `m` stands to tap `u`.
    predicate PP_NAME(ppi_prevails)(ppi_max_rule r, PP_T *x, ppi_grid g, ppi_window w,
                                    PP_NAME(ppi_best) m, pp_cell u) =
      \let v = x[ppi_offset(g, u)];
      m.found == 0 ? r.start != PP_START_FIRST_TAP && !PP_NAME(ppi_takes)(r, v, m.value)
      : ppi_scanned_before(w, u, m.at)
        ? PP_NAME(ppi_takes)(r, m.value, v) || PP_NAME(ppi_passed_over)(r, x, g, w, u)
      : ppi_scanned_before(w, m.at, u) ==> !PP_NAME(ppi_takes)(r, v, m.value);

    predicate PP_NAME(ppi_over_start)(ppi_max_rule r, PP_T *x, ppi_grid g, ppi_window w,
                                      PP_NAME(ppi_best) m) =
      m.found != 0 && r.start != PP_START_FIRST_TAP ==>
        PP_NAME(ppi_takes)(r, m.value, PP_NAME(pp_start_value)(r.start)) ||
        (r.nan == PP_NAN_RESETS && \exists pp_cell u; PP_NAME(ppi_nan_tap)(x, g, w, u));

    // The result is a tap's own value, or else the start.
    predicate PP_NAME(ppi_drawn)(ppi_max_rule r, PP_T *x, ppi_grid g, ppi_window w,
                                 PP_NAME(ppi_best) m) = m.found != 0
      ? ppi_is_tap(w, m.at) && PP_NAME(pp_same)(m.value, x[ppi_offset(g, m.at)])
      : m.at.n < 0 && PP_NAME(pp_same)(m.value, PP_NAME(pp_start_value)(r.start));

    predicate PP_NAME(ppi_is_maximum)(ppi_max_rule r, PP_T *x, ppi_grid g, ppi_window w,
                                      PP_NAME(ppi_best) m) =
      PP_NAME(ppi_drawn)(r, x, g, w, m) && PP_NAME(ppi_over_start)(r, x, g, w, m) &&
      \forall pp_cell u; ppi_is_tap(w, u) ==> PP_NAME(ppi_prevails)(r, x, g, w, m, u); */

/* Whether `value` replaces the running maximum. */
/*@ assigns \nothing;
    ensures \result <==> PP_NAME(ppi_takes)(rule, value, maximum); */
bool PP_NAME(ppi_replaces)(ppi_max_rule rule, PP_T value, PP_T maximum);

/*@ requires ppi_fits(g) && ppi_window_in(w, g) && \valid_read(x + (0 .. g.length - 1));
    requires PP_NAN_FIRST_WINS <= rule.nan <= PP_NAN_RESETS;
    assigns \nothing;
    ensures tap: \result.found != 0 ==> ppi_inside(g, \result.at);
    ensures maximum: PP_NAME(ppi_is_maximum)(rule, x, g, w, \result); */
PP_NAME(ppi_best) PP_NAME(ppi_maximum)(ppi_max_rule rule, const PP_T *x, ppi_grid g, ppi_window w);

#endif
