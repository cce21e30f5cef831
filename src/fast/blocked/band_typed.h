/* Template: these compute one band. band.inc has their contract. */
PPI_DECLARE(void, PP_NAME(ppi_blocked_max),
            (const pp_pool *pool, ppi_blocked job, ppi_band band, const PP_T *x, PP_T *y));
PPI_DECLARE(void, PP_NAME(ppi_blocked_average),
            (const pp_pool *pool, ppi_blocked job, ppi_band band, const PP_T *x, PP_T *y));
