#!/bin/bash
# Refuses assumptions in the source as Frama-C printed it, where no macro can hide them.
# spec/proof.md explains each.
#
#   check_seen.sh FILE.seen     from the root of the source tree
set -euo pipefail
export LC_ALL=C

seen=$1
clean=true

report() {
    [ -z "$2" ] && return
    printf '%s:\n%s\n' "$1" "$2" >&2
    clean=false
}

# The table of properties leaves axioms out.
report 'an assumption reached the prover' \
    "$(grep -wE 'axiom|axiomatic|admit|inductive' "$seen" || true)"

# Each annotation, on one line.
annotations=$(awk -v RS='[*]/' 'start = index($0, "/*@") {
    $0 = substr($0, start + 3)
    $1 = $1
    print
}' "$seen")

report 'a function that need not terminate' \
    "$(grep -oE '\<terminates\>[^;]*' <<<"$annotations" | grep -vxF 'terminates \true' || true)"
report 'a measure in an order that may have no end' \
    "$(grep -E '\<(variant|decreases)\>.*\<for \w+;' <<<"$annotations" || true)"

# Frama-C refuses a name that is not yet defined, so only a definition that names itself can recur.
recursive_definitions() {
    awk '/^(logic|predicate) / && (equals = index($0, "=")) {
        name = substr($0, 1, equals - 1)
        while (gsub(/\([^()]*\)|[{][^{}]*[}]|<[^<>]*>|\[[^][]*\]/, " ", name)) {}
        sub(/ *$/, "", name)
        sub(/.*[^A-Za-z0-9_]/, "", name)
        if (substr($0, equals) ~ "[^A-Za-z0-9_]" name "[^A-Za-z0-9_]")
            print name, $0
    }' <<<"$annotations"
}

# Whether a recursion ends does not depend on the element type, so one line serves a template.
without_types() {
    sed -E 's/_(b?f|i|u)[0-9]+(e[0-9]m[0-9])?\>/_T/g
        s/\<(float|double|u?int[0-9]+_t|pp_b?float16|pp_float8_e[0-9]m[0-9])\>/T/g'
}

report 'a recursive definition that spec/trusted/recursion does not list' "$(
    recursive_definitions | without_types | while read -r name definition; do
        echo "$name $(sha256sum <<<"${definition// /}" | cut -c 1-16)"
    done | grep -vxFf <(grep -h '^[^#]' spec/trusted/recursion/*.txt) || true
)"

$clean
