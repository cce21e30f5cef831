#if PP_TYPE & PP_BYTES
#define LOAD(from, count) ppi_vfloat_i32(PP_NAME(ppi_vload_widened)(from, count))
#define STORE(to, v, count) PP_NAME(ppi_vstore_narrowed)(to, ppi_vtruncate_f32(v), count)
#define LIMIT(value) (float)ppi_truncate_f32(value, PP_LOWEST, PP_HIGHEST)
#else
#define LOAD ppi_vload_first_f32
#define STORE ppi_vstore_first_f32
#define LIMIT(value) (value)
#endif

/* Without a rule, it keeps the first of equal numbers and is wrong about NaN. */
PPI_INLINE choice PP_NAME(choose)(const ppi_max_rule *rule, choice c, window w, int64_t count,
                                  const PP_T *x)
{
    for (int64_t i = 0; i < w.outer.count; i++) {
        const PP_T *slice = x + i * w.outer.step;
        int32_t slice_number = (int32_t)i * w.outer.number_step;
        for (int64_t j = 0; j < w.middle.count; j++) {
            const PP_T *row = slice + j * w.middle.step;
            ppi_v_i32 number = ppi_vsplat_i32(slice_number + (int32_t)j * w.middle.number_step);
            for (int64_t k = 0; k < w.inner.count; k++) {
                ppi_v_f32 tap = LOAD(row + k * w.inner.step, count);
                ppi_mask takes =
                    rule ? ppi_vreplaces(*rule, tap, c.value) : ppi_vabove_f32(tap, c.value);
                c.value = rule ? ppi_vselect_f32(takes, tap, c.value) : ppi_vmax_f32(tap, c.value);
                c.tap = ppi_vselect_i32(takes, number, c.tap);
                if (PP_TYPE == PP_F32)
                    c.sum = ppi_vadd_f32(c.sum, tap);
                number = ppi_vadd_i32(number, ppi_vsplat_i32(w.inner.number_step));
            }
        }
    }
    return c;
}

static choice PP_NAME(choose_by_rule)(const pp_pool_policy *policy, choice start, const run *r,
                                      int64_t count, const PP_T *x)
{
    ppi_max_rule rule = {policy->nan, policy->tie, policy->start};
    if (rule.start == PP_START_FIRST_TAP && !r->empty)
        start.value = LOAD(x, count);
    return PP_NAME(choose)(&rule, start, r->window, count, x);
}

/* `count` is a constant where vectors are whole. The last of a pixel may overlap the one before. */
PPI_INLINE void PP_NAME(pool_run)(const ppi_blocked_job *job, const run *r, int64_t count)
{
    const ppi_index_plan *index = &job->call->index;
    const pp_pool_policy *policy = &job->call->pool->policy;
    bool has_start = policy->start != PP_START_FIRST_TAP;
    bool keeps_last = policy->tie == PP_TIE_LAST;
    choice start = {ppi_vsplat_f32(has_start ? (float)PP_LOWEST : LIMIT(-INFINITY)),
                    ppi_vsplat_i32(has_start || r->empty ? NO_TAP : 0), ppi_vsplat_f32(0)};
    ppi_v_f32 low = ppi_vsplat_f32(LIMIT(job->blocked.low));
    ppi_v_f32 high = ppi_vsplat_f32(LIMIT(job->blocked.high));
    int64_t channel_step = index->numbering.c.stride;
    bool by_lane = index->indices.c.stride != 1 || channel_step > INT32_MAX / PPI_LANES;
    ppi_v_i32 channels =
        ppi_vmul_i32(ppi_viota_i32(), ppi_vsplat_i32(by_lane ? 0 : (int32_t)channel_step));
    window w = r->window;
    int64_t last = job->blocked.plan.y.c.size - count;

    for (int64_t p = 0; p < r->pixels; p++) {
        const PP_T *x = (const PP_T *)job->x + r->x + p * r->x_step;
        PP_T *y = (PP_T *)job->y + r->y + p * job->blocked.plan.y.w.stride;
        int64_t *to = job->indices + r->index + p * index->indices.w.stride;
        int64_t number = r->number + p * r->number_step;
        for (int64_t next = 0; next < last + count; next += count) {
            int64_t c = next < last ? next : last;
            choice best = PP_NAME(choose)(NULL, start, w, count, x + c);
            if (keeps_last || ppi_mask_any(ppi_vunordered_f32(best.sum, best.sum)))
                best = PP_NAME(choose_by_rule)(policy, start, r, count, x + c);
            STORE(y + c, ppi_vmin_f32(high, ppi_vmax_f32(low, best.value)), count);
            if (by_lane || ppi_mask_any(ppi_vequal_i32(best.tap, ppi_vsplat_i32(NO_TAP))))
                store_by_lane(index, best.tap, count, r->plane + c * channel_step,
                              number + c * channel_step, to + c * index->indices.c.stride);
            else
                ppi_vstore_i64(to + c, ppi_vadd_i32(best.tap, channels), number + c * channel_step,
                               count);
        }
    }
}

static void PP_NAME(pool_band)(const ppi_blocked_job *job, ppi_band band)
{
    const ppi_pool_plan *plan = &job->blocked.plan;
    ppi_segment d = ppi_segment_at(plan->d, band.d, band.d + 1);
    for (int64_t row = band.h; row < band.h_end; row++) {
        ppi_segment h = ppi_segment_at(plan->h, row, row + 1);
        for (ppi_segment w = {0}; w.end < plan->w.output;) {
            w = ppi_segment_at(plan->w, w.end, plan->w.output);
            for (int64_t n = band.n; n < band.n_end; n++) {
                run r = run_of(job->call, n, d, h, w);
                if (plan->y.c.size >= PPI_LANES)
                    PP_NAME(pool_run)(job, &r, PPI_LANES);
                else
                    PP_NAME(pool_run)(job, &r, plan->y.c.size);
            }
        }
    }
}

void PPI_ISA_NAME(PP_NAME(ppi_blocked_indices))(const void *job, int64_t first, int64_t end,
                                                int32_t part)
{
    (void)part;
    for (int64_t band = first; band < end; band++)
        PP_NAME(pool_band)(job, ppi_band_at(job, band));
}

#undef LOAD
#undef STORE
#undef LIMIT
