#!/bin/bash
# In a build folder, with TOOL valgrind or sanitize:
#   run.sh TOOL NAME   runs a unit test or a smoke-* function; its logs go in memory/TOOL/NAME
#   run.sh TOOL        sums up those logs
# The second fails if any run had an error or a leak.
set -euo pipefail
shopt -s nullglob

tool=$1
name=${2:-}
logs=$PWD/memory/$tool/${name//\//-}

# Valgrind ends each process's log with a count. A sanitizer writes a log only if it finds something.
faulty_logs() {
    local log
    for log; do
        grep -q 'ERROR SUMMARY: 0 errors' "$log" || echo "$log"
    done
}

sum_up() {
    local runs=("$logs"*/output) passed=("$logs"*/passed) faulty
    faulty=$(faulty_logs "$logs"*/log.* | wc -l)
    cat "${passed[@]}" /dev/null
    echo "left out: ${OMITTED:-nothing}"
    echo "$tool: ${#passed[@]} of ${#runs[@]} runs passed, and $faulty processes had an error or a leak" \
        "(the smoke suite through the program and a plugin; unit tests, with 1 in $THINNING of their" \
        "drawn problems and $(wc -w <<<"$OMITTED") programs left out)"
    [ ${#runs[@]} -gt 0 ] && [ ${#passed[@]} = ${#runs[@]} ]
}

smoke-program() {
    "${checked[@]}" ./poolproof run --level smoke --jobs 1
}

# The host is started by hand: run would not wait for its search for leaks.
smoke-plugin() {
    # shellcheck disable=SC2086 # a command and its flags
    $COMPILER -shared -fPIC -Wl,-Bsymbolic -I"$SOURCE_DIR/include" -o "$logs/plugin.so" \
        "$SOURCE_DIR/tests/program/forwarding_plugin.c" .libs/libpoolproof.a -lm &&
        ./poolproof generate --level smoke --output "$logs/cases" &&
        cat - "$logs/cases" <<<'{"id":"hello","op":"hello"}' |
        "${checked[@]}" ./poolproof host "$logs/plugin.so" | ./poolproof verify "$logs/cases" -
}

# A child backend that has findings, for shrinking and every report.
smoke-findings() {
    "${checked[@]}" ./poolproof run --cases "$SOURCE_DIR/conformance/dialects/onnx/examples.jsonl" \
        --strict --timeout 600 --json "$logs/json" --junit "$logs/xml" --html "$logs/html" \
        --write-waivers "$logs/waivers" -- ./poolproof eval --convention nan-skipped -
    [ $? = 1 ] && [ -s "$logs/waivers" ]
}

run() {
    case $name in
    smoke-*) "$name" ;;
    *) "${checked[@]}" "$name" ;;
    esac
}

if [ -z "$name" ]; then
    sum_up
    exit
fi

checked=(env "ASAN_OPTIONS=log_path=$logs/log" "UBSAN_OPTIONS=log_path=$logs/log:print_stacktrace=1")
[ "$tool" = sanitize ] || checked=(valgrind --child-silent-after-fork=yes "--log-file=$logs/log.%p"
    --leak-check=full '--show-leak-kinds=definite,indirect' '--errors-for-leak-kinds=definite,indirect')
# One process for a whole program: a search for leaks takes longer than most tests.
export CK_FORK=no

mkdir -p "$logs"
TIMEFORMAT='%1U s of user time'
if { time run >"$logs/output" 2>&1; } 2>"$logs/time" && [ -z "$(faulty_logs "$logs"/log.*)" ]; then
    echo "PASS: $name ($(cat "$logs/time"))" >"$logs/passed"
else
    echo "FAIL: $name; see $logs"
    tail -n 20 "$logs/output"
    faulty_logs "$logs"/log.* | xargs -r head -n 40
fi
