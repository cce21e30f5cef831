/* The maximum and the sum of one window, for a block of channels at once. blocks.inc is the one
 * source, compiled over each vector layer. */
#ifndef POOLPROOF_FAST_BLOCKS_H
#define POOLPROOF_FAST_BLOCKS_H

#include "fast/lanes.h"
#include "ref/maximum.h"

/*@ // Channels first to first + count - 1 exist, and are adjacent in memory.
    predicate ppi_block_in(ppi_grid g, integer first, integer count) =
      ppi_fits(g) && g.c.stride == 1 && 1 <= count && first + count <= g.c.size; */

/* Where the block that starts at a cell is in the buffer. */
/*@ requires ppi_block_in(g, at.c, count) && ppi_inside(g, at);
    assigns \nothing;
    ensures 0 <= \result && \result + count <= g.length; */
int64_t ppi_locate_block(ppi_grid g, ppi_cell at, int64_t count);

#define PPI_OLD_NAME(name) PP_NAME(PP_JOIN(name, PPI_OLD))

#define PPI_OLD portable
#define PP_TEMPLATE "fast/blocks_typed.h"
#define PP_TYPES (PP_F32 | PP_BYTES)
#include "poolproof/typed/for_each_type.h"
#undef PPI_OLD

#define PPI_OLD avx2
#define PP_TEMPLATE "fast/blocks_typed.h"
#define PP_TYPES (PP_F32 | PP_BYTES)
#include "poolproof/typed/for_each_type.h"
#undef PPI_OLD

#endif
