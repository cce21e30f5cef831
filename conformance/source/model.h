/* The layers of a user's ONNX or TFLite model. */
#ifndef SOURCE_MODEL_H
#define SOURCE_MODEL_H

#include "report/roster.h"
#include "source/select.h"

typedef struct {
    ModelNode *node;
    Case *layer; /* without values */
} ModelLayer;

/* Enters every pooling-like node of options->model in the roster. Returns an array of ModelLayer
 * that owns them: the nodes that can be tested, and only the first of those that are alike. */
GPtrArray *model_read(const SelectOptions *options, const Selection *selection, Roster *roster,
                      GError **error);

#endif
