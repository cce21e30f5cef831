/* Template: see vector.h. */

/* NOLINTBEGIN(readability-redundant-declaration) */

/*@ requires count: 0 <= count <= PP_NAME(PPI_WIDTH);
    requires first: \valid_read(from + (0 .. count - 1));
    assigns \nothing; */
PP_NAME(ppi_v) PP_NAME(ppi_vload_first)(const PP_T *from, int64_t count);

/*@ requires count: 0 <= count <= PP_NAME(PPI_WIDTH);
    requires first: \valid(to + (0 .. count - 1));
    assigns to[0 .. count - 1]; */
void PP_NAME(ppi_vstore_first)(PP_T *to, PP_NAME(ppi_v) v, int64_t count);

/*@ assigns \nothing; */
PP_NAME(ppi_v) PP_NAME(ppi_vsplat)(PP_T value);
/*@ assigns \nothing; */
PP_NAME(ppi_v) PP_NAME(ppi_vmax)(PP_NAME(ppi_v) a, PP_NAME(ppi_v) b);
/*@ assigns \nothing; */
PP_NAME(ppi_v) PP_NAME(ppi_vmin)(PP_NAME(ppi_v) a, PP_NAME(ppi_v) b);

#if PP_TYPE & PP_BYTES
/*@ requires count: 0 <= count <= PPI_LANES;
    requires first: \valid_read(from + (0 .. count - 1));
    assigns \nothing; */
ppi_v_i32 PP_NAME(ppi_vload_widened)(const PP_T *from, int64_t count);

/*@ requires count: 0 <= count <= PPI_LANES;
    requires first: \valid(to + (0 .. count - 1));
    assigns to[0 .. count - 1]; */
void PP_NAME(ppi_vstore_narrowed)(PP_T *to, ppi_v_i32 v, int64_t count);
#endif

/* NOLINTEND(readability-redundant-declaration) */
