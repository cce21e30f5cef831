/* The steps by which a layer is drawn. Each keeps to the operator's traits and the profile's limits. */
#ifndef GENERATE_LAYER_STEPS_H
#define GENERATE_LAYER_STEPS_H

#include "generate/layer.h"

bool pads_to_same(const Layer *layer);
int automatic_paddings(unsigned traits);
void draw_modes(Draft *draft, Layer *layer);

/* Sets an axis's attributes as near to these as the operator and the profile allow. */
void set_window(Draft *draft, Layer *layer, int axis, int64_t kernel, int64_t stride,
                int64_t dilation);

bool takes_pads(const Layer *layer);
void draw_pads(Draft *draft, Layer *layer, int axis);

/* Sizes an axis for about this many windows. */
void set_window_count(Draft *draft, Layer *layer, int axis, int64_t windows);

void set_axis_size(Draft *draft, Layer *layer, int axis, int64_t size);
void set_trivial_axis(Draft *draft, Layer *layer, int axis, int64_t size);
void copy_window(Layer *layer, int from, int to);

/* Gives the lead axis one of the layer_axis_geometries, whatever the limits. */
void set_axis_geometry(Layer *layer, int64_t dealt);

/* The layers that kernels have special paths for: kernel, stride, pad. */
void set_common_windows(Draft *draft, Layer *layer);

/* Gives all axes the lead's attributes, if the operator demands it or by chance. */
void maybe_square(Draft *draft, Layer *layer, int percent);

/* Whether the operator or the profile demands one size on all axes. */
bool has_square_kernel(const Draft *draft, const Layer *layer);

/* Gives all axes the lead's kernel, and about as many windows as they had, or else their sizes. */
void square_kernel(Draft *draft, Layer *layer, bool keep_sizes);

/* What an aim insists on may pass its budget, but never this. */
#define MOST_CELLS 820000

/* Gives up what the aim is not about until the layer fits its budget. */
bool shed_to_budget(Draft *draft, Layer *layer, Limit kept, bool keep_axes);

/* The same for windows that a profile gives, which stay as they are, however large. */
void shed_for_given_windows(Draft *draft, Layer *layer, bool keep_sizes);

/* Whether a case may be this large at all. */
bool is_affordable(const Draft *draft, const Layer *layer);

/* Follows the draft's steering, if it has any. False if the result would be too large. */
bool steer_layer(Draft *draft, Layer *layer);

#endif
