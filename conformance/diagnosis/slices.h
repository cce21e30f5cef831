/* Cases counted by their traits, and the parts of such a census that one trait marks off. */
#ifndef DIAGNOSIS_SLICES_H
#define DIAGNOSIS_SLICES_H

#include "diagnosis/traits.h"

/* Values are counted in bins: one each for small values, one per power of two above. */
#define TRAIT_BINS 64

typedef struct {
    int64_t cases;
    int64_t in_bin[TRAIT_IN_CENSUS][TRAIT_BINS];
} Census;

void census_add(Census *census, const Traits *traits);

/* The cases in one bin of a trait or, for an amount, in that bin and all below it. */
typedef struct {
    Trait trait;
    int bin;
} Slice;

/* Each returns a GArray of Slice. */
GArray *slices_all(void);

/* The largest slices that hold cases of `others` and none of `census`. */
GArray *slices_without(const Census *census, const Census *others);

int64_t slice_cases(Slice slice, const Census *census);

/* "channels<17" or "dtype=float16". Waiver files store these. The caller frees it. */
char *slice_name(Slice slice);

#endif
