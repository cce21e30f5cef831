/* Which cells of a max-unpool's input are written to each cell of its output. */
#ifndef JUDGE_UNPOOL_WRITERS_H
#define JUDGE_UNPOOL_WRITERS_H

#include "operation/operation.h"

typedef struct UnpoolWriters UnpoolWriters;

/* The operation must have values and the status RESULT_OK. */
UnpoolWriters *unpool_writers_new(const Operation *unpool);
void unpool_writers_free(UnpoolWriters *writers);

/* The last input cell that is written to an output cell, and the one written there before another.
 * Each is -1 if there is none. */
int64_t unpool_last_writer(const UnpoolWriters *writers, int64_t output_cell);
int64_t unpool_writer_before(const UnpoolWriters *writers, int64_t input_cell);

#endif
