/* What ONNX's text leaves open about pooling. */
#ifndef DIALECTS_ONNX_QUESTIONS_H
#define DIALECTS_ONNX_QUESTIONS_H

#include "dialects/registry.h"

extern const Question *const onnx_pooling_questions[];

void classify_onnx_pooling(Operation *operation, const Case *test);

#endif
