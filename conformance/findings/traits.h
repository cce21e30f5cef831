/* Properties of a case that faults tend to depend on, and what a group of cases has in common. */
#ifndef FINDINGS_TRAITS_H
#define FINDINGS_TRAITS_H

#include "operation/operation.h"

typedef enum {
    TRAIT_DTYPE,
    TRAIT_OPSET,
    TRAIT_AXES,
    TRAIT_BATCH,
    TRAIT_CHANNELS,
    TRAIT_PLANE,
    TRAIT_WIDTH,
    TRAIT_OUTPUT_CELLS,
    TRAIT_BOXES,
    TRAIT_TAPS,
    TRAIT_STRIDE,
    TRAIT_DILATION,
    TRAIT_SECOND_OUTPUT,
    TRAIT_SHAPE_ONLY,
    TRAIT_PADDED,
    TRAIT_UNEVEN_PADS,
    TRAIT_AUTO_PAD,
    TRAIT_CEIL_MODE,
    TRAIT_COUNT_PADDING,
    TRAIT_UNEVEN_KERNEL,
    TRAIT_NAN,
    TRAIT_INFINITY,
    TRAIT_SUBNORMAL,
    TRAIT_NEGATIVE,
    TRAIT_COUNT,
} Trait;

/* A trait that does not apply to a case is 0, but the flags of a sliding window are then -1. */
typedef struct {
    int64_t of[TRAIT_COUNT];
} Traits;

Traits traits_of(const Case *test, const Operation *operation);

const char *trait_name(Trait trait);

/* As opposed to a flag or a choice. */
bool trait_is_amount(Trait trait);

/* Values are counted in bins: one each for small values, one per power of two above. */
#define TRAIT_BINS 64

/* The least value in a bin. */
int64_t bin_start(int bin);

typedef struct {
    int64_t cases;
    int64_t in_bin[TRAIT_COUNT][TRAIT_BINS];
} Census;

void census_add(Census *census, const Traits *traits);
void census_merge(Census *census, const Census *other);

/* What the traits of some cases range over. All zeros is no case. */
typedef struct {
    int64_t cases;
    uint64_t bins[TRAIT_COUNT];
    int64_t least[TRAIT_COUNT];
} Envelope;

Envelope envelope_of(const Traits *traits);
void envelope_merge(Envelope *envelope, const Envelope *other);

/* What all the cases have, though too few of the census have it for that to be chance:
 * "type int8; at least 17 channels". If one of them was shrunk, what survived that is no chance
 * either. NULL if there is nothing. The caller frees it. */
char *envelope_describe(const Envelope *envelope, const Census *census, bool shrunk);

#endif
