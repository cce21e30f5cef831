/* The adjoint of a window's sum. */
#ifndef POOLPROOF_POOL_GRADIENT_SPREAD_H
#define POOLPROOF_POOL_GRADIENT_SPREAD_H

#include "core/numeric.h"
#include "core/window.h"

/* Adds `share` to every tap. */

/*@ requires ppi_fits(g) && ppi_window_in(w, g) && \valid(x + (0 .. g.length - 1));
    assigns x[0 .. g.length - 1]; */
void ppi_spread_f32(float *x, ppi_grid g, ppi_window w, float share);

/*@ requires ppi_fits(g) && ppi_window_in(w, g) && \valid(x + (0 .. g.length - 1));
    assigns x[0 .. g.length - 1]; */
void ppi_spread_f64(double *x, ppi_grid g, ppi_window w, double share);

#endif
