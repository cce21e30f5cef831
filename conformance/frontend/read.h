/* From a case of a known operator to its operation. dialects/registry.h finds the operator. */
#ifndef FRONTEND_READ_H
#define FRONTEND_READ_H

#include "frontend/operator.h"

/* Never NULL: a case that cannot be computed gives an operation that refuses. */
Operation *operator_read(const Operator *row, const Case *test);

/* Only the row's `read`, for a case whose opset, counts and type are right. The operation is not
 * planned, and keeps its parameters even if it refuses. */
Operation *operator_read_attributes(const Operator *row, const Case *test);

#endif
