/* An operation in the terms of the plugin interface. */
#ifndef OPERATION_PLUGIN_CALL_H
#define OPERATION_PLUGIN_CALL_H

#include "operation/axis_order.h"
#include "operation/operation.h"
#include "poolproof/plugin.h"

typedef union {
    pp_pool pool;
    pp_roi roi;
    pp_columns columns;
} PluginParameters;

typedef struct {
    const Tensor *tensor; /* the operation's; NULL if the call has none */
    pp_shape shape;       /* as the library sees it */
    bool is_image;        /* so it takes the plugin's layout */
} PluginTensor;

typedef struct {
    int32_t kind; /* a pp_plugin_kind, which says what `parameters` holds */
    PluginParameters parameters;
    PluginTensor input, output, indices, boxes, images;
    const Tensor *start; /* what the output holds before the call, or NULL */
} PluginCall;

/* False if a plugin has no part in the case: it is shape-only or refused, or the interface has no
 * such kind. An open case is put by its first conventions. */
bool operation_plugin_call(const Operation *operation, PluginCall *call);

/* What a plugin's shape function is asked, and how its answer becomes the case's outputs. */
typedef struct {
    int32_t kind; /* a pp_plugin_kind */
    pp_pool pool; /* as the framework states it */
    pp_shape input;
    AxisOrder order;
    Dtype index_dtype;
    bool drops_pooled_axes;
} ShapeQuestion;

/* False unless it is a forward pooling that is either planned, or refused for its windows. */
bool operation_shape_question(const Operation *operation, ShapeQuestion *question);

#endif
