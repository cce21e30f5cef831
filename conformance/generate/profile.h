/* What a backend claims to support, and how it computes. docs/profiles.md has the file format. */
#ifndef GENERATE_PROFILE_H
#define GENERATE_PROFILE_H

#include <glib.h>
#include <json.h>
#include <stdbool.h>
#include <stdint.h>

#include "case/case.h"

enum limit {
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
};

#define UNLIMITED INT64_MAX

/* The part of a profile that changes how cases are drawn, and so is written into their ids. */
struct limits {
    int64_t max[LIMIT_COUNT]; /* or UNLIMITED */
    unsigned spatial_axes;    /* bit n is set if n spatial axes are supported */
    int64_t min_opset, max_opset;
    bool finite_only; /* inputs hold neither NaN nor an infinity */
};

struct profile {
    json_object *source; /* as it was read, for reports */
    char *name;          /* or NULL */

    char **dialects, **ops, **dtypes; /* each ends in NULL; NULL if the profile sets no bound */
    struct limits limits;
    json_object *attributes; /* name -> the values supported; NULL if there is no such bound */
    bool shape_inference;    /* answers shape-only cases; true by default */
    bool claims_support;     /* says something of the above, and not only of what follows */

    bool has_accumulator;
    enum dtype accumulator;  /* in which floating-point sums are held */
    bool flushes_subnormals; /* false by default */
    bool validates;          /* refuses invalid input; true by default */
};

struct profile *profile_read_file(const char *path, GError **error);
/* For the profile in a backend's answer to hello. */
struct profile *profile_from_json(json_object *source, GError **error);
void profile_free(struct profile *profile);

/* Whether `unsupported` is a failure on this case. False if `profile` is NULL. */
bool profile_claims(const struct profile *profile, const struct test_case *test_case);

#endif
