pp_status PP_NAME(pp_fast_reorder)(pp_fast *fast, const pp_view *x_view, const PP_T *x,
                                   const pp_view *y_view, PP_T *y)
{
    return run(fast, x_view, y_view,
               (reorder){.x = (const char *)x, .y = (char *)y, .element_bytes = sizeof *y});
}
