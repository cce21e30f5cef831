/* From a case with steps to its operation. */
#ifndef DIALECTS_STEPS_H
#define DIALECTS_STEPS_H

#include "frontend/operator.h"

/* operator_read for a case that has steps. */
Operation *operator_read_after_steps(const Operator *row, const Case *test);

#endif
