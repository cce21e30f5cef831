/* Makes a failing case smaller and plainer, one edit at a time, for as long as it still fails. */
#ifndef FINDINGS_SHRINK_H
#define FINDINGS_SHRINK_H

#include "operation/operation.h"

/* Puts a candidate to the backend, and says whether it shows the same fault. */
typedef bool (*StillFails)(void *context, const Case *candidate, const Operation *operation);

/* The last candidate that still failed, or NULL if none did. It asks at most `budget` times, and
 * only about cases that are invalid exactly if `test` is. Candidates get the id `id`. */
Case *shrink(const Case *test, const char *id, int budget, StillFails still_fails, void *context);

/* Its edits, in the framework's words. None says whether the result is valid. */

/* Keeps `size` entries of an input's axis, from `start` on. Other inputs of the same shape, such as
 * indices beside their values, follow. */
void edit_crop(Case *test, int input, int axis, int64_t start, int64_t size);

/* The same for every input that has this size on this axis. */
void edit_crop_alike(Case *test, int input, int axis, int64_t start, int64_t size);

/* Replaces each integer in the attributes that equals `from`. False if there is none. */
bool edit_replace_integers(Case *test, int64_t from, int64_t to);

/* Takes a spatial axis of size 1 out of [N, C, spatial...] inputs and out of per-axis lists. */
bool edit_drop_axis(Case *test, int axis);

/* Converts every input of the first input's type. */
void edit_convert(Case *test, Dtype dtype);

/* Gives the case an input of its own to write to. It keeps its placement, so a change of values
 * must be followed by placement_reconcile. */
Tensor *edit_own_input(Case *test, int input);

/* The same kind of view, for a part of the model. A dense or a transposed one stays without gaps. */
Placement placement_cropped(const Tensor *model, const pp_shape *shape);

/* The tensor's placement, made plainer in one of several ways, from 0. False past the last. */
bool placement_simplified(const Tensor *tensor, int way, Placement *placement);

#endif
