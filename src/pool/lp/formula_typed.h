/* Template: see lp_formula.h. */

/* One tap's term. */
/*@ assigns \nothing; */
PP_T PP_NAME(ppi_lp_power)(ppi_lp lp, PP_T x);

/* The result, from the sum of the terms. */
/*@ assigns \nothing; */
PP_T PP_NAME(ppi_lp_root)(ppi_lp lp, PP_T sum);

/* The derivative of the result `y` with respect to the tap `x`: GRAD-LP. */
/*@ assigns \nothing; */
PP_T PP_NAME(ppi_lp_slope)(ppi_lp lp, PP_T x, PP_T y);
