/* Tesseract's Maxpool and Reconfig layers, and their serialised record.
 *
 * Views are [N, C, H, W]; Tesseract's own buffers are PP_LAYOUT_CHANNELS_LAST. Image n fills the
 * top left of its H by W planes and the rest is padding. Cell (n, y, x) is time step
 * (n H + y) W + x. spec/tesseract.md has the rules. */
#ifndef POOLPROOF_TESSERACT_H
#define POOLPROOF_TESSERACT_H

#include <stdint.h>

#include "poolproof/element.h"
#include "poolproof/linkage.h"
#include "poolproof/pool.h"
#include "poolproof/status.h"
#include "poolproof/tensor.h"

PP_BEGIN_DECLS

/* Where a rule has an axis, 0 is y and 1 is x. */
enum pp_tesseract_rule {
    PP_RULE_TESSERACT_SCALE = 400,       /* a scale is below 1 */
    PP_RULE_TESSERACT_SIZE_COUNT = 401,  /* the sizes are not two for each image */
    PP_RULE_TESSERACT_SMALL_IMAGE = 402, /* an image is smaller than the window */
    PP_RULE_TESSERACT_EXTENT = 403,      /* H or W is not the largest of the images' sizes */
    PP_RULE_TESSERACT_INT32 = 404,       /* cells or channels overflow Tesseract's int */
    PP_RULE_TESSERACT_TIME_STEP = 405,   /* a time step is outside the batch */
    PP_RULE_TESSERACT_TYPE = 406,        /* the layer is neither Maxpool nor Reconfig */
    PP_RULE_TESSERACT_TRUNCATED = 407,   /* the record does not fit in the bytes given */
    PP_RULE_TESSERACT_INPUTS = 408,      /* the record has fewer than 1 input channel */
    PP_RULE_TESSERACT_WEIGHTS = 409,     /* the record claims weights */
    PP_RULE_TESSERACT_NAME = 410,        /* the name's length does not fit the record's field */
};

/* Numbered as in the older form of the record. */
enum pp_tesseract_type {
    PP_TESSERACT_MAXPOOL = 3,
    PP_TESSERACT_RECONFIG = 10,
};

/* A layer's window, which is also its stride. */
typedef struct pp_tesseract_scale {
    int64_t x, y;
} pp_tesseract_scale;

#include "poolproof/spec/systems/tesseract.h"

/* In every call, `sizes` holds the height and then the width of each image of the layer's input,
 * `size_count` numbers in all. With a size_count of 0, every image is H by W. */

/* Shape inference for a pp_tesseract_type. */
/*@ requires input: \valid_read(input);
    requires sizes: pp_readable_i64(sizes, size_count);
    requires output: \valid(output);
    assigns *output;
    ensures accepts: \result.rule == PP_OK <==> \old(input->rank == 4 && pp_tesseract_takes(
      type, scale, sizes, size_count, input->size[0], input->size[1], input->size[2],
      input->size[3]));
    ensures TESS_SIZE: \result.rule == PP_OK ==> output->rank == 4 &&
      output->size[0] == \old(input->size[0]) &&
      output->size[1] == pp_tesseract_channels(type, scale, \old(input->size[1])) &&
      output->size[2] == \old(input->size[2]) / scale.y &&
      output->size[3] == \old(input->size[3]) / scale.x &&
      output->size[4] == output->size[5] == output->size[6] == output->size[7] == 0;
    ensures refusal_keeps_output: \result.rule != PP_OK ==> *output == \old(*output); */
PP_MUST_CHECK pp_status pp_tesseract_shape(int32_t type, pp_tesseract_scale scale,
                                           const pp_shape *input, const int64_t *sizes,
                                           int64_t size_count, pp_shape *output);

/* Zeroes dx, then assigns each delta to its channel at its time step. Deltas and time steps in
 * the output's padding are ignored. Tesseract has no int8 form of this. */
/*@ requires sizes: pp_readable_i64(sizes, size_count);
    requires dy: pp_input_f32(dy_view, dy);
    requires steps: pp_input_i64(step_view, steps);
    requires dx: pp_output_f32(dx_view, dx);
    assigns dx[0 .. dx_view->length - 1];
    ensures refusal_keeps_dx: \result.rule != PP_OK ==>
      pp_unchanged_f32{Pre, Post}(dx, \old(dx_view->length));
    ensures accepts: \result.rule == PP_OK <==> \old(
      pp_legal_input(dy_view) && pp_legal_input(step_view) && pp_legal_output(dx_view) &&
      pp_tesseract_maps(PP_TESSERACT_MAXPOOL, scale, sizes, size_count, dx_view, dy_view) &&
      pp_same_shape(step_view, dy_view) &&
      pp_tesseract_steps_inside(scale, sizes, size_count, dy_view, step_view, steps, dx_view));
    ensures deltas: \result.rule == PP_OK &&
      \old(pp_apart_f32(dy, dy_view->length, dx, dx_view->length)) ==>
      \forall pp_cell t; pp_inside{Pre}(dx_view, t) ==>
        pp_tesseract_delta{Pre}(scale, sizes, size_count, dy_view, dy, step_view, steps, dx_view, t,
                                dx[pp_offset{Pre}(dx_view, t)]);
    ensures gaps: pp_keeps_gaps_f32{Pre, Post}(dx_view, dx); */
