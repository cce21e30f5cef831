/* COL-COL2IM, COL-SUM in gather form: a strip of cells stays in registers while its entries are
 * added in the order of their taps, and is stored once.
 *
 * With stride s, cell s q + r is of phase r. All cells of a phase are under the same taps, and
 * under each tap neighbouring q have neighbouring windows: so a phase is a problem of stride 1.
 *
 * A strip's vectors follow each other in a row. If one vector holds a row's phase, they are instead
 * the same row of several planes, which then share the cost of walking the taps. */
#include "fast/columns/columns.h"
#include "fast/common/arrays.h"

/* Entries: twice as many fit in a second-level cache. */
#define MOST_AHEAD 65536
#define MOST_LISTED 128
#define STRIP_VECTORS 4
#define STRIP ((int64_t)STRIP_VECTORS * PPI_LANES)

/* A tap that window q + shift has over cell q of its phase. Its entry is at offset + q step. */
typedef struct term {
    int64_t shift, offset;
} term;

/* The terms of phase r are begin[r] to begin[r + 1] - 1. */
typedef struct phases {
    int64_t stride, windows, step;
    int64_t begin[PPI_COLUMNS_MAX_KERNEL + 1];
    term terms[PPI_COLUMNS_MAX_KERNEL];
} phases;

static void find_phases(phases *p, ppi_slide a, int64_t tap_step, int64_t window_step)
{
    int64_t count = 0;
    p->stride = a.stride;
    p->windows = a.windows;
    p->step = window_step;
    for (int64_t r = 0; r < a.stride; r++) {
        p->begin[r] = count;
        for (int64_t tap = 0; tap < a.kernel; tap++) {
            const int64_t start = r + a.pad - tap * a.dilation, shift = start / a.stride;
            if (start % a.stride == 0 && shift < a.windows && shift + a.size > 0)
                p->terms[count++] = (term){shift, tap * tap_step + shift * window_step};
        }
    }
    p->begin[a.stride] = count;
}

PPI_INLINE bool has_window(const phases *p, int64_t number, int64_t q)
{
    return (uint64_t)(q + p->terms[number].shift) < (uint64_t)p->windows;
}

/* A cell along an outer axis. */
typedef struct place {
    int64_t q, r;
} place;

static place next_place(place at, int64_t stride)
{
    return at.r + 1 < stride ? (place){at.q, at.r + 1} : (place){at.q + 1, 0};
}

/* Most rows of a slab have a window for every term down the columns. Walking three axes' terms would
 * cost those rows as much as adding, so theirs are listed, for strides across of 1 and 2. The terms
 * of phase r down and phase p across are begin[2 r + p] to begin[2 r + p + 1] - 1. */
typedef struct term_list {
    int64_t first, end;      /* the q of those rows */
    int64_t lowest, highest; /* of the offsets */
    int64_t begin[2 * PPI_COLUMNS_MAX_KERNEL + 1];
    struct {
        int64_t offset, across; /* the second is its term along the row */
    } terms[MOST_LISTED];
} term_list;

typedef struct gathering {
    phases d, h, w;
    term_list list;
    const float *col;
    int64_t length; /* of col */
    bool accumulates;
    /* From one vector of a strip to the next: along the row, in the columns and in the image. */
    int64_t along, entry_step, cell_step;
    /* For each term along a row, the cells of the strip from `strip` on that it has a window for.
     * The table keeps those of a row's first `kept` strips, and has one more place for the rest. */
    int64_t strip, kept;
    ppi_mask (*lanes)[STRIP_VECTORS];
    ppi_mask table[PPI_COLUMNS_MAX_KERNEL][STRIP_VECTORS];
} gathering;

/* Appends the terms of one phase down and one across, and returns the new count. */
static int64_t list_phase(gathering *g, place d, int64_t down, int64_t across, int64_t count)
{
    term_list *list = &g->list;
    for (int64_t i = g->d.begin[d.r]; i < g->d.begin[d.r + 1]; i++) {
        if (!has_window(&g->d, i, d.q))
            continue;
        const int64_t slab = g->d.terms[i].offset + d.q * g->d.step;
        for (int64_t j = g->h.begin[down]; j < g->h.begin[down + 1]; j++) {
            list->first = ppi_most(list->first, -g->h.terms[j].shift);
            list->end = ppi_least(list->end, g->h.windows - g->h.terms[j].shift);
            for (int64_t t = g->w.begin[across]; t < g->w.begin[across + 1]; t++, count++) {
                const int64_t offset = slab + g->h.terms[j].offset + g->w.terms[t].offset;
                list->terms[count].offset = offset;
                list->terms[count].across = t;
                list->lowest = ppi_least(list->lowest, offset);
                list->highest = ppi_most(list->highest, offset);
            }
        }
    }
    return count;
}

