/* Template: what ROI max pooling writes, in the terms of roi_max.h. */

/*@ predicate PP_NAME(ppi_buffer_is)(ppi_roi_buffer b, PP_T *data) =
      b.type == PP_NAME(PPI_ROI) && b.PP_SUFFIX == data;
    predicate PP_NAME(ppi_narrows_to)(double wide, PP_T value) =
      PPI_WRAPPED(PP_NAME(pp_same)(value, (PP_T)PP_NAME(pp_narrowed)((PP_NAME(ppi_real))wide)));

    // `value` is the maximum of output `at`'s bin, narrowed to the element type again.
    predicate PP_NAME(ppi_roi_maxed)(ppi_roi_plan p, ppi_roi_buffer x, ppi_grid g, pp_cell at,
                                     PP_T value, boolean indexed, integer index) =
      \exists ppi_roi_result result; ppi_is_roi_maximum(result, p, x, g, at) &&
        PP_NAME(ppi_narrows_to)(result.value, value) && (indexed ==> index == result.index);

    predicate PP_NAME(ppi_roi_pooled){Before, After}(ppi_roi_plan p, ppi_roi_buffer x,
        ppi_grid x_grid, PP_T *y, ppi_grid y_grid, boolean indexed, int64_t *indices,
        ppi_grid index_grid) =
      \forall pp_cell at; ppi_inside(y_grid, at) ==>
        PP_NAME(ppi_roi_maxed){Before}(p, x, x_grid, at, \at(y[ppi_offset(y_grid, at)], After),
                                       indexed, \at(indices[ppi_offset(index_grid, at)], After)); */
