/* The layers of a user's ONNX or TFLite model. */
#ifndef CLI_MODEL_H
#define CLI_MODEL_H

#include "cli/select.h"
#include "report/roster.h"

typedef struct {
    ModelNode *node;
    Case *layer; /* without values */
} ModelLayer;

/* Enters every pooling-like node of options->model in the roster. Returns an array of ModelLayer
 * that owns them: the nodes that can be tested, and only the first of those that are alike. */
GPtrArray *model_read(const SelectOptions *options, const Selection *selection, Roster *roster,
                      GError **error);

#endif
