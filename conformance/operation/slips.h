/* What the families' tables of slips share. Each table ends in a slip without a cause. */
#ifndef OPERATION_SLIPS_H
#define OPERATION_SLIPS_H

#include "operation/family.h"

/* Those of every family: the outputs' shapes and types. */
extern const Slip general_slips[];
/* Those of every family: where its inputs lie in memory. */
extern const Slip placement_slips[];
/* Those of every family too: the steps before it. */
extern const Slip graph_slips[];
/* And sizes that are unknown. */
extern const Slip unknown_slips[];
/* Those of a family whose outputs have a batch, channels and spatial axes. */
extern const Slip image_slips[];

#define CAUSE_OUTPUT_ZERO "output-zero"

#define NUMBERS(...) .numbers = ((const int[]){__VA_ARGS__, 0})
#define TILES NUMBERS(2, 4, 8, 16, 32, 64, 128, 256)

/* Gives each cell asked for the value that `redo` finds, which sees the output as it was. False if
 * the output has no values. */
typedef double Redo(const Rewrite *rewrite, const Tensor *output, int64_t cell);
bool rewrite_cells(const Rewrite *rewrite, int output, Redo *redo);

/* Defines the `rewrite` NAME of the first output. The body that follows is its Redo. */
#define CELL_SLIP(name, applies)                                                                   \
    static Redo name##_at;                                                                         \
    static bool name(const Rewrite *rewrite)                                                       \
    {                                                                                              \
        return (applies) && rewrite_cells(rewrite, 0, name##_at);                                  \
    }                                                                                              \
    static double name##_at(G_GNUC_UNUSED const Rewrite *rewrite,                                  \
                            G_GNUC_UNUSED const Tensor *output, G_GNUC_UNUSED int64_t cell)

/* Replaces an output by zeros of another type or shape. The caller releases the old one. */
Tensor *rewrite_replace(const Rewrite *rewrite, int output, Dtype dtype, const pp_shape *shape);

/* Whether the number is one that a maximum might be started at, other than 0 and those of `start`. */
bool rewrite_has_odd_bound(const Rewrite *rewrite);

/* The shape with its axes in the opposite order. */
pp_shape shape_reversed(const pp_shape *shape);

/* Where a row-major cell lies when the first axis is the fastest. The reversed shape undoes it. */
int64_t column_major(const pp_shape *shape, int64_t cell);

#endif
