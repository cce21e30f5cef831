/*@ requires ppi_group_ok(g, PPI_LANES) && 1 <= loaded <= PPI_LANES;
    requires \valid_read(x + (0 .. g.fourth.x + loaded - 1));
    assigns \nothing; */
PPI_INLINE tally PP_NAME(with_tap)(tally t, ppi_group g, int64_t loaded, const PP_T *x)
{
    return (tally){ppi_vadd_i32(t.first, PP_NAME(ppi_vload_widened)(x, loaded)),
                   ppi_vadd_i32(t.second, PP_NAME(ppi_vload_widened)(x + g.second.x, loaded)),
                   ppi_vadd_i32(t.third, PP_NAME(ppi_vload_widened)(x + g.third.x, loaded)),
                   ppi_vadd_i32(t.fourth, PP_NAME(ppi_vload_widened)(x + g.fourth.x, loaded))};
}

/*@ requires \valid_read(pool) && ppi_group_ok(g, PPI_LANES);
    requires \valid(y + (0 .. g.fourth.y + g.count - 1));
    assigns y[0 .. g.fourth.y + g.count - 1]; */
PPI_INLINE void PP_NAME(store_group)(const pp_pool *pool, recipe r, ppi_group g, tally t,
                                     const PP_T *x, PP_T *y)
{
    (void)x;
    PP_NAME(ppi_vstore_narrowed)(y, averages(pool, r, t.first), g.count);
    PP_NAME(ppi_vstore_narrowed)(y + g.second.y, averages(pool, r, t.second), g.count);
    PP_NAME(ppi_vstore_narrowed)(y + g.third.y, averages(pool, r, t.third), g.count);
    PP_NAME(ppi_vstore_narrowed)(y + g.fourth.y, averages(pool, r, t.fourth), g.count);
}

#include "fast/blocked_band.inc"
