#include "diagnosis/slices.h"

#include <inttypes.h>
#include <math.h>

/* The last bin holds the cases that a trait does not apply to. */
#define SLICED_BINS (TRAIT_BINS - 1)

#define SINGLE_BINS 34

static const char *const names[TRAIT_IN_CENSUS] = {
    "dtype",         "opset",         "rank",   "batch",       "channels",  "plane",
    "width",         "output_cells",  "boxes",  "taps",        "stride",    "dilation",
    "second_output", "shape_only",    "padded", "uneven_pads", "auto_pad",  "ceil_mode",
    "count_padding", "uneven_kernel", "nan",    "infinity",    "subnormal", "negative",
};

static bool trait_is_amount(Trait trait)
{
    return TRAIT_BATCH <= trait && trait <= TRAIT_DILATION;
}

static int bin_of(int64_t value)
{
    if (value < 0)
        return TRAIT_BINS - 1;
    if (value < SINGLE_BINS)
        return (int)value;
    return MIN(SINGLE_BINS + ilogb((double)value) - ilogb(SINGLE_BINS), TRAIT_BINS - 1);
}

static int64_t bin_start(int bin)
{
    return bin <= SINGLE_BINS ? bin : INT64_C(1) << (bin - SINGLE_BINS + ilogb(SINGLE_BINS));
}

void census_add(Census *census, const Traits *traits)
{
    census->cases++;
    for (int trait = 0; trait < TRAIT_IN_CENSUS; trait++)
        census->in_bin[trait][bin_of(traits->of[trait])]++;
}

static int bins_of(Trait trait)
{
    return trait == TRAIT_DTYPE ? DTYPE_COUNT : SLICED_BINS;
}

GArray *slices_all(void)
{
    GArray *slices = g_array_new(FALSE, FALSE, sizeof(Slice));
    for (Slice slice = {0}; slice.trait < TRAIT_IN_CENSUS; slice.trait++)
        for (slice.bin = 0; slice.bin < bins_of(slice.trait); slice.bin++)
            g_array_append_val(slices, slice);
    return slices;
}

int64_t slice_cases(Slice slice, const Census *census)
{
    int64_t cases = 0;
    for (int bin = trait_is_amount(slice.trait) ? 0 : slice.bin; bin <= slice.bin; bin++)
        cases += census->in_bin[slice.trait][bin];
    return cases;
}

GArray *slices_without(const Census *census, const Census *others)
{
    g_autoptr(GArray) all = slices_all();
    GArray *slices = g_array_new(FALSE, FALSE, sizeof(Slice));
    for (guint i = 0; i < all->len; i++) {
        Slice slice = g_array_index(all, Slice, i);
        if (others->in_bin[slice.trait][slice.bin] == 0 || slice_cases(slice, census) > 0)
            continue;
        if (trait_is_amount(slice.trait) && slices->len > 0 &&
            g_array_index(slices, Slice, slices->len - 1).trait == slice.trait)
            g_array_set_size(slices, slices->len - 1);
        g_array_append_val(slices, slice);
    }
    return slices;
}

char *slice_name(Slice slice)
{
    const char *trait = names[slice.trait];
    if (slice.trait == TRAIT_DTYPE)
        return g_strdup_printf("%s=%s", trait, dtype_name((Dtype)slice.bin));
    if (trait_is_amount(slice.trait))
        return g_strdup_printf("%s<%" PRId64, trait, bin_start(slice.bin + 1));
    return g_strdup_printf("%s=%" PRId64, trait, bin_start(slice.bin));
}
