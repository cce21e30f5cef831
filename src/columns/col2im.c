/* col2im, for each element type: COL-COL2IM. Each cell gathers its own entries, so a 16-bit float
 * is summed in float with no workspace. */
#ifndef PP_T
#include "columns/walk.h"
#include "core/cells.h"
#include "spec/trusted/float_modes.h"

#define APART PP_NAME(pp_apart)(col, plan.col.length, image, plan.image.length)
#define SUM_OF(rows) PP_NAME(pp_col_sum){Pre}(columns, image_view, col_view, col, at, start, rows)
#define IS_VALUE(p, y)                                                                             \
    PP_NAME(pp_col2im_value){Pre}(columns, col_view, col, image_view, image, p, y)

#define PP_TEMPLATE "columns/col2im.c"
#define PP_TYPES PP_ELEMENTS
#include "poolproof/typed/for_each_type.h"

#else

/* COL-SUM: what holds a sum, how it starts, and how it is stored. */
#if PP_TYPE & PP_HALVES
#define SUM float
#define SAME pp_same_f32
#define OPEN PP_NAME(ppi_widen)
#define CLOSE PP_NAME(ppi_narrow)
#else
#define SUM PP_T
#define SAME PP_NAME(pp_same)
#define OPEN(value) (value)
#define CLOSE(sum) (sum)
#endif

/*@ assigns \nothing;
    ensures COL_SUM: SAME(\result, PP_NAME(pp_col_add)(partial_sum, sum, term)); */
static SUM PP_NAME(add)(int32_t partial_sum, SUM sum, PP_T term)
{
#if PP_TYPE & PP_INTEGERS
    (void)partial_sum;
    int64_t values = (int64_t)PP_HIGHEST - PP_LOWEST + 1;
    return (PP_T)((values + sum + term - PP_LOWEST) % values + PP_LOWEST);
#else
    SUM next = sum + OPEN(term);
    return partial_sum == PP_COLUMNS_SUM_IN_ELEMENT ? OPEN(CLOSE(next)) : next;
#endif
}

/* One function, since a sum over the columns as they were cannot be passed from a callee. */
pp_status PP_NAME(pp_col2im)(const pp_columns *columns, const pp_view *col_view, const PP_T *col,
                             const pp_view *image_view, PP_T *image)
{
    PPI_USE_DEFAULT_FLOAT_MODES();
    ppi_columns_plan plan = ppi_plan_columns(columns, image_view, col_view, true);
    if (plan.status.rule != PP_OK)
        return plan.status;

    bool accumulate = columns->policy.destination == PP_COLUMNS_ACCUMULATE;
    int32_t partial_sum = columns->policy.partial_sum;
    /*@ loop invariant ppi_walking(plan.image, at);
        loop invariant summed: APART ==>
          \forall pp_cell u; ppi_inside(plan.image, u) && ppi_before(u, at) ==>
            IS_VALUE(u, image[ppi_offset(plan.image, u)]);
        loop invariant kept: \forall pp_cell u; ppi_inside(plan.image, u) && !ppi_before(u, at) ==>
          \let i = ppi_offset(plan.image, u); PP_NAME(pp_same)(image[i], \at(image[i], Pre));
        loop invariant gaps: PP_NAME(ppi_keeps_gaps){Pre, Here}(plan.image, image);
        loop assigns at, image[0 .. plan.image.length - 1];
        loop variant ppi_cells_left(plan.image, at); */
    for (pp_cell at = {0}; ppi_holds(plan.image, at); at = ppi_next_cell(plan.image, at)) {
        int64_t cell = ppi_locate(plan.image, at);
        SUM start = OPEN((PP_T)(accumulate ? image[cell] : 0));
        SUM sum = start;
        //@ ghost int64_t rows = 0;
        /*@ loop invariant ppi_is_term(plan, at, t);
            loop invariant 0 <= rows && ppi_no_terms(plan, at, rows, t.row);
            loop invariant sum: APART ==> SAME(sum, SUM_OF(rows));
            loop assigns t, sum, rows;
            loop variant plan.col.c.size - rows; */
        for (ppi_term t = ppi_first_term(plan, at);; t = ppi_next_term(plan, at, t)) {
            /* An induction over the rows that the walk leapt. Ghost code is not compiled. */
            /*@ ghost
              /@ loop invariant \at(rows, LoopEntry) <= rows <= t.row;
                 loop invariant leapt: APART ==> SAME(sum, SUM_OF(rows));
                 loop assigns rows;
                 loop variant t.row - rows; @/
              while (rows < t.row) rows++; */
            if (t.row == plan.col.c.size)
                break;
            /*@ assert col_kept: APART ==>
                  \let i = t.entry; PP_NAME(pp_same)(col[i], \at(col[i], Pre)); */
            sum = PP_NAME(add)(partial_sum, sum, col[t.entry]);
            //@ ghost rows++;
        }
        PP_T value = CLOSE(sum);
        //@ assert summed: APART ==> IS_VALUE(at, value);
        PP_NAME(ppi_store)(image, plan.image, at, value);
    }
    return plan.status;
}

#undef SUM
#undef SAME
#undef OPEN
#undef CLOSE

#endif
