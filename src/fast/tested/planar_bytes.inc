#define VECTOR PP_NAME(ppi_v)

PPI_INLINE VECTOR PP_NAME(fold_down)(const PP_T *x, ppi_rows rows, int64_t count)
{
    VECTOR v = PP_NAME(ppi_vload_first)(x, count);
    for (int64_t row = 1; row < rows.count; row++)
        v = PP_NAME(ppi_vmax)(v, PP_NAME(ppi_vload_first)(x + rows.offsets[row], count));
    return v;
}

/* Writes the row's columns and no more, so that the padding around them stays. */
PPI_INLINE void PP_NAME(stage_row)(const PP_T *x, ppi_rows rows, int64_t width, PP_T *to)
{
    const int64_t lanes = (int64_t)PPI_BYTE_LANES;
    if (width < lanes) {
        PP_NAME(ppi_vstore_first)(to, PP_NAME(fold_down)(x, rows, width), width);
        return;
    }
    for (int64_t column = 0; column < width - lanes; column += lanes)
        PP_NAME(ppi_vstore)(to + column, PP_NAME(fold_down)(x + column, rows, lanes));
    PP_NAME(ppi_vstore)(to + width - lanes, PP_NAME(fold_down)(x + width - lanes, rows, lanes));
}

PPI_INLINE VECTOR PP_NAME(fold_across)(const PP_T *staged, const ppi_line *w)
{
    VECTOR v = PP_NAME(ppi_vload)(staged);
    for (int64_t tap = w->dilation; tap < w->span; tap += w->dilation)
        v = PP_NAME(ppi_vmax)(v, PP_NAME(ppi_vload)(staged + tap));
    return v;
}

PPI_INLINE void PP_NAME(fold_row)(const PP_T *staged, const ppi_line *w, int64_t count, PP_T *y,
                                  int64_t room)
{
    const int64_t lanes = (int64_t)PPI_BYTE_LANES;
    for (int64_t o = 0; o < count; o += lanes) {
        VECTOR v = PP_NAME(fold_across)(staged + o * w->stride, w);
        if (w->stride == 2)
            v = PP_NAME(ppi_vevens)(v, PP_NAME(fold_across)(staged + 2 * o + lanes, w));
        if (room - o >= lanes)
            PP_NAME(ppi_vstore)(y + o, v);
        else
            PP_NAME(ppi_vstore_first)(y + o, v, room - o);
    }
}

static void PP_NAME(pool_strip)(const ppi_planes *job, byte_strip s, int64_t first, int64_t end)
{
    const ppi_pool_plan plan = job->plan;
    const PP_T *x = (const PP_T *)job->x + s.from;
    _Alignas(PPI_WORKSPACE_ALIGNMENT) PP_T staged[PPI_BYTE_STRIP];
    int64_t most_rows = ppi_least(PPI_BYTE_STRIP / s.pitch, plan.h.output);
    memset(staged, PP_NAME(ppi_lowest), (size_t)(most_rows * s.pitch));
    ppi_slab slab = {0};
    for (ppi_band band = ppi_first_band(&plan.y, first, end); band.left > 0;
         band = ppi_next_band(&plan.y, band)) {
        ppi_move_slab(&slab, &plan, &band);
        PP_T *y = (PP_T *)job->y + ppi_slice(&plan.y, &band, band.d) + s.first;
        for (int64_t top = band.first; top < band.end; top += most_rows) {
            int64_t count = ppi_least(band.end - top, most_rows);
            for (int64_t i = 0; i < count; i++) {
                ppi_rows rows = ppi_rows_of(&slab, &plan, top + i);
                PP_NAME(stage_row)(x + rows.origin, rows, s.width, staged + i * s.pitch + LEAD);
            }
            for (int64_t i = 0; i < count; i++) {
                int64_t room =
                    s.count == plan.w.output ? ppi_room(&plan.y, band.end - top - i) : s.count;
                PP_NAME(fold_row)
                (staged + i * s.pitch + s.corner, &plan.w, s.count, y + (top + i) * plan.y.h.stride,
                 room);
            }
        }
    }
}

#undef VECTOR
