#include "fast/blocks.h"
#include "fast/blocked.h"

int64_t ppi_locate_block(ppi_grid g, ppi_cell at, int64_t count)
{
    at.c += count - 1;
    return ppi_locate(g, at) - (count - 1);
}

ppi_grid ppi_pixels(ppi_grid g)
{
    g.c.size = 1;
    return g;
}
