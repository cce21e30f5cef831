/* Template: see lp_pool.h. */

/*@ requires ppi_fits(g) && ppi_window_in(w, g) && \valid_read(x + (0 .. g.length - 1));
    assigns \nothing; */
PP_T PP_NAME(ppi_lp_of)(ppi_lp lp, const PP_T *x, ppi_grid g, ppi_window w);
