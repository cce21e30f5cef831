/*@ requires \valid_read(pool) && ppi_blockable(plan);
    requires \valid_read(x + (0 .. plan.x.length - 1)) && \valid(y + (0 .. plan.y.length - 1));
    assigns y[0 .. plan.y.length - 1]; */
void PP_NAME(ppi_blocked_max)(int32_t path, const pp_pool *pool, ppi_pool_plan plan, const PP_T *x,
                              PP_T *y);
/*@ requires \valid_read(pool) && ppi_blockable(plan);
    requires \valid_read(x + (0 .. plan.x.length - 1)) && \valid(y + (0 .. plan.y.length - 1));
    assigns y[0 .. plan.y.length - 1]; */
void PP_NAME(ppi_blocked_average)(int32_t path, const pp_pool *pool, ppi_pool_plan plan,
                                  const PP_T *x, PP_T *y);
