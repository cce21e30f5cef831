/* The blocked kernels pool where channels are adjacent: NHWC, and nChw8c or nChw16c once folded. A
 * vector holds neighbouring channels of one output. */
#ifndef POOLPROOF_FAST_BLOCKED_BLOCKED_H
#define POOLPROOF_FAST_BLOCKED_BLOCKED_H

#include "fast/blocked/band.h"
#include "fast/common/pool_call.h"

/* Doubling works on tiles: a few channels of a strip of columns, from the top row to the bottom. */
typedef struct ppi_tiling {
    int64_t channels, columns; /* outputs in a whole tile */
    int64_t tiles, strips;     /* across the channels, and across the columns */
    int64_t line;              /* elements in a padded input row, with a vector to spare */
    int64_t row;               /* elements in a row of maxima */
    int64_t elements;          /* in one thread's part of the workspace */
} ppi_tiling;

typedef struct ppi_blocked_job {
    const ppi_pool_call *call;
    ppi_blocked blocked;
    const void *x;
    void *y;
    int64_t *indices;

    int64_t images, rows; /* in a whole band */
    int64_t pixel_step;   /* in x, where the window is the plane */
    ppi_tiling tiling;
    void *workspace;
} ppi_blocked_job;

/* Bands are numbered in the order of the output. */
ppi_band ppi_band_at(const ppi_blocked_job *job, int64_t number);

/* Work on the bands of a ppi_blocked_job whose windows are three pixels wide and one apart. */
PPI_DECLARE(void, ppi_blocked_sliding_sum,
            (const void *job, int64_t first, int64_t end, int32_t part));

/* Work on a ppi_blocked_job whose window is the plane. An item is up to so many channels of an image. */
#define PPI_GLOBAL_CHANNELS 1024
PPI_DECLARE(void, ppi_blocked_global_sum,
            (const void *job, int64_t first, int64_t end, int32_t part));

/* A round of doubling takes the maximum of this many, which stores less than pairs would. */
#define PPI_RADIX 5
#define PPI_LONGEST_DOUBLED 1024

/* How many rows to keep of maxima over `covered` rows, on the way to `kernel`: a power of two. */
static inline int64_t ppi_ring_rows(int64_t covered, int64_t kernel)
{
    int64_t rows = 1;
    while (rows < PPI_RADIX * covered && rows <= kernel - covered)
        rows *= 2;
    return rows;
}

#define PP_TEMPLATE "fast/blocked/blocked.h"
#define PP_TYPES (PP_F32 | PP_BYTES)
#include "poolproof/typed/for_each_type.h"

#elif defined PP_T

/* These record and compute a call, or decline it. */
bool PP_NAME(ppi_offer_blocked_max)(pp_fast *fast, const ppi_pool_call *call, const PP_T *x,
                                    PP_T *y, int64_t *indices);
bool PP_NAME(ppi_offer_blocked_average)(pp_fast *fast, const ppi_pool_call *call, const PP_T *x,
                                        PP_T *y);

/* Work on a ppi_blocked_job. The items of the first are bands, and those of the second tiles. */
PPI_DECLARE(void, PP_NAME(ppi_blocked_indices),
            (const void *job, int64_t first, int64_t end, int32_t part));
PPI_DECLARE(void, PP_NAME(ppi_blocked_doubling),
            (const void *job, int64_t first, int64_t end, int32_t part));

#endif
