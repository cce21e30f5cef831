/* Channel-blocked views, as views that the reference's checks and plans understand. */
#ifndef POOLPROOF_FAST_COMMON_LAYOUT_H
#define POOLPROOF_FAST_COMMON_LAYOUT_H

#include "poolproof/fast.h"

/* Where the view is not blocked, `logical` and `folded` are copies of it. */
typedef struct ppi_layout {
    pp_status status; /* the rest means nothing unless this is PP_OK */
    /* The same shape and length, channels last. A plan of it refuses what the reference would, and
     * has the right sizes and numbering, but not the right addresses. */
    pp_view logical;
    /* The same memory, as N ceil(C / block) channels-last images of `block` channels. */
    pp_view folded;
} ppi_layout;

/* Refuses a view whose channel block is not `block`, and a blocked one that pp_blocked_view_init
 * would not have made. */
ppi_layout ppi_layout_of(const pp_view *view, int64_t block);

#endif
