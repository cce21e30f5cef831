/* The pooling-like nodes of a user's ONNX model. */
#ifndef CLI_MODEL_H
#define CLI_MODEL_H

#include "case/case.h"

typedef struct {
    char *id; /* its number and its name, which starts the ids of its cases */
    char *op;
    char *dtype;    /* NULL if it is not known */
    Case *layer;    /* without values; NULL if it is left out */
    char *left_out; /* why its values cannot be tested, or NULL */
} ModelNode;

/* An array of ModelNode. Nodes that are alike count once. */
GPtrArray *model_read(const char *path, GError **error);

/* "node 'pool1' (MaxPool)". The caller frees it. */
char *model_node_label(const ModelNode *node);

#endif
