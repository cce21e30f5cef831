/* Shape inference where some sizes are not known. Each call keeps what can be known, and gives
 * PP_SIZE_UNKNOWN for the rest. With no unknown size it gives the sizes that pool.h, roi.h or
 * columns.h gives. spec/unknown.md has the rules. */
#ifndef POOLPROOF_UNKNOWN_H
#define POOLPROOF_UNKNOWN_H

#include <stdint.h>

#include "poolproof/columns.h"
#include "poolproof/linkage.h"
#include "poolproof/pool.h"
#include "poolproof/roi.h"

PP_BEGIN_DECLS

#define PP_SIZE_UNKNOWN (-1)

#include "poolproof/spec/unknown.h"

#include "poolproof/spec/unknown-columns.h"

/* An unknown axis has its explicit pads, and 0 for automatic ones. */
/*@ requires pool: \valid_read(pool);
    requires input: \valid_read(input);
    requires geometry: \valid(geometry);
    assigns *geometry;
    ensures accepts: \result.rule == PP_OK <==> \old(pp_may_pool(pool, *input));
    ensures refusal_keeps_geometry: \result.rule != PP_OK ==> *geometry == \old(*geometry);
    ensures planes: \result.rule == PP_OK ==> pp_same_planes(geometry->output, \old(*input));
    ensures axes: \result.rule == PP_OK ==>
      pp_axes_partly_shaped{Pre}(pool, \old(*input), *geometry, \old(input->rank) - 2);
    ensures rest: \result.rule == PP_OK ==> pp_rest_is_zero(*geometry, \old(input->rank) - 2); */
PP_MUST_CHECK pp_status pp_pool_partial_shape(const pp_pool *pool, const pp_shape *input,
                                              pp_pool_geometry *geometry);

/*@ requires pool: \valid_read(pool);
    requires input: \valid_read(input);
    requires output: \valid(output);
    assigns *output;
    ensures accepts: \result.rule == PP_OK <==> \old(pp_may_unpool(pool, *input));
    ensures refusal_keeps_output: \result.rule != PP_OK ==> *output == \old(*output);
    ensures planes: \result.rule == PP_OK ==> pp_same_planes(*output, \old(*input));
    ensures axes: \result.rule == PP_OK ==>
      pp_axes_partly_unpooled{Pre}(pool, \old(*input), *output, \old(input->rank) - 2);
    ensures rest: \result.rule == PP_OK ==> pp_zero_from(*output, \old(input->rank)); */
PP_MUST_CHECK pp_status pp_max_unpool_partial_shape(const pp_pool *pool, const pp_shape *input,
                                                    pp_shape *output);

/* `boxes` may be unknown too. */
/*@ requires roi: \valid_read(roi);
    requires input: \valid_read(input);
    requires output: \valid(output);
    assigns *output;
    ensures accepts: \result.rule == PP_OK <==> \old(pp_roi_may_have_shape(*roi, *input, boxes));
    ensures refusal_keeps_output: \result.rule != PP_OK ==> *output == \old(*output);
    ensures boxes: \result.rule == PP_OK ==> output->rank == 4 && output->size[0] == boxes;
    ensures channels: \result.rule == PP_OK ==> output->size[1] ==
      \old(pp_is_unknown(input->size[1]) ? -1 : pp_roi_depth(roi, input->size[1]));
    ensures plane: \result.rule == PP_OK ==>
      output->size[2] == \old(pp_roi_side(roi, 0)) &&
      output->size[3] == \old(pp_roi_side(roi, 1));
    ensures rest: \result.rule == PP_OK ==> pp_zero_from(*output, 4); */
PP_MUST_CHECK pp_status pp_roi_partial_shape(const pp_roi *roi, const pp_shape *input,
                                             int64_t boxes, pp_shape *output);

/*@ requires columns: \valid_read(columns);
    requires image: \valid_read(image);
    requires geometry: \valid(geometry);
    assigns *geometry;
    ensures accepts: \result.rule == PP_OK <==> \old(pp_im2col_may_take(*columns, *image));
    ensures refusal_keeps_geometry: \result.rule != PP_OK ==> *geometry == \old(*geometry);
    ensures geometry: \result.rule == PP_OK ==>
      pp_im2col_partial_geometry(\old(*columns), \old(*image), *geometry); */
PP_MUST_CHECK pp_status pp_im2col_partial_shape(const pp_columns *columns, const pp_shape *image,
                                                pp_columns_geometry *geometry);

/* The sizes of `plane` may be unknown too. */
/*@ requires columns: \valid_read(columns);
    requires input: \valid_read(input);
    requires plane: \valid_read(plane);
    requires geometry: \valid(geometry);
    assigns *geometry;
    ensures accepts: \result.rule == PP_OK <==> \old(pp_col2im_may_take(*columns, *input, *plane));
    ensures refusal_keeps_geometry: \result.rule != PP_OK ==> *geometry == \old(*geometry);
    ensures geometry: \result.rule == PP_OK ==>
      pp_col2im_partial_geometry(\old(*columns), \old(*input), \old(*plane), *geometry); */
PP_MUST_CHECK pp_status pp_col2im_partial_shape(const pp_columns *columns, const pp_shape *input,
                                                const pp_shape *plane,
                                                pp_columns_geometry *geometry);

PP_END_DECLS

#endif
