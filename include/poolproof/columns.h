/* im2col and col2im. An image is [N, C, spatial...] and its columns are [N, C * taps, windows]:
 * entry (n, c * taps + tap, window) pairs with the cell of plane (n, c) under that tap of that
 * window. Taps and windows are numbered in row-major order. spec/columns.md has the formulas. */
#ifndef POOLPROOF_COLUMNS_H
#define POOLPROOF_COLUMNS_H

#include <stdint.h>

#include "poolproof/element.h"
#include "poolproof/linkage.h"
#include "poolproof/pool.h"
#include "poolproof/status.h"
#include "poolproof/tensor.h"

PP_BEGIN_DECLS

/* Attributes are refused under pooling's rules, PP_RULE_KERNEL to PP_RULE_NO_WINDOW. */
enum pp_columns_rule {
    PP_RULE_COLUMN_ROWS = 300,    /* the rows are not a multiple of the kernel's taps */
    PP_RULE_COLUMN_WINDOWS = 301, /* the columns are not as many as the windows */
};

/* Per spatial axis: I is the image's size, k the kernel, s the stride, d the dilation, b and e the
 * pads, and n = I + b + e - (k - 1) d - 1. Every policy is 0 in the ONNX dialect. */

/* The count of windows. */
enum pp_columns_count {
    PP_COLUMNS_COUNT_NOT_NEGATIVE, /* floor(n / s) + 1; refused below 0 */
    PP_COLUMNS_COUNT_POSITIVE,     /* floor(n / s) + 1; refused below 1 */
    PP_COLUMNS_COUNT_TRUNCATED,    /* n / s rounded toward zero, + 1; none below 0 */
};

/* What the pads mean. */
enum pp_columns_pad {
    PP_COLUMNS_PAD_CELLS,  /* cells; not negative */
    PP_COLUMNS_PAD_SIGNED, /* cells; a negative pad crops */
    PP_COLUMNS_PAD_FLAG,   /* if b is nonzero, (k - 1) d cells in all, the odd one first */
};

/* What col2im does with the image's old values. */
enum pp_columns_destination {
    PP_COLUMNS_OVERWRITE,  /* each sum starts from +0 */
    PP_COLUMNS_ACCUMULATE, /* each sum starts from what the cell holds */
};

/* The type in which col2im keeps a partial sum of 16-bit floats. */
enum pp_columns_partial_sum {
    PP_COLUMNS_SUM_IN_FLOAT,
    PP_COLUMNS_SUM_IN_ELEMENT, /* rounded after each term, as PyTorch does on a CPU */
};

enum pp_columns_dialect {
    PP_COLUMNS_ONNX,
    PP_COLUMNS_PYTORCH,
    PP_COLUMNS_DARKNET,
    PP_COLUMNS_DARKNET_2016, /* before 1 September 2016 */
};

/* Each field holds a value of the enum of its name. */
typedef struct pp_columns_policy {
    int32_t count, pad, destination, partial_sum;
    int32_t reserved[4]; /* zero */
} pp_columns_policy;

typedef struct pp_columns_axis {
    int64_t kernel, stride, dilation; /* a dilation of 1 is dense */
    int64_t pad_begin, pad_end;
} pp_columns_axis;

/* One operation. Start from pp_columns_init. Axes past the image's are not read. */
typedef struct pp_columns {
    pp_columns_policy policy;
    pp_columns_axis axis[PP_MAX_SPATIAL_AXES];
    int64_t reserved[4]; /* zero */
} pp_columns;

/* What shape inference finds. */
typedef struct pp_columns_geometry {
    pp_shape image, columns;
    int64_t windows[PP_MAX_SPATIAL_AXES];
    int64_t pad_begin[PP_MAX_SPATIAL_AXES]; /* in cells, whatever the policy */
    int64_t pad_end[PP_MAX_SPATIAL_AXES];
    int64_t reserved[4];
} pp_columns_geometry;

/* These come after the types that they speak of. */
#include "poolproof/spec/columns-shape.h"

#include "poolproof/spec/columns-dialects.h"

/* Takes the policies of a pp_columns_dialect, with kernel, stride and dilation 1 and no pads. */
/*@ requires columns: \valid(columns);
    assigns *columns;
    ensures accepts: \result.rule == PP_OK <==>
      PP_COLUMNS_ONNX <= dialect <= PP_COLUMNS_DARKNET_2016;
    ensures refusal_keeps_columns: \result.rule != PP_OK ==> *columns == \old(*columns);
    ensures row: \result.rule == PP_OK ==> pp_columns_dialect(dialect, columns->policy);
    ensures defaults: \result.rule == PP_OK ==>
      pp_legal_columns(*columns) && pp_columns_defaults(*columns);
    ensures darknet: dialect == PP_COLUMNS_DARKNET ==> pp_pads_as_darknet(columns->policy);
    ensures darknet_2016: dialect == PP_COLUMNS_DARKNET_2016 ==>
      pp_pads_as_darknet_2016(columns->policy); */
PP_MUST_CHECK pp_status pp_columns_init(pp_columns *columns, int32_t dialect);

/* Shape inference from the image, for ranks 3 to PP_MAX_RANK. */
/*@ requires columns: \valid_read(columns);
    requires image: \valid_read(image);
    requires geometry: \valid(geometry);
    assigns *geometry;
    ensures accepts: \result.rule == PP_OK <==> \old(pp_im2col_takes(*columns, *image));
    ensures refusal_keeps_geometry: \result.rule != PP_OK ==> *geometry == \old(*geometry);
    ensures geometry: \result.rule == PP_OK ==>
      pp_im2col_geometry(\old(*columns), \old(*image), *geometry); */
PP_MUST_CHECK pp_status pp_im2col_shape(const pp_columns *columns, const pp_shape *image,
                                        pp_columns_geometry *geometry);

/* Shape inference from the columns and `plane`, the image's spatial sizes. */
/*@ requires columns: \valid_read(columns);
    requires input: \valid_read(input);
    requires plane: \valid_read(plane);
    requires geometry: \valid(geometry);
    assigns *geometry;
    ensures accepts: \result.rule == PP_OK <==> \old(pp_col2im_takes(*columns, *input, *plane));
    ensures refusal_keeps_geometry: \result.rule != PP_OK ==> *geometry == \old(*geometry);
    ensures geometry: \result.rule == PP_OK ==>
      pp_col2im_geometry(\old(*columns), \old(*input), \old(*plane), *geometry); */
PP_MUST_CHECK pp_status pp_col2im_shape(const pp_columns *columns, const pp_shape *input,
                                        const pp_shape *plane, pp_columns_geometry *geometry);

/* pp_im2col_f32, pp_col2im_bf16 and so on, for all six types. */
#define PP_TEMPLATE "poolproof/typed/columns_kernels.h"
#define PP_TYPES PP_ELEMENTS
#include "poolproof/typed/for_each_type.h"

PP_END_DECLS

#endif
