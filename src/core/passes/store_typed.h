/* Template: see store.h. */

/*@ predicate PP_NAME(ppi_apart)(PP_T *a, integer a_length, PP_T *b, integer b_length) =
      \separated(a + (0 .. a_length - 1), b + (0 .. b_length - 1)); */

/*@ requires ppi_fits(g) && ppi_distinct(g) && ppi_inside(g, at);
    requires \valid(y + (0 .. g.length - 1));
    assigns y[0 .. g.length - 1];
    ensures stored: PP_NAME(pp_same)(y[ppi_offset(g, at)], value);
    ensures others_kept: \forall ppi_cell u; ppi_inside(g, u) && u != at ==>
      PP_NAME(pp_same)(y[ppi_offset(g, u)], \old(y[ppi_offset(g, u)])); */
void PP_NAME(ppi_store)(PP_T *y, ppi_grid g, ppi_cell at, PP_T value);

/* This adds to the contract in cells_typed.h. */
/*@ ensures zeros: \forall ppi_cell u; ppi_inside(g, u) ==>
      PP_NAME(pp_same)(y[ppi_offset(g, u)], (PP_T)0); */
void PP_NAME(ppi_zero)(PP_T *y, ppi_grid g); /* NOLINT(readability-redundant-declaration) */
