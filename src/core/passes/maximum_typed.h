/* Template: see maximum.h. */

typedef struct PP_NAME(ppi_best) {
    PP_T value;
    bool found; /* whether a tap was chosen */
    ppi_cell at;
} PP_NAME(ppi_best);

#include "core/passes/maximum_logic.h"

/* Whether `value` replaces the running maximum. */
/*@ assigns \nothing;
    ensures \result <==> PP_NAME(ppi_takes)(rule, value, maximum); */
bool PP_NAME(ppi_replaces)(ppi_max_rule rule, PP_T value, PP_T maximum);

/*@ requires ppi_fits(g) && ppi_window_in(w, g) && \valid_read(x + (0 .. g.length - 1));
    assigns \nothing;
    ensures tap: \result.found != 0 ==> ppi_inside(g, \result.at);
    ensures maximum: PP_NAME(ppi_is_maximum)(rule, x, g, w, \result); */
PP_NAME(ppi_best) PP_NAME(ppi_maximum)(ppi_max_rule rule, const PP_T *x, ppi_grid g, ppi_window w);
