/* Template: what max pooling computes (MAX-VALUE, MAX-START, MAX-TIE, MAX-NAN, MAX-INDEX). */

/*@ // `value` and `index` are those of the maximum of output `o`'s window.
    predicate PP_NAME(ppi_pooled)(ppi_max_rule r, ppi_pool_plan p, ppi_index_plan i, PP_T *x,
                                  ppi_cell o, PP_T value, integer index) =
      \exists ppi_window w, PP_NAME(ppi_best) m;
        ppi_window_for(w, p, o) && ppi_window_in(w, p.x) &&
        PP_NAME(ppi_is_maximum)(r, x, p.x, w, m) && PP_NAME(pp_same)(value, m.value) &&
        (i.wanted != 0 ==> ppi_is_index(i, o, m.found != 0, m.at, index));

    predicate PP_NAME(ppi_max_pooled){Before, After}(ppi_max_rule r, ppi_pool_plan p,
        ppi_index_plan i, PP_T *x, PP_T *y, int64_t *indices) =
      \forall ppi_cell o; ppi_inside(p.y, o) ==>
        PP_NAME(ppi_pooled){Before}(r, p, i, x, o, \at(y[ppi_offset(p.y, o)], After),
                                    ppi_stored_index{After}(i, indices, o)); */
