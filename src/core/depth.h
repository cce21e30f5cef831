/* Claims about values that `make prove` leaves to `make prove-full`. There they are dropped, not
 * assumed, so nothing that it proves rests on them. For annotations only. */
#ifndef POOLPROOF_CORE_DEPTH_H
#define POOLPROOF_CORE_DEPTH_H

#ifdef PPI_PROVE_FULL
#define PPI_IN_FULL(...) (__VA_ARGS__)
#else
#define PPI_IN_FULL(...) (0 == 0) /* <stdbool.h> would turn \true into \1 */
#endif

/* In a template: `make prove` keeps the claim for float32 alone. */
#define PPI_PER_TYPE(...) PP_NAME(PPI_PER_TYPE)(__VA_ARGS__)
#define PPI_PER_TYPE_f32(...) (__VA_ARGS__)
#define PPI_PER_TYPE_f64 PPI_IN_FULL
#define PPI_PER_TYPE_f16 PPI_IN_FULL
#define PPI_PER_TYPE_bf16 PPI_IN_FULL
#define PPI_PER_TYPE_i8 PPI_IN_FULL
#define PPI_PER_TYPE_u8 PPI_IN_FULL
#define PPI_PER_TYPE_i32 PPI_IN_FULL
#define PPI_PER_TYPE_i64 PPI_IN_FULL

#endif
