#!/bin/bash
# Makes an instrumented build in coverage/work, runs tests in it and collects the counts.
# local.mk sets the variables.
#
#   measure.sh gcov|threads|mcdc     from the root of the build tree
#   measure.sh sum                   adds up the counts of the first two
set -euo pipefail

SOURCE=$(realpath "$SOURCE")
read -ra folders <<<"$REFERENCE"
out=$PWD/coverage
work=$out/work/$1
mkdir -p "$work"
cd "$work"
: >measure.log

# Check would fork for each test, and each child would write every counter.
export CK_FORK=no

step() {
    echo "coverage: ${work##*/}: $1 (after $SECONDS s)"
    shift
    echo "\$ ${*@Q}" >>measure.log
    "$@" >>measure.log 2>&1 || { tail -n 40 measure.log >&2; exit 1; }
}

variables=() # for make

# Usage: build CC CFLAGS [CONFIGURE-OPTION...]
build() {
    local flags=(--disable-shared "CC=$1" "CFLAGS=$2" "PYTHON=$PYTHON" "${@:3}")
    if [ "$(cat flags 2>/dev/null)" != "${flags[*]@Q}" ]; then
        find . -mindepth 1 ! -name measure.log -delete
        step configure "$SOURCE/configure" "${flags[@]}"
        echo "${flags[*]@Q}" >flags
    fi
    step build "$MAKE" -s all "${variables[@]}"
}

lcov=(lcov --quiet --rc lcov_branch_coverage=1)

# Markers in the source exclude nothing: exclusions.toml is the only way, and demands a reason.
capture() {
    "${lcov[@]}" --gcov-tool "$GCOV" --capture --no-markers --directory src \
        --directory conformance "$@"
}

# Usage: gcov_report TRACEFILE FOLDER TITLE COUNTS...
gcov_report() {
    local counts sources=()
    for counts in ../gcov/nothing.info "${@:4}"; do
        sources+=(--add-tracefile "$counts")
    done
    "${lcov[@]}" "${sources[@]}" --output-file all.info &&
        "${lcov[@]}" --extract all.info "$SOURCE/src/*" \
            "$SOURCE/conformance/*" --output-file ours.info &&
        rm -rf "${out:?}/$2" &&
        genhtml --quiet --branch-coverage --legend --prefix "$SOURCE" --title "$3" \
            --output-directory "$out/$2" ours.info &&
        mv ours.info "$out/$1"
}

# The compiler's notes outlive a file that has left the build.
forget_removed_files() {
    local notes
    find src conformance -name '*.gcno' | while read -r notes; do
        grep -qF "${notes%gcno}" Makefile || rm -f "$notes" "${notes%gcno}ci"
    done
}

# Usage: build_for_gcov FLAG
build_for_gcov() {
    build "$GCC --coverage" "-O0 $1"
    forget_removed_files
    find . -name '*.gcda' -delete
}

keep_counts() {
    capture --output-file counts.part && mv counts.part counts.info
}

# gcov derives most counts by subtraction, so a race could make up a branch that never ran.
# Atomic counters more than double the time, so all that can runs here, on one thread.
measure_gcov() {
    export OMP_THREAD_LIMIT=1
    build_for_gcov -fcallgraph-info
    # So that a file that never runs counts as uncovered, not as absent.
    step baseline capture --initial --output-file nothing.info
    step "the $LEVEL cases" ./poolproof run --level "$LEVEL" --jobs 1
    step 'their counts' capture --output-file run.info
    step 'their report' gcov_report cases.info cases-html "the $LEVEL cases alone" run.info
    echo "$LEVEL" >level
    cat /proc/cpuinfo >cpuinfo
    # These walk whole levels of the suite, which takes minutes once every branch is counted.
    step 'the unit tests' "$MAKE" -s check-without VERBOSE=1 WITHOUT='tests/generate/% tests/fast/suite.sh'
    step 'the fault catalogue' ./poolproof-faults --smoke-only --one-seed
    step counts keep_counts
}

measure_threads() {
    build_for_gcov -fprofile-update=atomic
    step "the program's tests" "$MAKE" -s check-program PYTEST_FLAGS=--junit-xml=program.xml
    step counts keep_counts
}

measure_sum() {
    step report gcov_report lcov.info html 'all tests' ../{gcov,threads}/counts.info
}

mcdc_report() {
    local subject=(-instr-profile all.profdata library "${folders[@]/#/$SOURCE/}")
    rm -rf "$out/mcdc"
    # llvm-cov needs a linked file, and this one also holds what no test links.
    echo 'int main(void) {}' | $CLANG -fprofile-instr-generate -o library -x c - -x none \
        -Wl,--whole-archive .libs/libpoolproof.a -Wl,--no-whole-archive -pthread -lm &&
        "llvm-profdata$LLVM" merge -o all.profdata profiles/* &&
        "llvm-cov$LLVM" show -format=html -show-mcdc -show-mcdc-summary -show-branches=count \
            -output-dir "$out/mcdc" "${subject[@]}" &&
        "llvm-cov$LLVM" export -skip-expansions "${subject[@]}" >export.json &&
        mv export.json "$out/mcdc.json"
}

measure_mcdc() {
    export LLVM_PROFILE_FILE=$work/profiles/%m.profraw
    # Clang names a static function after its file, less the folder, and of two that have one name
    # it keeps one.
    variables=('CPPFLAGS=-Xclang -main-file-name -Xclang $@')
    # Clang only warns of a decision that it cannot measure, and only as it compiles.
    [ ! -f flags ] || find "${folders[@]}" -name '*.lo' -delete
    build "$CLANG -fprofile-instr-generate" '-O0 -fcoverage-mapping -fcoverage-mcdc' \
        --disable-program
    if grep -E "(${REFERENCE// /|})/.*unsupported MC/DC" measure.log >&2; then
        exit 1
    fi
    rm -rf profiles
    step "the reference's unit tests" "$MAKE" -s check-without VERBOSE=1 WITHOUT=tests/fast/%
    step report mcdc_report
}

"measure_$1"
