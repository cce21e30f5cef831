/* A second kernel for ONNX's RoiAlign in avg mode, with the choices that implementers get wrong,
 * or make differently, laid open. */
#ifndef TESTS_FAULTS_ALIGN_H
#define TESTS_FAULTS_ALIGN_H

#include "operation/roi/roi.h"

/* All false is the definition, in double precision. */
typedef struct {
    bool in_float;           /* correct: positions by a fused step, values by nested lerps */
    bool samples_at_corners; /* of their share of the bin, not at its centre */
    bool grid_rounded;       /* to nearest, not up */
    bool square_grid;        /* the width takes the height's count of samples */
    bool no_margin;          /* samples between -1 and 0 count as outside */
    bool fades_at_far_edge;  /* interpolates toward 0 past the last cell */
    bool counts_inside_only;
    bool always_unit_box; /* widens boxes to 1 even under half_pixel */
    bool
        doubles_whole_positions; /* a cell that is both floor and ceiling has a weight of 1 twice */
} AlignStyle;

bool is_align_average(const Operation *operation);
void redo_align(const Operation *operation, Result *result, AlignStyle style);

#endif
