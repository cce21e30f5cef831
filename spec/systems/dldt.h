/* What dldt's Pooling layer makes of its parameters, p[0 .. n - 1]. dldt.md has the rules in words,
 * and dldt-text.h the reading of strings. A refused number of the window is negative. */
#ifndef POOLPROOF_SPEC_DLDT_H
#define POOLPROOF_SPEC_DLDT_H

#include "poolproof/spec/systems/dldt-parameters.h"

/* One axis of size I, in the letters of dldt.md. pool-shape.h has the arithmetic in float32. */

/*@ // DLDT-SIZE and DLDT-AUTO-PAD, with pp_dldt_padding. The prover does not know that no count is
    // negative.
    predicate pp_dldt_counts(integer padding, boolean up, integer I, integer k, integer s,
                             integer b, integer e, integer v) =
      padding == PP_PADDING_EXPLICIT
        ? pp_dldt_kept(pp_dldt_count(up, I + b + e - k, s), I + b, s, v)
      : padding == PP_PADDING_VALID ? pp_dldt_valid(I - k, s, v)
      : padding == PP_PADDING_SAME_UPPER ? pp_float_quotient(\true, I, s, v)
      : pp_float_quotient(\false, I, s, v);
    predicate pp_dldt_size(integer padding, boolean up, integer I, integer k, integer s, integer b,
                           integer e, integer O) =
      \exists integer v; pp_dldt_counts(padding, up, I, k, s, b, e, v) && O == (v < 0 ? 0 : v);

    // DLDT-PADS, with pp_dldt_reports_same.
    logic integer pp_dldt_same_total(integer I, integer k, integer s) =
      \max((I - 1) / s * s + k - I, 0);
    predicate pp_dldt_pads(boolean same, integer I, pp_pool_axis a, integer b, integer e) =
      \let T = pp_dldt_same_total(I, a.kernel, a.stride);
      same ? b == T / 2 && e == T - T / 2 : b == a.pad_begin && e == a.pad_end;

    // The axis is not among the undefined ones, and its windows lie within this library's limits.
    predicate pp_dldt_placed(integer O, integer s) = O * s <= 0x4000000000000000;
    predicate pp_dldt_fits(integer padding, boolean up, integer I, integer k, integer s, integer b,
                           integer e) =
      1 <= I <= pp_extent_limit && 1 <= k && 1 <= s && 0 <= b && 0 <= e &&
      (padding == PP_PADDING_EXPLICIT || padding == PP_PADDING_VALID ==> k <= I + b + e) &&
      \forall integer O; pp_dldt_size(padding, up, I, k, s, b, e, O) ==> pp_dldt_placed(O, s); */

/* The layer. */

