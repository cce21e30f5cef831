/* Prints the tables of docs/dialects.md from the rows in the library. */
#include <stdio.h>
#include <stdlib.h>

#include "poolproof/poolproof.h"

typedef struct family {
    const char *title;
    const char *(*dialect_name)(int32_t dialect);
    const char *(*axis_name)(int32_t axis);
    const char *(*choice)(int32_t dialect, int32_t axis);
    void (*print_defaults)(int32_t dialect);
} family;

static pp_pool pool_row(int32_t dialect)
{
    pp_pool pool;
    if (pp_pool_init(&pool, dialect).rule != PP_OK)
        abort();
    return pool;
}

static const char *pool_choice(int32_t dialect, int32_t axis)
{
    pp_pool pool = pool_row(dialect);
    return pp_pool_choice_name(axis, *pp_pool_axis_field(&pool.policy, axis));
}

static void print_pool_defaults(int32_t dialect)
{
    pp_pool pool = pool_row(dialect);
    printf("%s%s%s |", pool.ceil_mode ? " `ceil_mode`" : "",
           pool.count_padding ? " `count_padding`" : "", pool.clamp ? " `clamp`" : "");
}

static const char *roi_choice(int32_t dialect, int32_t axis)
{
    pp_roi roi;
    if (pp_roi_init(&roi, dialect).rule != PP_OK)
        abort();
    return pp_roi_choice_name(axis, *pp_roi_axis_field(&roi.policy, axis));
}

/* The first dialect in full, and the others by how they depart from it. */
static void print_table(family f)
{
    printf("\n## %s\n\nEach row after the first lists only where it departs from `%s`.\n\n",
           f.title, f.dialect_name(0));
    puts(f.print_defaults ? "| Row | Policies | On by default |\n|---|---|---|"
                          : "| Row | Policies |\n|---|---|");
    for (int32_t dialect = 0; f.dialect_name(dialect); dialect++) {
        printf("| `%s` |", f.dialect_name(dialect));
        for (int32_t axis = 0; f.axis_name(axis); axis++)
            if (dialect == 0 || f.choice(dialect, axis) != f.choice(0, axis))
                printf(" `%s=%s`", f.axis_name(axis), f.choice(dialect, axis));
        printf(" |");
        if (f.print_defaults)
            f.print_defaults(dialect);
        puts("");
    }
}

int main(void)
{
    print_table((family){"Pooling", pp_pool_dialect_name, pp_pool_axis_name, pool_choice,
                         print_pool_defaults});
    print_table((family){"ROI pooling", pp_roi_dialect_name, pp_roi_axis_name, roi_choice, NULL});
    puts("");
    return 0;
}
