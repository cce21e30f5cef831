/* The steps by which a layer is drawn. Each keeps to the operator's traits and the profile's limits. */
#ifndef GENERATE_DRAWING_H
#define GENERATE_DRAWING_H

#include "generate/layer.h"

typedef struct {
    Draft *draft;
    Layer *layer;
    int lead; /* the axis that the aim is about */
} Drawing;

bool has_trait(const Drawing *drawing, unsigned trait);
bool pads_to_same(const Layer *layer);
int automatic_paddings(unsigned traits);
void draw_modes(Drawing *drawing);

/* Sets an axis's attributes as near to these as the operator and the profile allow. */
void set_window(Drawing *drawing, int axis, int64_t kernel, int64_t stride, int64_t dilation);

bool takes_pads(const Drawing *drawing);
void draw_pads(Drawing *drawing, int axis);

/* Sizes an axis for about this many windows. */
void set_window_count(Drawing *drawing, int axis, int64_t windows);

void set_axis_size(Drawing *drawing, int axis, int64_t size);
void set_trivial_axis(Drawing *drawing, int axis, int64_t size);
void copy_window(Layer *layer, int from, int to);

/* The layers that kernels have special paths for: kernel, stride, pad. */
void set_common_windows(Drawing *drawing);

/* Gives all axes the lead's attributes, if the operator demands it or by chance. */
void maybe_square(Drawing *drawing, int percent);

/* Gives up what the aim is not about until the layer fits its budget. */
bool shed_to_budget(Drawing *drawing, Limit kept, bool keep_axes);

/* The same for windows that a profile gives, which stay as they are, however large. */
void shed_for_given_windows(Drawing *drawing, bool keep_sizes);

/* Whether a case may be this large at all. */
bool is_affordable(const Drawing *drawing);

#endif
