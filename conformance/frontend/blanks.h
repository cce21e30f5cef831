/* Cases with blank channels: see Blanks, and docs/huge.md. */
#ifndef FRONTEND_BLANKS_H
#define FRONTEND_BLANKS_H

#include "frontend/operator.h"

/* Whether any case of the operator can have them: no attribute may repeat the number of channels. */
bool blanks_suit(const Operator *row);

/* Those that put so many channels before the operation's own. False if that would change its answer. */
bool blanks_for(const Operator *row, const Operation *operation, int64_t channels, Blanks *blanks);

/* Refuses a planned operation unless its case's blanks are such. */
void blanks_check(const Operator *row, const Case *test, Operation *operation);

/* The bytes of the operation's tensors, with the blanks of its case. */
double blanks_bytes(const Case *test, const Operation *operation);

/* As operation_run, but on the whole tensors. It declines if the memory is not there. */
Result *blanks_run(const Operator *row, const Case *test, const Operation *operation, Path path);

#endif
