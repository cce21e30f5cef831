#!/bin/bash
# Plants one fault at a time in a copy of the source, and demands that the proof gate fails for
# the right reason. `make prove` shows that it passes without them.
set -euo pipefail

source_dir=$(cd "$(dirname "$0")/../.." && pwd)
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
cd "$copy"

# Usage: plant FILE SED-SCRIPT
plant() {
    rm -rf include src spec
    cp -R "$source_dir"/{include,src,spec} .
    chmod -R u+w .
    sed -i "$2" "$1"
    if cmp -s "$1" "$source_dir/$1"; then
        echo "FAILED  '$2' no longer changes $1" >&2
        exit 1
    fi
}

# Usage: fails WHAT REASON COMMAND...
fails() {
    local what=$1 reason=$2
    shift 2
    if "$@" >output 2>&1 || ! grep -q "$reason" output; then
        cat output >&2
        echo "FAILED  the gate let $what through, or did not say '$reason'" >&2
        exit 1
    fi
    echo "caught  $what"
}

prove=spec/prove/prove.sh

plant src/ref/sum.inc 's/x\[ppi_locate(g, t)\]/x[ppi_locate(g, t) + 1]/'
fails 'a read one past a tap' 'ppi_sum_f32_assert_rte_mem_access' $prove src/ref/sum.c ppi_sum_f32

plant src/ref/maximum.inc 's/(rule, value, best.value)/(rule, best.value, value)/'
fails 'a minimum in place of the maximum' 'prevails' $prove src/ref/maximum.c ppi_maximum_i8

plant src/shape/pool_window.c 's/? start + line.span :/? start + line.span - 1 :/'
fails 'a window one tap short' 'sliding_range_ensures' $prove src/shape/pool_window.c sliding_range

plant src/core/arithmetic.c 's/a > INT64_MAX - b/a - 1 > INT64_MAX - b/'
fails 'an overflow' 'signed_overflow' $prove src/core/arithmetic.c ppi_size_sum

plant src/core/arithmetic.c 's/value < 0x1p63f/value <= 0x1p64f/'
fails 'a float too large to convert' 'float_to_int' $prove src/core/arithmetic.c ppi_truncate_f32

plant src/core/tensor.c 's/position--/position++/'
fails 'a loop without an end' 'variant' $prove src/core/tensor.c pp_view_init

# Usage: refuses REASON C-SOURCE
refuses() {
    plant src/core/status.c "\$a $2"
    fails "$1" "$1" $prove src/core/status.c
}

refuses 'an assumption' '/*@ axiom anything: 0 == 1; */'
refuses 'code that the prover sees differently' 'int __FRAMAC__x(void);'
refuses 'a C library header' '#include <math.h>'
refuses 'without an initialiser' 'int f(void) { int x; return x; }'
refuses 'a jump' 'void f(void) { goto end; end:; }'
refuses 'mutable global state' 'int calls;'
refuses 'a union' 'union pun { int i; float f; };'
refuses 'a cast between pointer types' 'float *f(void *p) { return p; }'
refuses 'from float to integer' 'int64_t f(float v) { return (int64_t)v; }'
refuses 'a compound assignment' 'int f(int i, float v) { return i += v; }'
refuses 'gave a warning' 'int g(void); int f(void) { return g(); }'

# shellcheck disable=SC2016 # $a is sed's
plant src/core/status.c '$a /*@ assigns \\nothing; ensures 0 == 1; */ void g(void);\
/*@ assigns \\nothing; */ void f(void) { g(); }'
PROOF_LOGS=logs $prove src/core/status.c >/dev/null
fails 'a contract without a body' 'g: assumed, but proved nowhere' spec/prove/link.sh logs/*.csv