PP_MUST_CHECK pp_status pp_tesseract_maxpool_backward_f32(pp_tesseract_scale scale,
                                                          const int64_t *sizes, int64_t size_count,
                                                          const pp_view *dy_view, const float *dy,
                                                          const pp_view *step_view,
                                                          const int64_t *steps,
                                                          const pp_view *dx_view, float *dx);

/* A layer as a network file stores it. Start from zeros. */
typedef struct pp_tesseract_record {
    int32_t type;           /* a pp_tesseract_type */
    int32_t training;       /* 1 if training is enabled, else 0 */
    int32_t needs_backprop; /* 1 or 0 */
    int32_t flags;
    int32_t inputs; /* channels */
    int32_t x_scale, y_scale;
    int64_t name_length; /* bytes; the name has no terminator */

    /* Set by the reader and ignored by the writer. */
    int64_t outputs;     /* channels: derived, since Tesseract ignores the stored count */
    int64_t name_offset; /* where the name starts */
    int64_t length;      /* bytes that the record takes */

    int64_t reserved[4]; /* zero */
} pp_tesseract_record;

#include "poolproof/spec/systems/tesseract-record.h"

/* The bytes that a written record takes, beside those of its name, at most. */
#define PP_TESSERACT_RECORD_OVERHEAD 43

/* Reads the record at the start of `bytes`, in either form. What follows it is left unread. */
/*@ requires bytes: pp_readable_u8(bytes, length);
    requires record: \valid(record);
    assigns *record;
    ensures inside: \result.rule == PP_OK ==> 0 <= record->name_offset &&
      0 <= record->name_length && record->name_offset + record->name_length <= record->length &&
      record->length <= length;
    ensures sensible: \result.rule == PP_OK ==>
      record->inputs >= 1 && record->x_scale >= 1 && record->y_scale >= 1;
    ensures accepts: \result.rule == PP_OK <==> pp_record_readable{Pre}(bytes, length);
    ensures fields: \result.rule == PP_OK ==> pp_record_read{Pre}(bytes, *record);
    ensures refusal_keeps_record: \result.rule != PP_OK ==> *record == \old(*record); */
PP_MUST_CHECK pp_status pp_tesseract_read(const uint8_t *bytes, int64_t length,
                                          pp_tesseract_record *record);

/* Writes a record in the newer form, and its length to *written. */
/*@ requires record: \valid_read(record);
    requires name: pp_readable_u8(name, record->name_length);
    requires bytes: \valid(bytes + (0 .. length - 1));
    requires written: \valid(written);
    assigns bytes[0 .. length - 1], *written;
    ensures refusal_keeps_bytes: \result.rule != PP_OK ==>
      pp_unchanged_u8{Pre, Post}(bytes, length);
    ensures refusal_keeps_written: \result.rule != PP_OK ==> *written == \old(*written);
    ensures accepts: \result.rule == PP_OK <==>
      \old(pp_record_writable(*record) && pp_record_size(*record) <= length);
    ensures size: \result.rule == PP_OK ==>
      *written == \old(pp_record_size(*record)) == pp_record_end(bytes);
    ensures fields: \result.rule == PP_OK ==> pp_record_written(bytes, \old(*record));
    ensures name: \result.rule == PP_OK &&
      \old(pp_apart_u8(name, record->name_length, bytes, length)) ==>
      \let start = pp_record_name(bytes);
      \forall integer i; start <= i < pp_record_tail(bytes) ==> bytes[i] == \old(name[i - start]);
    ensures rest_kept: \result.rule == PP_OK ==>
      \forall integer i; *written <= i < length ==> bytes[i] == \old(bytes[i]); */
PP_MUST_CHECK pp_status pp_tesseract_write(const pp_tesseract_record *record, const uint8_t *name,
                                           uint8_t *bytes, int64_t length, int64_t *written);

/* pp_tesseract_maxpool_f32, pp_tesseract_reconfig_i8, pp_tesseract_reconfig_backward_f32, ... */
#define PP_TEMPLATE "poolproof/tesseract.h"
#define PP_TYPES (PP_F32 | PP_I8)
#include "poolproof/typed/for_each_type.h"

PP_END_DECLS

#elif defined PP_T

/* The layers, for float and int8. Outputs have the shape that pp_tesseract_shape gives, and their
 * padding is set to 0. */

