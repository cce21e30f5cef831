void PP_NAME(ppi_fill_padding)(PP_T *data, ppi_grid g, ppi_batch batch, pp_tesseract_scale scale,
                               PP_T value)
{
    /*@ loop assigns at, data[0 .. g.length - 1]; loop variant ppi_cells_left(g, at); */
    for (ppi_cell at = {0}; ppi_holds(g, at); at = ppi_next_cell(g, at))
        if (ppi_is_padding(batch, scale, at))
            data[ppi_locate(g, at)] = value;
}