static void list_terms(gathering *g, place d, int64_t taps)
{
    term_list *list = &g->list;
    list->first = list->end = list->lowest = list->highest = list->begin[0] = 0;
    if (taps > MOST_LISTED || g->w.stride > 2)
        return;
    list->end = INT64_MAX;
    for (int64_t i = 0; i < 2 * g->h.stride; i++)
        list->begin[i + 1] =
            i % 2 < g->w.stride ? list_phase(g, d, i / 2, i % 2, list->begin[i]) : list->begin[i];
}

static ppi_mask lanes_below(int64_t count)
{
    return ppi_mask_first(ppi_most(0, ppi_least(count, PPI_LANES)));
}

PPI_INLINE void move_to_strip(gathering *g, int64_t strip)
{
    g->strip = strip;
    g->lanes = g->table + ppi_least(strip / STRIP, g->kept) * g->w.begin[g->w.stride];
}

static void find_lanes(gathering *g)
{
    for (int64_t t = 0; t < g->w.begin[g->w.stride]; t++)
        PPI_FOR (k, STRIP_VECTORS) {
            const int64_t window = g->strip + k * g->along + g->w.terms[t].shift;
            g->lanes[t][k] =
                ppi_mask_and_not(lanes_below(g->w.windows - window), lanes_below(-window));
        }
}

/* Lanes without a window are loaded from the neighbouring rows and left out of the sum. At the two
 * ends of the columns there are no such rows, and the entries are fetched one by one. */
__attribute__((noinline, cold)) static ppi_v_f32 fetch(const gathering *g, int64_t offset)
{
    float lanes[PPI_LANES];
    for (int64_t at = offset; at < offset + PPI_LANES; at++)
        lanes[at - offset] = at >= 0 && at < g->length ? g->col[at] : 0;
    return ppi_vload_f32(lanes);
}

/* A row of cells. */
typedef struct site {
    int64_t base; /* where its plane's entries start */
    place d, h;
    bool listed; /* a constant: the list holds, and no load passes an end of the columns */
} site;

PPI_INLINE void gather_listed(const gathering *g, site row, int64_t phase, ppi_v_f32 *sums,
                              int vectors)
{
    const int64_t origin = row.base + row.h.q * g->h.step + g->strip;
    const int64_t *begin = &g->list.begin[2 * row.h.r + phase];
    for (int64_t i = begin[0]; i < begin[1]; i++) {
        const float *entries = g->col + (origin + g->list.terms[i].offset);
        const ppi_mask *lanes = g->lanes[g->list.terms[i].across];
        PPI_FOR (k, vectors) {
            const ppi_v_f32 sum = ppi_vadd_f32(sums[k], ppi_vload_f32(entries + k * g->entry_step));
            sums[k] = ppi_vselect_f32(lanes[k], sum, sums[k]);
        }
    }
}

/* Adds the entries of one phase of one strip to `sums`. */
PPI_INLINE void gather(const gathering *g, site row, int64_t phase, ppi_v_f32 *sums, int vectors)
{
    if (row.listed) {
        gather_listed(g, row, phase, sums, vectors);
        return;
    }
    const place d = row.d, h = row.h;
    const int64_t last_start = g->length - (vectors - 1) * g->entry_step - PPI_LANES;
    for (int64_t i = g->d.begin[d.r]; i < g->d.begin[d.r + 1]; i++) {
        if (!has_window(&g->d, i, d.q))
            continue;
        const int64_t slab = row.base + g->d.terms[i].offset + d.q * g->d.step + h.q * g->h.step;
        for (int64_t j = g->h.begin[h.r]; j < g->h.begin[h.r + 1]; j++) {
            if (!has_window(&g->h, j, h.q))
                continue;
            const int64_t line = slab + g->h.terms[j].offset + g->strip;
            for (int64_t t = g->w.begin[phase]; t < g->w.begin[phase + 1]; t++) {
                const int64_t offset = line + g->w.terms[t].offset;
                const bool inside = offset >= 0 && offset <= last_start;
                PPI_FOR (k, vectors) {
                    const int64_t at = offset + k * g->entry_step;
                    const ppi_v_f32 entries = inside ? ppi_vload_f32(g->col + at) : fetch(g, at);
                    sums[k] =
                        ppi_vselect_f32(g->lanes[t][k], ppi_vadd_f32(sums[k], entries), sums[k]);
                }
            }
        }
    }
}

