/* The fast path for ROI pooling, im2col and col2im: see fast.h. After `fast`, the arguments and
 * what they must satisfy are those of roi.h and columns.h. Every kernel here keeps the reference's
 * order of operations, so pp_fast.exact changes nothing. */
#ifndef POOLPROOF_FAST_REGIONS_H
#define POOLPROOF_FAST_REGIONS_H

#include "poolproof/columns.h"
#include "poolproof/fast.h"
#include "poolproof/roi.h"

PP_BEGIN_DECLS

/* Every kernel needs a workspace, whose size does not depend on what the boxes hold. Without it
 * the reference computes. */
PP_MUST_CHECK pp_status pp_fast_roi_pool_f32(pp_fast *fast, const pp_roi *roi,
                                             const pp_view *x_view, const float *x,
                                             const pp_view *box_view, const float *boxes,
                                             const pp_view *image_view, const int64_t *images,
                                             const pp_view *y_view, float *y,
                                             const pp_view *index_view, int64_t *indices);

/* The image may be blocked, and the columns may not. No workspace is needed if each image and its
 * columns are row-major without gaps. */

PP_MUST_CHECK pp_status pp_fast_im2col_f32(pp_fast *fast, const pp_columns *columns,
                                           const pp_view *image_view, const float *image,
                                           const pp_view *col_view, float *col);

PP_MUST_CHECK pp_status pp_fast_col2im_f32(pp_fast *fast, const pp_columns *columns,
                                           const pp_view *col_view, const float *col,
                                           const pp_view *image_view, float *image);

PP_END_DECLS

#endif
