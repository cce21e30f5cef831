/* What pp_columns_init gives: the table of columns.md, and what Darknet's two rows come to. */
#ifndef POOLPROOF_SPEC_COLUMNS_DIALECTS_H
#define POOLPROOF_SPEC_COLUMNS_DIALECTS_H

/*@ predicate pp_columns_row(pp_columns_policy p, integer count, integer pad, integer destination) =
      p.count == count && p.pad == pad && p.destination == destination &&
      p.partial_sum == PP_COLUMNS_SUM_IN_FLOAT;

    // DARKNET-ACCUMULATE is the last column.
    predicate pp_columns_dialect(integer dialect, pp_columns_policy p) =
      (dialect == PP_COLUMNS_ONNX && pp_columns_row(p,
         PP_COLUMNS_COUNT_NOT_NEGATIVE, PP_COLUMNS_PAD_CELLS, PP_COLUMNS_OVERWRITE)) ||
      (dialect == PP_COLUMNS_PYTORCH && pp_columns_row(p,
         PP_COLUMNS_COUNT_POSITIVE, PP_COLUMNS_PAD_CELLS, PP_COLUMNS_OVERWRITE)) ||
      (dialect == PP_COLUMNS_DARKNET && pp_columns_row(p,
         PP_COLUMNS_COUNT_TRUNCATED, PP_COLUMNS_PAD_SIGNED, PP_COLUMNS_ACCUMULATE)) ||
      (dialect == PP_COLUMNS_DARKNET_2016 && pp_columns_row(p,
         PP_COLUMNS_COUNT_TRUNCATED, PP_COLUMNS_PAD_FLAG, PP_COLUMNS_ACCUMULATE));

    predicate pp_is_unit_axis(pp_columns_axis g) =
      g.kernel == 1 && g.stride == 1 && g.dilation == 1 && g.pad_begin == 0 && g.pad_end == 0;
    predicate pp_columns_defaults(pp_columns op) =
      \forall integer a; 0 <= a < 6 ==> pp_is_unit_axis(op.axis[a]);

    // Darknet has no dilation, and one `pad` for both sides.
    predicate pp_is_darknet_axis(pp_columns_axis g) =
      1 <= g.kernel && g.dilation == 1 && g.pad_end == g.pad_begin;
    predicate pp_col_slides(pp_columns_policy p, pp_columns_axis g, integer I, integer b,
                            integer O) =
      pp_col_begin(p, g) == b &&
      pp_col_count(p.count, pp_col_room(p, g, I), g.stride) == \max(O, 0);

    // DARKNET-PAD
    predicate pp_pads_as_darknet(pp_columns_policy p) =
      \forall pp_columns_axis g, integer I; pp_is_darknet_axis(g) ==>
        pp_col_slides(p, g, I, g.pad_begin, (I + 2 * g.pad_begin - g.kernel) / g.stride + 1);

    // DARKNET-PAD-FLAG
    predicate pp_pads_as_darknet_2016(pp_columns_policy p) =
      \forall pp_columns_axis g, integer I; pp_is_darknet_axis(g) ==>
        (g.pad_begin != 0 ? pp_col_slides(p, g, I, g.kernel / 2, 1 + (I - 1) / g.stride)
                          : pp_col_slides(p, g, I, 0, (I - g.kernel) / g.stride + 1)); */

#endif
