/* What the parameters p[0 .. n - 1] of dldt's Pooling layer say. dldt.md has the rules in words. */
#ifndef POOLPROOF_SPEC_DLDT_PARAMETERS_H
#define POOLPROOF_SPEC_DLDT_PARAMETERS_H

/* The window. A `part` of it is named by its key in the form of lists. Spatial axes are counted by
 * j from the last, which is 1. */

/*@ logic boolean pp_dldt_has(pp_dldt_parameter *p, integer n, integer key) =
      pp_dldt_length(p, n, key) > 0;
    logic integer pp_dldt_in_lists(pp_dldt_parameter *p, integer n, integer part, integer j) =
      pp_dldt_has(p, n, part) ? pp_dldt_listed(p, n, part, part == PP_KEY_STRIDES ? 1 : 0, j)
      : part == PP_KEY_STRIDES ? 1
      : part == PP_KEY_PADS_END && pp_dldt_has(p, n, PP_KEY_PADS_BEGIN)
        ? pp_dldt_listed(p, n, PP_KEY_PADS_BEGIN, 0, j)
      : 0;

    // The older forms give lists of two.
    logic integer pp_dldt_pair(integer y, integer x, integer j) =
      y < 0 || x < 0 || j > 2 ? -1 : j == 2 ? y : x;
    logic integer pp_dldt_unless_zero(pp_dldt_parameter *p, integer n, integer key, integer both) =
      both < 0 || pp_dldt_number(p, n, key, 0) == 0 ? both : pp_dldt_number(p, n, key, 0);
    logic integer pp_dldt_overridden(pp_dldt_parameter *p, integer n, integer both, integer y_key,
                                     integer x_key, integer j) =
      pp_dldt_pair(pp_dldt_unless_zero(p, n, y_key, both),
                   pp_dldt_unless_zero(p, n, x_key, both), j);

    logic integer pp_dldt_in_xy(pp_dldt_parameter *p, integer n, integer part, integer j) =
      \let top = pp_dldt_number(p, n, PP_KEY_PAD_Y, 0);
      \let left = pp_dldt_number(p, n, PP_KEY_PAD_X, 0);
      part == PP_KEY_KERNEL ? pp_dldt_pair(pp_dldt_number(p, n, PP_KEY_KERNEL_Y, -1),
                                           pp_dldt_number(p, n, PP_KEY_KERNEL_X, -1), j)
      : part == PP_KEY_STRIDES ? pp_dldt_overridden(p, n, 1, PP_KEY_STRIDE_Y, PP_KEY_STRIDE_X, j)
      : part == PP_KEY_PADS_BEGIN ? pp_dldt_pair(top, left, j)
      : pp_dldt_pair(pp_dldt_number(p, n, PP_KEY_PAD_B, top),
                     pp_dldt_number(p, n, PP_KEY_PAD_R, left), j);

    logic integer pp_dldt_in_caffe(pp_dldt_parameter *p, integer n, integer part, integer j) =
      part == PP_KEY_KERNEL ? pp_dldt_overridden(p, n, pp_dldt_number(p, n, PP_KEY_KERNEL_SIZE, -1),
                                                 PP_KEY_KERNEL_H, PP_KEY_KERNEL_W, j)
      : part == PP_KEY_STRIDES ? pp_dldt_overridden(p, n, pp_dldt_number(p, n, PP_KEY_STRIDE, 1),
                                                    PP_KEY_STRIDE_H, PP_KEY_STRIDE_W, j)
      : part == PP_KEY_PADS_BEGIN ? pp_dldt_overridden(p, n, pp_dldt_number(p, n, PP_KEY_PAD, 0),
                                                       PP_KEY_PAD_H, PP_KEY_PAD_W, j)
      : 0;

    // DLDT-FORMS and DLDT-EMPTY
    logic boolean pp_dldt_is_caffe(pp_dldt_parameter *p, integer n) =
      !pp_dldt_has(p, n, PP_KEY_KERNEL) && pp_dldt_number(p, n, PP_KEY_KERNEL_X, -1) == -1;
    logic integer pp_dldt_given(pp_dldt_parameter *p, integer n, integer part, integer j) =
      pp_dldt_has(p, n, PP_KEY_KERNEL) ? pp_dldt_in_lists(p, n, part, j)
      : pp_dldt_is_caffe(p, n) ? pp_dldt_in_caffe(p, n, part, j)
      : pp_dldt_in_xy(p, n, part, j); */

/* The options. */

/*@ logic integer pp_dldt_padding(pp_dldt_parameter *p, integer n) =
      pp_dldt_says(p, n, PP_KEY_AUTO_PAD, PP_WORD_VALID) ? PP_PADDING_VALID
      : pp_dldt_says(p, n, PP_KEY_AUTO_PAD, PP_WORD_SAME_UPPER) ? PP_PADDING_SAME_UPPER
      : pp_dldt_says(p, n, PP_KEY_AUTO_PAD, PP_WORD_SAME_LOWER) ? PP_PADDING_SAME_LOWER
      : PP_PADDING_EXPLICIT;
    logic boolean pp_dldt_reports_same(pp_dldt_parameter *p, integer n) =
      pp_dldt_length(p, n, PP_KEY_AUTO_PAD) >= 0 && pp_dldt_padding(p, n) != PP_PADDING_VALID;

    // DLDT-ROUNDING
    logic boolean pp_dldt_rounds_up(pp_dldt_parameter *p, integer n) =
      !pp_dldt_says(p, n, pp_dldt_length(p, n, PP_KEY_ROUNDING_HYPHEN) >= 0
                            ? PP_KEY_ROUNDING_HYPHEN : PP_KEY_ROUNDING_UNDERSCORE, PP_WORD_FLOOR);

    // DLDT-METHOD. The method is -1 if it is refused.
    logic integer pp_dldt_method(pp_dldt_parameter *p, integer n) =
      pp_dldt_is_caffe(p, n)
        ? (!pp_dldt_has(p, n, PP_KEY_POOL) || pp_dldt_says(p, n, PP_KEY_POOL, PP_WORD_CAFFE_MAX)
             ? PP_DLDT_MAX : PP_DLDT_AVERAGE)
      : !pp_dldt_has(p, n, PP_KEY_POOL_METHOD) ||
        pp_dldt_says(p, n, PP_KEY_POOL_METHOD, PP_WORD_MAX) ? PP_DLDT_MAX
      : pp_dldt_says(p, n, PP_KEY_POOL_METHOD, PP_WORD_AVG) ? PP_DLDT_AVERAGE
      : -1;
    logic integer pp_dldt_exclude_pad(pp_dldt_parameter *p, integer n) =
      pp_dldt_is_caffe(p, n) ? 0 : pp_dldt_flag(p, n, PP_KEY_EXCLUDE_PAD); */

#endif
