/* The members of pooling_family that have files of their own. */
#ifndef OPERATION_POOLING_PARTS_H
#define OPERATION_POOLING_PARTS_H

#include "operation/pooling/pooling.h"

pp_status pooling_run(const Operation *operation, Path path, Tensor *const *outputs);
void pooling_elements(const Operation *operation, int output, Element *elements);
void pooling_taps(const Operation *operation, int64_t cell, GArray *taps);

/* Whether some window holds no input. With `past_pads`, only one that holds no pad either. */
bool pooling_has_empty_window(const Pooling *pooling, bool past_pads);

#endif
