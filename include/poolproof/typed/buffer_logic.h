/* Template: the words in which contracts speak of buffers. */

/*@ // ACSL's == on floats compares real values. This is identity: it tells the zeros apart and
    // holds of a NaN. The provers have only one NaN, so it says nothing of a sign or a payload.
    type PP_NAME(pp_exact) = PP_NAME(pp_Exact)(PP_T);
    predicate PP_NAME(pp_same)(PP_T a, PP_T b) = PP_NAME(pp_Exact)(a) == PP_NAME(pp_Exact)(b);

    predicate PP_NAME(pp_readable)(PP_T *data, integer length) =
      \valid_read(data + (0 .. length - 1));
    predicate PP_NAME(pp_input)(pp_view *view, PP_T *data) =
      \valid_read(view) && PP_NAME(pp_readable)(data, view->length);
    predicate PP_NAME(pp_output)(pp_view *view, PP_T *data) =
      \valid_read(view) && \valid(data + (0 .. view->length - 1));
    predicate PP_NAME(pp_unchanged){Before, After}(PP_T *data, integer length) =
      \forall integer i; 0 <= i < length ==>
        PP_NAME(pp_same)(\at(data[i], Before), \at(data[i], After)); */
