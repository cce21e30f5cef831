void PP_NAME(ppi_widen_cells)(const PP_T *x, ppi_grid from, float *y, ppi_grid to)
{
    /*@ loop invariant ppi_walking(to, at);
        loop assigns at, y[0 .. to.length - 1];
        loop variant ppi_cells_left(to, at); */
    for (ppi_cell at = {0}; ppi_holds(to, at); at = ppi_next_cell(to, at))
        y[ppi_locate(to, at)] = PP_NAME(ppi_widen)(x[ppi_locate(from, at)]);
}

void PP_NAME(ppi_narrow_cells)(const float *x, ppi_grid from, PP_T *y, ppi_grid to)
{
    /*@ loop invariant ppi_walking(to, at);
        loop assigns at, y[0 .. to.length - 1];
        loop variant ppi_cells_left(to, at); */
    for (ppi_cell at = {0}; ppi_holds(to, at); at = ppi_next_cell(to, at))
        y[ppi_locate(to, at)] = PP_NAME(ppi_narrow)(x[ppi_locate(from, at)]);
}
