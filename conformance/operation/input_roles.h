/* What each input is to its operator, as far as its place in memory is concerned. The operation's
 * status must be RESULT_OK. */
#ifndef OPERATION_INPUT_ROLES_H
#define OPERATION_INPUT_ROLES_H

#include "operation/operation.h"

typedef enum {
    ROLE_FIRST,   /* the image, the gradient or the columns */
    ROLE_INDICES, /* one for each cell of the first input */
    ROLE_BOXES,   /* or their image numbers */
    ROLE_IMAGE,   /* a gradient's forward input, or the image that col2im adds to */
    ROLE_NONE,    /* it is absent, has no values, or lists sizes */
} InputRole;

InputRole input_role(const Operation *operation, int input);

/* The axis of an input along which channels lie; for boxes, that of a box's coordinates. */
int input_channel_axis(const Operation *operation, int input);

/* Its axes from the outermost to the innermost, in the layout that the framework does not have:
 * with the channels last or, if it has them there, after the batch. */
void input_other_order(const Operation *operation, int input, int order[PP_MAX_RANK]);

#endif
