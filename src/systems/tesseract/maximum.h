/* The maximum of one window of Tesseract's Maxpool: TESS-MAX. */
#ifndef POOLPROOF_SYSTEMS_TESSERACT_MAXIMUM_H
#define POOLPROOF_SYSTEMS_TESSERACT_MAXIMUM_H

#include "systems/tesseract/cells.h"

#define PP_TEMPLATE "systems/tesseract/maximum.h"
#define PP_TYPES (PP_F32 | PP_I8)
#include "poolproof/typed/for_each_type.h"

#elif defined PP_T

/*@ // pp_tesseract_maximum, for a plan.
    predicate PP_NAME(ppi_chosen)(ppi_tesseract_plan p, PP_T *x, pp_cell o, pp_cell chosen,
                                  PP_T y) =
      pp_tesseract_covers(p.scale, o, chosen) && PP_NAME(pp_same)(y, x[ppi_offset(p.x, chosen)]) &&
      \forall pp_cell t; pp_tesseract_covers(p.scale, o, t) ==>
        PP_NAME(pp_tesseract_beats)(p.scale, o, chosen, y, t, x[ppi_offset(p.x, t)]); */

/* The cell of x that output o takes. */
/*@ requires ppi_tesseract_ok(plan, PP_TESSERACT_MAXPOOL) && ppi_inside(plan.y, o);
    requires \valid_read(x + (0 .. plan.x.length - 1));
    assigns \nothing;
    ensures inside: ppi_inside(plan.x, \result) &&
      \forall pp_cell t; pp_tesseract_covers(plan.scale, o, t) ==> ppi_inside(plan.x, t);
    ensures chosen: PP_NAME(ppi_chosen)(plan, x, o, \result, x[ppi_offset(plan.x, \result)]); */
pp_cell PP_NAME(ppi_tesseract_choose)(ppi_tesseract_plan plan, const PP_T *x, pp_cell o);

#endif
