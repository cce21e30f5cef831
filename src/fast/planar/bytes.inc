#define VECTOR PP_NAME(ppi_v)

/* The maximum of `count` bytes at each of the taps. */
PPI_INLINE VECTOR PP_NAME(fold)(const PP_T *x, byte_taps taps, int64_t count)
{
    VECTOR v = PP_NAME(ppi_vmax)(PP_NAME(ppi_vload_first)(x, count),
                                 PP_NAME(ppi_vload_first)(x + taps.second, count));
    v = PP_NAME(ppi_vmax)(v, PP_NAME(ppi_vload_first)(x + taps.third, count));
    for (int64_t i = 3; __builtin_expect(i < taps.count, 0); i++)
        v = PP_NAME(ppi_vmax)(v, PP_NAME(ppi_vload_first)(x + taps.offsets[i], count));
    return v;
}

/* Writes the rows' columns and no more, so that the padding around them stays. */
static void PP_NAME(stage_rows)(const PP_T *x, int64_t step, byte_taps down, int64_t rows,
                                const byte_strip *s, PP_T *to)
{
    const int64_t lanes = (int64_t)PPI_BYTE_LANES;
    const int64_t width = s->width;
    const int64_t pitch = s->pitch;
    if (width < lanes) {
        for (int64_t i = 0; i < rows; i++) {
            PP_T *row = to + i * pitch;
            PP_NAME(ppi_vstore_first)(row, PP_NAME(fold)(x + i * step, down, width), width);
        }
        return;
    }
    for (int64_t i = 0; i < rows; i++) {
        const PP_T *from = x + i * step;
        PP_T *row = to + i * pitch;
        for (int64_t column = 0; column < width - lanes; column += lanes)
            PP_NAME(ppi_vstore)(row + column, PP_NAME(fold)(from + column, down, lanes));
        PP_NAME(ppi_vstore)(row + width - lanes, PP_NAME(fold)(from + width - lanes, down, lanes));
    }
}

/* The first output row has `room`: see ppi_room. */
static void PP_NAME(fold_rows)(const PP_T *staged, byte_taps across, int64_t rows,
                               const byte_strip *strip, PP_T *y, int64_t room)
{
    const int64_t lanes = (int64_t)PPI_BYTE_LANES;
    const byte_strip s = *strip;
    for (int64_t i = 0; i < rows; i++, room -= s.room_step) {
        const PP_T *from = staged + i * s.pitch;
        PP_T *to = y + i * s.y_stride;
        for (int64_t o = 0; o < s.count; o += lanes, from += lanes) {
            VECTOR v = PP_NAME(fold)(from, across, lanes);
            if (s.stride == 2) {
                from += lanes;
                v = PP_NAME(ppi_vevens)(v, PP_NAME(fold)(from, across, lanes));
            }
            if (room - o >= lanes)
                PP_NAME(ppi_vstore)(to + o, v);
            else
                PP_NAME(ppi_vstore_first)(to + o, v, room - o);
        }
    }
}

static void PP_NAME(pool_strip)(const ppi_planar_job *job, byte_strip s, byte_taps across,
                                int64_t first, int64_t end)
{
    const ppi_pool_plan *plan = &job->plan;
    const PP_T *x = (const PP_T *)job->x + s.from;
    const ppi_interior inside = ppi_interior_of(&plan->h);
    const int64_t step = ppi_row_step(plan, inside);
    _Alignas(PPI_WORKSPACE_ALIGNMENT) PP_T staged[PPI_BYTE_STRIP];
    int64_t most_rows = ppi_least(PPI_BYTE_STRIP / s.pitch, plan->h.output);
    memset(staged, PP_LOWEST, (size_t)(most_rows * s.pitch));
    ppi_slab slab = {0};
    for (ppi_band band = ppi_first_band(&plan->y, first, end); band.left > 0;
         band = ppi_next_band(&plan->y, band)) {
        ppi_move_slab(&slab, plan, &band);
        PP_T *y = (PP_T *)job->y + ppi_slice(&plan->y, &band, band.d) + s.first;
        for (int64_t top = band.first; top < band.end; top += most_rows) {
            int64_t bottom = ppi_least(band.end, top + most_rows);
            for (int64_t row = top; row < bottom;) {
                int64_t alike = ppi_alike(inside, row, bottom);
                ppi_rows rows = ppi_rows_of(&slab, plan, row);
                PP_NAME(stage_rows)
                (x + rows.origin, step, taps_at(rows.offsets, rows.count), alike, &s,
                 staged + (row - top) * s.pitch + LEAD);
                row += alike;
            }
            PP_NAME(fold_rows)
            (staged + s.corner, across, bottom - top, &s, y + top * s.y_stride,
             s.count + (band.end - top - 1) * s.room_step);
        }
    }
}

#undef VECTOR
