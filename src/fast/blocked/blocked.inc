static void PP_NAME(max_bands)(const void *shared, int64_t first, int64_t end, int32_t part)
{
    (void)part;
    const ppi_blocked_job *job = shared;
    for (int64_t band = first; band < end; band++)
        PPI_CALL(job->call->path, PP_NAME(ppi_blocked_max), job->call->pool, job->blocked,
                 ppi_band_at(job, band), job->x, job->y);
}

static void PP_NAME(average_bands)(const void *shared, int64_t first, int64_t end, int32_t part)
{
    (void)part;
    const ppi_blocked_job *job = shared;
    for (int64_t band = first; band < end; band++)
        PPI_CALL(job->call->path, PP_NAME(ppi_blocked_average), job->call->pool, job->blocked,
                 ppi_band_at(job, band), job->x, job->y);
}

static void PP_NAME(compute)(const pp_fast *fast, const ppi_blocked_job *job, int64_t items,
                             ppi_work *work)
{
    ppi_share(fast, items, work, job);
    if (clamps_afterwards(job->call->pool))
        PP_NAME(ppi_clamp_cells)(ppi_limits_of(job->call->pool), job->y, job->blocked.plan.y);
}

static void PP_NAME(max_without_indices)(pp_fast *fast, ppi_blocked_job *job)
{
    const ppi_pool_plan *plan = &job->blocked.plan;
    int32_t path = job->call->path;
    int64_t tiles = 0;
    int64_t bytes = 0;
    if (doubling_pays(plan) && (PP_TYPE != PP_F32 || doubling_keeps_ties(job->call->pool))) {
        job->tiling = cut_tiles(plan, sizeof(PP_T));
        tiles = plan->y.n.size * job->tiling.strips * job->tiling.tiles;
        bytes = ppi_parts(fast, tiles) * job->tiling.elements * (int64_t)sizeof(PP_T);
        job->workspace = ppi_workspace(fast, bytes);
    }
    int32_t kernel = job->workspace ? PPI_KERNEL_BLOCKED_MAX_DOUBLING : PPI_KERNEL_BLOCKED_MAX;
    if (!ppi_record(fast, path, kernel, ppi_workspace_needed(bytes)))
        return;
    if (job->workspace)
        PP_NAME(compute)(fast, job, tiles, PPI_PICK(path, PP_NAME(ppi_blocked_doubling)));
    else
        PP_NAME(compute)(fast, job, cut_bands(job, fast, sizeof(PP_T)), PP_NAME(max_bands));
}

/* NOLINTBEGIN(readability-non-const-parameter): the job writes through them. */

bool PP_NAME(ppi_offer_blocked_max)(pp_fast *fast, const ppi_pool_call *call, const PP_T *x,
                                    PP_T *y, int64_t *indices)
{
    ppi_blocked_job job = {.call = call, .x = x, .y = y, .indices = indices};
    if (!prepare(&job) || (call->index.wanted && ppi_plane_cells(call) > PP_MAX_BLOCKED_PLANE))
        return false;
    ppi_work *work = PPI_PICK(call->path, PP_NAME(ppi_blocked_indices));
    if (!call->index.wanted)
        PP_NAME(max_without_indices)(fast, &job);
    else if (ppi_record(fast, call->path, PPI_KERNEL_BLOCKED_MAX_INDICES, 0))
        PP_NAME(compute)(fast, &job, cut_bands(&job, fast, sizeof(PP_T)), work);
    return true;
}

bool PP_NAME(ppi_offer_blocked_average)(pp_fast *fast, const ppi_pool_call *call, const PP_T *x,
                                        PP_T *y)
{
    ppi_blocked_job job = {.call = call, .x = x, .y = y};
    if (!prepare(&job))
        return false;
    bool may_reorder = PP_TYPE == PP_F32 && !fast->exact;
    job.pixel_step = may_reorder ? global_pixel_step(&call->plan) : 0;
    if (job.pixel_step != 0) {
        int64_t pieces = ppi_divide_up(call->plan.y.c.size, PPI_GLOBAL_CHANNELS);
        ppi_work *work = PPI_PICK(call->path, ppi_blocked_global_sum);
        if (ppi_record(fast, call->path, PPI_KERNEL_BLOCKED_GLOBAL_SUM, 0))
            PP_NAME(compute)(fast, &job, call->plan.y.n.size * pieces, work);
        return true;
    }
    bool slides = may_reorder && slides_by_one(&call->plan);
    int32_t kernel = slides ? PPI_KERNEL_BLOCKED_SLIDING_SUM : PPI_KERNEL_BLOCKED_AVERAGE;
    ppi_work *work =
        slides ? PPI_PICK(call->path, ppi_blocked_sliding_sum) : PP_NAME(average_bands);
    if (ppi_record(fast, call->path, kernel, 0))
        PP_NAME(compute)(fast, &job, cut_bands(&job, fast, sizeof(PP_T)), work);
    return true;
}

/* NOLINTEND(readability-non-const-parameter) */
