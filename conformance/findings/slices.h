/* Parts of a census that one trait marks off. */
#ifndef FINDINGS_SLICES_H
#define FINDINGS_SLICES_H

#include "findings/traits.h"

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
