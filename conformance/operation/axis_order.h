/* From a case's tensors, in their framework's order of axes, to the library's arguments. */
#ifndef OPERATION_AXIS_ORDER_H
#define OPERATION_AXIS_ORDER_H

#include "case/tensor.h"

typedef enum {
    AXES_NC_SPATIAL,
    AXES_N_SPATIAL_C,
    AXES_C_SPATIAL, /* unbatched */
} AxisOrder;

/* A tensor's shape as [N, C, spatial...], and the reverse. */
pp_shape logical_shape(AxisOrder order, const pp_shape *stored);
pp_shape stored_shape(AxisOrder order, const pp_shape *logical);
/* The tensor as the library sees it: [N, C, spatial...], by strides. */
pp_view logical_view(AxisOrder order, const Tensor *tensor);
/* The same, for a view in the framework's order. */
pp_view logical_view_of(AxisOrder order, const pp_view *stored);

/* The same with its values, as two of a kernel's arguments. Both are NULL for no tensor. */
typedef struct {
    pp_view view;
    void *data;
} Operand;
Operand operand_of(AxisOrder order, const Tensor *tensor);
#define OPERAND(operand) (operand).data ? &(operand).view : NULL, (operand).data

/* An input as a path takes it: in a buffer of its own, with poison in the gaps, if it is placed. */
typedef struct {
    Operand operand;
    void *buffer; /* or NULL */
} LaidInput;
LaidInput laid_input(bool placed, AxisOrder order, const Tensor *tensor);
void laid_input_clear(LaidInput *input);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LaidInput, laid_input_clear)

#endif
