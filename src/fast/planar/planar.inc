static void PP_NAME(redo_cell)(const ppi_planar_job *job, pp_cell o)
{
    const ppi_pool_call *call = job->call;
    if (job->channels_are_rows)
        o = (pp_cell){.n = o.n, .c = o.h, .w = o.w};
    ppi_max_rule rule = {call->pool->policy.nan, call->pool->policy.tie, call->pool->policy.start};
    ppi_window window = ppi_plan_window(call->plan, o);
    PP_NAME(ppi_best) best = PP_NAME(ppi_maximum)(rule, job->x, call->plan.x, window);
    ((PP_T *)job->y)[ppi_locate(call->plan.y, o)] = best.value;
    if (call->index.wanted)
        job->indices[ppi_locate(call->index.indices, o)] =
            ppi_index_of(call->plan, call->index, o, best.found, best.at);
}

bool PP_NAME(ppi_offer_planar_max)(pp_fast *fast, const ppi_pool_call *call, const PP_T *x, PP_T *y,
                                   int64_t *indices)
{
    return offer(fast, &(ppi_planar_job){call, PP_TYPE, PP_LOWEST, PP_NAME(redo_cell), .x = x,
                                         .y = y, .indices = indices});
}

bool PP_NAME(ppi_offer_planar_average)(pp_fast *fast, const ppi_pool_call *call, const PP_T *x,
                                       PP_T *y)
{
    return offer(fast,
                 &(ppi_planar_job){call, PP_TYPE, PP_LOWEST, .average = true, .x = x, .y = y});
}
