/* What the writers of a C reproducer share. */
#ifndef REPRODUCE_C_PROGRAM_H
#define REPRODUCE_C_PROGRAM_H

#include "backend/resolve.h"
#include "reproduce/subject.h"

typedef struct {
    const Subject *subject;
    Resolved resolved;
    pp_plugin_call call; /* only its tensors' views are set */
    const Slot *output, *indices;
    bool guarded; /* it looks for a stray access or a crash, and not at values */
    int stances;  /* that have the call's shapes */

    bool has_scratch, asks_shape;
    Query query;
    size_t alignment, may_read_past;
} Program;

/* As C spells a pp_plugin_kind and a pp_plugin_type, after PP_PLUGIN_. */
const char *c_kind_name(int32_t kind);
const char *c_type_name(int32_t type);

/* "{1, 2}" */
void c_integers_append(GString *code, const int64_t *values, int64_t count);

/* Declares the call's parameters, whose name it returns, and `quantization`. */
const char *c_parameters_append(GString *code, const Program *program);

/* Declares `stated`, the pooling of the question to the shape function, and `quantization` if no
 * call has. */
void c_question_parameters_append(GString *code, const Program *program);

/* Defines `shape()`, which asks the shape function and is 0 if the answer is right. With a call of
 * the kernel to come, it then gives that the plugin's own pads. */
void c_shape_append(GString *code, const Program *program);

#endif