/*@ // A part of the window on spatial axis `axis` of `axes`. Automatic padding reads no pads.
    logic integer pp_dldt_part(pp_dldt_parameter *p, integer n, integer part, integer axes,
                               integer axis) =
      (part == PP_KEY_PADS_BEGIN || part == PP_KEY_PADS_END) &&
      pp_dldt_padding(p, n) != PP_PADDING_EXPLICIT ? 0 : pp_dldt_given(p, n, part, axes - axis);

    predicate pp_dldt_axis_allowed(pp_dldt_parameter *p, integer n, integer axes, integer axis,
                                   integer I) =
      pp_dldt_fits(pp_dldt_padding(p, n), pp_dldt_rounds_up(p, n), I,
                   pp_dldt_part(p, n, PP_KEY_KERNEL, axes, axis),
                   pp_dldt_part(p, n, PP_KEY_STRIDES, axes, axis),
                   pp_dldt_part(p, n, PP_KEY_PADS_BEGIN, axes, axis),
                   pp_dldt_part(p, n, PP_KEY_PADS_END, axes, axis));

    // Pads that are not read must still be well formed, but not in the Caffe form.
    predicate pp_dldt_spare_pads_allowed(pp_dldt_parameter *p, integer n) =
      pp_dldt_padding(p, n) == PP_PADDING_EXPLICIT || pp_dldt_is_caffe(p, n) ||
      (0 <= pp_dldt_given(p, n, PP_KEY_PADS_BEGIN, 1) &&
       0 <= pp_dldt_given(p, n, PP_KEY_PADS_END, 1));

    // DLDT-REFUSE. A build with PP_SMALL lacks dldt's quotient.
    predicate pp_dldt_allowed(pp_dldt_parameter *p, integer n, pp_shape *input) =
      !pp_is_small && 3 <= input->rank <= 8 && 0 <= input->size[0] && 0 <= input->size[1] &&
      pp_dldt_spare_pads_allowed(p, n) &&
      0 <= pp_dldt_method(p, n) && INT32_MIN <= pp_dldt_exclude_pad(p, n) &&
      \forall integer axis; 0 <= axis < input->rank - 2 ==>
        pp_dldt_axis_allowed(p, n, input->rank - 2, axis, input->size[2 + axis]);

    predicate pp_dldt_is_axis(pp_dldt_parameter *p, integer n, integer axes, integer axis,
                              pp_pool_axis a) =
      a.kernel == pp_dldt_part(p, n, PP_KEY_KERNEL, axes, axis) &&
      a.stride == pp_dldt_part(p, n, PP_KEY_STRIDES, axes, axis) &&
      a.pad_begin == pp_dldt_part(p, n, PP_KEY_PADS_BEGIN, axes, axis) &&
      a.pad_end == pp_dldt_part(p, n, PP_KEY_PADS_END, axes, axis) &&
      a.dilation == 1 && a.output == 0;

    // What no parameter sets is as pp_pool_init leaves it.
    predicate pp_dldt_has_defaults(pp_pool pool) =
      pp_is_row(pool.policy, PP_POOL_DLDT_2019R1) && pool.windows == PP_WINDOWS_SLIDING &&
      pool.divisor_override == 0 && pool.input_zero_point == 0 && pool.output_zero_point == 0 &&
      pp_same_f64(pool.exponent, (double)2) && pool.clamp == 0 &&
      pp_same_f32(pool.clamp_low, (float)pp_lowest_f32) &&
      pp_same_f32(pool.clamp_high, (float)-pp_lowest_f32) &&
      (\forall integer i; 0 <= i < 13 ==> pool.reserved[i] == 0) &&
      (\forall integer i; 0 <= i < 11 ==> pool.policy.reserved[i] == 0);

    predicate pp_dldt_is_pool(pp_dldt_parameter *p, integer n, integer axes, pp_pool pool) =
      pp_dldt_has_defaults(pool) && pool.padding == pp_dldt_padding(p, n) &&
      pool.ceil_mode == (pp_dldt_rounds_up(p, n) ? 1 : 0) &&
      pool.count_padding == (pp_dldt_exclude_pad(p, n) == 0 ? 1 : 0) &&
      (\forall integer i; 0 <= i < axes ==> pp_dldt_is_axis(p, n, axes, i, pool.axis[i])) &&
      (\forall integer i; axes <= i < 6 ==> pp_is_unit_axis(pool.axis[i]));

    predicate pp_dldt_axis_size(pp_pool pool, integer axis, integer I, integer O) =
      \let a = pool.axis[axis];
      pp_dldt_size(pool.padding, pool.ceil_mode != 0, I, a.kernel, a.stride, a.pad_begin, a.pad_end,
                   O);
    predicate pp_dldt_is_geometry(pp_pool pool, boolean same, pp_shape *input, pp_pool_geometry g) =
      g.output.rank == input->rank &&
      g.output.size[0] == input->size[0] && g.output.size[1] == input->size[1] &&
      (\forall integer i; 0 <= i < input->rank - 2 ==>
         pp_dldt_pads(same, input->size[2 + i], pool.axis[i], g.pad_begin[i], g.pad_end[i]) &&
         pp_dldt_axis_size(pool, i, input->size[2 + i], g.output.size[2 + i])) &&
      (\forall integer i; input->rank <= i < 8 ==> g.output.size[i] == 0) &&
      (\forall integer i; input->rank - 2 <= i < 6 ==> g.pad_begin[i] == 0 && g.pad_end[i] == 0) &&
      (\forall integer i; 0 <= i < 4 ==> g.reserved[i] == 0); */

#endif
