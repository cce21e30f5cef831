void PP_NAME(ppi_store)(PP_T *y, ppi_grid g, ppi_cell at, PP_T value)
{
    y[ppi_locate(g, at)] = value;
}

void PP_NAME(ppi_zero)(PP_T *y, ppi_grid g)
{
    /*@ loop invariant ppi_walking(g, at);
        loop invariant zeros: \forall ppi_cell u; ppi_inside(g, u) && ppi_before(u, at) ==>
          PP_NAME(pp_same)(y[ppi_offset(g, u)], (PP_T)0);
        loop assigns at, y[0 .. g.length - 1];
        loop variant ppi_cells_left(g, at); */
    for (ppi_cell at = {0}; ppi_holds(g, at); at = ppi_next_cell(g, at))
        y[ppi_locate(g, at)] = 0;
}