/* Where the row of a strip's vector `k` ends, if that of the first ends at `count`. */
PPI_INLINE int64_t row_end(const gathering *g, int64_t k, int64_t count)
{
    return g->along ? count : count + k * g->cell_step;
}

/* In the three functions below, `cells` starts the strip, and its row has `count` cells from there. */

PPI_INLINE void strip_by_one(const gathering *g, site row, float *cells, int64_t count, int vectors)
{
    ppi_v_f32 sums[STRIP_VECTORS];
    PPI_FOR (k, vectors)
        sums[k] =
            ppi_load_up_to(cells, k * g->cell_step, g->accumulates ? row_end(g, k, count) : 0);
    gather(g, row, 0, sums, vectors);
    PPI_FOR (k, vectors)
        ppi_store_up_to(cells, k * g->cell_step, row_end(g, k, count), sums[k]);
}

PPI_INLINE void strip_by_two(const gathering *g, site row, float *cells, int64_t count, int vectors)
{
    ppi_v_f32 even[STRIP_VECTORS], odd[STRIP_VECTORS];
    PPI_FOR (k, vectors) {
        even[k] = odd[k] = ppi_vsplat_f32(0);
        if (g->accumulates) {
            const ppi_v_f32 low = ppi_load_up_to(cells, k * g->cell_step, row_end(g, k, count));
            const ppi_v_f32 high =
                ppi_load_up_to(cells, k * g->cell_step + PPI_LANES, row_end(g, k, count));
            even[k] = ppi_vevens_f32(low, high);
            odd[k] = ppi_vodds_f32(low, high);
        }
    }
    gather(g, row, 0, even, vectors);
    gather(g, row, 1, odd, vectors);
    PPI_FOR (k, vectors) {
        ppi_store_up_to(cells, k * g->cell_step, row_end(g, k, count),
                        ppi_vzip_low_f32(even[k], odd[k]));
        ppi_store_up_to(cells, k * g->cell_step + PPI_LANES, row_end(g, k, count),
                        ppi_vzip_high_f32(even[k], odd[k]));
    }
}

PPI_INLINE void strip_by_many(const gathering *g, site row, float *cells, int64_t count,
                              int vectors)
{
    const int64_t stride = g->w.stride;
    for (int64_t phase = 0; phase < stride; phase++) {
        ppi_v_f32 sums[STRIP_VECTORS];
        PPI_FOR (k, vectors) {
            float lanes[PPI_LANES] = {0};
            const int64_t end = g->accumulates ? row_end(g, k, count) : 0;
            for (int64_t q = 0, at = k * g->cell_step + phase; q < PPI_LANES && at < end;
                 q++, at += stride)
                lanes[q] = cells[at];
            sums[k] = ppi_vload_f32(lanes);
        }
        gather(g, row, phase, sums, vectors);
        PPI_FOR (k, vectors) {
            float lanes[PPI_LANES];
            ppi_vstore_f32(lanes, sums[k]);
            const int64_t end = row_end(g, k, count);
            for (int64_t q = 0, at = k * g->cell_step + phase; q < PPI_LANES && at < end;
                 q++, at += stride)
                cells[at] = lanes[q];
        }
    }
}

PPI_INLINE void strip_of(const gathering *g, site row, float *cells, int64_t count, int vectors)
{
    if (g->w.stride == 1)
        strip_by_one(g, row, cells, count, vectors);
    else if (g->w.stride == 2 || row.listed)
        strip_by_two(g, row, cells, count, vectors);
    else
        strip_by_many(g, row, cells, count, vectors);
}

