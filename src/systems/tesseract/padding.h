/* Template: see tesseract_cells.h. */

/* Sets every cell for which ppi_is_padding holds. */
/*@ requires ppi_fits(g) && \valid(data + (0 .. g.length - 1)) && 1 <= scale.x && 1 <= scale.y;
    requires ppi_batch_readable(batch) && (batch.count == 0 || 2 * g.n.size <= batch.count);
    assigns data[0 .. g.length - 1]; */
void PP_NAME(ppi_fill_padding)(PP_T *data, ppi_grid g, ppi_batch batch, pp_tesseract_scale scale,
                               PP_T value);
