/* Template: fractional max pooling for each type of PP_FLOATS. */

#include "poolproof/spec/fractional.h"

/* Where window number `window` of `count` starts, on an axis that is `room` cells longer than the
 * kernel. -1 if there is no such window, or the sample does not place it. */
/*@ assigns \nothing;
    ensures start: PP_NAME(pp_places)(sample, room, count, window)
      ? \result == PP_NAME(pp_start)(sample, room, count, window) : \result == -1; */
int64_t PP_NAME(pp_fractional_start)(PP_T sample, int64_t room, int64_t count, int64_t window);

/* The maximum of each window and, unless index_view is NULL, where it was. `samples` is
 * [N, C, spatial axes], with the first spatial axis first. */
/*@ requires pool: \valid_read(pool);
    requires x: PP_NAME(pp_input)(x_view, x);
    requires samples: PP_NAME(pp_input)(sample_view, samples);
    requires y: PP_NAME(pp_output)(y_view, y);
    requires indices: index_view == \null || pp_output_i64(index_view, indices);
    requires apart: PP_NAME(pp_apart)(x, x_view->length, y, y_view->length) &&
      PP_NAME(pp_apart)(samples, sample_view->length, y, y_view->length);
    assigns y[0 .. y_view->length - 1], indices[0 .. pp_length(index_view) - 1];
    ensures accepts: \result.rule == PP_OK <==> \old(pp_forward_allowed(pool, x_view, y_view) &&
      pp_indices_allowed(pool, x_view, y_view, index_view) &&
      pp_fractions_fit(pool, x_view->shape) && pp_legal_samples(sample_view, x_view) &&
      PP_NAME(pp_all_placed)(pool, x_view, sample_view, samples, y_view));
    ensures refusal_keeps_outputs: \result.rule != PP_OK ==>
      PP_NAME(pp_unchanged){Pre, Post}(y, \old(y_view->length)) &&
      pp_unchanged_i64{Pre, Post}(indices, \old(pp_length(index_view)));
    ensures shape: \result.rule == PP_OK ==> pp_pooled_shape{Pre}(pool, x_view, y_view);
    ensures maximum: \result.rule == PP_OK ==>
      \forall pp_cell o; pp_inside{Pre}(y_view, o) ==> \exists pp_cell first, chosen, PP_T maximum;
        (window: PP_NAME(pp_fraction_corner){Pre}(pool, x_view, sample_view, samples, o, first)) &&
        (value: PP_NAME(pp_fraction_value){Pre}(pool, x_view, x, first, chosen, maximum)) &&
        (clamp: PP_NAME(pp_clamps_to){Pre}(pool, maximum, y[pp_offset{Pre}(y_view, o)])) &&
        (index: index_view != \null ==> pp_fraction_index{Pre}(pool, x_view, first, chosen,
                                          indices[pp_offset{Pre}(index_view, o)]));
    ensures gaps: PP_NAME(pp_keeps_gaps){Pre, Post}(y_view, y);
    ensures index_gaps: index_view != \null ==>
      pp_keeps_gaps_i64{Pre, Post}(index_view, indices); */
PP_MUST_CHECK pp_status PP_NAME(pp_fractional_max_pool)(const pp_pool *pool, const pp_view *x_view,
                                                        const PP_T *x, const pp_view *sample_view,
                                                        const PP_T *samples, const pp_view *y_view,
                                                        PP_T *y, const pp_view *index_view,
                                                        int64_t *indices);
