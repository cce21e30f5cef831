#!/bin/bash
# Gives Z3 a short run with the hints of triggers.awk, which closes most goals, and then the run
# that was asked for.
#
#   z3_twice.sh Z3-OPTION... FILE
set -euo pipefail

file=${*: -1}
hinted=$file.hinted.smt2
trap 'rm -f "$hinted"' EXIT
awk -f "$(dirname "$0")/triggers.awk" "$file" >"$hinted"
if answer=$(z3 "${@:1:$#-1}" rlimit=2000000 "$hinted" 2>&1) && grep -qx unsat <<<"$answer"; then
    echo "$answer"
else
    z3 "$@"
fi
