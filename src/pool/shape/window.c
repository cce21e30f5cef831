#include "pool/shape/window.h"

#include "core/arithmetic.h"
#include "core/multiples.h"
#include "core/status.h"
#include "core/window.h"

/*@ lemma ppi_unit_steps: \forall integer first, i; ppi_steps_to(first, 1, i) <==> first <= i;

    predicate ppi_rounded_out(integer first, integer end, integer step, integer low, integer high) =
      1 <= step && ppi_multiple(first, step) <= low < ppi_multiple(first, step) + step &&
      ppi_multiple(end, step) - step < high <= ppi_multiple(end, step);
    lemma ppi_overlaps_only: \forall integer first, end, step, low, high, i;
      ppi_rounded_out(first, end, step, low, high) && ppi_overlaps(i, step, low, high) ==>
      first <= i < end;
    lemma ppi_overlaps_each: \forall integer first, end, step, low, high, i;
      ppi_rounded_out(first, end, step, low, high) && first <= i < end ==>
      ppi_overlaps(i, step, low, high); */

pp_status ppi_check_placement(ppi_line line, int32_t axis)
{
    if (line.adaptive) {
        if (ppi_size_product(line.output, line.input) >= 0)
            return ppi_ok();
    } else {
        int64_t past_last = ppi_size_product(line.output, line.stride);
        if (past_last >= 0 && past_last <= PPI_LAST_START)
            return ppi_ok();
    }
    return ppi_refuse(PP_RULE_OVERFLOW, axis, 0, INT64_MAX);
}

/*@ requires ppi_line_ok(line) && line.adaptive == 0 && 0 <= o < line.output;
    assigns \nothing;
    ensures \result == ppi_start(line, o);
    ensures -PP_MAX_POOL_EXTENT <= \result <= PPI_LAST_START + PP_MAX_POOL_EXTENT; */
static PPI_IN_PLACE int64_t start_of(const ppi_line line, int64_t o)
{
    return ppi_scale(o, line.stride, line.output) - line.pad_begin;
}

/*@ requires ppi_line_ok(line) && line.adaptive == 0 && 0 <= o < line.output;
    assigns \nothing;
    ensures ppi_range_on(\result, line) && ppi_lists(\result, line, o); */
static ppi_range sliding_range(ppi_line line, int64_t o)
{
    int64_t start = start_of(line, o);
    int64_t end = start + line.span < line.input ? start + line.span : line.input;
    return (ppi_range){ppi_first_inside(start, line.dilation), end, line.dilation};
}

/*@ requires 0 <= low && 1 <= step;
    assigns \nothing;
    ensures 0 <= \result.first && \result.end <= size && \result.step == 1;
    ensures \forall integer i; ppi_on(\result, i) <==>
      0 <= i < size && ppi_overlaps(i, step, low, high); */
static ppi_range overlapping(int64_t low, int64_t high, int64_t step, int64_t size)
{
    int64_t first = ppi_divide_down(low, step);
    int64_t end = ppi_divide_up(high, step);
    //@ assert 0 <= first && ppi_rounded_out(first, end, step, low, high);
    //@ assert \forall integer i; ppi_overlaps(i, step, low, high) <==> first <= i < end;
    ppi_range range = {first, end < size ? end : size, 1};
    //@ assert \forall integer i; ppi_on(range, i) <==> first <= i < end && i < size;
    return range;
}

/*@ requires ppi_line_ok(line) && line.adaptive != 0 && 0 <= o < line.output;
    assigns \nothing;
    ensures ppi_range_on(\result, line) && ppi_lists(\result, line, o); */
static ppi_range adaptive_range(ppi_line line, int64_t o)
{
    int64_t low = ppi_scale(o, line.input, line.output);
    int64_t high = ppi_scale(o + 1, line.input, line.output);
    //@ assert low == ppi_multiple(o, line.input) && high == low + line.input;
    return overlapping(low, high, line.output, line.input);
}

ppi_range ppi_line_range(ppi_line line, int64_t o)
{
    return line.adaptive ? adaptive_range(line, o) : sliding_range(line, o);
}

/*@ requires 1 <= step;
    assigns \nothing;
    ensures ppi_steps_below(distance, step, \result); */
static int64_t steps_below(int64_t distance, int64_t step)
{
    return ppi_divide_up(distance, step);
}

PPI_IN_PLACE pp_span ppi_line_span(const ppi_line line, int64_t o)
{
    ppi_range range = ppi_line_range(line, o);
    int64_t count = range.first < range.end ? steps_below(range.end - range.first, range.step) : 0;
    if (line.adaptive)
        return (pp_span){range.first, count, 1, count, count};
    int64_t padded = steps_below(line.input + line.pad_end - start_of(line, o), line.dilation);
    return (pp_span){range.first, count, range.step, padded < line.kernel ? padded : line.kernel,
                     line.kernel};
}
