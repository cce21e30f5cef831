/* The planar kernels pool where rows are contiguous, as in NCHW. A vector holds neighbouring
 * outputs of one row. Bytes are widened to floats, in which their maxima and sums are exact. */
#ifndef POOLPROOF_FAST_PLANAR_PLANAR_H
#define POOLPROOF_FAST_PLANAR_PLANAR_H

#include "fast/common/pool_call.h"
#include "fast/common/threads.h"
#include "fast/vector/isa.h"

/* These bound what a kernel keeps on the stack. */
#define PPI_MOST_ROWS 256     /* input rows in a window */
#define PPI_MOST_TAPS 1024    /* taps that are read from a strip for one output */
#define PPI_MOST_COLUMNS 1024 /* outputs across a strip */
#define PPI_STRIP_FLOATS 6144

/* A strip is a part of a plane, padded and copied to the stack. Each of its rows is split into as
 * many phases as the stride, so that one tap of neighbouring windows is a contiguous load. */
typedef struct ppi_strip_plan {
    int64_t columns, rows; /* outputs; there are no rows if not even one window fits */
    int64_t lead;          /* the floats of padding that start a phase */
    int64_t phase, pitch;  /* the floats in a phase, and in a row */
    int64_t height;        /* rows for each tap along the depth */
} ppi_strip_plan;

typedef struct ppi_planar_job {
    const ppi_pool_call *call;
    int32_t type; /* the PP_TYPE */
    float lowest; /* its lowest finite value */
    /* Writes the maximum of output `o` and its index, by the reference's code. */
    void (*redo_cell)(const struct ppi_planar_job *job, pp_cell o);
    bool average;
    const void *x;
    void *y;
    int64_t *indices;

    /* The call's geometry, simplified: all windows slide, and each holds some of the input. */
    ppi_pool_plan plan;
    ppi_index_plan index;
    bool channels_are_rows; /* so it is for 1-D tensors, whose planes would be one row each */
    ppi_strip_plan ordered, separable;
    float start; /* of a maximum or a sum, and so the value of padding */
} ppi_planar_job;

/* The items of these kernels are output rows. */

/* Kernels of 2 or 3 columns, in registers. */
PPI_DECLARE(void, ppi_planar_small, (const void *job, int64_t first, int64_t end, int32_t part));
/* Wide maxima with a stride of 1. */
PPI_DECLARE(void, ppi_planar_doubling, (const void *job, int64_t first, int64_t end, int32_t part));
/* Down each column of a window, then across. */
PPI_DECLARE(void, ppi_planar_separable,
            (const void *job, int64_t first, int64_t end, int32_t part));
/* Tap by tap, in the reference's order. */
PPI_DECLARE(void, ppi_planar_ordered, (const void *job, int64_t first, int64_t end, int32_t part));
/* Maxima of bytes, which it does not widen. */
PPI_DECLARE(void, ppi_planar_bytes, (const void *job, int64_t first, int64_t end, int32_t part));

/* The items of these are planes, each of which is one window. */
PPI_DECLARE(void, ppi_planar_global, (const void *job, int64_t first, int64_t end, int32_t part));
PPI_DECLARE(void, ppi_planar_global_ordered,
            (const void *job, int64_t first, int64_t end, int32_t part));

/* The (stride, kernel, pad) across a row for which ppi_planar_small is compiled. */
#define PPI_SMALL_WINDOWS(X) X(1, 3, 1) X(2, 2, 0) X(2, 3, 0) X(2, 3, 1) X(3, 3, 0)

#define PPI_MOST_DOUBLINGS 6
#define PPI_DOUBLING_COLUMNS 64
#define PPI_DOUBLING_ROWS (PPI_STRIP_FLOATS / PPI_DOUBLING_COLUMNS)

#define PPI_BYTE_STRIP 8192
#define PPI_BYTE_COLUMNS 1024
#define PPI_BYTE_SPAN 64

/* How far the next doubling shifts maxima of `covered` taps, on the way to `kernel` taps. */
static inline int64_t ppi_doubling_shift(int64_t covered, int64_t kernel, int64_t lanes)
{
    int64_t shift = covered < lanes ? covered : lanes;
    return shift < kernel - covered ? shift : kernel - covered;
}

/* What the averages of `count` outputs of a row divide by, for the row's own axis. The table is
 * filled to a multiple of PPI_MOST_LANES. */
void ppi_column_divisors(const ppi_planar_job *job, int64_t first, int64_t count, float *divisors);

#define PP_TEMPLATE "fast/planar/planar.h"
#define PP_TYPES (PP_F32 | PP_BYTES)
#include "poolproof/typed/for_each_type.h"

#elif defined PP_T

/* These record and compute a call, or decline it. */
bool PP_NAME(ppi_offer_planar_max)(pp_fast *fast, const ppi_pool_call *call, const PP_T *x, PP_T *y,
                                   int64_t *indices);
bool PP_NAME(ppi_offer_planar_average)(pp_fast *fast, const ppi_pool_call *call, const PP_T *x,
                                       PP_T *y);

#endif
