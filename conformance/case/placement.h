/* Where an input's cells lie in a backend's memory: the keys "strides" and "offset". Each function
 * takes a tensor with values. One without a placement is row-major, at offset 0. */
#ifndef CASE_PLACEMENT_H
#define CASE_PLACEMENT_H

#include "base/json.h"
#include "case/tensor.h"

/* Of the buffer's start, from which the offset counts, in bytes. */
#define PLACEMENT_ALIGNMENT 64

/* The tensor's own, or else the dense one. */
Placement placement_of(const Tensor *tensor);

/* The view from the first cell, in the tensor's own order of axes. Its length ends at the last. */
pp_view placement_view(const Tensor *tensor);

/* The elements from the buffer's start to the last cell's end; -1 if that overflows. */
int64_t placement_span(const Tensor *tensor);

/* How far a row-major cell lies from the first, in elements. */
int64_t placement_position(const Tensor *tensor, int64_t cell);

/* Whether each cell lies where a row-major tensor has it. The offset, and the strides of axes of
 * one cell, may be anything. */
bool placement_is_dense(const Tensor *tensor);

/* Whether each axis steps over all those of smaller stride, so that no two cells share a place. */
bool placement_nests(const Tensor *tensor);

/* Writes each cell to its place, counted from `first`, and leaves the gaps alone. */
void placement_scatter(const Tensor *tensor, void *first);

/* The reverse. */
void placement_gather(Tensor *tensor, const void *first);

/* Gives the cells that share a place the value of the first of them. */
void placement_reconcile(Tensor *tensor);

/* The whole buffer, as a tensor of one axis. Gaps hold `poison`, as tensor_set stores it. */
Tensor *placement_buffer(const Tensor *tensor, double poison);

/* The cells that are found by looking in that buffer as `as` says. Past its end is poison too. */
Tensor *placement_reread(const Tensor *tensor, const Placement *as, double poison);

/* Reads the two keys of a tensor's object, if it has either. */
bool placement_from_json(json_object *object, Tensor *tensor, GError **error);
void placement_to_json(const Tensor *tensor, json_object *object);

#endif
