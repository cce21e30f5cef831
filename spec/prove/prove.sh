#!/bin/bash
# Proves one source file, or some of its functions. Fails if any goal is left open.
#
#   prove.sh FILE [FUNCTION,...]     FILE is relative to the root of the source tree
#
# PROOF_LOGS=folder keeps Frama-C's command and log, the source as it saw it, and each property.
# FULL=1 includes the claims that src/core/depth.h leaves to `make prove-full`.
# SMOKE=1 looks for contradictory contracts instead. WP_FLAGS adds options for WP.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=spec/prove/provers.sh
. "$here/provers.sh"

file=${1:?usage: prove.sh FILE [FUNCTION,...]}
functions=${2:-}

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir -p "${PROOF_LOGS:=$scratch}"
stem=$(cd "$PROOF_LOGS" && pwd)/${file//\//-}
write_why3_config "$scratch"
export WHY3CONFIG=$scratch/why3.conf
cd "$here/../.."

semantics=(-machdep x86_64 -cpp-extra-args="-Iinclude -Isrc -I.${FULL:+ -DPPI_PROVE_FULL}"
    -wp-model Typed+float -warn-special-float none -remove-unused-specified-functions)
errors=(-wp-rte -warn-unsigned-overflow -warn-unsigned-downcast -warn-signed-downcast
    -warn-invalid-pointer
    -wp-definitions-terminate -wp-declarations-terminate)
goals=(-wp-prover 'linear,nonlinear,ground,ieee')
if [ -n "${SMOKE:-}" ]; then
    # Smoke tests have no category of their own, so every other one is switched off.
    others=$(printf -- '-@%s,' requires assigns ensures assert invariant variant lemma terminates exits)
    goals=(-wp-prover smoke -wp-smoke-tests -wp-smoke-timeout 600 -wp-no-smoke-dead-code
        -wp-no-smoke-dead-loop "-wp-prop=${others%,}")
    # What is proved cannot be contradictory, so calls need a test only where a result is trusted.
    mapfile -t trusted < <(cpp -MM -D__FRAMAC__ -Iinclude -Isrc -I. "$file" | grep -o 'spec/trusted/\S*')
    grep -qw ensures /dev/null "${trusted[@]}" || goals+=(-wp-no-smoke-dead-call)
fi
[ -z "$functions" ] || goals+=(-wp-fct "$functions")
read -ra extra <<<"${WP_FLAGS:-}"

fail() {
    echo "FAILED  $file: $1" >&2
    exit 1
}

SECONDS=0
[ -n "${SMOKE:-}" ] || "$here/check_source.sh" "$file" ||
    fail 'it holds constructs that the prover gets wrong'
prover=(frama-c "$file" "${semantics[@]}" "${errors[@]}" -wp "${goals[@]}" "${extra[@]}"
    -wp-par 1 -wp-timeout 600 -wp-cache none)
echo "${prover[*]@Q}" >"$stem.command"
"${prover[@]}" -then -report-csv "$stem.csv" -print -ocode "$stem.seen" >"$stem.log" 2>&1 ||
    { tail -n 20 "$stem.log" >&2; fail 'Frama-C stopped'; }

"$here/check_seen.sh" "$stem.seen" || fail 'it assumes what it should prove'

if [ -n "${SMOKE:-}" ]; then
    if sed -n 's/^\[wp\] \[Failed\] Smoke-test /contradiction: /p' "$stem.log" | grep . >&2; then
        fail 'a contradictory contract, from which anything follows'
    fi
    echo "smoked  $file: $(grep -c '^.wp. .Passed. Smoke-test' "$stem.log") tests, $SECONDS s"
    exit
fi

# Frama-C exits 0 whatever it proved, and only warns when it skips or guesses something.
# Two warnings are expected, and both say that there is more to prove.
if sed -n '/Warning/{N;s/\n//p}' "$stem.log" |
    grep -v -e "populates 'terminates .true'" -e 'found two contracts' >&2; then
    fail 'Frama-C gave a warning'
fi
read -r proved total < <(sed -n 's|^\[wp\] Proved goals: *\([0-9]*\) / |\1 |p' "$stem.log") ||
    fail 'no goals'
if [ "$proved" != "$total" ] || [ "$total" = 0 ]; then
    sed -n 's/^\[wp\] \[Failed\] /open: /p' "$stem.log" >&2
    awk -F '\t' -v only=",$functions," '$6 ~ /^(Unknown|Invalid)/ && (only == ",," || index(only, "," $4 ",")) {
        print $1 "/" $2 ":" $3 ": " $4 ": " substr($7, 1, 160) }' "$stem.csv" >&2
    fail "$proved of $total goals proved"
fi
echo "proved  $file: $total goals, $SECONDS s"
