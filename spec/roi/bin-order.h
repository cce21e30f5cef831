/* A bin's maximum, as an order. bins.h has the letters. */
#ifndef POOLPROOF_SPEC_ROI_BIN_ORDER_H
#define POOLPROOF_SPEC_ROI_BIN_ORDER_H

/* That this fold finds a maximum. max-pool.h has the order of elements. */
/*@ predicate pp_in_bin(integer h0, integer h1, integer w0, integer w1, integer h, integer w) =
      h0 <= h < h1 && w0 <= w < w1;
    predicate pp_earlier(integer i, integer j, integer h, integer w) = i < h || (i == h && j < w);
    predicate pp_bin_ranked(integer nan, double plane[][], integer h0, integer h1, integer w0,
                            integer w1) =
      \forall integer i, j; pp_in_bin(h0, h1, w0, w1, i, j) ==> pp_ranked_f64(nan, plane[i][j]);

    // The result m would replace cell (i, j), of value v, if that is earlier than the chosen cell
    // (h, w). The cell would not replace m if it is later, or if none is chosen: h is then -1.
    predicate pp_prevails(pp_roi_policy p, integer h, integer w, double m, integer i, integer j,
                          double v) =
      h == -1 ? p.start != PP_START_FIRST_TAP && !pp_replaces_f64(p.nan, p.tie, v, m)
      : pp_earlier(i, j, h, w) ? pp_replaces_f64(p.nan, p.tie, m, v)
      : pp_earlier(h, w, i, j) ==> !pp_replaces_f64(p.nan, p.tie, v, m);
    predicate pp_beats_start(pp_roi_policy p, integer h, double m) =
      h != -1 && p.start != PP_START_FIRST_TAP ==>
        pp_replaces_f64(p.nan, p.tie, m, pp_lowest_start);

    // m is the chosen cell or the start. If all cells have a rank, it prevails over them and it.
    predicate pp_bin_drawn(double plane[][], integer h0, integer h1, integer w0, integer w1,
                           integer h, integer w, double m) =
      h == -1 ? pp_same_f64(m, pp_bin_start(h0, h1, w0, w1))
              : pp_in_bin(h0, h1, w0, w1, h, w) && pp_same_f64(m, plane[h][w]);
    predicate pp_bin_chooses(pp_roi_policy p, double plane[][], integer h0, integer h1, integer w0,
                             integer w1, integer h, integer w, double m) =
      pp_bin_drawn(plane, h0, h1, w0, w1, h, w, m) &&
      (pp_bin_ranked(p.nan, plane, h0, h1, w0, w1) ==> pp_beats_start(p, h, m) &&
        \forall integer i, j; pp_in_bin(h0, h1, w0, w1, i, j) ==>
          pp_prevails(p, h, w, m, i, j, plane[i][j]));
    predicate pp_is_bin_max(pp_roi_policy p, double plane[][], integer W, integer h0, integer h1,
                            integer w0, integer w1, double m, integer index) =
      \exists integer h, w; pp_bin_chooses(p, plane, h0, h1, w0, w1, h, w, m) &&
        index == (h == -1 ? -1 : pp_row_major(h, W, w)); */

#endif
