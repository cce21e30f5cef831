/* Blocked maxima, for windows that overlap much. A maximum over 5 r cells is that of five maxima
 * over r, first across each row and then down. The last five overlap, to fit the kernel. Rows pass
 * through rings in the workspace, so a tile stays in the cache. */
#include <math.h>

#include "core/arithmetic.h"
#include "core/numeric.h"
#include "fast/blocked/blocked.h"
#include "fast/vector/vector.h"

typedef struct tile {
    int64_t n, channel, channels, column, columns;
    int64_t pixels; /* where a window could start, were the stride 1 */
    int64_t left;   /* the input column at which the first one does */
} tile;

static tile tile_at(const ppi_blocked_job *job, int64_t number)
{
    const ppi_tiling *cut = &job->tiling;
    const ppi_pool_plan *plan = &job->blocked.plan;
    tile t = {.n = number / cut->tiles / cut->strips,
              .channel = number % cut->tiles * cut->channels,
              .column = number / cut->tiles % cut->strips * cut->columns};
    t.channels = ppi_clamp(plan->y.c.size - t.channel, 1, cut->channels);
    t.columns = ppi_clamp(plan->w.output - t.column, 1, cut->columns);
    t.pixels = (t.columns - 1) * plan->w.stride + 1;
    t.left = t.column * plan->w.stride - plan->w.pad_begin;
    return t;
}

/* The tile as a pooling of its own, from its first channel and output column. */
static ppi_blocked tile_alone(ppi_blocked job, tile t)
{
    job.gapless = 0;
    job.plan.x.c.size = job.plan.y.c.size = t.channels;
    job.plan.x.length -= t.channel;
    job.plan.y.length -= t.channel + t.column * job.plan.y.w.stride;
    job.plan.w.output = job.plan.y.w.size = t.columns;
    job.plan.w.pad_begin = -t.left;
    return job;
}

/* Where the i-th of the maxima over `covered` cells starts, on the way to `kernel`. */
PPI_INLINE int64_t shift(int64_t i, int64_t covered, int64_t kernel)
{
    return i * covered < kernel - covered ? i * covered : kernel - covered;
}

#define PP_TEMPLATE "fast/blocked/doubling.inc"
#define PP_TYPES (PP_F32 | PP_BYTES)
#include "poolproof/typed/for_each_type.h"
