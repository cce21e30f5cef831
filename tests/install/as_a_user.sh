#!/bin/bash
# Installs poolproof under a prefix, deletes its source, and uses what is left.
#
#   as_a_user.sh TARBALL|REPOSITORY     SOURCE_DIR and POOLPROOF_PYTHON are set
set -euo pipefail
trap 'echo "$0: line $LINENO failed, for $origin" >&2' ERR

origin=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
prefix=$scratch/prefix

if [ -d "$origin" ]; then
    git clone --quiet "$origin" source
    autoreconf --install source 2>log || { cat log >&2; exit 1; }
else
    mkdir source
    tar -xf "$origin" -C source --strip-components=1
fi
(cd source && ./configure --prefix="$prefix" CFLAGS=-O0 && make && make install) >log 2>&1 ||
    { tail -n 30 log >&2; exit 1; }
# The same objects again, as a library that is only static, in a deeper folder.
libdir=$scratch/unshared/lib/$(cc -print-multiarch)
(cd source && ./configure --prefix="$scratch/unshared" --libdir="$libdir" --disable-shared \
    --disable-program CFLAGS=-O0 && rm libpoolproof.la && make install amalgamation) >log 2>&1 || { tail -n 30 log >&2; exit 1; }
cp source/amalgamation/poolproof.[ch] .
rm -rf source
export PATH=$prefix/bin:$PATH PKG_CONFIG_PATH=$prefix/lib/pkgconfig

[ "$(poolproof --version)" = "poolproof $(pkg-config --modversion poolproof)" ]
[ -s "$prefix/share/man/man1/poolproof.1" ]
poolproof run --level smoke >/dev/null
poolproof run --level smoke --backend onnxruntime --op GlobalAveragePool --dtype float32 \
    --json report.json >/dev/null || [ $? = 1 ]
grep -qE '"pass": *[1-9]' report.json

nm --dynamic --defined-only --format=just-symbols "$prefix/lib/libpoolproof.so" | LC_ALL=C sort |
    diff "$SOURCE_DIR/tests/install/symbols.txt" -

read -ra shared <<<"$(pkg-config --cflags --libs poolproof) -Wl,-rpath,$prefix/lib"
read -ra static <<<"-static $(pkg-config --static --cflags --libs poolproof)"
for compiler in 'cc -x c -std=c11' 'c++ -x c++ -std=c++11'; do
    read -ra compile <<<"$compiler -Wall -Wextra -Wpedantic -Werror"
    "${compile[@]}" "$SOURCE_DIR/tests/install/consumer.c" "${shared[@]}" -o shared
    "${compile[@]}" "$SOURCE_DIR/tests/install/consumer.c" "${static[@]}" -o static 2>log ||
        { cat log >&2; exit 1; }
    readelf --dynamic shared | grep -F libpoolproof.so >/dev/null
    ./shared
    ./static
done

read -ra unshared < <(PKG_CONFIG_PATH=$libdir/pkgconfig pkg-config --cflags --libs poolproof)
[ ! -e "$libdir/libpoolproof.so" ]
cc -ffast-math "$SOURCE_DIR/tests/install/fast_math.c" "${unshared[@]}" -o app
./app

version=$(pkg-config --modversion poolproof)
"$SOURCE_DIR/tests/install/with_cmake.sh" "$prefix" "$version" shared CXX
"$SOURCE_DIR/tests/install/with_cmake.sh" "$scratch/unshared" "$version" static C

cc -I. "$SOURCE_DIR/tests/firmware/layers.c" poolproof.c -lm -o layers
./layers
echo "installs from $1"
