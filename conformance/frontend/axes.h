/* What the pooling front ends share: attributes that give a value for each spatial axis. */
#ifndef FRONTEND_AXES_H
#define FRONTEND_AXES_H

#include "frontend/attributes.h"
#include "operation/pooling/pooling.h"

/* The end of a pooling row whose dialect leaves nothing open. */
#define CITES_POOLING .classify = pooling_cite, .refusal_requirement = "POOL-ATTRIBUTES"

typedef enum {
    FIELD_KERNEL,
    FIELD_STRIDE,
    FIELD_DILATION,
    FIELD_PAD_BEGIN,
    FIELD_PAD_END,
    FIELD_BOTH_PADS,
} AxisField;

/* Stores a value for each of `axes` axes. A kernel, stride or dilation below 1 is refused here, so
 * that the message has the attribute's own name. */
void set_axes(Operation *operation, const char *name, AxisField field, int axes,
              const int64_t *values);

/* set_axes from a list with one entry for each axis. False if the values are not the case's own. */
bool read_axes(Attributes *attributes, const char *name, AxisField field, int axes);

/* The first input's number of spatial axes, if its rank is from 3 to `highest`; otherwise 0. */
int spatial_axes(Operation *operation, int highest);

/* Refuses, as `class`, an input whose size is 0 on an axis from `first` to `last`. */
void refuse_empty_axes(Operation *operation, CaseClass class, int input, int first, int last);

#endif
