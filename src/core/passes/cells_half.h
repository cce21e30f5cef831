/* Template: copies between a 16-bit tensor and a workspace of floats. */

/*@ requires ppi_fits(from) && ppi_fits(to) && ppi_congruent(from, to);
    requires \valid_read(x + (0 .. from.length - 1)) && \valid(y + (0 .. to.length - 1));
    assigns y[0 .. to.length - 1]; */
void PP_NAME(ppi_widen_cells)(const PP_T *x, ppi_grid from, float *y, ppi_grid to);

/*@ requires ppi_fits(from) && ppi_fits(to) && ppi_congruent(from, to);
    requires \valid_read(x + (0 .. from.length - 1)) && \valid(y + (0 .. to.length - 1));
    assigns y[0 .. to.length - 1]; */
void PP_NAME(ppi_narrow_cells)(const float *x, ppi_grid from, PP_T *y, ppi_grid to);
