#!/bin/bash
# Bounds the stack of each entry point of the reference, and fails if it cannot. docs/firmware.md has
# the method.
#
#   stack.sh FOLDER [FLAGS...]     FOLDER holds the amalgamation; each FLAGS is one build's
set -euo pipefail
# shellcheck source=tests/firmware/image.sh
. "$SOURCE_DIR/tests/firmware/image.sh"

builds=("${@:2}")
[ $# -gt 1 ] || builds=("${cortex_m4[*]}" "${cortex_m4[*]} -DPP_SMALL"
    "${cortex_m4[*]/%soft/hard -mfpu=fpv4-sp-d16}")

# The functions of text.h are no part of the reference, and call snprintf.
entry_points() {
    arm-none-eabi-nm --extern-only poolproof.o | awk '$2 == "T" && $3 ~ /^pp_/ { print $3 }' |
        grep -vxFf <(grep -oP 'pp_\w+(?=\()' "$SOURCE_DIR/include/poolproof/text.h") | xargs
}

echo "Bytes of stack, with newlib's and libgcc's routines, for $(arm-none-eabi-gcc --version | sed 1q)"
echo "with ${always[*]} and:"
for number in "${!builds[@]}"; do
    read -ra flags <<<"${builds[number]}"
    echo "  $((number + 1)): ${flags[*]}"
    compile "${flags[@]}"
    entries=$(entry_points)
    link_image "$entries" "${flags[@]}"
    deepest_calls image "$entries" >"$((number + 1))"
done

# shellcheck disable=SC2046 # the files are numbers
awk 'FNR == 1 { builds++; head = head sprintf("%7d", builds) }
    {
        name = $2
        sub(/:.*/, "", name)
        names[FNR] = name
        row[name] = row[name] sprintf("%7d", $1)
        if ($1 > most) {
            most = $1
            worst = $0
        }
    }
    END {
        printf "\n%-36s%s\n", "", head
        for (i = 1; i <= FNR; i++)
            printf "%-36s%s\n", names[i], row[names[i]]
        print "\nThe deepest, and its frames: " worst
        print FNR " entry points are bounded, at up to " most " bytes"
    }' $(seq ${#builds[@]})
