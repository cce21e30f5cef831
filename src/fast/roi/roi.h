/* How the fast ROI kernels see a call.
 *
 * Lanes are channels, so that all of them share one geometry and each keeps the reference's order
 * of operations. A tile of channels is copied into the workspace with its channels innermost, every
 * box is pooled from that copy while it is in the cache, and the results are copied out. Only
 * the two copies know the tensors' layouts. */
#ifndef POOLPROOF_FAST_ROI_ROI_H
#define POOLPROOF_FAST_ROI_ROI_H

#include "fast/common/patch.h"
#include "poolproof/roi.h"

/* Cell numbers travel in float lanes, which are exact up to here. */
#define PPI_ROI_MAX_PLANE (INT64_C(1) << 24)
/* The most vectors of channels in a tile. */
#define PPI_TILE_VECTORS 4

/* Along one axis: the first and last cell of a bin, or the two cells around a sample. */
typedef struct ppi_roi_span {
    int32_t low, high;    /* low is negative for an empty bin, or a sample outside the image */
    float fraction, rest; /* the weights of high and of low */
} ppi_roi_span;

/* Bin p has spans[p * taps] to spans[p * taps + taps - 1]. */
typedef struct ppi_roi_spans {
    const ppi_roi_span *spans;
    int64_t taps;
} ppi_roi_spans;

typedef struct ppi_roi_box {
    int64_t number, image;
    ppi_roi_spans rows, columns;
    float divisor; /* of an aligned average */
} ppi_roi_box;

/* One batch of boxes. */
typedef struct ppi_roi_job {
    const pp_roi *roi;
    ppi_addressing x_layout, y_layout, index_layout;
    const float *x;
    float *y;
    int64_t *cells; /* the indices of PP_ROI_MAX, or NULL */

    const ppi_roi_box *boxes; /* in the order of their images */
    int64_t box_count;

    int64_t tile_channels, parts, workers;
    bool streams; /* y is large, and its boxes are all bins: no gaps, and no margins */
    /* Each worker has `parts` tiles, then one box's values, the same in y's order, and its cells. */
    float *scratch;
    int64_t worker_floats, tile_floats, result_floats;
} ppi_roi_job;

/* The vectors in a tile of so many channels. Three are rare enough to be computed as four. */
static inline int ppi_tile_vectors(int64_t channels, int64_t lanes)
{
    return channels <= lanes ? 1 : channels <= 2 * lanes ? 2 : PPI_TILE_VECTORS;
}

/* ROI-CHANNELS */
static inline int64_t ppi_roi_input_channel(const pp_roi *roi, int64_t channel, int64_t row_bin,
                                            int64_t column_bin)
{
    if (roi->channels != PP_ROI_CHANNELS_PER_BIN)
        return channel;
    return (channel * roi->group[0] + row_bin) * roi->group[1] + column_bin;
}

/* One worker's share of the batch. */
PPI_DECLARE(void, ppi_roi_work, (const ppi_roi_job *job, int64_t worker));

#endif
