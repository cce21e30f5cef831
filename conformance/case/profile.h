/* What a backend claims to support, and how it computes. docs/profiles.md has the file format. */
#ifndef CASE_PROFILE_H
#define CASE_PROFILE_H

#include "case/case_features.h"

typedef enum {
    LIMIT_KERNEL,
    LIMIT_STRIDE,
    LIMIT_DILATION,
    LIMIT_PAD,
    LIMIT_SIZE, /* of a spatial axis */
    LIMIT_CHANNELS,
    LIMIT_BATCH,
    LIMIT_BOXES,
    LIMIT_OUTPUTS,
    LIMIT_COUNT,
} Limit;

#define UNLIMITED INT64_MAX

/* Past this, a column lost from a small window of bytes could pass for rounding. */
#define MOST_INTEGER_TOLERANCE 16

/* For `alignment` and `may_read_past`. */
#define PROFILE_MOST_BYTES 4096

/* Sets of counts of spatial axes are masks. */
#define AXES(count) (1U << (count))
#define ALL_AXES (AXES(PP_MAX_SPATIAL_AXES + 1) - AXES(1))

/* The part of a profile that changes how cases are drawn, and so is written into their ids. */
typedef struct {
    int64_t max[LIMIT_COUNT]; /* or UNLIMITED */
    unsigned spatial_axes;    /* the counts that are supported */
    int64_t min_opset, max_opset;
    bool finite_only;      /* inputs hold neither NaN nor an infinity */
    bool square_kernels;   /* a sliding window has one size on all axes */
    bool pad_below_kernel; /* on each side, after automatic padding is resolved */
    bool coarse_integers;  /* an integer average may be some steps off, so errors must be large */
} Limits;

Limits limits_none(void);

/* Whether no input holds NaN or an infinity. */
bool case_is_finite(const Case *test);

typedef struct {
    json_object *source; /* as it was read, for reports */
    char *name;          /* or NULL */

    char **dialects, **ops, **dtypes; /* each ends in NULL; NULL if the profile sets no bound */
    Limits limits;
    bool lists_axes;         /* gives limits.spatial_axes, even if as all of them */
    json_object *attributes; /* operator -> attribute -> its supported values; or NULL */
    bool shape_inference;    /* answers shape-only cases; true by default */
    bool claims_support;     /* says something of the above, and not only of what follows */

    unsigned features; /* the keys of a case that it reads: see case_features.h */

    bool has_accumulator;
    Dtype accumulator;       /* in which floating-point sums are held */
    bool flushes_subnormals; /* false by default */
    bool validates;          /* refuses invalid input; true by default */

    int64_t integer_tolerance; /* in steps */
    bool has_integer_rounding;
    int32_t integer_rounding; /* a pp_integer_rounding */

    int64_t alignment;     /* of a plugin's tensors, in bytes: a power of two, or 0 for no demand */
    int64_t may_read_past; /* bytes after the end of a plugin's input */
} Profile;

void profile_free(Profile *profile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Profile, profile_free)

/* Whether a list that ends in NULL has the name. No list at all admits every name. */
bool names_admit(const char *const *names, const char *name);

/* Whether the profile, which may be NULL, leaves these in. */
bool profile_admits_operator(const Profile *profile, const char *dialect, const char *op,
                             Dtype dtype);
bool profile_admits_attributes(const Profile *profile, const Case *test);

/* 2 is 2.0, and false is 0. NULL is an attribute that is left out. */
bool attribute_values_equal(json_object *a, json_object *b);

#endif
