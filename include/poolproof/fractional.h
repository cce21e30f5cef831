/* Fractional max pooling: windows of one size, which a sample spreads unevenly over each axis of
 * each plane. spec/fractional.md has the rules.
 *
 * The pp_pool has PP_WINDOWS_ADAPTIVE, with an `output` and a `kernel` on each axis. The same
 * pp_pool gives the gradient, through pp_max_pool_backward. */
#ifndef POOLPROOF_FRACTIONAL_H
#define POOLPROOF_FRACTIONAL_H

#include <stdint.h>

#include "poolproof/linkage.h"
#include "poolproof/pool.h"
#include "poolproof/unknown.h"

PP_BEGIN_DECLS

/* In these, pp_status.axis counts spatial axes. */
enum pp_fractional_rule {
    PP_RULE_FRACTIONAL_WINDOWS = 170, /* the windows are not PP_WINDOWS_ADAPTIVE */
    PP_RULE_FRACTIONAL_FIT = 171,     /* output + kernel - 1 is above the input's size */
    PP_RULE_FRACTIONAL_SAMPLE = 172,  /* a sample is not in [0, 1), or puts a window outside */
};

/* pp_fractional_max_pool_f32, pp_fractional_start_bf16 and so on. */
#define PP_TEMPLATE "poolproof/typed/fractional.h"
#define PP_TYPES PP_FLOATS
#include "poolproof/typed/for_each_type.h"

/* Shape inference, for ranks 3 to PP_MAX_RANK. A size may be PP_SIZE_UNKNOWN, as in unknown.h. */
/*@ requires pool: \valid_read(pool);
    requires input: \valid_read(input);
    requires output: \valid(output);
    assigns *output;
    ensures accepts: \result.rule == PP_OK <==>
      \old(pp_may_pool(pool, *input) && pp_fractions_fit(pool, *input));
    ensures refusal_keeps_output: \result.rule != PP_OK ==> *output == \old(*output);
    ensures planes: \result.rule == PP_OK ==> pp_same_planes(*output, \old(*input));
    ensures axes: \result.rule == PP_OK ==> \let y = *output;
      \forall integer a; 0 <= a < y.rank - 2 ==> y.size[2 + a] == \old(pool->axis[a].output);
    ensures rest: \result.rule == PP_OK ==> pp_zero_from(*output, \old(input->rank)); */
PP_MUST_CHECK pp_status pp_fractional_shape(const pp_pool *pool, const pp_shape *input,
                                            pp_shape *output);

PP_END_DECLS

#endif
