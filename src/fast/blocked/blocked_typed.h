/* Template: see blocked.h. */

/* These record and compute a call, or decline it. */
bool PP_NAME(ppi_offer_blocked_max)(pp_fast *fast, const ppi_pool_call *call, const PP_T *x,
                                    PP_T *y, int64_t *indices);
bool PP_NAME(ppi_offer_blocked_average)(pp_fast *fast, const ppi_pool_call *call, const PP_T *x,
                                        PP_T *y);

/* Work on a ppi_blocked_job. The items of the first are bands, and those of the second tiles. */
PPI_DECLARE(void, PP_NAME(ppi_blocked_indices),
            (const void *job, int64_t first, int64_t end, int32_t part));
PPI_DECLARE(void, PP_NAME(ppi_blocked_doubling),
            (const void *job, int64_t first, int64_t end, int32_t part));
