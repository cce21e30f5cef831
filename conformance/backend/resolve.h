/* An operation as a plugin is given it, on the host or on a device. */
#ifndef BACKEND_RESOLVE_H
#define BACKEND_RESOLVE_H

#include "case/answer.h"
#include "harness/calls.h"
#include "operation/plugin_call.h"

/* The call of the kernel, with its tensors as the harness's slots. */
typedef struct {
    int32_t kind; /* a pp_plugin_kind */
    CallParameters parameters;
    int slot_count;
    Slot slots[SLOT_PLACES]; /* outputs in the case's order; values are the operation's */
} Resolved;

/* False where operation_plugin_call is, or if the interface has no such type or size. */
bool resolve(const Operation *operation, Resolved *resolved);
bool can_resolve(const Operation *operation);

/* Whether the case is for the kernel object of the one before it, which may be NULL: they name one
 * instance, and differ in nothing but sizes and data. */
bool continues_instance(const Case *before, const Case *test);

/* The call of the shape function. */
typedef struct {
    int32_t kind, type;
    CallParameters parameters;
} Query;

/* False unless the case has a call of the kernel or needs none, and is one that a shape function
 * can be asked: see operation_shape_question. */
bool resolve_query(const Operation *operation, Query *query);

/* The answer to such a case, from the [N, C, spatial...] that a shape function gave. */
Answer answer_of_sizes(const Operation *operation, const pp_shape *sizes);

/* Whether the answer only says that the plugin follows another convention on the output's size.
 * The kernel, which is called under the first, then gave no values to judge. */
bool answer_has_other_sizes(const Operation *operation, const Answer *answer);

/* The cells of an output that a kernel need not write, as slots.h's set. The caller frees it. */
unsigned char *plugin_unjudged_cells(const Operation *operation, int output);

#endif
