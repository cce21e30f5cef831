/* o * s. The needless case keeps the solvers from inlining it, so they can match on it. */
#ifndef POOLPROOF_POOL_SHAPE_TIMES_H
#define POOLPROOF_POOL_SHAPE_TIMES_H

/*@ logic integer ppi_times(integer o, integer s) = o == 0 ? 0 : o * s; */

#endif
