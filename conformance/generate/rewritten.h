/* Layers that optimisers turn into others, or merge with their neighbours. */
#ifndef GENERATE_REWRITTEN_H
#define GENERATE_REWRITTEN_H

#include "generate/layer.h"

/* AIM_REWRITTEN's row. */
bool is_rewritten(const Operator *row);
int64_t rewritten_length(const Operator *row, int level, bool leads, int64_t share);

/* AIM_GRAPH's. */
int64_t graph_length(const Operator *row, int level, bool leads, int64_t share);

void draw_rewritten_layer(Draft *draft, Layer *layer);

/* For a draft that has a `feed`, which this completes. False if the layer cannot have its axes. */
bool draw_feeding_layer(Draft *draft, Layer *layer);

#endif
