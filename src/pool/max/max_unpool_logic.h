/* Template: what max-unpool computes (UNPOOL-VALUE), in the terms of unpool_plan.h. */

/*@ // `value` is that of the last cell of x that goes to `to`, or +0 if none does.
    predicate PP_NAME(ppi_receives)(ppi_scatter_plan p, PP_T *x, int64_t *indices, pp_cell to,
                                    PP_T value) =
      (PP_NAME(pp_same)(value, (PP_T)0) && \forall pp_cell u; !ppi_goes_to(p, indices, u, to)) ||
      \exists pp_cell last; ppi_goes_to(p, indices, last, to) &&
        PP_NAME(pp_same)(value, x[ppi_offset(p.from, last)]) &&
        \forall pp_cell u; ppi_goes_to(p, indices, u, to) ==> !ppi_before(last, u);

    predicate PP_NAME(ppi_unpooled){Before, After}(ppi_scatter_plan p, PP_T *x, int64_t *indices,
                                                   PP_T *y) =
      \forall pp_cell to; ppi_inside(p.to, to) ==>
        PP_NAME(ppi_receives){Before}(p, x, indices, to, \at(y[ppi_offset(p.to, to)], After)); */
