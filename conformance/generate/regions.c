#include "generate/regions.h"

#include <math.h>

#include "generate/steering.h"

/* AIM_AXIS takes both corners from -2 to 6 in halves, in a case for each first corner. */
enum {
    AXIS_SIZES = 5,
    AXIS_BINS = 4,
    AXIS_CORNERS = 17
};
G_STATIC_ASSERT(AXIS_SIZES *AXIS_BINS *AXIS_CORNERS == REGION_AXIS_GEOMETRIES);

static double axis_corner(int64_t number)
{
    return (double)number / 2 - 2;
}

static void draw_small(Draft *draft, Regions *regions, int64_t most_size, int64_t most_bins)
{
    for (int axis = 0; axis < 2; axis++) {
        regions->size[axis] = draft_between(draft, draft_percent(draft, 10) ? 1 : 2, most_size);
        regions->pooled[axis] = draft_between(draft, 1, most_bins);
    }
    regions->batch = DRAFT_INT(draft, 1, 2, 2, 3);
    regions->channels = draft_between(draft, 1, 3);
    regions->boxes = draft_between(draft, 1, 5);
}

static void deal_axis(Draft *draft, Regions *regions)
{
    draw_small(draft, regions, 2, 1);
    int64_t dealt = draft_deal(draft, REGION_AXIS_GEOMETRIES);
    regions->size[regions->lead] = 1 + take_digit(&dealt, AXIS_SIZES);
    regions->pooled[regions->lead] = 1 + take_digit(&dealt, AXIS_BINS);
    regions->lead_corner = axis_corner(dealt);
    regions->boxes = AXIS_CORNERS;
    regions->channels = 1;
    regions->scale = DRAFT_REAL(draft, 1, 1, 0.5);
}

/* Long boxes over bin counts that do not divide them: float and integer bin edges part here. */
static void draw_wide(Draft *draft, Regions *regions)
{
    draw_small(draft, regions, 2, 1);
    int64_t bins = DRAFT_INT(draft, 7, 7, 7, 11, 13, 14);
    regions->pooled[regions->lead] = regions->style & REGIONS_SQUARE ? MIN(bins, 7) : bins;
    regions->size[regions->lead] = draft_near_limit(draft, LIMIT_SIZE, 60, 130, 1024);
    regions->boxes = draft_near_limit(draft, LIMIT_BOXES, 8, 16, 1024);
    regions->batch = regions->channels = 1;
}

/* The boxes are dealt. Where they are few, there is room for a wide output too. */
static void draw_width(Draft *draft, Regions *regions)
{
    draw_small(draft, regions, 6, 2);
    regions->boxes = draft_deal_edge(draft);
    regions->channels = regions->boxes > 33 ? 1 : draft_between(draft, 1, 2);
    /* More outputs than a GPU runs in one group of threads. */
    if (regions->boxes > 256)
        regions->channels = regions->pooled[0] = regions->pooled[1] = 2;
    if (regions->boxes < 16 && !(regions->style & (REGIONS_PER_BIN | REGIONS_SQUARE))) {
        regions->pooled[0] = 1;
        regions->pooled[1] = draft_draw_edge(draft, 129);
        regions->size[1] = draft_draw_edge(draft, 129);
    }
}

static void set_network(Draft *draft, Regions *regions)
{
    static const struct {
        int64_t height, width, bins, boxes;
        double scale;
    } heads[] = {
        {38, 50, 7, 300, 0.0625},   /* Faster R-CNN and R-FCN */
        {50, 68, 7, 256, 0.0625},   /* a feature pyramid's box head */
        {25, 34, 14, 100, 0.03125}, /* Mask R-CNN's mask head */
    };
    int64_t row = draft_deal(draft, regions->style & REGIONS_PER_BIN ? 2 : G_N_ELEMENTS(heads));
    bool whole = draft->aim == AIM_WHOLE;
    regions->size[0] = heads[row].height;
    regions->size[1] = heads[row].width;
    regions->pooled[0] = regions->pooled[1] = heads[row].bins;
    regions->scale = heads[row].scale;
    regions->boxes = whole ? heads[row].boxes : 12;
    regions->channels = (whole ? 8 : 2) / (regions->style & REGIONS_PER_BIN ? 2 : 1);
}

