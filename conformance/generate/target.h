/* The operators that the suite tests, and what the suite aims at in each. */
#ifndef GENERATE_TARGET_H
#define GENERATE_TARGET_H

#include "case/case.h"

typedef enum {
    AIM_AXIS,     /* every small geometry on one axis */
    AIM_MIXED,    /* small, with every attribute drawn */
    AIM_VALUES,   /* small, with special values */
    AIM_WIDE,     /* large kernels, strides and pads; a profile's limits */
    AIM_CHANNELS, /* channel, batch and box counts around vector sizes */
    AIM_WIDTH,    /* output sizes around tile sizes */
    AIM_WINDOW,   /* more than 255 taps */
    AIM_PLANE,    /* more than 65,536 cells */
    AIM_NETWORK,  /* a real layer with fewer channels */
    AIM_WHOLE,    /* a real layer at its own size */
    AIM_SHAPE,    /* shape inference alone */
    AIM_INVALID,  /* must be refused */
    AIM_COUNT,
} Aim;

/* What an operator's attributes can say about its windows, and what it demands of them. */
enum {
    HAS_DILATION = 1 << 0,
    HAS_CEIL = 1 << 1,
    HAS_PADS = 1 << 2,
    HAS_END_PADS = 1 << 3, /* that differ from the begin pads */
    HAS_SAME = 1 << 4,     /* VALID and SAME_UPPER */
    HAS_SAME_LOWER = 1 << 5,
    HAS_LONG_SIZES = 1 << 6, /* 64-bit */
    HAS_EMPTY_BATCH = 1 << 7,

    PADS_BELOW_KERNEL = 1 << 8,
    PADS_TO_HALF_KERNEL = 1 << 9,
    FITS_EXACTLY = 1 << 10,
    SQUARE = 1 << 11, /* all axes share their attributes */
    TILED = 1 << 12,  /* the stride is the kernel */
    ONE_IMAGE = 1 << 13,
    SHAPES_ONLY = 1 << 14,
    NO_SHAPE_CASES = 1 << 15,
    NEVER_REFUSES = 1 << 16,

    /* Other windows than sliding ones. */
    GLOBAL = 1 << 17,
    ADAPTIVE = 1 << 18,
    REGIONS = 1 << 19,

    COLUMNS = 1 << 20, /* every tap of every window is stored, so windows cost memory */
};

/* What an operator does with values, which decides the values that test it. */
typedef enum {
    USE_SELECT,
    USE_SUM,
    USE_POWER,
    USE_BLEND,
    USE_COPY,
} Use;

#define AXES(count) (1U << (count))
#define KERNEL_AXES (AXES(1) | AXES(2) | AXES(3))
#define ALL_AXES (KERNEL_AXES | AXES(4) | AXES(5) | AXES(6))

typedef struct Draft Draft;

typedef struct {
    const char *dialect, *op;
    /* Draws a case in the framework's words, or returns NULL to be called again. */
    Case *(*spell)(Draft *draft);
    Use use;
    unsigned spatial_axes; /* the counts that it takes, as AXES bits */
    unsigned traits;
    int weight; /* its share of each level */
} Target;

/* Each table ends with a row of zeros. */
extern const Target onnx_targets[], pytorch_targets[], runtime_targets[], region_targets[],
    system_targets[];

/* All rows in a fixed order; NULL past the last. */
const Target *target_at(int position);
const Target *target_find(const char *dialect, const char *op);

/* The types that its front end takes at some opset. */
unsigned target_dtypes(const Target *target);

/* Fails on the first name in these lists that the suite lacks. Each ends in NULL, or is NULL. */
bool target_check_names(const char *const *dialects, const char *const *ops,
                        const char *const *dtypes, GError **error);

bool target_has_aim(const Target *target, Aim aim);
const char *aim_name(Aim aim);

#endif
