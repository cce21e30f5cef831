/* Template: see clamp.h. */

/*@ requires \valid_read(pool) && ppi_fits(g) && \valid(y + (0 .. g.length - 1));
    assigns y[0 .. g.length - 1]; */
void PP_NAME(ppi_clamp_cells)(const pp_pool *pool, PP_T *y, ppi_grid g);
