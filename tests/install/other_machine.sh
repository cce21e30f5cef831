#!/bin/bash
# Builds poolproof for another machine, with warnings as errors, and runs it there under QEMU.
#
#   other_machine.sh aarch64|neon|i686|cortex-m   in a build folder, with SOURCE_DIR and POOLPROOF
set -euo pipefail

machine=$1
folder=cross/${machine/neon/aarch64}
mkdir -p "$folder"
cd "$folder"
# Two checks share a build, and make may start them together.
exec 9>lock
flock 9

# Usage: build HOST [CONFIGURE OPTION...]
build() {
    local host=$1
    shift
    {
        { [ -f Makefile ] ||
            "$SOURCE_DIR/configure" --host="$host" --enable-werror --disable-shared "$@"; } &&
            make "${targets[@]}"
    } >build.log 2>&1 || { tail -n 30 build.log >&2; exit 1; }
}

# Sets `emulator`.
build_aarch64() {
    local root=$PWD/sysroot targets=("$@")
    local libraries=$root/usr/lib/aarch64-linux-gnu:$root/lib/aarch64-linux-gnu
    [ -f Makefile ] || "$SOURCE_DIR/tests/install/sysroot.sh" "$root" arm64 libglib2.0-{0,dev} \
        libjson-c{5,-dev} libpcre2-8-0 libffi8 zlib1g libmount1 libselinux1 libblkid1 check libsubunit{0,-dev}
    build aarch64-linux-gnu CFLAGS=-O1 "LDFLAGS=-Wl,-rpath-link,$libraries" \
        "PROGRAM_CFLAGS=-I$root/usr/include/json-c -I$root/usr/include/glib-2.0 \
            -I${libraries%:*}/glib-2.0/include" \
        "PROGRAM_LIBS=-L${libraries%:*} -ljson-c -lglib-2.0" \
        "CHECK_CFLAGS=-I$root/usr/include" "CHECK_LIBS=-L${libraries%:*} -lcheck_pic -lsubunit"
    emulator=(qemu-aarch64 -L /usr/aarch64-linux-gnu -E "LD_LIBRARY_PATH=$libraries")
}

# The NEON kernels equal the reference. The portable ones are left to make check.
neon() {
    build_aarch64 tests/fast/equal
    ONLY_PATH=neon OMP_WAIT_POLICY=passive "${emulator[@]}" tests/fast/equal
}

# The whole program: it writes the same cases, and its NEON kernels conform.
aarch64() {
    build_aarch64 all
    local program=("${emulator[@]}" ./poolproof)
    cmp <("${program[@]}" generate --level standard) <("$POOLPROOF" generate --level standard)
    "${program[@]}" run --level smoke --json report.json >/dev/null
    grep -qF "$(awk '$2 == "smoke" { digest = $4 } END { print digest }' \
        "$SOURCE_DIR/tests/generate/digests.txt")" report.json
}

# The library alone computes exported vectors there, and the program here judges its log.
export_vectors() {
    rm -rf vectors log
    "$POOLPROOF" generate --level smoke --dtype float32 --format c --budget 1M --output vectors
    harness=(-Ivectors vectors/{harness,vectors}.c "$SOURCE_DIR/tests/program/forwarding_plugin.c"
        -DMAX_INDICES=65536 .libs/libpoolproof.a -lm)
}

judge_log() {
    "$POOLPROOF" verify vectors/cases.jsonl log >verdict || { cat verdict >&2; exit 1; }
}

i686() {
    local targets=(libpoolproof.la)
    build i686-linux-gnu --disable-program --disable-openmp
    export_vectors
    i686-linux-gnu-gcc -static vectors/harness_main.c "${harness[@]}" -o image
    qemu-i386 image >log
    judge_log
}

cortex-m() {
    local targets=(libpoolproof.la) board=$SOURCE_DIR/docs/examples/cmsis
    build arm-none-eabi --disable-program 'CFLAGS=-mcpu=cortex-m3 -Os' LDFLAGS=--specs=nosys.specs
    export_vectors
    arm-none-eabi-gcc -mcpu=cortex-m3 -Os -nostartfiles -DHANG_SECONDS=80 \
        -Wl,--defsym=flash_size=4M,--defsym=ram_size=4M \
        -T "$board/link.ld" "$board/start.c" "${harness[@]}" -o image
    timeout 600 qemu-system-arm -M mps2-an385 -display none -nic none -semihosting \
        -serial file:log -kernel image
    judge_log
}

"$machine"
echo "works on $machine"
