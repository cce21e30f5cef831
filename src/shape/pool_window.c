#include "shape/pool_window.h"

#include "core/arithmetic.h"
#include "core/status.h"
#include "spec/logic/multiples.h"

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
static int64_t start_of(ppi_line line, int64_t o)
{
    return ppi_scale(o, line.stride, line.output) - line.pad_begin;
}

/* The shortest whole number of steps that covers `distance`. */
/*@ requires 0 < distance <= PP_MAX_POOL_EXTENT && 1 <= step <= PP_MAX_POOL_EXTENT;
    assigns \nothing;
    ensures distance <= \result < distance + step && ppi_aligned(\result, step); */
static int64_t round_up(int64_t distance, int64_t step)
{
    int64_t steps = ppi_divide_up(distance, step);
    int64_t rounded = ppi_scale(steps, step, steps);
    //@ assert rounded == ppi_multiple(steps, step);
    return rounded;
}

/* The first tap at or after 0, of taps that go on for ever. */
/*@ requires -PP_MAX_POOL_EXTENT <= start && 1 <= step <= PP_MAX_POOL_EXTENT;
    assigns \nothing;
    ensures 0 <= \result && start <= \result;
    ensures \forall integer i;
      ppi_steps_to(\result, step, i) <==> 0 <= i && ppi_steps_to(start, step, i); */
static int64_t first_inside(int64_t start, int64_t step)
{
    return start >= 0 ? start : start + round_up(-start, step);
}

/*@ requires ppi_line_ok(line) && line.adaptive == 0 && 0 <= o < line.output;
    assigns \nothing;
    ensures ppi_range_on(\result, line) && ppi_lists(\result, line, o); */
static ppi_range sliding_range(ppi_line line, int64_t o)
{
    int64_t start = start_of(line, o);
    int64_t end = start + line.span < line.input ? start + line.span : line.input;
    return (ppi_range){first_inside(start, line.dilation), end, line.dilation};
}

/*@ requires 0 <= a && 1 <= b;
    assigns \nothing;
    ensures 0 <= \result && \forall integer i; \result <= i <==> a < ppi_multiple(i, b) + b; */
static int64_t lowest_past(int64_t a, int64_t b)
{
    int64_t lowest = ppi_divide_down(a, b);
    //@ assert ppi_multiple(lowest, b) <= a < ppi_multiple(lowest, b) + b;
    return lowest;
}

/*@ requires 1 <= b;
    assigns \nothing;
    ensures \forall integer i; i < \result <==> ppi_multiple(i, b) < a; */
static int64_t lowest_reaching(int64_t a, int64_t b)
{
    int64_t lowest = ppi_divide_up(a, b);
    //@ assert ppi_multiple(lowest, b) - b < a <= ppi_multiple(lowest, b);
    return lowest;
}

/*@ requires ppi_line_ok(line) && line.adaptive != 0 && 0 <= o < line.output;
    assigns \nothing;
    ensures ppi_range_on(\result, line) && \result.step == 1;
    ensures \forall integer i;
      \result.first <= i < \result.end <==> 0 <= i < line.input && ppi_adapts_to(line, o, i); */
static ppi_range adaptive_range(ppi_line line, int64_t o)
{
    int64_t first = lowest_past(ppi_scale(o, line.input, line.output), line.output);
    int64_t end = lowest_reaching(ppi_scale(o + 1, line.input, line.output), line.output);
    return (ppi_range){first, end < line.input ? end : line.input, 1};
}

ppi_range ppi_line_range(ppi_line line, int64_t o)
{
    return line.adaptive ? adaptive_range(line, o) : sliding_range(line, o);
}

pp_span ppi_line_span(ppi_line line, int64_t o)
{
    ppi_range range = ppi_line_range(line, o);
    int64_t count = range.first < range.end ? ppi_divide_up(range.end - range.first, range.step) : 0;
    if (line.adaptive)
        return (pp_span){range.first, count, 1, count, count};
    int64_t padded = ppi_divide_up(line.input + line.pad_end - start_of(line, o), line.dilation);
    return (pp_span){range.first, count, range.step, padded < line.kernel ? padded : line.kernel,
                     line.kernel};
}
