#!/bin/bash
# The manual's first program, with the contract of docs/callers.md, and slips in it.
set -euo pipefail
# shellcheck source=tests/gate/planting.sh
. "$(dirname "$0")/planting.sh"

# Usage: program PAGE [N]   Its first block of C, or its Nth.
program() {
    awk -v n="${2:-1}" '/^```/ { inside = $0 == "```c" && ++seen == n; next } inside' "$source_dir/docs/$1"
}

prove() {
    MAKEFLAGS='' make -s -f "$source_dir/spec/local.mk" srcdir="$source_dir" prove CALLER=example.c "$@"
}

program callers.md >example.c
diff <(program c-api.md) <(grep -v '/[*/]@' example.c)
prove

# Usage: slip WHAT SED-SCRIPT REASON
slip() {
    is_wanted "$1" || return 0
    program callers.md >example.c
    plant example.c "$2"
    fails "$1" "$3" prove
}

slip 'a caller: an output one cell short' 's/}, y\[3\]/}, y[2]/' 'main: y: pp_output_f32'
slip 'a caller: an input one cell short' 's/x\[5\] = {1, /x[4] = {/' 'main: x: pp_input_f32'
slip 'a caller: a view one cell short' 's/MAJOR, 3)/MAJOR, 2)/' 'main: succeeds: '
slip 'a caller: a wrong expectation' 's/y\[1\] == 4/y[1] == 2/' 'main: y.0. ≡ 5'
slip 'a caller: a check that is admitted' 's/assert right/admit right/' 'an assumption'

if is_wanted "a caller: the manual's average"; then
    program callers.md 2 >example.c
    prove
fi

cat >example.c <<'C'
/*@ assigns \nothing; ensures \result == 1; */
int wrong(void) { return 2; }
/*@ assigns \nothing; ensures \result == 1; */
int trusting(void) { return wrong(); }
/*@ requires n > 0 && n < 0; assigns \nothing; ensures \result == 1; */
int vacuous(int n) { return n; }
C
fails 'a caller: a precondition that nothing meets' 'a contradictory contract' prove FUNCTION=vacuous
prove FUNCTION=trusting | tee output
grep -q '^assumed .*other functions' output
grep -q '^proved .*of trusting only' output
