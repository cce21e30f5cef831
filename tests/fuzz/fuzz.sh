#!/bin/bash
# fuzz.sh BUILD TARGET SECONDS: runs a fuzzer that was built in BUILD. Its corpus, its log and any
# input that breaks it stay in BUILD/runs/TARGET.
set -euo pipefail

here=$(dirname "$0")
target=$2
folder=$1/runs/$target
mkdir -p "$folder/corpus"

case $target in
cases) cat "$here"/../../conformance/dialects/*/examples.jsonl | sed 's/,"class":.*/}/' |
    split -l 1 -a 3 - "$folder/corpus/example-" ;;
esac

TIMEFORMAT='%U %S'
status=0
{ time "$1/tests/fuzz/$target" -max_total_time="$3" -timeout=300 -max_len=2048 \
    -dict="$here/words.dict" -print_final_stats=1 -artifact_prefix="$folder/" \
    "$folder/corpus" "$here/seeds/$target" >"$folder/log" 2>&1; } 2>"$folder/time" || status=$?
[ $status = 0 ] || tail -n 60 "$folder/log"
echo "$target: $(sed -n 's/^stat::number_of_executed_units: *//p' "$folder/log") inputs in" \
    "$(awk '{ printf "%d", $1 + $2 }' "$folder/time") s of processor time; exit status $status"
exit $status
