/* What ROI max pooling computes, for each float type PP_T. roi-bins.md has the rules in words and
 * the letters, roi.h the boxes and the arithmetic of type T, and max-pool.h the order of elements.
 * pp_roi_pool's contract says: each output, with its index, fits pp_roi_max, at the end. */
#ifndef POOLPROOF_SPEC_ROI_BINS_H
#define POOLPROOF_SPEC_ROI_BINS_H

/*@ // BIN-BOX: rnd(u S); the box's start A; B, where its last cell ends; its length L. Just one
    // L fits pp_box_length, which is a predicate because a term cannot compare floats.
    logic boolean pp_rounds_first(integer bins) =
      bins == PP_ROI_BINS_ROUND_FIRST || bins == PP_ROI_BINS_ROUND_END;
    logic double pp_nearest_cell(integer product, integer T, double u, double S) = pp_round(
      product == PP_ROI_PRODUCT_DOUBLE ? \mul_double(u, S)
      : product == PP_ROI_PRODUCT_AT_MOST_FLOAT ? pp_as(PP_F32, pp_mul(T, u, S)) : pp_mul(T, u, S));
    logic double pp_box_begin(pp_roi_policy policy, integer T, double u1, double S) =
      pp_rounds_first(policy.bins) ? pp_mul(T, pp_round(u1), S)
                                   : pp_nearest_cell(policy.product, T, u1, S);
    logic double pp_box_end(pp_roi_policy policy, integer T, double u2, double S) =
      policy.bins == PP_ROI_BINS_ROUND_FIRST ? pp_mul(T, pp_add(T, pp_round(u2), (double)1), S)
      : policy.bins == PP_ROI_BINS_ROUND_END ? pp_mul(T, pp_round(pp_add(T, u2, (double)1)), S)
      : \add_double(pp_nearest_cell(policy.product, T, u2, S),
                    policy.bins == PP_ROI_BINS_EXCLUSIVE ? (double)0 : (double)1);
    predicate pp_at_least(double a, double least, double L) =
      \lt_double(a, least) ? pp_same_f64(L, least) : pp_same_f64(L, a);
    predicate pp_box_length(integer bins, integer T, double A, double B, double L) =
      \let tenth = pp_as(T, (double)0x1.99999ap-4); // 0.1f
      pp_rounds_first(bins) ? pp_at_least(pp_sub(T, B, A), tenth, L)
                            : pp_at_least(\sub_double(B, A), (double)1, L);

    // BIN-EDGES: p L / P or p q; the two edges of bin p; the cells [lo, hi) once they are clamped.
    logic double pp_along(integer bins, integer T, double L, integer P, double p) =
      \let q = pp_div(T, pp_rounds_first(bins) ? L : pp_as(T, L), pp_as(T, (double)P));
      bins == PP_ROI_BINS_EXACT ? \div_double(\mul_double(p, L), (double)P)
                                : pp_mul(T, pp_as(T, p), q);
    logic double pp_low_edge(integer bins, integer T, double A, double L, integer P, double p) =
      \let along = pp_along(bins, T, L, P, p);
      pp_rounds_first(bins) ? pp_floor(pp_add(T, A, along)) : \add_double(A, pp_floor(along));
    logic double pp_high_edge(integer bins, integer T, double A, double L, integer P, double p) =
      \let along = pp_along(bins, T, L, P, \add_double(p, (double)1));
      pp_rounds_first(bins) ? pp_ceil(pp_add(T, A, along)) : \add_double(A, pp_ceil(along));
    predicate pp_clamped(integer bin_limit, integer I, double low, double high, integer lo,
                         integer hi) =
      \let limit = bin_limit == PP_ROI_BIN_LIMIT_SIZE ? I : I - 1;
      pp_truncates_f64(low, 0, limit, lo) && pp_truncates_f64(high, lo, limit, hi);
    predicate pp_edges(pp_roi_policy policy, integer T, integer I, integer P, double S, double u1,
                       double u2, integer p, integer lo, integer hi) =
      \let A = pp_box_begin(policy, T, u1, S);
      \forall double L; pp_box_length(policy.bins, T, A, pp_box_end(policy, T, u2, S), L) ==>
        pp_clamped(policy.bin_limit, I, pp_low_edge(policy.bins, T, A, L, P, (double)p),
                   pp_high_edge(policy.bins, T, A, L, P, (double)p), lo, hi);
    // The same on an axis of a call, which first rounds S, u1 and u2 to T (ROI-PRECISION).
    predicate pp_bin(pp_roi roi, integer element, integer axis, integer I, double u1, double u2,
                     integer p, integer lo, integer hi) =
      \let T = pp_coordinate_type(roi.policy.precision, element);
      pp_edges(roi.policy, T, I, roi.pooled[axis], pp_as(T, (double)roi.scale), pp_as(T, u1),
               pp_as(T, u2), p, lo, hi);

    // A bin is the cells of lo's plane from corner lo up to corner hi. They are visited row by row.
    predicate pp_in_bin(pp_cell lo, pp_cell hi, pp_cell t) =
      t.n == lo.n && t.c == lo.c && t.d == 0 && lo.h <= t.h < hi.h && lo.w <= t.w < hi.w;
    predicate pp_earlier(pp_cell t, integer h, integer w) = t.h < h || (t.h == h && t.w < w);

    // BIN-EMPTY, and BIN-MAX's start: the result if no cell is chosen.
    logic double pp_bin_start(pp_cell lo, pp_cell hi) =
      lo.h == hi.h || lo.w == hi.w ? (double)0 : (double)-0x1.fffffep127;
    // BIN-MAX: the result m would replace cell t, of value v, if t is earlier than the chosen cell,
    // and t would not replace it if t is later, or if no cell of the bin is chosen.
    predicate pp_prevails(pp_roi_policy p, pp_cell lo, pp_cell hi, pp_cell chosen, double m,
                          pp_cell t, double v) =
      !pp_in_bin(lo, hi, chosen)
        ? p.start != PP_START_FIRST_TAP && !pp_replaces_f64(p.nan, p.tie, v, m)
      : pp_earlier(t, chosen.h, chosen.w) ? pp_replaces_f64(p.nan, p.tie, m, v)
      : pp_earlier(chosen, t.h, t.w) ==> !pp_replaces_f64(p.nan, p.tie, v, m);
    // BIN-INDEX
    predicate pp_bin_index(integer W, pp_cell lo, pp_cell hi, pp_cell chosen, integer index) =
      pp_in_bin(lo, hi, chosen) ? index == pp_row_major(chosen.h, W, chosen.w) : index == -1;

    predicate pp_reads_nothing(double m, integer index) =
      pp_same_f64(m, (double)0) && index == -1; */

