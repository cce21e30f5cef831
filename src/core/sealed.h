/* Both macros mean just their argument. Their quantifiers only say when a solver may look at it. */
#ifndef POOLPROOF_CORE_SEALED_H
#define POOLPROOF_CORE_SEALED_H

/* It is read where it is to be proved, not where it is known, so a recursion unfolds once. */
#define PPI_GOAL_ONLY(...) (\forall integer seal_i, seal_j; seal_i == seal_j || (__VA_ARGS__))

/* The same, and only in a function that asserts ppi_unseals(0). A solver that reads a float
 * operation expands it into bits. */
/*@ predicate ppi_unseals(integer key) = key == 0 || key == 1; */
#define PPI_SEALED(...) PPI_GOAL_ONLY(\exists integer seal; ppi_unseals(seal) && (__VA_ARGS__))

#endif
