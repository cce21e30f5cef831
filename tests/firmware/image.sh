# shellcheck shell=bash
# What footprint.sh and stack.sh share: a linked image of the amalgamation, and its deepest calls.
# They are given the amalgamation's folder; SOURCE_DIR is set.

here=$SOURCE_DIR/tests/firmware
amalgamation=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit

# shellcheck disable=SC2034 # for those scripts
cortex_m4=(-mcpu=cortex-m4 -mfloat-abi=soft -Os)
always=(-std=c11 -ffp-contract=off -ffunction-sections -fdata-sections)

# Usage: arm_cc FLAG...
arm_cc() {
    arm-none-eabi-gcc "${always[@]}" -Wall -Wextra -Wpedantic -Werror -nostartfiles -Wl,--gc-sections "$@"
}

# Usage: compile FLAG...   Writes poolproof.o, and the size of each frame to poolproof.su.
compile() {
    arm_cc "$@" -fstack-usage -c "$amalgamation/poolproof.c"
}

# Usage: link_image 'FUNCTION...' FLAG...   Writes `image`, with all that those functions need.
link_image() {
    local kept
    read -ra kept <<<"$1"
    arm_cc "${@:2}" poolproof.o -Wl,--entry="${kept[0]}" "${kept[@]/#/-Wl,--require-defined=}" -lm -o image
}

# Usage: deepest_calls IMAGE 'FUNCTION...'   A line for each: its bytes, then each frame on the way.
deepest_calls() {
    arm-none-eabi-objdump -d "$1" | awk -v entries="$2" -v sizes=poolproof.su -f "$here/stack.awk"
}
