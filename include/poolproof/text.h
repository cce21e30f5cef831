/* Messages and names. */
#ifndef POOLPROOF_TEXT_H
#define POOLPROOF_TEXT_H

#include <stddef.h>
#include <stdint.h>

#include "poolproof/linkage.h"
#include "poolproof/pool_policy.h"
#include "poolproof/roi_policy.h"
#include "poolproof/status.h"

PP_BEGIN_DECLS

/* The library's version, as "major.minor.patch". */
const char *pp_version(void);

/* Writes a sentence such as "stride[0] is 0; it must be at least 1". Like snprintf, it writes at
 * most `size` bytes and returns the length of the whole sentence. */
int pp_status_message(pp_status status, char *buffer, size_t size);

/* Whether a refusal is a limit of this library, not a fault in the request. */
int pp_status_is_unsupported(pp_status status);

/* The name of a pp_pool_dialect, such as "pytorch"; NULL past the last one. */
const char *pp_pool_dialect_name(int32_t dialect);

/* The pp_pool_dialect of that name, or -1. */
int32_t pp_pool_dialect_named(const char *name);

/* Here an `axis` is a policy, by its number from 0, for tables and for searches. The name is that of
 * the field, such as "last_window"; NULL past the last axis. */
const char *pp_pool_axis_name(int32_t axis);

/* The name of one value of an axis, such as "drop_in_ceil"; NULL past the last value. */
const char *pp_pool_choice_name(int32_t axis, int32_t choice);

/* The field of `policy` that holds an axis; NULL past the last axis. */
int32_t *pp_pool_axis_field(pp_pool_policy *policy, int32_t axis);

/* The same five for a pp_roi_dialect and the axes of a pp_roi_policy. */
const char *pp_roi_dialect_name(int32_t dialect);
int32_t pp_roi_dialect_named(const char *name);
const char *pp_roi_axis_name(int32_t axis);
const char *pp_roi_choice_name(int32_t axis, int32_t choice);
int32_t *pp_roi_axis_field(pp_roi_policy *policy, int32_t axis);

PP_END_DECLS

#endif
