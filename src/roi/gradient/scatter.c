#ifndef PP_T
#include "roi/gradient/scatter.h"

#include "roi/kept.h"

#define PP_TEMPLATE "roi/gradient/scatter.c"
#define PP_TYPES (PP_F32 | PP_F64)
#include "poolproof/typed/for_each_type.h"

#else

/* ROIGRAD-ORDER */
void PP_NAME(ppi_roi_scatter)(ppi_roi_plan plan, ppi_roi_deltas deltas, PP_T *dx, ppi_grid g)
{
    const pp_cell size = plan.output;
    PP_NAME(ppi_zero)(dx, g);
    /*@ loop invariant 0 <= r <= size.n;
        loop invariant gaps: PP_NAME(ppi_keeps_gaps){Pre, Here}(g, dx);
        loop invariant sums: PPI_SUMMED(r, 0, 0, 0);
        loop assigns r, dx[0 .. g.length - 1];
        loop variant size.n - r; */
    for (int64_t r = 0; r < size.n; r++)
        /*@ loop invariant 0 <= c <= size.c;
            loop invariant gaps: PP_NAME(ppi_keeps_gaps){Pre, Here}(g, dx);
            loop invariant sums: PPI_SUMMED(r, c, 0, 0);
            loop assigns c, dx[0 .. g.length - 1];
            loop variant size.c - c; */
        for (int64_t c = 0; c < size.c; c++)
            /*@ loop invariant 0 <= h <= size.h;
                loop invariant gaps: PP_NAME(ppi_keeps_gaps){Pre, Here}(g, dx);
                loop invariant sums: PPI_SUMMED(r, c, h, 0);
                loop assigns h, dx[0 .. g.length - 1];
                loop variant size.h - h; */
            for (int64_t h = 0; h < size.h; h++)
                /*@ loop invariant 0 <= w <= size.w;
                    loop invariant gaps: PP_NAME(ppi_keeps_gaps){Pre, Here}(g, dx);
                    loop invariant sums: PPI_SUMMED(r, c, h, w);
                    loop assigns w, dx[0 .. g.length - 1];
                    loop variant size.w - w; */
                for (int64_t w = 0; w < size.w; w++) {
                    /*@ assert kept: PPI_INPUTS_APART ==>
                          ppi_buffers_kept{Pre, Here}(plan.boxes, deltas.dy, deltas.grid); */
                    /*@ assert stay: PPI_INPUTS_APART ==>
                          ppi_inputs_stay{Pre, Here}(plan, deltas.dy, deltas.grid); */
                    PP_NAME(ppi_roi_spread)(plan, deltas, (pp_cell){r, c, 0, h, w}, dx, g);
                }
}

#endif