/* The maximum of each window and, unless step_view is NULL, its time step: -1 in padding. */
/*@ requires sizes: pp_readable_i64(sizes, size_count);
    requires x: PP_NAME(pp_input)(x_view, x);
    requires y: PP_NAME(pp_output)(y_view, y);
    requires steps: step_view == \null || pp_output_i64(step_view, steps);
    requires apart: \separated(x + (0 .. x_view->length - 1), y + (0 .. y_view->length - 1));
    assigns y[0 .. y_view->length - 1], steps[0 .. pp_length(step_view) - 1];
    ensures refusal_keeps_y: \result.rule != PP_OK ==>
      PP_NAME(pp_unchanged){Pre, Post}(y, \old(y_view->length));
    ensures refusal_keeps_steps: \result.rule != PP_OK ==>
      pp_unchanged_i64{Pre, Post}(steps, \old(pp_length(step_view)));
    ensures accepts: \result.rule == PP_OK <==> \old(
      pp_legal_input(x_view) && pp_legal_output(y_view) &&
      pp_tesseract_maps(PP_TESSERACT_MAXPOOL, scale, sizes, size_count, x_view, y_view) &&
      (step_view != \null ==> pp_legal_output(step_view) && pp_same_shape(step_view, y_view)));
    ensures maximum: \result.rule == PP_OK &&
      pp_apart_i64(sizes, size_count, steps, \old(pp_length(step_view))) ==>
      \forall pp_cell o; pp_inside{Pre}(y_view, o) ==>
        PP_NAME(pp_tesseract_pooled){Pre}(scale, sizes, size_count, x_view, x, o,
                                          y[pp_offset{Pre}(y_view, o)], step_view != \null,
                                          steps[pp_offset{Pre}(step_view, o)]);
    ensures gaps: PP_NAME(pp_keeps_gaps){Pre, Post}(y_view, y);
    ensures step_gaps: step_view != \null ==> pp_keeps_gaps_i64{Pre, Post}(step_view, steps); */
PP_MUST_CHECK pp_status PP_NAME(pp_tesseract_maxpool)(pp_tesseract_scale scale,
                                                      const int64_t *sizes, int64_t size_count,
                                                      const pp_view *x_view, const PP_T *x,
                                                      const pp_view *y_view, PP_T *y,
                                                      const pp_view *step_view, int64_t *steps);

/* Stacks each window: channel c of its cell (dy, dx) becomes channel (dx scale.y + dy) C + c. */
/*@ requires sizes: pp_readable_i64(sizes, size_count);
    requires x: PP_NAME(pp_input)(x_view, x);
    requires y: PP_NAME(pp_output)(y_view, y);
    assigns y[0 .. y_view->length - 1];
    ensures refusal_keeps_y: \result.rule != PP_OK ==>
      PP_NAME(pp_unchanged){Pre, Post}(y, \old(y_view->length));
    ensures accepts: \result.rule == PP_OK <==> \old(
      pp_legal_input(x_view) && pp_legal_output(y_view) &&
      pp_tesseract_maps(PP_TESSERACT_RECONFIG, scale, sizes, size_count, x_view, y_view));
    ensures stacked: \result.rule == PP_OK &&
      \old(PP_NAME(pp_apart)(x, x_view->length, y, y_view->length)) ==>
      \forall pp_cell o; pp_inside{Pre}(y_view, o) ==>
        PP_NAME(pp_tesseract_stacks){Pre}(scale, sizes, size_count, x_view, x, o,
                                          y[pp_offset{Pre}(y_view, o)]);
    ensures gaps: PP_NAME(pp_keeps_gaps){Pre, Post}(y_view, y); */
PP_MUST_CHECK pp_status PP_NAME(pp_tesseract_reconfig)(pp_tesseract_scale scale,
                                                       const int64_t *sizes, int64_t size_count,
                                                       const pp_view *x_view, const PP_T *x,
                                                       const pp_view *y_view, PP_T *y);

/* Unstacks. As in Tesseract, the rows and columns that no window covers keep what they hold. */
/*@ requires sizes: pp_readable_i64(sizes, size_count);
    requires dy: PP_NAME(pp_input)(dy_view, dy);
    requires dx: PP_NAME(pp_output)(dx_view, dx);
    assigns dx[0 .. dx_view->length - 1];
    ensures refusal_keeps_dx: \result.rule != PP_OK ==>
      PP_NAME(pp_unchanged){Pre, Post}(dx, \old(dx_view->length));
    ensures accepts: \result.rule == PP_OK <==> \old(
      pp_legal_input(dy_view) && pp_legal_output(dx_view) &&
      pp_tesseract_maps(PP_TESSERACT_RECONFIG, scale, sizes, size_count, dx_view, dy_view));
    ensures unstacked: \result.rule == PP_OK &&
      \old(PP_NAME(pp_apart)(dy, dy_view->length, dx, dx_view->length)) ==>
      \forall pp_cell t; pp_inside{Pre}(dx_view, t) ==>
        PP_NAME(pp_tesseract_unstacks){Pre}(scale, sizes, size_count, dy_view, dy, dx_view, t,
                                            \old(dx[pp_offset(dx_view, t)]),
                                            dx[pp_offset{Pre}(dx_view, t)]);
    ensures gaps: PP_NAME(pp_keeps_gaps){Pre, Post}(dx_view, dx); */
PP_MUST_CHECK pp_status PP_NAME(pp_tesseract_reconfig_backward)(
    pp_tesseract_scale scale, const int64_t *sizes, int64_t size_count, const pp_view *dy_view,
    const PP_T *dy, const pp_view *dx_view, PP_T *dx);

#endif
