#!/bin/bash
# The manual's first program, with the contract of docs/callers.md, and slips in it.
set -euo pipefail
# shellcheck source=tests/gate/planting.sh
. "$(dirname "$0")/planting.sh"

program() {
    # shellcheck disable=SC2016 # the backquotes are Markdown's
    sed -n '/^```c$/,/^```$/{/^```/!p;}' "$source_dir/docs/$1"
}

prove() {
    CALLER=1 "$source_dir/spec/prove/prove.sh" example.c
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

# One prover is enough to see these fail; the others would take minutes to agree.
export WP_FLAGS=-wp-prover=-opaque,-linear,-nonlinear
slip 'a caller: an output one cell short' 's/}, y\[3\]/}, y[2]/' 'main: y: pp_output_f32'
slip 'a caller: an input one cell short' 's/x\[5\] = {1, /x[4] = {/' 'main: x: pp_input_f32'
slip 'a caller: a view one cell short' 's/MAJOR, 3)/MAJOR, 2)/' 'main: succeeds: '
slip 'a caller: a wrong expectation' 's/y\[1\] == 4/y[1] == 2/' 'main: y.0. ≡ 5'
slip 'a caller: a check that is admitted' 's/assert right/admit right/' 'an assumption'
