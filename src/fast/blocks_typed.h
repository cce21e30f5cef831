/* Template: see blocks.h. The block is `count` channels from w.c. Each result fills a whole
 * vector, whose lanes past `count` mean nothing. */

/*@ requires ppi_block_in(g, w.c, count) && count <= PP_NAME(PPI_LANES) && ppi_window_in(w, g);
    requires \valid_read(x + (0 .. g.length - 1));
    requires \valid(maxima + (0 .. PP_NAME(PPI_LANES) - 1));
    assigns maxima[0 .. PP_NAME(PPI_LANES) - 1]; */
void PPI_OLD_NAME(ppi_block_max)(ppi_max_rule rule, const PP_T *x, ppi_grid g, ppi_window w,
                                 int64_t count, PP_T *maxima);

/*@ requires ppi_block_in(g, w.c, count) && count <= PP_NAME(PPI_LANES) && ppi_window_in(w, g);
    requires \valid_read(x + (0 .. g.length - 1));
    requires \valid(sums + (0 .. PP_NAME(PPI_LANES) - 1));
    assigns sums[0 .. PP_NAME(PPI_LANES) - 1]; */
void PPI_OLD_NAME(ppi_block_sum)(const PP_T *x, ppi_grid g, ppi_window w, int64_t count,
                                 PP_NAME(ppi_lane_sum) * sums);
