typedef struct {
    PP_T lane[PP_NAME(PPI_LANES)];
} PP_NAME(ppi_vector);

typedef struct {
    PP_NAME(running_sum) lane[PP_NAME(PPI_LANES)];
} PP_NAME(ppi_sums);

static inline PP_NAME(ppi_vector) PP_NAME(ppi_vector_load)(const PP_T *from)
{
    PP_NAME(ppi_vector) vector = {0};
    memcpy(vector.lane, from, sizeof vector.lane);
    return vector;
}

static inline void PP_NAME(ppi_vector_store)(PP_T *to, PP_NAME(ppi_vector) vector)
{
    memcpy(to, vector.lane, sizeof vector.lane);
}

static inline PP_NAME(ppi_vector) PP_NAME(ppi_vector_splat)(PP_T value)
{
    PP_NAME(ppi_vector) vector = {0};
    for (int i = 0; i < PP_NAME(PPI_LANES); i++)
        vector.lane[i] = value;
    return vector;
}

static inline PP_NAME(ppi_sums)
    PP_NAME(ppi_vector_add)(PP_NAME(ppi_sums) sums, PP_NAME(ppi_vector) terms)
{
    for (int i = 0; i < PP_NAME(PPI_LANES); i++)
        sums.lane[i] += (PP_NAME(running_sum))terms.lane[i];
    return sums;
}

static inline void PP_NAME(ppi_vector_store_sums)(PP_NAME(ppi_lane_sum) * to,
                                                  PP_NAME(ppi_sums) sums)
{
    memcpy(to, sums.lane, sizeof sums.lane);
}
