/* Template: see sum.h. */

/* Adds the taps to +0, one at a time, in the window's order. */
/*@ requires ppi_fits(g) && ppi_window_in(w, g) && \valid_read(x + (0 .. g.length - 1));
    assigns \nothing; */
PP_NAME(ppi_real) PP_NAME(ppi_sum)(const PP_T *x, ppi_grid g, ppi_window w);
