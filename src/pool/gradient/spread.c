#ifndef PP_T
#include "pool/gradient/spread.h"

#define PP_TEMPLATE "pool/gradient/spread.c"
#define PP_TYPES (PP_F32 | PP_F64)
#include "poolproof/typed/for_each_type.h"

#else

void PP_NAME(ppi_spread)(PP_T *x, ppi_grid g, ppi_window w, PP_T share)
{
    /*@ loop invariant ppi_scanning(w, t);
        loop assigns t, x[0 .. g.length - 1];
        loop variant ppi_taps_left(w, t); */
    for (pp_cell t = ppi_first_tap(w); ppi_more_taps(w, t); t = ppi_next_tap(w, t))
        x[ppi_locate(g, t)] += share;
}

#endif