static void draw_aimed(Draft *draft, Regions *regions)
{
    switch (draft->aim) {
    case AIM_AXIS:
        deal_axis(draft, regions);
        break;
    case AIM_WIDE:
        draw_wide(draft, regions);
        break;
    case AIM_CHANNELS:
        draw_small(draft, regions, 4, 2);
        regions->channels = draft_deal_edge(draft);
        regions->batch = regions->channels > 33 ? 1 : regions->batch;
        regions->boxes = draft_between(draft, 1, 2);
        break;
    case AIM_WIDTH:
        draw_width(draft, regions);
        break;
    case AIM_WINDOW:
        draw_small(draft, regions, 2, 1);
        regions->size[0] = draft_between(draft, 17, 48);
        regions->size[1] = draft_between(draft, 17, 48);
        regions->batch = 1;
        break;
    case AIM_PLANE:
        draw_small(draft, regions, 2, regions->style & REGIONS_PER_BIN ? 1 : 3);
        regions->size[0] = 261;
        regions->size[1] = 257;
        regions->batch = regions->channels = 1;
        break;
    case AIM_NETWORK:
    case AIM_WHOLE:
        set_network(draft, regions);
        break;
    case AIM_SHAPE:
        draw_small(draft, regions, 300, 14);
        regions->boxes = DRAFT_INT(draft, 1, 7, 300, 65537);
        break;
    default:
        draw_small(draft, regions, 9, regions->style & REGIONS_PER_BIN ? 3 : 4);
        if (draft->dtype == DTYPE_FLOAT32 && draft_turn(draft, AIM_MIXED, 1, 100))
            regions->boxes = 0;
    }
}

bool draw_regions(Draft *draft, unsigned style, Regions *regions)
{
    if (draft_is_sharp(draft) && style & (REGIONS_SAMPLED | REGIONS_NORMALISED))
        style |= REGIONS_ON_CELLS;
    *regions = (Regions){.style = style, .batch = 1, .lead = (int)draft_between(draft, 0, 1)};
    /* Attributes are floats in most formats, so every scale is one. */
    regions->scale = (float)DRAFT_REAL(draft, 1, 1, 1, 0.5, 0.25, 0.0625, 2, 0.1, 0.01, 0.75);
    if (style & REGIONS_NORMALISED)
        regions->scale = DRAFT_REAL(draft, 1, 1, 0.5);
    draw_aimed(draft, regions);

    for (int axis = 0; axis < 2; axis++) {
        regions->size[axis] = draft_cap(draft, LIMIT_SIZE, regions->size[axis]);
        if (style & REGIONS_SQUARE)
            regions->pooled[axis] = regions->pooled[regions->lead];
        if (style & REGIONS_TWO_BINS)
            regions->pooled[axis] = MAX(regions->pooled[axis], 2);
        /* Normalised corners are exact where the last cell's number is a power of two. */
        if (style & REGIONS_ON_CELLS)
            regions->size[axis] = draft_cap(draft, LIMIT_SIZE, DRAFT_INT(draft, 5, 9));
    }
    if (style & REGIONS_ON_CELLS)
        regions->scale = 1;
    if (!steer_regions(draft, regions))
        return false;
    regions->groups = style & REGIONS_PER_BIN ? regions->pooled[0] * regions->pooled[1] : 1;
    regions->channels =
        draft_cap(draft, LIMIT_CHANNELS, regions->channels * regions->groups) / regions->groups;
    regions->batch = style & REGIONS_ONE_IMAGE ? 1 : draft_cap(draft, LIMIT_BATCH, regions->batch);
    regions->boxes = draft_cap(draft, LIMIT_BOXES, regions->boxes);
    return regions->channels > 0;
}

Tensor *regions_input(Draft *draft, const Regions *regions, Use use)
{
    int64_t taps = regions->size[0] * regions->size[1] / (regions->pooled[0] * regions->pooled[1]);
    return draft_tensor(draft,
                        SHAPE(regions->batch, regions->channels * regions->groups, regions->size[0],
                              regions->size[1]),
                        use, MAX(taps, 1));
}

