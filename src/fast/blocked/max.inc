#define VECTOR PP_NAME(ppi_v)

typedef struct {
    ppi_max_rule rule;
    PP_T start, low, high;
    bool clamps;
} PP_NAME(recipe);

typedef struct {
    VECTOR best;
    ppi_mask sure; /* lanes in which no tap was NaN, and the first of equals wins */
} PP_NAME(tally);

/*@ requires \valid_read(pool);
    assigns \nothing; */
static PP_NAME(recipe) PP_NAME(recipe_for)(const pp_pool *pool, ppi_blocked job, pp_cell o)
{
    (void)o;
    ppi_max_rule rule = {pool->policy.nan, pool->policy.tie, pool->policy.start};
#if PP_TYPE & PP_BYTES
    return (PP_NAME(recipe)){
        rule, PP_LOWEST, (PP_T)ppi_truncate_f32(job.low, PP_LOWEST, PP_HIGHEST),
        (PP_T)ppi_truncate_f32(job.high, PP_LOWEST, PP_HIGHEST), pool->clamp != 0};
#else
    return (recipe_f32){rule, rule.start == PP_START_FIRST_TAP ? ppi_bottom_f32 : ppi_lowest_f32,
                        job.low, job.high, pool->clamp != 0};
#endif
}

/*@ assigns \nothing; */
PPI_INLINE PP_NAME(tally) PP_NAME(first_tally)(PP_NAME(recipe) r)
{
    return (PP_NAME(tally)){PP_NAME(ppi_vsplat)(r.start),
                            ppi_mask_first(r.rule.tie == PP_TIE_LAST ? 0 : PPI_LANES)};
}

/*@ requires 1 <= loaded <= WIDTH && \valid_read(x + (0 .. loaded - 1));
    assigns \nothing; */
PPI_INLINE PP_NAME(tally) PP_NAME(with_tap)(PP_NAME(tally) t, int64_t loaded, const PP_T *x)
{
    VECTOR tap = PP_NAME(ppi_vload_first)(x, loaded);
#if PP_TYPE == PP_F32
    tap = ppi_vheld_f32(tap);
    t.sure = ppi_vordered_f32(t.sure, tap, tap);
#endif
    return (PP_NAME(tally)){PP_NAME(ppi_vmax)(tap, t.best), t.sure};
}

/*@ requires 1 <= loaded <= WIDTH;
    requires \valid_read(x + (0 .. loaded - 1)) && \valid_read(next + (0 .. loaded - 1));
    assigns \nothing; */
PPI_INLINE PP_NAME(tally)
    PP_NAME(with_taps)(PP_NAME(tally) t, int64_t loaded, const PP_T *x, const PP_T *next)
{
    VECTOR first = PP_NAME(ppi_vload_first)(x, loaded);
    VECTOR second = PP_NAME(ppi_vload_first)(next, loaded);
#if PP_TYPE == PP_F32
    first = ppi_vheld_f32(first);
    second = ppi_vheld_f32(second);
    t.sure = ppi_vordered_f32(t.sure, first, second);
#endif
    return (PP_NAME(tally)){PP_NAME(ppi_vmax)(PP_NAME(ppi_vmax)(second, first), t.best), t.sure};
}

/*@ assigns \nothing; */
PPI_INLINE bool PP_NAME(is_sure)(PP_NAME(tally) t)
{
#if PP_TYPE == PP_F32
    return ppi_mask_all(t.sure);
#else
    /* Equal bytes are the same byte, so no rule changes their maximum. */
    (void)t;
    return true;
#endif
}

/*@ requires ppi_taps_ok(taps) && 1 <= count <= WIDTH && \valid(y + (0 .. count - 1));
    requires \valid_read(x + (0 .. ppi_last_tap(taps) + count - 1));
    assigns y[0 .. count - 1]; */
PPI_INLINE void PP_NAME(finish)(const pp_pool *pool, PP_NAME(recipe) r, ppi_taps taps,
                                int64_t count, PP_NAME(tally) t, const PP_T *x, PP_T *y)
{
    (void)pool;
    VECTOR best = t.best;
#if PP_TYPE == PP_F32
    if (ppi_seldom(!is_sure_f32(t) && !taps.empty))
        best = maximum_by_rule(r.rule, ppi_vsplat_f32(r.start), taps, count, x);
#else
    (void)taps;
    (void)x;
#endif
    if (ppi_seldom(r.clamps))
        best = PP_NAME(ppi_vmin)(PP_NAME(ppi_vsplat)(r.high),
                                 PP_NAME(ppi_vmax)(PP_NAME(ppi_vsplat)(r.low), best));
    PP_NAME(ppi_vstore_first)(y, best, count);
}

#include "fast/blocked/band.inc"

#undef VECTOR
