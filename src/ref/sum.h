/* The sum of a window, and its adjoint. */
#ifndef POOLPROOF_REF_SUM_H
#define POOLPROOF_REF_SUM_H

#include "core/numeric.h"
#include "core/window.h"

#define PP_TEMPLATE "ref/sum_typed.h"
#define PP_TYPES PP_FLOATS
#include "poolproof/typed/for_each_type.h"

/* Adds `share` to every tap. */

/*@ requires ppi_fits(g) && ppi_window_in(w, g) && \valid(x + (0 .. g.length - 1));
    assigns x[0 .. g.length - 1]; */
void ppi_spread_f32(float *x, ppi_grid g, ppi_window w, float share);

/*@ requires ppi_fits(g) && ppi_window_in(w, g) && \valid(x + (0 .. g.length - 1));
    assigns x[0 .. g.length - 1]; */
void ppi_spread_f64(double *x, ppi_grid g, ppi_window w, double share);

#endif
