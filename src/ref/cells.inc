void PP_NAME(ppi_zero)(PP_T *y, ppi_grid g)
{
    /*@ loop invariant ppi_walking(g, at);
        loop assigns at, y[0 .. g.length - 1];
        loop variant ppi_cells_left(g, at); */
    for (ppi_cell at = {0}; ppi_holds(g, at); at = ppi_next_cell(g, at))
        y[ppi_locate(g, at)] = 0;
}
