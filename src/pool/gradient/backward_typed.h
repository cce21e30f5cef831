/* Template: see pool_backward.h. */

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
