#!/bin/bash
# Slips in the real kernels, at least one in each operator family. Each must leave open the goal
# that is named; `make prove` shows that they all close without it.
set -euo pipefail
# shellcheck source=tests/gate/planting.sh
. "$(dirname "$0")/planting.sh"

# Usage: slip WHAT FILE SED-SCRIPT PROVED-FILE FUNCTION GOAL
slip() {
    is_wanted "$1" || return 0
    copy_source include src spec
    plant "$2" "$3"
    fails "$1" "^open: .*$6" spec/prove/prove.sh "$4" "$5"
}

slip 'core: an overflow' src/core/arithmetic.c 's/a > INT64_MAX - b/a - 1 > INT64_MAX - b/' \
    src/core/arithmetic.c ppi_size_sum signed_overflow
slip 'core: a float too large to convert' src/core/arithmetic.c \
    's/value < 0x1p63f/value <= 0x1p64f/' src/core/arithmetic.c ppi_truncate_f32 float_to_int
slip 'core: a loop without an end' src/core/tensor.c 's/position--/position++/' \
    src/core/tensor.c pp_view_init variant

slip 'shapes: a window one tap short' src/pool/shape/window.c \
    's/? start + line.span :/? start + line.span - 1 :/' \
    src/pool/shape/window.c sliding_range sliding_range_ensures

slip 'max pooling: a minimum in place of the maximum' src/core/maximum.c \
    's/(rule, value, best.value)/(rule, best.value, value)/' src/core/maximum.c ppi_maximum_i8 prevails

# The goals about the sum fail too, but take minutes to.
WP_FLAGS=-wp-prop=mem_access slip 'average pooling: a read one past a tap' src/pool/average/average_pool.c \
    's/sum, x\[tap\]/sum, x[tap + 1]/' src/pool/average/average_pool.c average_cells_i8 mem_access

slip 'Lp pooling: a read one past a tap' src/pool/lp/lp_pool.c \
    's/x\[ppi_locate(g, t)\]/x[ppi_locate(g, t) + 1]/' src/pool/lp/lp_pool.c ppi_lp_of_f32 mem_access

slip 'pooling gradients: a write one past a tap' src/pool/gradient/backward.c \
    's/t)\] += share/t) + 1] += share/' src/pool/gradient/backward.c spread_f32 mem_access

WP_FLAGS=-wp-prop=mem_access slip 'max-unpool: a read one past the value' src/pool/max/max_unpool.c \
    's/x\[source\]/x[source + 1]/' src/pool/max/max_unpool.c scatter_cells_i8 mem_access

WP_FLAGS=-wp-prop=mem_access slip 'im2col: a read for a tap in the padding' src/columns/im2col.c \
    's/source < 0/source < -1/' src/columns/im2col.c pp_im2col_i8 mem_access

slip 'col2im: a tap left out' src/columns/walk.c \
    's/t.w.tap + 1/t.w.tap + 2/' src/columns/walk.c ppi_next_term skips_none

slip 'ROI pooling: one column too many' src/roi/values.c \
    's/w < columns.end/w <= columns.end/' src/roi/values.c bin_average cell_requires

slip 'ROI max pooling: the last row of a bin left out' src/roi/maximum.c \
    's/h < hi.h; h++/h < hi.h - 1; h++/' src/roi/maximum.c scan scan_ensures

slip 'ROI Align: a neighbour one too far' src/roi/values.c \
    's/row.high, column.high/row.high, column.high + 1/' src/roi/values.c neighbours \
    cell_4_requires

slip 'ROI gradients: one row too many' src/roi/scatter.c \
    's/h < rows.end/h <= rows.end/' src/roi/scatter.c over_bin_f32 add_f32_requires

slip 'fast max pooling: a tap past the window' src/fast/blocked/max.c \
    's/k <= j + t.inner.reach;/k <= j + t.inner.reach + 1;/' src/fast/blocked/max.c maximum_by_rule \
    'vload_first.*requires'

slip 'fast average pooling: a store of one channel too many' src/fast/blocked/average.c \
    's/mean, count)/mean, count + 1)/' src/fast/blocked/average.c finish_f32 \
    'vstore_first.*requires'

slip "Tesseract's Reconfig: a write for a cell that is dropped" src/systems/tesseract/reconfig.c \
    's/stacked >= 0/stacked >= -1/' src/systems/tesseract/reconfig.c pp_tesseract_reconfig_i8 mem_access

slip "Tesseract's record: one byte too few" src/systems/tesseract/read.c \
    's/length >= TYPE_NAME ?/length >= TYPE_NAME - 1 ?/' src/systems/tesseract/read.c read_type \
    unsigned_at_requires

slip "dldt's attributes: one letter too many" src/systems/dldt/words.c \
    's/i = 0; i < length/i = 0; i <= length/' src/systems/dldt/words.c matches mem_access

slip 'shapes: a last window dropped one too early' src/pool/shape/count.c \
    's/count <= starting_inside/count < starting_inside/' src/pool/shape/count.c kept \
    POOL_LAST_WINDOW

slip 'average pooling: a sum that starts at 1' src/pool/average/average_pool.c \
    's/SUM sum = 0;/SUM sum = 1;/' src/pool/average/average_pool.c average_cells_i8 summed_established

# This changes nothing in the default build.
slip 'PP_SMALL: a rounding that is left out, but not refused' src/pool/average/integer_average.c \
    's/PPI_IS_SMALL && is_in_float/PPI_IS_SMALL \&\& !is_in_float/' src/pool/average/integer_average.c \
    ppi_check_integer_average ppi_check_integer_average_ensures
