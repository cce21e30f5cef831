/* Template: see cells.h. */

/*@ requires ppi_fits(g) && \valid(y + (0 .. g.length - 1));
    assigns y[0 .. g.length - 1]; */
void PP_NAME(ppi_zero)(PP_T *y, ppi_grid g);
