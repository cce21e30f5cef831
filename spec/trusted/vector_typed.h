/* Template: see vector.h. */

/* NOLINTBEGIN(readability-redundant-declaration) */

/*@ requires whole: \valid_read(from + (0 .. PP_NAME(PPI_LANES) - 1));
    assigns \nothing; */
PP_NAME(ppi_vector) PP_NAME(ppi_vector_load)(const PP_T *from);

/*@ requires whole: \valid(to + (0 .. PP_NAME(PPI_LANES) - 1));
    assigns to[0 .. PP_NAME(PPI_LANES) - 1]; */
void PP_NAME(ppi_vector_store)(PP_T *to, PP_NAME(ppi_vector) vector);

/*@ assigns \nothing; */
PP_NAME(ppi_vector) PP_NAME(ppi_vector_splat)(PP_T value);

/* Bytes are widened to 32 bits, and their sums wrap. */
/*@ assigns \nothing; */
PP_NAME(ppi_sums) PP_NAME(ppi_vector_add)(PP_NAME(ppi_sums) sums, PP_NAME(ppi_vector) terms);

/*@ requires whole: \valid(to + (0 .. PP_NAME(PPI_LANES) - 1));
    assigns to[0 .. PP_NAME(PPI_LANES) - 1]; */
void PP_NAME(ppi_vector_store_sums)(PP_NAME(ppi_lane_sum) * to, PP_NAME(ppi_sums) sums);

/* NOLINTEND(readability-redundant-declaration) */
