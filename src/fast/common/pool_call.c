#include "fast/common/pool_call.h"

#include <stddef.h>

#include "core/arithmetic.h"
#include "fast/common/layout.h"

int64_t ppi_plane_cells(const ppi_pool_call *call)
{
    const ppi_grid *x = &call->plan.x;
    return ppi_size_product(ppi_size_product(x->d.size, x->h.size), x->w.size);
}

static pp_status plan_plain(ppi_pool_call *call, const pp_view *x_view, const pp_view *y_view,
                            const pp_view *index_view)
{
    call->plan = ppi_plan_forward(call->pool, x_view, y_view);
    call->index = ppi_plan_indices(call->pool, call->plan, index_view);
    call->blocks = 1;
    return call->index.status;
}

static pp_status plan_blocked(ppi_pool_call *call, const pp_view *x_view, const pp_view *y_view,
                              const pp_view *index_view)
{
    int64_t block = x_view->channel_block;
    ppi_layout x = ppi_layout_of(x_view, block);
    ppi_layout y = ppi_layout_of(y_view, block);
    ppi_layout indices = index_view == NULL ? y : ppi_layout_of(index_view, block);
    pp_status status = ppi_first_refusal(x.status, ppi_first_refusal(y.status, indices.status));
    if (status.rule == PP_OK)
        status =
            plan_plain(call, &x.logical, &y.logical, index_view == NULL ? NULL : &indices.logical);
    if (status.rule != PP_OK)
        return status;
    if (index_view != NULL && ppi_plane_cells(call) > PP_MAX_BLOCKED_PLANE)
        return ppi_refuse(PP_RULE_BLOCKED_PLANE, PPI_NO_AXIS, ppi_plane_cells(call),
                          PP_MAX_BLOCKED_PLANE);
    call->blocks = ppi_divide_up(call->plan.x.c.size, block);
    /* Folding keeps the spatial sizes, and with them the windows. */
    call->plan.x = ppi_input(&x.folded).grid;
    call->plan.y = ppi_input(&y.folded).grid;
    if (index_view != NULL)
        call->index.indices = ppi_input(&indices.folded).grid;
    return status;
}

pp_status ppi_check_pool_call(ppi_pool_call *call, const pp_fast *fast, const pp_pool *pool,
                              const pp_view *x_view, const pp_view *y_view,
                              const pp_view *index_view)
{
    pp_status status = ppi_check_fast(fast);
    if (status.rule != PP_OK)
        return status;
    bool blocked = x_view->channel_block != 0;
    call->pool = pool;
    call->path = ppi_choose_path(fast, blocked);
    return blocked ? plan_blocked(call, x_view, y_view, index_view)
                   : plan_plain(call, x_view, y_view, index_view);
}