PPI_INLINE void gather_row(gathering *g, site row, float *first, int64_t width, int64_t planes)
{
    const int64_t stride = g->w.stride;
    for (int64_t strip = 0; strip * stride < width; strip += STRIP) {
        float *cells = first + strip * stride;
        const int64_t count = width - strip * stride;
        move_to_strip(g, strip);
        if (strip >= g->kept * STRIP)
            find_lanes(g);
        if (planes == 1 && count <= PPI_LANES * stride)
            strip_of(g, row, cells, count, 1);
        else if (planes == 1 && count <= 2 * stride * PPI_LANES)
            strip_of(g, row, cells, count, 2);
        else
            strip_of(g, row, cells, count, STRIP_VECTORS);
    }
}

/* Two functions: in one, they would compete for registers. */

static __attribute__((noinline)) void gather_listed_row(gathering *g, int64_t base, place h,
                                                        float *cells, int64_t width, int64_t planes)
{
    gather_row(g, (site){.base = base, .h = h, .listed = true}, cells, width, planes);
}

static __attribute__((noinline)) void gather_any_row(gathering *g, int64_t base, place d, place h,
                                                     float *cells, int64_t width, int64_t planes)
{
    gather_row(g, (site){base, d, h, false}, cells, width, planes);
}

/* The loads of one term of a row take up `extent` entries. */
PPI_INLINE bool is_listed(const gathering *g, int64_t base, place h, int64_t extent)
{
    const int64_t origin = base + h.q * g->h.step;
    return g->list.first <= h.q && h.q < g->list.end && origin + g->list.lowest >= 0 &&
           origin + g->list.highest + extent <= g->length;
}

/* Asks for `count` entries from `first` on to be cached. Returns where it stopped. */
PPI_INLINE int64_t prefetch(const gathering *g, int64_t first, int64_t count)
{
    for (const int64_t end = ppi_least(first + count, g->length); first < end;
         first += PPI_LINE_FLOATS)
        __builtin_prefetch(g->col + first, 0, 2);
    return first;
}

void PPI_ISA_NAME(ppi_col2im_planes)(const ppi_columns_shape *shape, const float *col, float *image,
                                     int64_t planes)
{
    const ppi_columns_shape s = *shape;
    const int64_t entries = s.taps * s.windows;
    gathering g;
    g.col = col;
    g.length = planes * entries;
    g.accumulates = s.accumulates;
    find_phases(&g.d, s.d, s.h.kernel * s.w.kernel * s.windows, s.h.windows * s.w.windows);
    find_phases(&g.h, s.h, s.w.kernel * s.windows, s.w.windows);
    find_phases(&g.w, s.w, s.windows, 1);
    const bool narrow = s.w.size <= PPI_LANES * s.w.stride;
    g.along = narrow ? 0 : PPI_LANES;
    g.entry_step = narrow ? entries : PPI_LANES;
    g.cell_step = narrow ? s.cells : PPI_LANES * s.w.stride;
    const int64_t strips = (s.w.size - 1) / (STRIP * s.w.stride) + 1;
    const int64_t places = PPI_COLUMNS_MAX_KERNEL / s.w.kernel;
    g.kept = strips <= places ? strips : places - 1;
    for (int64_t i = 0; i < g.kept; i++) {
        move_to_strip(&g, i * STRIP);
        find_lanes(&g);
    }
    list_terms(&g, (place){0}, s.taps);

    for (int64_t plane = 0, together; plane < planes; plane += together) {
        together = narrow && plane + STRIP_VECTORS <= planes ? STRIP_VECTORS : 1;
        float *cells = image + plane * s.cells;
        /* Several planes are more streams than a processor follows, so the next are asked for. */
        const bool looks_ahead = together > 1 && together * entries <= MOST_AHEAD;
        const int64_t per_row = looks_ahead ? together * entries / (s.d.size * s.h.size) : 0;
        int64_t ahead = (plane + together) * entries;
        const int64_t base = plane * entries;
        const int64_t extent = narrow ? (together - 1) * entries + PPI_LANES : strips * STRIP;
        place d = {0};
        for (int64_t slab = 0; slab < s.d.size; slab++, d = next_place(d, s.d.stride)) {
            if (s.d.size > 1)
                list_terms(&g, d, s.taps);
            place h = {0};
            for (int64_t row = 0; row < s.h.size; row++, h = next_place(h, s.h.stride)) {
                ahead = prefetch(&g, ahead, per_row);
                if (is_listed(&g, base, h, extent))
                    gather_listed_row(&g, base, h, cells, s.w.size, together);
                else
                    gather_any_row(&g, base, d, h, cells, s.w.size, together);
                cells += s.w.size;
            }
        }
    }
}
