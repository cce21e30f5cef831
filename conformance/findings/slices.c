#include "findings/slices.h"

#include <inttypes.h>

/* The last bin holds the cases that a trait does not apply to. */
#define SLICED_BINS (TRAIT_BINS - 1)

static int bins_of(Trait trait)
{
    return trait == TRAIT_DTYPE ? DTYPE_COUNT : SLICED_BINS;
}

GArray *slices_all(void)
{
    GArray *slices = g_array_new(FALSE, FALSE, sizeof(Slice));
    for (Slice slice = {0}; slice.trait < TRAIT_COUNT; slice.trait++)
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
    const char *trait = trait_name(slice.trait);
    if (slice.trait == TRAIT_DTYPE)
        return g_strdup_printf("%s=%s", trait, dtype_name((Dtype)slice.bin));
    if (trait_is_amount(slice.trait))
        return g_strdup_printf("%s<%" PRId64, trait, bin_start(slice.bin + 1));
    return g_strdup_printf("%s=%" PRId64, trait, bin_start(slice.bin));
}
