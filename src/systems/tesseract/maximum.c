#ifndef PP_T
#include "systems/tesseract/maximum.h"

/*@ predicate scanned(pp_cell t, integer h, integer w) = t.w < w || (t.w == w && t.h < h); */

#define PP_TEMPLATE "systems/tesseract/maximum.c"
#define PP_TYPES (PP_F32 | PP_I8)
#include "poolproof/typed/for_each_type.h"

#else

/*@ lemma PP_NAME(ppi_above_is_strict): \forall PP_T a; !PP_NAME(pp_above)(a, a);
    lemma PP_NAME(ppi_above_is_order): \forall PP_T a, b, c; PP_NAME(pp_above)(a, b) ==>
      (PP_NAME(pp_above)(b, c) || (!PP_NAME(pp_above)(c, b) && !PP_NAME(pp_nan)(c)) ==>
         PP_NAME(pp_above)(a, c));

    // The cells of the window that come before (h, w) are beaten.
    predicate PP_NAME(leads)(ppi_tesseract_plan p, PP_T *x, pp_cell o, pp_cell best, integer h,
                             integer w) =
      pp_tesseract_covers(p.scale, o, best) &&
      (pp_tesseract_first(p.scale, o, best) || scanned(best, h, w)) &&
      \forall pp_cell t; pp_tesseract_covers(p.scale, o, t) && scanned(t, h, w) ==>
        PP_NAME(pp_tesseract_beats)(p.scale, o, best, x[ppi_offset(p.x, best)], t,
                                    x[ppi_offset(p.x, t)]); */

/*@ assigns \nothing;
    ensures \result <==> PP_NAME(pp_above)(a, b);
    ensures \result ==> !PP_NAME(pp_nan)(b); */
static bool PP_NAME(is_above)(PP_T a, PP_T b)
{
    return a > b;
}

pp_cell PP_NAME(ppi_tesseract_choose)(ppi_tesseract_plan plan, const PP_T *x, pp_cell o)
{
    pp_cell best = ppi_window_corner(plan, o);
    int64_t top = best.h, left = best.w;
    /*@ loop invariant left <= w <= left + plan.scale.x;
        loop invariant columns: PP_NAME(leads)(plan, x, o, best, top, w);
        loop assigns w, best;
        loop variant left + plan.scale.x - w; */
    for (int64_t w = left; w < left + plan.scale.x; w++) {
        /*@ loop invariant top <= h <= top + plan.scale.y;
            loop invariant rows: PP_NAME(leads)(plan, x, o, best, h, w);
            loop assigns h, best;
            loop variant top + plan.scale.y - h; */
        for (int64_t h = top; h < top + plan.scale.y; h++) {
            pp_cell at = {o.n, o.c, 0, h, w};
            if (PP_NAME(is_above)(x[ppi_locate(plan.x, at)], x[ppi_locate(plan.x, best)]))
                best = at;
        }
    }
    return best;
}

#endif
