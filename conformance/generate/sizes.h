/* The aims that are about real sizes: AIM_LINE, AIM_DEEP, AIM_LAYERS, AIM_BOXES and AIM_HUGE. */
#ifndef GENERATE_SIZES_H
#define GENERATE_SIZES_H

#include "generate/layer.h"
#include "generate/roi_layer.h"

/* For the aims' rows. */
bool line_suits(const Operator *row);
int64_t line_length(const Operator *row, int level, bool leads, int64_t share);
int64_t deep_length(const Operator *row, int level, bool leads, int64_t share);
int64_t layers_length(const Operator *row, int level, bool leads, int64_t share);
bool boxes_suit(const Operator *row);
int64_t boxes_length(const Operator *row, int level, bool leads, int64_t share);
bool boxes_finish(Draft *draft, Case *test);
bool huge_finish(Draft *draft, Case *test);

/* Each fills in a new layer, whose traits are set. False if there is none. */
bool draw_line_layer(Draft *draft, Layer *layer);
bool draw_deep_layer(Draft *draft, Layer *layer);
bool draw_model_layer(Draft *draft, Layer *layer);
bool draw_huge_layer(Draft *draft, Layer *layer);

/* The same for regions, whose style is set. */
void draw_deep_regions(Draft *draft, RoiLayer *layer);
void draw_model_regions(Draft *draft, RoiLayer *layer);
void draw_huge_regions(Draft *draft, RoiLayer *layer);

#endif
