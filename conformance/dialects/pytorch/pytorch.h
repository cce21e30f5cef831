/* What PyTorch's table of operators names. */
#ifndef DIALECTS_PYTORCH_PYTORCH_H
#define DIALECTS_PYTORCH_PYTORCH_H

#include "frontend/operator.h"

/* qint8, quint8 and qint32, in a case that gives a scale and zero point. */
#define PYTORCH_QUANTISED (DTYPES_BYTES | DTYPE_BIT(DTYPE_INT32))

extern const Operator pytorch_operators[];

void pytorch_read_max(Operation *operation, Attributes *attributes);
void pytorch_read_average(Operation *operation, Attributes *attributes);
void pytorch_read_lp(Operation *operation, Attributes *attributes);
void pytorch_read_adaptive(Operation *operation, Attributes *attributes);
void pytorch_read_unpool(Operation *operation, Attributes *attributes);
void pytorch_read_fold(Operation *operation, Attributes *attributes);

void pytorch_classify_pooling(Operation *operation, const Case *test);
void pytorch_classify_fold(Operation *operation, const Case *test);
extern const Question *const pytorch_fold_questions[];

Case *pytorch_draw_forward(Draft *draft);
Case *pytorch_draw_max(Draft *draft);
Case *pytorch_draw_average(Draft *draft);
Case *pytorch_draw_lp(Draft *draft);
Case *pytorch_draw_unpool(Draft *draft);
Case *pytorch_draw_fold(Draft *draft);
Case *pytorch_draw_gradient(Draft *draft);

#endif
