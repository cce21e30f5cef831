/* Cases, tensors and results for people. The caller frees each string. */
#ifndef CASE_CASE_TEXT_H
#define CASE_CASE_TEXT_H

#include "case/case.h"

/* "onnx MaxPool-22 kernel_shape=[2] strides=[2]". */
char *case_text(const Case *test);

/* A line for each, "float32[1,1,3] 1 5 -inf": at most `limit` values, among them cell `focus`. */
char *tensors_text(Tensor *const *tensors, int count, int64_t focus, int64_t limit);

/* Its outputs in the same way, or its refusal. */
char *result_text(const Result *result, int64_t focus, int64_t limit);

/* "[0,1,2]". */
char *cell_text(const Tensor *tensor, int64_t cell);

#endif