typedef enum {
    SIDE_CELLS,  /* whole cells, inside */
    SIDE_HALVES, /* where the rounding of a corner has to break a tie */
    SIDE_FRACTION,
    SIDE_FULL,
    SIDE_POINT,
    SIDE_THIN, /* shorter than a cell */
    SIDE_INVERTED,
    SIDE_ACROSS, /* over an edge of the image, or both */
    SIDE_OUTSIDE,
    SIDE_FAR,     /* reaches far past the image */
    SIDE_TO_END,  /* ends on the last cell, which rounding may push a sample past */
    SIDE_INEXACT, /* of a length whose bin edges come out differently in float */
    SIDE_LAST,    /* the last few cells, whose indices are the largest */
} Side;

static Side draw_side(Draft *draft)
{
    Random *random = &draft->random;
    if (draft->aim == AIM_WINDOW)
        return RANDOM_OF(random, Side, SIDE_FULL, SIDE_FULL, SIDE_FULL, SIDE_ACROSS);
    if (draft->aim == AIM_PLANE)
        return RANDOM_OF(random, Side, SIDE_LAST, SIDE_LAST, SIDE_LAST, SIDE_CELLS);
    if (draft->aim == AIM_NETWORK || draft->aim == AIM_WHOLE)
        return SIDE_FRACTION;
    if (draft->aim == AIM_WIDE)
        return RANDOM_OF(random, Side, SIDE_CELLS, SIDE_HALVES, SIDE_FRACTION, SIDE_TO_END,
                         SIDE_TO_END, SIDE_INEXACT, SIDE_INEXACT);
    if (draft_percent(draft, 60))
        return RANDOM_OF(random, Side, SIDE_CELLS, SIDE_CELLS, SIDE_HALVES, SIDE_FRACTION);
    return draft_between(draft, SIDE_FULL, SIDE_TO_END);
}

/* Two points from `low` to `high` in steps of 1 / parts, in order. */
static void draw_span(Draft *draft, int64_t low, int64_t high, int64_t parts, double corners[2])
{
    int64_t a = draft_between(draft, low * parts, high * parts);
    int64_t b = draft_between(draft, low * parts, high * parts);
    corners[0] = (double)MIN(a, b) / (double)parts;
    corners[1] = (double)MAX(a, b) / (double)parts;
}

static bool edges_differ_in_float(int64_t length, int64_t bins)
{
    float bin = (float)length / (float)bins;
    for (int64_t edge = 1; edge <= bins; edge++) {
        int64_t cell = edge * length / bins;
        if (cell * bins == edge * length && (float)edge * bin != (float)cell)
            return true;
    }
    return false;
}

/* One side of a box, in cells of an axis whose last cell is `last`. */
static void draw_corners(Draft *draft, unsigned style, int64_t last, int64_t bins,
                         double corners[2])
{
    Side side = draw_side(draft);
    draw_span(draft, 0, last, side == SIDE_CELLS ? 1 : side == SIDE_HALVES ? 2 : 100, corners);
    switch (side) {
    case SIDE_FULL:
        corners[0] = 0;
        corners[1] = (double)(last + (style & REGIONS_NORMALISED ? 0 : draft_between(draft, 0, 1)));
        break;
    case SIDE_POINT:
    case SIDE_THIN:
        corners[0] = floor(corners[0] * 2) / 2;
        corners[1] = corners[0] + (side == SIDE_THIN ? DRAFT_REAL(draft, 0.25, 0.375, 0.75) : 0);
        break;
    case SIDE_INVERTED:
        corners[1] = corners[0] - DRAFT_REAL(draft, 0.5, 1, 2, 3.25);
        break;
    case SIDE_ACROSS: {
        int64_t edges = draft_between(draft, 1, 3);
        if (edges & 1)
            corners[0] = -DRAFT_REAL(draft, 0.25, 0.5, 1, 1.5, 2.5, 4);
        if (edges & 2)
            corners[1] = (double)last + DRAFT_REAL(draft, 0.5, 1, 1.25, 2, 4);
        break;
    }
    case SIDE_OUTSIDE: {
        int64_t start = draft_percent(draft, 50) ? -6 : last + 1;
        draw_span(draft, start, start + 5, 4, corners);
        break;
    }
    case SIDE_FAR:
        corners[1] = (double)last + (style & REGIONS_SAMPLED ? 12 : 500);
        break;
    case SIDE_TO_END:
        corners[1] = (double)last;
        break;
    case SIDE_INEXACT: {
        int64_t length = MAX(last, 1);
        while (length > 1 && !edges_differ_in_float(length, bins))
            length--;
        corners[0] = (double)draft_between(draft, 0, last - length);
        corners[1] = corners[0] + (double)(length - 1);
        break;
    }
    case SIDE_LAST:
        draw_span(draft, MAX(last - 5, 0), last, 2, corners);
        break;
    default:
        break;
    }
}

