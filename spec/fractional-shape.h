/* The sizes, samples and indices of fractional max pooling, in the letters of fractional.md. */
#ifndef POOLPROOF_SPEC_FRACTIONAL_SHAPE_H
#define POOLPROOF_SPEC_FRACTIONAL_SHAPE_H

/*@ // FRAC-SIZE, beside the rules of adaptive windows. An unknown size is negative.
    predicate pp_fraction_fits(integer I, integer k, integer O) =
      1 <= k && (I < 0 || O + k - 1 <= I);
    predicate pp_fractions_fit(pp_pool *pool, pp_shape x) = pool->windows == PP_WINDOWS_ADAPTIVE &&
      \forall integer a; 0 <= a < x.rank - 2 ==>
        pp_fraction_fits(x.size[2 + a], pool->axis[a].kernel, pool->axis[a].output);

    // FRAC-WINDOW: the samples are [N, C, spatial axes].
    predicate pp_legal_samples(pp_view *samples, pp_view *x) = pp_legal_input(samples) &&
      pp_has_sizes(samples, 3, pp_size(x, PP_N), pp_size(x, PP_C), 1, 1, x->shape.rank - 2);

    // k, on the axis PP_D, PP_H or PP_W.
    logic integer pp_kernel(pp_pool *pool, pp_view *x, integer a) =
      pp_has(x, a) ? pool->axis[pp_axis(x, a) - 2].kernel : 1;

    // FRAC-WINDOW: where the sample of o's plane and a spatial axis lies.
    logic integer pp_sample_offset(pp_view *samples, pp_cell o, integer axis) =
      o.n * samples->stride[0] + o.c * samples->stride[1] + axis * samples->stride[2];

    predicate pp_in_box(pp_cell first, integer D, integer H, integer W, pp_cell t) =
      t.n == first.n && t.c == first.c && first.d <= t.d < first.d + D &&
      first.h <= t.h < first.h + H && first.w <= t.w < first.w + W;
    predicate pp_in_fraction(pp_pool *pool, pp_view *x, pp_cell first, pp_cell t) =
      pp_in_box(first, pp_kernel(pool, x, PP_D), pp_kernel(pool, x, PP_H),
                pp_kernel(pool, x, PP_W), t);

    // MAX-INDEX and MAX-NO-INDEX.
    predicate pp_fraction_index(pp_pool *pool, pp_view *x, pp_cell first, pp_cell t,
                                integer index) =
      pp_in_fraction(pool, x, first, t) ? pp_chosen_index(pool, x, first, \true, t, index)
                                        : pp_chosen_index(pool, x, first, \false, t, index); */

#endif
