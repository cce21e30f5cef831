/* Blocked maxima. The processor's own maximum keeps the first of equal numbers; a vector that holds
 * a NaN, or that must keep the last, is computed again by the rules. */
#include "core/arithmetic.h"
#include "fast/blocked/band.h"
#include "fast/blocked/replaces.h"

/*@ requires ppi_taps_ok(t) && 1 <= count <= PPI_LANES;
    requires \valid_read(x + (0 .. ppi_last_tap(t) + count - 1));
    assigns \nothing; */
static ppi_v_f32 maximum_by_rule(ppi_max_rule rule, ppi_v_f32 start, ppi_taps t, int64_t count,
                                 const float *x)
{
    /* No rule changes a maximum by showing it its own tap again. */
    ppi_v_f32 best = rule.start == PP_START_FIRST_TAP ? ppi_vload_first_f32(x, count) : start;
    /*@ loop invariant 0 <= i;
        loop assigns i, best;
        loop variant t.outer.reach - i; */
    for (int64_t i = 0; i <= t.outer.reach; i += t.outer.step) {
        /*@ loop invariant i <= j;
            loop assigns j, best;
            loop variant i + t.middle.reach - j; */
        for (int64_t j = i; j <= i + t.middle.reach; j += t.middle.step) {
            /*@ loop invariant j <= k;
                loop assigns k, best;
                loop variant j + t.inner.reach - k; */
            for (int64_t k = j; k <= j + t.inner.reach; k += t.inner.step) {
                ppi_v_f32 tap = ppi_vload_first_f32(x + k, count);
                best = ppi_vselect_f32(ppi_vreplaces(rule, tap, best), tap, best);
            }
        }
    }
    return best;
}

#define KERNEL ppi_blocked_max
#define WIDTH ((int64_t)PP_NAME(PPI_WIDTH))

#define PP_TEMPLATE "fast/blocked/max.inc"
#define PP_TYPES (PP_F32 | PP_BYTES)
#include "poolproof/typed/for_each_type.h"
