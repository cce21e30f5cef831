/* What pp_pool_init gives for each pp_pool_dialect d. The library holds a row for each dialect; this
 * table goes the other way, a policy at a time, and shares nothing with it. */
#ifndef POOLPROOF_SPEC_POOL_ROWS_H
#define POOLPROOF_SPEC_POOL_ROWS_H

/*@ // The systems that have several rows. OpenVINO's adaptive operators stand apart.
    logic boolean pp_is_pytorch(integer d) =
      d == PP_POOL_PYTORCH || d == PP_POOL_PYTORCH_AVERAGE_3D || d == PP_POOL_PYTORCH_ADAPTIVE;
    logic boolean pp_is_openvino(integer d) =
      d == PP_POOL_OPENVINO || d == PP_POOL_OPENVINO_EXCLUDE_PAD;
    logic boolean pp_is_onednn(integer d) = d == PP_POOL_ONEDNN || d == PP_POOL_ONEDNN_EXCLUDE_PAD;
    logic boolean pp_is_tensorflow(integer d) =
      d == PP_POOL_TENSORFLOW || d == PP_POOL_TENSORFLOW_ARGMAX;

    predicate pp_sizes_as(pp_pool_policy p, integer d) =
      p.quotient == (pp_is_onednn(d) || d == PP_POOL_DARKNET ? PP_QUOTIENT_TRUNCATED
                     : pp_is_tensorflow(d) || d == PP_POOL_TFLITE ? PP_QUOTIENT_TRUNCATED_COUNT
                     : d == PP_POOL_CAFFE ? PP_QUOTIENT_FLOAT
                     : d == PP_POOL_DLDT_2019R1 ? PP_QUOTIENT_FLOAT_COUNT : PP_QUOTIENT_EXACT) &&
      p.last_window == (d == PP_POOL_ONNX || pp_is_pytorch(d) || d == PP_POOL_OPENVINO_ADAPTIVE
                          ? PP_LAST_WINDOW_DROP_IN_CEIL
                        : d == PP_POOL_CAFFE ? PP_LAST_WINDOW_DROP_IF_PADDED
                        : d == PP_POOL_DLDT_2019R1 ? PP_LAST_WINDOW_DROP : PP_LAST_WINDOW_KEEP) &&
      p.no_window == (pp_is_pytorch(d) || d == PP_POOL_TOSA || d == PP_POOL_WEBNN
                        ? PP_NO_WINDOW_REFUSE
                      : pp_is_openvino(d) || d == PP_POOL_TESSERACT || d == PP_POOL_DLDT_2019R1
                        ? PP_NO_WINDOW_REFUSE_OVERSIZE
                      : pp_is_onednn(d) || pp_is_tensorflow(d) || d == PP_POOL_TFLITE ||
                        d == PP_POOL_CAFFE || d == PP_POOL_DARKNET
                        ? PP_NO_WINDOW_REFUSE_NEGATIVE : PP_NO_WINDOW_EMPTY) &&
      p.auto_size == (pp_is_openvino(d) ? PP_AUTO_SIZE_FROM_PADS
                      : d == PP_POOL_DLDT_2019R1 ? PP_AUTO_SIZE_LOWER_FLOORS : PP_AUTO_SIZE_FIXED) &&
      p.same_total == PP_SAME_TOTAL_CLAMPED && p.same_span == PP_SAME_SPAN_DILATED &&
      p.pad_limit == (pp_is_pytorch(d) ? PP_PAD_LIMIT_HALF_KERNEL
                      : pp_is_tensorflow(d) || d == PP_POOL_OPENVINO_EXCLUDE_PAD ||
                        d == PP_POOL_TOSA || d == PP_POOL_CAFFE ? PP_PAD_LIMIT_BELOW_KERNEL
                      : d == PP_POOL_ONEDNN ? PP_PAD_LIMIT_CROP
                      : d == PP_POOL_ONEDNN_EXCLUDE_PAD ? PP_PAD_LIMIT_CROP_BELOW_SPAN
                      : d == PP_POOL_DARKNET ? PP_PAD_LIMIT_SIGNED : PP_PAD_LIMIT_NONE) &&
      p.fit == (d == PP_POOL_TOSA ? PP_FIT_EXACT : d == PP_POOL_PYTORCH_AVERAGE_3D ? PP_FIT_KERNEL
                : d == PP_POOL_ONEDNN_EXCLUDE_PAD ? PP_FIT_DILATION : PP_FIT_ANY);

    // Such a maximum starts at a finite value, and takes only what is greater.
    logic boolean pp_skips_nan(integer d) =
      pp_is_openvino(d) || pp_is_onednn(d) || d == PP_POOL_TFLITE || d == PP_POOL_CAFFE ||
      d == PP_POOL_DARKNET || d == PP_POOL_TENSORFLOW;
    predicate pp_compares_as(pp_pool_policy p, integer d) =
      p.nan == (pp_skips_nan(d) ? PP_NAN_LOSES : pp_is_pytorch(d) ? PP_NAN_LAST_WINS
                : d == PP_POOL_TESSERACT || d == PP_POOL_TENSORFLOW_ARGMAX ||
                  d == PP_POOL_OPENVINO_ADAPTIVE ? PP_NAN_STICKS : PP_NAN_FIRST_WINS) &&
      p.tie == PP_TIE_FIRST &&
      p.start == (d == PP_POOL_CAFFE ? PP_START_LOWEST_FLOAT
                  : pp_skips_nan(d) ? PP_START_LOWEST : PP_START_FIRST_TAP) &&
      p.scan == (d == PP_POOL_TESSERACT ? PP_SCAN_COLUMN_MAJOR : PP_SCAN_ROW_MAJOR);

    predicate pp_indexes_as(pp_pool_policy p, integer d) =
      p.index == (pp_is_pytorch(d) || d == PP_POOL_CAFFE || d == PP_POOL_OPENVINO_ADAPTIVE
                    ? PP_INDEX_PLANE
                  : d == PP_POOL_TESSERACT ? PP_INDEX_TIME_STEP
                  : d == PP_POOL_TENSORFLOW_ARGMAX ? PP_INDEX_SAMPLE_CHANNELS_LAST
                  : PP_INDEX_TENSOR) &&
      p.no_index == (pp_is_openvino(d) ? PP_NO_INDEX_PLANE_START : PP_NO_INDEX_MINUS_ONE) &&
      p.scatter == (d == PP_POOL_TESSERACT ? PP_SCATTER_ASSIGN
                    : d == PP_POOL_DARKNET ? PP_SCATTER_ACCUMULATE : PP_SCATTER_ADD) &&
      p.unpool_shape == PP_UNPOOL_OUTPUT_SHAPE;

    predicate pp_averages_as(pp_pool_policy p, integer d) =
      p.padded_divisor ==
        (pp_is_openvino(d) || pp_is_onednn(d) ? PP_DIVISOR_KERNEL : PP_DIVISOR_PADDED) &&
      p.division == (d == PP_POOL_PYTORCH_ADAPTIVE ? PP_DIVISION_PER_AXIS : PP_DIVISION_ONCE) &&
      p.empty_average == (pp_is_openvino(d) || d == PP_POOL_CAFFE ? PP_EMPTY_AVERAGE_QUOTIENT
                                                                  : PP_EMPTY_AVERAGE_ZERO) &&
      p.integer_rounding == (pp_is_pytorch(d) ? PP_ROUND_TOWARD_ZERO
                             : pp_is_openvino(d) || pp_is_onednn(d) ? PP_ROUND_FLOAT_EVEN
                             : d == PP_POOL_TOSA ? PP_ROUND_FIXED_POINT : PP_ROUND_HALF_AWAY) &&
      p.lp == (pp_is_pytorch(d) ? PP_LP_SCALED_MEAN : d == PP_POOL_TFLITE ? PP_LP_MEAN : PP_LP_NORM);

    predicate pp_is_row(pp_pool_policy p, integer d) =
      pp_sizes_as(p, d) && pp_compares_as(p, d) && pp_indexes_as(p, d) && pp_averages_as(p, d);

    // The attributes that a system turns on by default.
    logic integer pp_default_ceil_mode(integer d) =
      d == PP_POOL_CAFFE || d == PP_POOL_DLDT_2019R1 ? 1 : 0;
    logic integer pp_default_count_padding(integer d) =
      d == PP_POOL_PYTORCH || d == PP_POOL_PYTORCH_AVERAGE_3D || d == PP_POOL_OPENVINO ||
      d == PP_POOL_ONEDNN || d == PP_POOL_CAFFE ? 1 : 0;
    logic integer pp_default_clamp(integer d) = d == PP_POOL_TFLITE ? 1 : 0;

    // The rest is the same for all.
    predicate pp_is_unit_axis(pp_pool_axis a) = a.kernel == 1 && a.stride == 1 && a.dilation == 1 &&
      a.pad_begin == 0 && a.pad_end == 0 && a.output == 0;
    predicate pp_has_defaults(pp_pool p) =
      p.windows == PP_WINDOWS_SLIDING && p.padding == PP_PADDING_EXPLICIT &&
      p.divisor_override == 0 && p.input_zero_point == 0 && p.output_zero_point == 0 &&
      pp_same_f64(p.exponent, (double)2) && pp_same_f32(p.clamp_low, (float)pp_lowest_f32) &&
      pp_same_f32(p.clamp_high, (float)-pp_lowest_f32) &&
      (\forall integer i; 0 <= i < 6 ==> pp_is_unit_axis(p.axis[i])) &&
      (\forall integer i; 0 <= i < 13 ==> p.reserved[i] == 0) &&
      (\forall integer i; 0 <= i < 11 ==> p.policy.reserved[i] == 0); */

#endif
