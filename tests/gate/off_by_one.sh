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
    src/core/tensor.c cells_from variant

slip 'shapes: a window one tap short' src/pool/shape/window.c \
    's/? start + line.span :/? start + line.span - 1 :/' \
    src/pool/shape/window.c sliding_range sliding_range_ensures

slip 'max pooling: a minimum in place of the maximum' src/core/maximum.c \
    's/(rule, value, best.value)/(rule, best.value, value)/' src/core/maximum.c ppi_maximum_i8 prevails

# The goals about the sum fail too, but take minutes to.
WP_FLAGS=-wp-prop=mem_access slip 'average pooling: a read one past a tap' src/pool/average/average_pool.c \
    's/sum, x\[tap\]/sum, x[tap + 1]/' src/pool/average/average_pool.c average_cells_i8 mem_access

WP_FLAGS=-wp-prop=mem_access slip 'Lp pooling: a read one past a tap' src/pool/lp/lp_pool.c \
    's/(x\[tap\])/(x[tap + 1])/' src/pool/lp/lp_pool.c norm_cells_f32 mem_access

WP_FLAGS=-wp-prop=spread slip 'pooling gradients: a share taken away' \
    src/pool/gradient/average_gradient.c 's/t)\] + share/t)] - share/' \
    src/pool/gradient/average_gradient.c ppi_spread_f32 spread_preserved

WP_FLAGS=-wp-prop=mem_access slip 'max-unpool: a read one past the value' src/pool/max/max_unpool.c \
    's/x\[source\]/x[source + 1]/' src/pool/max/max_unpool.c scatter_cells_i8 mem_access

WP_FLAGS=-wp-prop=mem_access slip 'im2col: a read for a tap in the padding' src/columns/im2col.c \
    's/source < 0/source < -1/' src/columns/im2col.c pp_im2col_i8 mem_access

slip 'col2im: a tap left out' src/columns/walk.c \
    's/t.w.tap + 1/t.w.tap + 2/' src/columns/walk.c ppi_next_term skips_none

slip 'ROI pooling: one column too many' src/roi/forward/average.c \
    's/w < columns.end; w++/w <= columns.end; w++/' src/roi/forward/average.c ppi_roi_bin_average \
    cell_of_requires

slip 'ROI max pooling: the last row of a bin left out' src/roi/forward/maximum.c \
    's/h < rows.end; h++/h < rows.end - 1; h++/' src/roi/forward/maximum.c scan scan_ensures

slip 'ROI Align: a neighbour one too far' src/roi/site.c \
    's/plane, row.high, column.high)/plane, row.high, column.high + 1)/' src/roi/site.c \
    ppi_roi_neighbours cell_of_4_requires

slip 'ROI gradients: one row too many' src/roi/gradient/spread.c \
    's/h < rows.end; h++/h <= rows.end; h++/' src/roi/gradient/spread.c over_bin_f32 add_f32_requires

slip 'fast max pooling: a tap past the window' src/fast/blocked/max.c \
    's/k <= j + t.inner.reach;/k <= j + t.inner.reach + 1;/' src/fast/blocked/max.c maximum_by_rule \
    'vload_first.*requires'

slip 'fast average pooling: a store of one channel too many' src/fast/blocked/average.c \
    's/mean, count)/mean, count + 1)/' src/fast/blocked/average.c finish_f32 \
    'vstore_first.*requires'

slip "Tesseract's Reconfig: a delta taken from the padding" src/systems/tesseract/reconfig.c \
    's/if (ppi_is_output(plan, batch, from))/if (ppi_holds(plan.y, from))/' \
    src/systems/tesseract/reconfig.c unstack_cell_i8 ensures_cell

slip "Tesseract's record: one byte too few" src/systems/tesseract/read.c \
    's/length >= TYPE_NAME ?/length >= TYPE_NAME - 1 ?/' src/systems/tesseract/read.c read_type \
    unsigned_at_requires

slip "dldt's attributes: one letter too many" src/systems/dldt/words.c \
    's/from + i >= text.length/from + i > text.length/' src/systems/dldt/words.c spells mem_access

slip 'shapes: a last window dropped one too early' src/pool/shape/count.c \
    's/count <= starting_inside/count < starting_inside/' src/pool/shape/count.c kept \
    POOL_LAST_WINDOW

slip 'average pooling: a sum that starts at 1' src/pool/average/average_pool.c \
    's/SUM sum = 0;/SUM sum = 1;/' src/pool/average/average_pool.c average_cells_i8 summed_established

# This changes nothing in the default build.
slip 'PP_SMALL: a rounding that is left out, but not refused' src/pool/average/integer_average.c \
    's/PPI_IS_SMALL && is_in_float/PPI_IS_SMALL \&\& !is_in_float/' src/pool/average/integer_average.c \
    ppi_check_integer_average ppi_check_integer_average_ensures

# A claim can be weak without being wrong. A weak one would let these prove.
slip 'claims: every call refused' src/pool/shape/check.c 's/if (rank < 3)/if (rank < 9)/' \
    src/pool/shape/check.c ppi_check_pool accepts

WP_FLAGS=-wp-prop=sizes slip "claims: ONNX's row keeps its last window" src/pool/rows.def \
    's/"onnx", .policy = {.last_window = PP_LAST_WINDOW_DROP_IN_CEIL/& + 1/' src/pool/rows.c row_of sizes

slip 'claims: uint8 saturates at 127' include/poolproof/typed/for_each_type.h \
    's/uint8_t, 0, UINT8_MAX/uint8_t, 0, 127/' src/pool/clamp.c clamped_u8 clamped_u8_ensures

WP_FLAGS=-wp-prop=gaps_kept slip "claims: zeroing overwrites a view's gaps" src/core/cells.c \
    's/y\[ppi_locate(g, at)\] = 0;/y[g.length - 1] = &/' src/core/cells.c ppi_zero_i8 gaps_kept

slip 'claims: a clamp to the wrong limit' src/pool/clamp.c 's/(ppi_narrow)(high)/(ppi_narrow)(low)/' \
    src/pool/clamp.c clamped_f32 clamped_f32_ensures
