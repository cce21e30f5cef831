/* The geometry and the boxes of a region operator, in no framework's words. */
#ifndef GENERATE_REGIONS_H
#define GENERATE_REGIONS_H

#include "generate/draft.h"

/* How many geometries AIM_AXIS deals from. */
#define REGION_AXIS_GEOMETRIES 340

enum {
    REGIONS_PER_BIN = 1 << 0, /* each bin reads channels of its own */
    REGIONS_SQUARE = 1 << 1,  /* as many bins down as across */
    REGIONS_ONE_IMAGE = 1 << 2,
    REGIONS_NORMALISED = 1 << 3, /* corners run from 0 to 1 */
    REGIONS_TERMINATED = 1 << 4, /* an image number of -1 has a meaning */
    REGIONS_UPRIGHT = 1 << 5,    /* no box is inverted */
    REGIONS_SAMPLED = 1 << 6,    /* a box may cost its area, however little of it is in the image */
    REGIONS_TWO_BINS = 1 << 7,   /* or more, on each axis */
    REGIONS_ON_CELLS = 1 << 8,   /* each bin has one sample, which falls on a cell */
    REGIONS_SHIFTED = 1 << 9,    /* corners are moved by half a cell */
};

/* Pairs are (height, width). */
typedef struct {
    unsigned style;
    int64_t batch, channels; /* of the output; the input has `groups` times as many channels */
    int64_t groups;
    int64_t size[2], pooled[2];
    int64_t boxes;
    double scale;
    int lead;           /* the axis that the aim is about */
    double lead_corner; /* AIM_AXIS: where all boxes start on it */
} Regions;

bool draw_regions(Draft *draft, unsigned style, Regions *regions);

Tensor *regions_input(Draft *draft, const Regions *regions, Use use);

/* [R, 5], each (image, x1, y1, x2, y2). */
Tensor *regions_boxes(Draft *draft, const Regions *regions);

#endif
