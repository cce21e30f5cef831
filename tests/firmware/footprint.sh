#!/bin/bash
# Measures int8 max and average pooling on a Cortex-M4, and holds PP_SMALL to its budget.
# docs/firmware.md has the method.
#
#   footprint.sh FOLDER     which holds the amalgamation; SOURCE_DIR is set
set -euo pipefail
# shellcheck source=tests/firmware/image.sh
. "$SOURCE_DIR/tests/firmware/image.sh"

MOST_FLASH=10240
MOST_STACK=1536

entries='pp_pool_init pp_view_init pp_max_pool_i8 pp_average_pool_i8'

fail() {
    echo "FAILED  $1" >&2
    exit 1
}

# Usage: measure NAME [FLAG...]   Sets flash, stack, calls and floats.
measure() {
    compile "${cortex_m4[@]}" "${@:2}"
    link_image "$entries" "${cortex_m4[@]}"
    flash=$(arm-none-eabi-size image | awk 'NR == 2 { print $1 + $2 }')
    calls=$(deepest_calls image "$entries" | sort -n | tail -n 1)
    stack=${calls%% *}
    floats=$(arm-none-eabi-nm image | awk '$3 ~ /^__aeabi_(c?[df]|.*2[df])/ { print $3 }' | xargs)
    echo "$1: $flash bytes of flash, $stack of stack, $(wc -w <<<"$floats") soft-float routines"
}

measure whole
measure PP_SMALL -DPP_SMALL
[ -z "$floats" ] || fail "PP_SMALL links $floats"
[ "$flash" -le $MOST_FLASH ] ||
    fail "over $MOST_FLASH bytes of flash: $(arm-none-eabi-nm --size-sort --radix=d image | tail)"
[ "$stack" -le $MOST_STACK ] || fail "over $MOST_STACK bytes of stack: $calls"

# Usage: link_layers STACK-BOUND   Without libm.
link_layers() {
    arm_cc "${cortex_m4[@]}" -I"$amalgamation" -DSTACK_BOUND="$1" "$here"/{painted,layers}.c poolproof.o \
        -Wl,--entry=main,--undefined=vectors,--section-start=.vectors=0,-Ttext=0x100,-Tbss=0x20000000 -o layers
}

link_layers 0
calls=$(deepest_calls layers main)
link_layers "${calls%% *}"
timeout 60 qemu-system-arm -M mps2-an386 -display none -nic none -semihosting -kernel layers 2>log ||
    fail "on a Cortex-M4, a wrong answer or more stack than $calls $(<log)"
