/* The blocked path: max and average pooling over many channels at a time.
 *
 * A call gives exactly what its namesake in pool.h gives, refusals included; only the sign and
 * payload of a NaN that an average computes may differ. Where the blocked kernels do not cover a
 * call, the reference computes it. docs/c-api.md lists what they cover. */
#ifndef POOLPROOF_FAST_H
#define POOLPROOF_FAST_H

#include <stdint.h>

#include "poolproof/linkage.h"
#include "poolproof/pool.h"

PP_BEGIN_DECLS

/* The code that computes a call. Values are only ever appended. */
enum pp_path {
    PP_PATH_REFERENCE,
    PP_PATH_PORTABLE, /* blocked, in plain C */
    PP_PATH_AVX2,
};

/* Steers one call at a time, and records how it ran. Start from pp_fast_init. */
typedef struct pp_fast {
    int32_t wanted;       /* a pp_path; one that this processor lacks gives way to portable */
    int32_t taken;        /* the pp_path of the last call that was not refused */
    int32_t reserved[14]; /* zero */
} pp_fast;

/* Asks for the best path that this processor has. */
/*@ requires fast: \valid(fast);
    assigns *fast; */
void pp_fast_init(pp_fast *fast);

/* pp_fast_max_pool_f32, pp_fast_average_pool_i8 and so on. */
#define PP_TEMPLATE "poolproof/typed/fast_pool.h"
#define PP_TYPES (PP_F32 | PP_BYTES)
#include "poolproof/typed/for_each_type.h"

PP_END_DECLS

#endif
