/* What has been computed for a large case. The judge and the search for causes each ask for the same
 * few results many times, through copies of one operation, which share its memo. */
#ifndef OPERATION_MEMO_H
#define OPERATION_MEMO_H

#include "operation/operation.h"

/* NULL for a case that is too small to need one, or too large to keep anything of. */
Memo *memo_for(const Case *test);

/* Both accept NULL. */
Memo *memo_ref(Memo *memo);
void memo_unref(Memo *memo);

typedef struct {
    Result *result;   /* the reference's */
    GBytes *elements; /* of the first output */
    GBytes *carried;  /* what the judge first carried through its steps */
} Remembered;

/* For the caller to read or to fill. NULL if the operation has no memo, or that is full. */
Remembered *memo_entry(const Operation *operation);

#endif
