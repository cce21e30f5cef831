#!/bin/bash
# Moves an installation, and builds a CMake project against it.
#
#   with_cmake.sh PREFIX VERSION shared|static C|CXX     SOURCE_DIR is set
set -euo pipefail
trap 'echo "$0: line $LINENO failed" >&2; cat "$scratch/log" >&2' ERR

version=$2
scratch=$(mktemp -d)
trap 'mv "$moved" "$1"; rm -rf "$scratch"' EXIT
moved="$scratch/moved prefix"
mv "$1" "$moved"

# Usage: configure WANTED
configure() {
    cmake -S "$SOURCE_DIR/tests/install" -B "$scratch/build" -DCMAKE_PREFIX_PATH="$moved" \
        -DLANGUAGE="$language" -DWANTED="$1" >"$scratch/log" 2>&1
}

language=$4
for wanted in 999 "0...<$version" '0.0.1;EXACT'; do
    if configure "$wanted"; then false; fi
    grep -qF "version: $version" "$scratch/log"
done
for wanted in 0.0.1 "0...$version" "$version;EXACT" ''; do
    configure "$wanted"
done
cmake --build "$scratch/build" >"$scratch/log" 2>&1

linked() {
    if readelf --dynamic "$1" | grep -F libpoolproof.so >/dev/null; then echo shared; else echo static; fi
}

"$scratch/build/with_poolproof"
"$scratch/build/with_static"
[ "$(linked "$scratch/build/with_poolproof")" = "$3" ]
[ "$(linked "$scratch/build/with_static")" = static ]
