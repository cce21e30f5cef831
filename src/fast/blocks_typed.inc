/* A partial block goes through a copy, so that nothing past it is read (FAST-BOUNDS). */
/*@ requires 1 <= count <= PP_NAME(PPI_LANES) && \valid_read(from + (0 .. count - 1));
    assigns \nothing; */
static PP_NAME(ppi_vector) PP_NAME(load_block)(const PP_T *from, int64_t count)
{
    if (count == PP_NAME(PPI_LANES))
        return PP_NAME(ppi_vector_load)(from);
    PP_T lanes[PP_NAME(PPI_LANES)] = {0};
    /*@ loop invariant 0 <= i <= count;
        loop assigns i, lanes[0 .. PP_NAME(PPI_LANES) - 1];
        loop variant count - i; */
    for (int64_t i = 0; i < count; i++)
        lanes[i] = from[i];
    return PP_NAME(ppi_vector_load)(lanes);
}

void PPI_OLD_NAME(ppi_block_max)(ppi_max_rule rule, const PP_T *x, ppi_grid g, ppi_window w,
                                 int64_t count, PP_T *maxima)
{
    bool unset = rule.start == PP_START_FIRST_TAP;
    PP_NAME(ppi_vector) best = PP_NAME(ppi_vector_splat)(PP_NAME(ppi_lowest));
    if (unset)
        best = PP_NAME(ppi_vector_splat)(PP_NAME(ppi_bottom));
    /*@ loop invariant ppi_scanning(w, t);
        loop assigns t, best, unset;
        loop variant ppi_taps_left(w, t); */
    for (ppi_cell t = ppi_first_tap(w); ppi_more_taps(w, t); t = ppi_next_tap(w, t)) {
        PP_NAME(ppi_vector) tap = PP_NAME(load_block)(x + ppi_locate_block(g, t, count), count);
        best = unset ? tap : PP_NAME(larger)(rule, tap, best);
        unset = false;
    }
    PP_NAME(ppi_vector_store)(maxima, best);
}

void PPI_OLD_NAME(ppi_block_sum)(const PP_T *x, ppi_grid g, ppi_window w, int64_t count,
                                 PP_NAME(ppi_lane_sum) * sums)
{
    PP_NAME(ppi_sums) running = {0};
    /*@ loop invariant ppi_scanning(w, t);
        loop assigns t, running;
        loop variant ppi_taps_left(w, t); */
    for (ppi_cell t = ppi_first_tap(w); ppi_more_taps(w, t); t = ppi_next_tap(w, t)) {
        PP_NAME(ppi_vector) tap = PP_NAME(load_block)(x + ppi_locate_block(g, t, count), count);
        running = PP_NAME(ppi_vector_add)(running, tap);
    }
    PP_NAME(ppi_vector_store_sums)(sums, running);
}
