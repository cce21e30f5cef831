/* Gradients of the 16-bit floats: widen into the workspace, use float's kernel, round once. */
#include "core/arithmetic.h"
#include "core/passes/cells.h"
#include "pool/gradient/backward.h"
#include "spec/trusted/float_modes.h"

/* The workspace holds dx, then dy, then for Lp x, each without gaps. */
typedef struct staging {
    pp_status status;
    bool has_work; /* an empty workspace may be NULL, and must not be stepped through */
    ppi_grid dx, dy;
} staging;

/*@ requires 1 <= copies_of_dx <= 2;
    assigns \nothing;
    ensures \result.has_work != 0 ==> \result.status.rule == PP_OK && so_far.rule == PP_OK &&
      ppi_fits(\result.dx) && ppi_congruent(\result.dx, dx) && 1 <= \result.dx.length &&
      ppi_fits(\result.dy) && ppi_congruent(\result.dy, dy) &&
      \result.dx.length * copies_of_dx + \result.dy.length <= length; */
static staging stage(pp_status so_far, ppi_grid dx, ppi_grid dy, int64_t copies_of_dx,
                     int64_t length)
{
    ppi_grid wide_dx = ppi_dense_grid(ppi_sizes(dx));
    ppi_grid wide_dy = ppi_dense_grid(ppi_sizes(dy));
    int64_t needed = ppi_size_sum(ppi_size_product(wide_dx.length, copies_of_dx), wide_dy.length);
    if (so_far.rule != PP_OK)
        return (staging){.status = so_far};
    if (needed < 0)
        return (staging){.status = ppi_refuse(PP_RULE_OVERFLOW, PPI_NO_AXIS, 0, INT64_MAX)};
    if (length < needed)
        return (staging){.status = ppi_refuse(PP_RULE_WORKSPACE, PPI_NO_AXIS, length, needed)};
    return (staging){so_far, wide_dx.length > 0, wide_dx, wide_dy};
}

/*@ requires ppi_plan_ok(plan) && ppi_fits(s.dx) && ppi_fits(s.dy);
    requires ppi_congruent(s.dx, plan.x) && ppi_congruent(s.dy, plan.y);
    assigns \nothing;
    ensures ppi_plan_ok(\result) && ppi_congruent(s.dx, \result.x);
    ensures \result.x.length == s.dx.length && \result.y.length == s.dy.length; */
static ppi_pool_plan staged_windows(ppi_pool_plan plan, staging s)
{
    return (ppi_pool_plan){plan.status, plan.rank, s.dx,   s.dy,
                           plan.d,      plan.h,    plan.w, plan.column_major};
}

/*@ requires ppi_scatter_ok(plan) && ppi_fits(s.dx) && ppi_fits(s.dy);
    requires ppi_congruent(s.dy, plan.from);
    assigns \nothing;
    ensures ppi_scatter_ok(\result) && \result.indices.length == plan.indices.length;
    ensures \result.to.length == s.dx.length && \result.from.length == s.dy.length; */
static ppi_scatter_plan staged_scatter(ppi_scatter_plan plan, staging s)
{
    return (ppi_scatter_plan){plan.status, s.dy, plan.indices, plan.numbering, s.dx, plan.scatter};
}

#define PP_TEMPLATE "pool/gradient/backward_half.inc"
#define PP_TYPES PP_HALVES
#include "poolproof/typed/for_each_type.h"
