/* The outcome of a call. pp_status_message in text.h turns it into a sentence. */
#ifndef POOLPROOF_STATUS_H
#define POOLPROOF_STATUS_H

#include <stdint.h>

#include "poolproof/linkage.h"

PP_BEGIN_DECLS

/* The rule that a call broke. Numbers never change. These apply to every operator; each family's
 * header continues the list in a range of its own. */
enum pp_rule {
    PP_OK = 0,
    PP_RULE_RESERVED = 1,        /* a reserved field is not zero */
    PP_RULE_CHOICE = 2,          /* a policy or dialect is not one of its enum's values */
    PP_RULE_RANK_LOW = 3,        /* too few axes for the operator */
    PP_RULE_RANK_HIGH = 4,       /* more axes than the operator is defined for */
    PP_RULE_SIZE = 5,            /* an axis is shorter than the operator allows */
    PP_RULE_MEMORY_STRIDE = 6,   /* a view has a negative stride */
    PP_RULE_LENGTH = 7,          /* a view reaches past the end of its buffer */
    PP_RULE_OVERLAP = 8,         /* two cells of an output view may share an address */
    PP_RULE_RANK_MISMATCH = 9,   /* a tensor lacks the rank that the operation gives it */
    PP_RULE_SIZE_MISMATCH = 10,  /* a tensor lacks the size that the operation gives it */
    PP_RULE_WORKSPACE = 11,      /* the workspace is too short */
    PP_RULE_OVERFLOW = 12,       /* a size does not fit in 64 bits */
    PP_RULE_SPATIAL_AXES = 13,   /* kernels take at most PP_MAX_KERNEL_AXES spatial axes */
    PP_RULE_CHANNEL_BLOCK = 14,  /* a view's channel block is not the one that the call takes */
    PP_RULE_BLOCKED_STRIDE = 15, /* a channel-blocked view has gaps */
    PP_RULE_THREADS = 16,        /* a count of threads is negative or above PP_MAX_THREADS */
    PP_RULE_BLOCKED_PLANE = 17,  /* indices of a blocked plane above PP_MAX_BLOCKED_PLANE */
    PP_RULE_LEFT_OUT = 18,       /* the call needs what a build with PP_SMALL leaves out */
};

/* `value` is 0 where what was given is not one integer: a float, a text, an absence, or a size or
 * count that is too large. `limit` is 0 where the rule asks for no one number, as with pooling's
 * indices and zero points. Some rules hold more, or something else:
 *
 *   CHOICE             `limit` is the enum's last value. In a pp_roi, `axis` numbers the field as
 *                      pp_roi_axis_name does, and `method` and `channels` follow.
 *   RESERVED           in a view or a pp_roi, `axis` is the entry of `reserved`.
 *   OVERFLOW           `axis` counts spatial axes.
 *   NO_WINDOW          in pooling, `value` is the padded size less the kernel's span. In im2col and
 *                      col2im it is the count of windows, and `limit` the least count.
 *   EXACT_FIT          `value` is the padded size less the span, and `limit` the stride.
 *   WINDOW_NUMBER      `limit` is the count of the axis's windows.
 *   FRACTIONAL_SAMPLE  `value` is the channel, and `limit` the image.
 *   ROI_...            `axis` is 0 for the height and 1 for the width.
 *   ROI_IMAGE          `limit` is the count of images, as it is in TESSERACT_SIZE_COUNT. */
typedef struct pp_status {
    int32_t rule;  /* PP_OK, or the rule that was broken */
    int32_t axis;  /* the axis or list entry at fault; -1 if the rule has none */
    int64_t value; /* what was given */
    int64_t limit; /* what the rule asks for */
} pp_status;

/* Nonzero in a library that was built with PP_SMALL. */
extern const uint32_t pp_small_build;

/* Through a pointer, or else the prover would assume that no argument points to the flag. */
/*@ logic boolean pp_is_set(uint32_t *flag) = *flag != 0; */
#define pp_is_small pp_is_set(&pp_small_build)

PP_END_DECLS

#endif
