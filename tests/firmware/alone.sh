#!/bin/bash
# The amalgamation in a folder of its own: it compiles without warnings, defines what its
# header declares, and serves a program in C and in C++.
#
#   alone.sh poolproof.c poolproof.h     SOURCE_DIR is set
set -euo pipefail
trap 'echo "$0: line $LINENO failed" >&2' ERR

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp "$@" "$scratch"
cd "$scratch"

strict=(-Wall -Wextra -Wpedantic -Wshadow -Werror)
clang -std=c11 "${strict[@]}" -c poolproof.c
# With no C library's headers at all.
clang -std=c11 "${strict[@]}" --target=thumbv7em-none-eabi -ffreestanding -nostdlibinc -DPP_SMALL \
    -fsyntax-only poolproof.c

diff <(nm --defined-only --extern-only --format=just-symbols poolproof.o | grep -v ^ppi_ | LC_ALL=C sort) \
    <(cc -E poolproof.h | grep -oP '\bpp_\w+(?=\()|^extern .* \Kpp_\w+' | LC_ALL=C sort)

for compiler in 'cc -x c -std=c11' 'c++ -x c++ -std=c++11'; do
    read -ra compile <<<"$compiler"
    "${compile[@]}" "${strict[@]}" -I. "$SOURCE_DIR/tests/firmware/layers.c" -x none poolproof.o -lm -o app
    ./app
done

# A plugin or a harness may call the reference, so the header goes before or after theirs.
for other in poolproof/plugin.h harness.h poolproof/poolproof.h; do
    for order in "poolproof.h $other" "$other poolproof.h"; do
        read -ra headers <<<"$order"
        printf '#include "%s"\n' "${headers[@]}" | cat - "$SOURCE_DIR/tests/firmware/layers.c" >both.c
        cc -std=c11 "${strict[@]}" -I. -I"$SOURCE_DIR/include" -I"$SOURCE_DIR/conformance/harness" \
            -fsyntax-only both.c
    done
done
