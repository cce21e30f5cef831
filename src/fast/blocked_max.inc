#define VECTOR PP_NAME(ppi_v)

typedef struct {
    ppi_max_rule rule;
    PP_T start, low, high;
} PP_NAME(recipe);

typedef struct {
    VECTOR first, second, third, fourth;
    ppi_mask unordered; /* lanes in which some tap was NaN */
} PP_NAME(tally);

/*@ requires \valid_read(pool);
    assigns \nothing; */
static PP_NAME(recipe) PP_NAME(recipe_for)(const pp_pool *pool, ppi_blocked job, ppi_cell o)
{
    (void)o;
    ppi_max_rule rule = {pool->policy.nan, pool->policy.tie, pool->policy.start};
#if PP_TYPE & PP_BYTES
    return (PP_NAME(recipe)){
        rule, PP_NAME(ppi_lowest),
        (PP_T)ppi_truncate_f32(job.low, PP_NAME(ppi_lowest), PP_NAME(ppi_highest)),
        (PP_T)ppi_truncate_f32(job.high, PP_NAME(ppi_lowest), PP_NAME(ppi_highest))};
#else
    return (recipe_f32){rule, rule.start == PP_START_LOWEST ? ppi_lowest_f32 : ppi_bottom_f32,
                        job.low, job.high};
#endif
}

/*@ assigns \nothing; */
PPI_INLINE PP_NAME(tally) PP_NAME(first_tally)(PP_NAME(recipe) r)
{
    VECTOR start = PP_NAME(ppi_vsplat)(r.start);
    return (PP_NAME(tally)){start, start, start, start, ppi_mask_first(0)};
}

/*@ requires ppi_group_ok(g, WIDTH) && 1 <= loaded <= WIDTH;
    requires \valid_read(x + (0 .. g.fourth.x + loaded - 1));
    assigns \nothing; */
PPI_INLINE PP_NAME(tally)
    PP_NAME(with_tap)(PP_NAME(tally) t, ppi_group g, int64_t loaded, const PP_T *x)
{
    VECTOR first = PP_NAME(ppi_vload_first)(x, loaded);
    VECTOR second = PP_NAME(ppi_vload_first)(x + g.second.x, loaded);
    VECTOR third = PP_NAME(ppi_vload_first)(x + g.third.x, loaded);
    VECTOR fourth = PP_NAME(ppi_vload_first)(x + g.fourth.x, loaded);
#if PP_TYPE == PP_F32
    t.unordered = ppi_mask_or(t.unordered, ppi_mask_or(ppi_vunordered_f32(first, second),
                                                       ppi_vunordered_f32(third, fourth)));
#endif
    return (PP_NAME(tally)){PP_NAME(ppi_vmax)(first, t.first), PP_NAME(ppi_vmax)(second, t.second),
                            PP_NAME(ppi_vmax)(third, t.third), PP_NAME(ppi_vmax)(fourth, t.fourth),
                            t.unordered};
}

/*@ requires 1 <= count <= WIDTH && \valid(y + (0 .. count - 1));
    assigns y[0 .. count - 1]; */
PPI_INLINE void PP_NAME(store)(PP_NAME(recipe) r, VECTOR best, int64_t count, PP_T *y)
{
    VECTOR raised = PP_NAME(ppi_vmax)(PP_NAME(ppi_vsplat)(r.low), best);
    PP_NAME(ppi_vstore_first)(y, PP_NAME(ppi_vmin)(PP_NAME(ppi_vsplat)(r.high), raised), count);
}

/*@ requires ppi_group_ok(g, WIDTH) && \valid_read(x + (0 .. ppi_last_load(g) + g.count - 1));
    requires \valid(y + (0 .. g.fourth.y + g.count - 1));
    assigns y[0 .. g.fourth.y + g.count - 1]; */
PPI_INLINE void PP_NAME(store_group)(const pp_pool *pool, PP_NAME(recipe) r, ppi_group g,
                                     PP_NAME(tally) t, const PP_T *x, PP_T *y)
{
    (void)pool;
#if PP_TYPE == PP_F32
    if (ppi_mask_any(t.unordered) || (r.rule.tie == PP_TIE_LAST && !g.taps.empty)) {
        VECTOR start = ppi_vsplat_f32(r.start);
        t.first = maximum_by_rule(r.rule, start, g.taps, g.count, x);
        t.second = maximum_by_rule(r.rule, start, g.taps, g.count, x + g.second.x);
        t.third = maximum_by_rule(r.rule, start, g.taps, g.count, x + g.third.x);
        t.fourth = maximum_by_rule(r.rule, start, g.taps, g.count, x + g.fourth.x);
    }
#else
    (void)x; /* equal bytes are the same byte, so no rule changes their maximum */
#endif
    PP_NAME(store)(r, t.first, g.count, y);
    PP_NAME(store)(r, t.second, g.count, y + g.second.y);
    PP_NAME(store)(r, t.third, g.count, y + g.third.y);
    PP_NAME(store)(r, t.fourth, g.count, y + g.fourth.y);
}

#include "fast/blocked_band.inc"

#undef VECTOR