#endif

/*@ logic double PP_NAME(pp_roi_cell)(pp_view *x_view, PP_T *x, pp_cell t) =
      (double)PP_NAME(pp_widened)(x[pp_offset(x_view, t)]);

    // BIN-MAX: m is the chosen cell or the start, and prevails over every cell, if all have a rank.
    predicate PP_NAME(pp_bin_max)(pp_roi_policy policy, pp_view *x_view, PP_T *x, pp_cell lo,
                                  pp_cell hi, pp_cell chosen, double m) =
      (pp_in_bin(lo, hi, chosen) ? pp_same_f64(m, PP_NAME(pp_roi_cell)(x_view, x, chosen))
                                 : pp_same_f64(m, pp_bin_start(lo, hi))) &&
      ((\forall pp_cell t; pp_in_bin(lo, hi, t) ==>
          pp_ranked_f64(policy.nan, PP_NAME(pp_roi_cell)(x_view, x, t))) ==>
       \forall pp_cell t; pp_in_bin(lo, hi, t) ==>
         pp_prevails(policy, lo, hi, chosen, m, t, PP_NAME(pp_roi_cell)(x_view, x, t)));

    // Output o is m, with this index. It reads nothing in a margin, once the list has ended, or if
    // its image and channel name no plane of x.
    predicate PP_NAME(pp_roi_max)(pp_roi roi, pp_view *x_view, PP_T *x, pp_view *box_view,
        PP_T *boxes, pp_view *image_view, int64_t *images, pp_cell o, double m, integer index) =
      \let N = pp_size(x_view, PP_N); \let H = pp_size(x_view, PP_H); \let py = pp_py(roi, o);
      \let C = pp_size(x_view, PP_C); \let W = pp_size(x_view, PP_W); \let px = pp_px(roi, o);
      \let number = PP_NAME(pp_image_number)(box_view, boxes, image_view, images, o.n);
      \let x1 = PP_NAME(pp_box_entry)(box_view, boxes, o.n, 3);
      \let y1 = PP_NAME(pp_box_entry)(box_view, boxes, o.n, 2);
      \let x2 = PP_NAME(pp_box_entry)(box_view, boxes, o.n, 1);
      \let y2 = PP_NAME(pp_box_entry)(box_view, boxes, o.n, 0);
      \let channel = pp_roi_channel(roi, o.c, py, px);
      pp_in_margin(roi, o) ||
      PP_NAME(pp_list_ended)(roi.policy.image, box_view, boxes, image_view, images, o.n)
        ? pp_reads_nothing(m, index)
        : \exists integer image; pp_roi_image(roi.policy.image, number, image) &&
            (!(0 <= image < N && 0 <= channel < C) ? pp_reads_nothing(m, index)
             : \exists pp_cell lo, hi, chosen; lo.n == image && lo.c == channel &&
                 pp_bin(roi, PP_TYPE, 0, H, y1, y2, py, lo.h, hi.h) &&
                 pp_bin(roi, PP_TYPE, 1, W, x1, x2, px, lo.w, hi.w) &&
                 PP_NAME(pp_bin_max)(roi.policy, x_view, x, lo, hi, chosen, m) &&
                 pp_bin_index(W, lo, hi, chosen, index)); */