/* One side of a box whose samples fall on neighbouring cells. */
static void draw_on_cells(Draft *draft, const Regions *regions, int axis, double corners[2])
{
    int64_t last = regions->size[axis] - 1, bins = regions->pooled[axis];
    double first = (double)draft_between(draft, 0, MAX(last + 1 - bins, 0));
    if (regions->style & REGIONS_NORMALISED) {
        double eighths = 8 / (double)MAX(last, 1);
        corners[0] = first * eighths;
        corners[1] = (first + (double)(bins - 1)) * eighths;
    } else {
        corners[0] = regions->style & REGIONS_SHIFTED ? first : first - 0.5;
        corners[1] = corners[0] + (double)bins;
    }
}

static void draw_box(Draft *draft, const Regions *regions, int64_t box, double values[5])
{
    bool normalised = regions->style & REGIONS_NORMALISED;
    bool ends = regions->style & REGIONS_TERMINATED && draft->aim == AIM_MIXED &&
                !draft_is_sharp(draft) && draft_percent(draft, 20);
    values[0] = ends ? -1 : (double)draft_between(draft, 0, regions->batch - 1);
    for (int axis = 0; axis < 2; axis++) {
        int64_t last = normalised ? 8 : regions->size[axis] - 1;
        double corners[2] = {0, (double)last};
        if (regions->style & REGIONS_ON_CELLS) {
            draw_on_cells(draft, regions, axis, corners);
        } else if (draft->aim != AIM_AXIS) {
            draw_corners(draft, regions->style, last, regions->pooled[axis], corners);
        } else if (axis == regions->lead) {
            corners[0] = regions->lead_corner * (normalised ? 2 : 1);
            corners[1] = axis_corner(box) * (normalised ? 2 : 1);
        }
        if (regions->style & REGIONS_UPRIGHT)
            corners[1] = MAX(corners[0], corners[1]);
        for (int corner = 0; corner < 2; corner++) {
            double value = normalised ? corners[corner] / 8 : corners[corner] / regions->scale;
            /* Detectors give whole pixels, which a scale such as 0.01f takes to just below a half. */
            values[2 - axis + 2 * corner] =
                regions->scale < 0.2 && !normalised ? round(value) : value;
        }
    }
}

Tensor *regions_boxes(Draft *draft, const Regions *regions)
{
    Tensor *boxes = (draft->shape_only ? tensor_new_shape_only
                                       : tensor_new)(draft->dtype, SHAPE(regions->boxes, 5));
    double step = 1;
    if (!dtype_is_float(draft->dtype)) {
        /* Quarters of a cell, from 8 cells before the image. */
        boxes->quantised = true;
        boxes->scale = step = (float)(0.25 / regions->scale);
        boxes->zero_point = (int64_t)dtype_info(draft->dtype)->lowest + 32;
    }
    for (int64_t box = 0; boxes->data && box < regions->boxes; box++) {
        double values[5];
        draw_box(draft, regions, box, values);
        for (int column = 0; column < 5; column++)
            tensor_set(boxes, box * 5 + column, values[column] / step + (double)boxes->zero_point);
    }
    return boxes;
}
