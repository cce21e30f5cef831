/* Measures an operation against a profile's limits. */
#ifndef OPERATION_LIMITS_H
#define OPERATION_LIMITS_H

#include "case/profile.h"
#include "operation/operation.h"

/* Whether the operation of a case stays inside the limits. */
bool limits_admit(const Limits *limits, const Case *test, const Operation *operation);

#endif
