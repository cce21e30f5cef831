/* The sizes and pads that lines and plans hold. Only the files that prove values include this: the
 * facts slow every goal that has them. */
#ifndef POOLPROOF_POOL_SHAPE_LINE_EXACT_H
#define POOLPROOF_POOL_SHAPE_LINE_EXACT_H

#include "pool/shape/line.h"
#include "pool/shape/shape_logic.h"

/*@ predicate ppi_line_is_plane(ppi_line l) = l.kernel == l.input && l.pad_end == 0;

    // With ppi_line_is, this leaves no field that a kernel reads open.
    predicate ppi_line_resolves(ppi_line l, pp_pool *pool, integer axes, integer axis) =
      ppi_axis_shape(pool, axes, axis, l.input, l.output, l.pad_begin, l.pad_end) &&
      (pool->windows == PP_WINDOWS_GLOBAL ? ppi_line_is_plane(l)
       : pool->windows == PP_WINDOWS_ADAPTIVE || l.kernel == pool->axis[axis].kernel); */

/* NOLINTBEGIN(readability-redundant-declaration): each adds to a contract. */

/*@ ensures ppi_line_is_plane(\result); */
ppi_line ppi_whole_line(int64_t input);

/*@ ensures resolved: \result.status.rule == PP_OK ==>
      ppi_line_resolves(\result.line, pool, axes, axis); */
ppi_checked_line ppi_resolve_line(const pp_pool *pool, int32_t axis, int32_t axes, int64_t input);

/* NOLINTEND(readability-redundant-declaration) */

#endif
