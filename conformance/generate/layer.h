/* The geometry of a pooling or column operator, in no framework's words. */
#ifndef GENERATE_LAYER_H
#define GENERATE_LAYER_H

#include "generate/draft.h"
#include "poolproof/pool.h"

typedef int64_t PerAxis[PP_MAX_SPATIAL_AXES];

typedef struct {
    int64_t batch, channels;
    int axes;
    PerAxis size, kernel, stride, dilation;
    PerAxis begin, end; /* 0 unless the padding is explicit */
    PerAxis output;     /* of adaptive windows */
    enum pp_padding padding;
    bool ceil_mode;
    unsigned traits; /* that it was drawn for */
    Use use;         /* the operator's, unless an attribute decides it */
    int lead;        /* the axis that the aim is about */
    enum {
        CLAMP_BY_LOT,
        CLAMP_NEVER,
        CLAMP_ALWAYS
    } clamp; /* for an operator with an activation */
} Layer;

/* Draws the geometry that the draft aims at, within `traits` and the draft's limits. False if
 * there is none. */
bool draw_layer(Draft *draft, unsigned traits, Layer *layer);

/* Under a limit on kernels, each square one up to this size is dealt in KERNEL_TURNS times as many
 * cases of a series. 0 without a limit. */
#define KERNEL_TURNS 3
int64_t layer_dealt_kernels(const Limits *limits);

/* How many geometries AIM_AXIS deals from. */
int64_t layer_axis_geometries(unsigned traits);

/* Makes a new layer, whose traits and axes are set, one of the real networks'. */
void set_network_layer(const Draft *draft, Layer *layer);

/* Windows along an axis, by the plain floor formula: near enough to size a case, and exact for
 * explicit pads in floor mode. It is below 1 if none fits. */
int64_t layer_windows(const Layer *layer, int axis);

/* The most cells that one window reads. */
int64_t layer_taps(const Layer *layer);

/* [N, C, spatial...] or, with CHANNELS_LAST, [N, spatial..., C]. */
pp_shape layer_shape(const Layer *layer);

/* [N, C * taps, windows]. Where no window fits, the count is what a careless formula gives. */
pp_shape layer_columns_shape(Draft *draft, const Layer *layer);

/* The smallest plane that holds every window. False if there is none. */
bool layer_unpooled_sizes(const Layer *layer, PerAxis sizes);

/* The operator's input, of any shape, or of the layer's and added to the case. */
Tensor *layer_input(Draft *draft, const Layer *layer, const pp_shape *shape);
void layer_add_input(Draft *draft, const Layer *layer, Case *test);

/* For an unpool: pooled values, and indices that each lie in their window of a plane of size
 * `plane`. Values with the same index are equal, so the order of writing does not matter. */
void layer_add_unpool_inputs(Draft *draft, const Layer *layer, const int64_t *plane,
                             bool index_whole_tensor, Case *test);

#endif
