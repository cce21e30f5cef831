/* The kernels of the pooling gradients, for float and double. The 16-bit floats borrow float's. */
#ifndef POOLPROOF_POOL_GRADIENT_BACKWARD_H
#define POOLPROOF_POOL_GRADIENT_BACKWARD_H

#include "pool/max/scatter_plan.h"
#include "pool/shape/plan.h"

#define PP_TEMPLATE "pool/gradient/backward.h"
#define PP_TYPES (PP_F32 | PP_F64)
#include "poolproof/typed/for_each_type.h"

/* The plan of an Lp gradient, which also reads x. */
typedef struct ppi_lp_plan {
    pp_status status;
    ppi_pool_plan windows;
    ppi_grid x;
} ppi_lp_plan;

/*@ requires \valid_read(pool) && \valid_read(x_view) && \valid_read(dy_view) && \valid_read(dx_view);
    assigns \nothing;
    ensures \result.status.rule == PP_OK ==> ppi_plan_ok(\result.windows) &&
      ppi_fits(\result.x) && ppi_congruent(\result.x, \result.windows.x) &&
      \result.x.length == x_view->length && \result.windows.y.length == dy_view->length &&
      \result.windows.x.length == dx_view->length; */
ppi_lp_plan ppi_plan_lp_backward(const pp_pool *pool, const pp_view *x_view, const pp_view *dy_view,
                                 const pp_view *dx_view);

#elif defined PP_T

/* GRAD-MAX. */
/*@ requires ppi_scatter_ok(plan) && \valid_read(indices + (0 .. plan.indices.length - 1));
    requires \valid_read(dy + (0 .. plan.from.length - 1)) && \valid(dx + (0 .. plan.to.length - 1));
    assigns dx[0 .. plan.to.length - 1]; */
void PP_NAME(ppi_max_gradient)(ppi_scatter_plan plan, const PP_T *dy, const int64_t *indices,
                               PP_T *dx);

/* GRAD-AVG. */
/*@ requires \valid_read(pool) && ppi_plan_ok(plan);
    requires \valid_read(dy + (0 .. plan.y.length - 1)) && \valid(dx + (0 .. plan.x.length - 1));
    assigns dx[0 .. plan.x.length - 1]; */
void PP_NAME(ppi_average_gradient)(const pp_pool *pool, ppi_pool_plan plan, const PP_T *dy,
                                   PP_T *dx);

/* GRAD-LP. `g` is the grid of x. */
/*@ requires \valid_read(pool) && ppi_plan_ok(plan) && ppi_fits(g) && ppi_congruent(g, plan.x);
    requires \valid_read(x + (0 .. g.length - 1));
    requires \valid_read(dy + (0 .. plan.y.length - 1)) && \valid(dx + (0 .. plan.x.length - 1));
    assigns dx[0 .. plan.x.length - 1]; */
void PP_NAME(ppi_lp_gradient)(const pp_pool *pool, ppi_pool_plan plan, const PP_T *x, ppi_grid g,
                              const PP_T *dy, PP_T *dx);

#endif
