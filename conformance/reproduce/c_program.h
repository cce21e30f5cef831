/* What the writers of a C reproducer share. */
#ifndef REPRODUCE_C_PROGRAM_H
#define REPRODUCE_C_PROGRAM_H

#include "backend/resolve.h"
#include "reproduce/subject.h"

typedef struct {
    const Subject *subject;
    Resolved resolved;
    pp_plugin_call call;          /* only its tensors' views are set */
    const Slot *output, *indices; /* `output` is NULL if no kernel is called */
    bool guarded;                 /* it is c_replay_write's */
    bool checks_values;           /* and does not only look for a stray access or a crash */
    bool continues;               /* the case is for the kernel object of the one before */
    int stances;                  /* that have the call's shapes */

    bool has_scratch, asks_shape;
    Query query;
    size_t alignment, may_read_past;
} Program;

/* For the call of an operation: the finding's own, or an earlier one. */
void c_program_init(Program *program, const Subject *subject, const Operation *operation);

/* The two forms. `values` may end up in a header of their own. */
void c_single_call_write(const Program *program, GString *values, GString *body);
void c_replay_write(const Program *given, GString *values, GString *body);

/* As C spells a pp_plugin_kind and a pp_plugin_type, after PP_PLUGIN_. */
const char *c_kind_name(int32_t kind);
const char *c_type_name(int32_t type);

/* The C type in which cells of a pp_plugin_type are held. */
const char *c_element_name(int32_t type);

void c_number_append(GString *code, Dtype dtype, double value);

/* "{1, 2}" */
void c_integers_append(GString *code, const int64_t *values, int64_t count);

const pp_view *c_view_of(const Program *program, const Slot *slot);
/* The slot's, unless the profile's alignment overrules it. */
size_t c_skew_of(const Program *program, const Slot *slot);

/* Declares a tensor under its slot's name, from the type on, with so many cells around it. */
void c_array_append(GString *code, const Program *program, const Slot *slot, size_t before,
                    size_t after);

/* Declares `call`. `continues` is an expression or NULL, and `append_data` writes a pointer. */
void c_call_append(GString *code, const Program *program, const char *parameters,
                   const char *continues,
                   void (*append_data)(GString *, const Program *, const Slot *));

/* Sets the time limit, if the finding is a hang. */
void c_alarm_append(GString *code, const Program *program);

int c_stance_count(const Program *program);

/* Declares `allowed`, and ends a function by returning whether the outputs keep to that. `value` and
 * `index`, which may be NULL, are expressions for those of `cell`. */
void c_allowed_append(GString *code, const Program *program);
void c_check_append(GString *code, const Program *program, const char *value, const char *index);

/* Declares the call's parameters, whose name it returns, and `quantization`. */
const char *c_parameters_append(GString *code, const Program *program);

/* Declares `stated`, the pooling of the question to the shape function, and `quantization` if no
 * call has. */
void c_question_parameters_append(GString *code, const Program *program);

/* Defines `shape()`, which asks the shape function and is 0 if the answer is right. With a call of
 * the kernel to come, it then gives that the plugin's own pads. */
void c_shape_append(GString *code, const Program *program);

/* The statements that do the same for an earlier case, without looking at the sizes. */
void c_earlier_shape_append(GString *code, const Program *program);

#endif
