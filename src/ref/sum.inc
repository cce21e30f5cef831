PP_NAME(ppi_real) PP_NAME(ppi_sum)(const PP_T *x, ppi_grid g, ppi_window w)
{
    PP_NAME(ppi_real) sum = 0;
    /*@ loop invariant ppi_scanning(w, t);
        loop assigns t, sum;
        loop variant ppi_taps_left(w, t); */
    for (ppi_cell t = ppi_first_tap(w); ppi_more_taps(w, t); t = ppi_next_tap(w, t))
        sum += PP_NAME(ppi_widen)(x[ppi_locate(g, t)]);
    return sum;
}
