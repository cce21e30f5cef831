#ifndef PP_T
#include "systems/tesseract/cells.h"

bool ppi_is_padding(ppi_batch batch, pp_tesseract_scale scale, pp_cell at)
{
    return batch.count != 0 &&
           (at.h >= batch.sizes[2 * at.n] / scale.y || at.w >= batch.sizes[2 * at.n + 1] / scale.x);
}

int64_t ppi_locate_stacked(ppi_tesseract_plan plan, ppi_batch batch, pp_cell at)
{
    pp_tesseract_scale scale = plan.scale;
    int64_t slot = ppi_flat(at.w % scale.x, scale.x, at.h % scale.y, scale.y);
    int64_t channel = ppi_flat(slot, scale.x * scale.y, at.c, plan.x.c.size);
    pp_cell to = {at.n, channel, 0, at.h / scale.y, at.w / scale.x};
    if (!ppi_holds(plan.y, to) || ppi_is_padding(batch, scale, to))
        return -1;
    return ppi_locate(plan.y, to);
}

int64_t ppi_locate_step(ppi_grid x, int64_t channel, int64_t step)
{
    if (step < 0)
        return -1;
    int64_t row = step / x.w.size;
    pp_cell at = {row / x.h.size, channel, 0, row % x.h.size, step % x.w.size};
    return ppi_holds(x, at) ? ppi_locate(x, at) : -1;
}

#define PP_TEMPLATE "systems/tesseract/cells.c"
#define PP_TYPES (PP_F32 | PP_I8 | PP_I64)
#include "poolproof/typed/for_each_type.h"

#else

void PP_NAME(ppi_fill_padding)(PP_T *data, ppi_grid g, ppi_batch batch, pp_tesseract_scale scale,
                               PP_T value)
{
    /*@ loop assigns at, data[0 .. g.length - 1]; loop variant ppi_cells_left(g, at); */
    for (pp_cell at = {0}; ppi_holds(g, at); at = ppi_next_cell(g, at))
        if (ppi_is_padding(batch, scale, at))
            data[ppi_locate(g, at)] = value;
}

#endif
