/* Calls the library's fast path as a careful user would. */
#ifndef OPERATION_FAST_CALL_H
#define OPERATION_FAST_CALL_H

#include "operation/axis_order.h"
#include "operation/path.h"
#include "poolproof/fast.h"

typedef pp_status FastCall(pp_fast *fast, const void *arguments);

enum {
    FAST_CALL_IMAGES = 3
};

/* Where a call's arguments hold an [N, C, ...] tensor of floats, bytes or int64 indices. It is
 * absent if `operand` is NULL or has no data. */
typedef struct {
    Operand *operand;
    Dtype dtype;
    bool is_output;
} FastImage;

/* Makes the call as `path` says, with the workspace that it asks for. If the path names a layout,
 * the images are replaced for its length by copies in that layout. */
pp_status fast_call(Path path, FastCall *call, const void *arguments,
                    const FastImage images[FAST_CALL_IMAGES]);

#endif
