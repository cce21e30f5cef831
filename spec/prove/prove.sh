#!/bin/bash
# Proves one source file, or some of its functions. Fails if any goal is left open.
#
#   prove.sh FILE [FUNCTION,...]     FILE is relative to the root of the source tree
#
# PROOF_LOGS=folder keeps Frama-C's command, input, key and log, the source as it saw it, and each property.
# CALLER=1 takes FILE as a user's own code, anywhere; CALLER_FLAGS has its -I and -D options.
# PROOF_TARGET=x86_32 gives pointers and longs 32 bits.
# SMOKE=1 looks for contradictory contracts instead. WP_FLAGS adds options for WP.
# POOLPROOF_PROOF_CACHE=folder says where results are kept; if it is empty, none is kept or reused.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd -P)
root=${here%/*/*}
# shellcheck source=spec/prove/provers.sh
. "$here/provers.sh"
# shellcheck source=spec/prove/cache.sh
. "$here/cache.sh"
# shellcheck source=spec/prove/caller/provers.sh
. "$here/caller/provers.sh"

file=${1:?usage: prove.sh FILE [FUNCTION,...]}
functions=${2:-}
versions=$("$here/versions.sh")

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir -p "${PROOF_LOGS:=$scratch}"
stem=$(cd "$PROOF_LOGS" && pwd)/${file//\//-}
target=${PROOF_TARGET:-x86_64} libc=() libc_flags=()
if [ -n "${CALLER:-}" ]; then
    [ -f "$file" ] || { echo "FAILED  $(realpath -m -- "$file"): no such file" >&2; exit 1; }
    stem=${stem%/*}/${file##*/}
    read -ra includes <<<"${CALLER_FLAGS:-}"
    includes+=("-I$root/include" "-I$here/caller")
    # Frama-C would put its own C library before our stand-in for <stdio.h>.
    libc=(-no-frama-c-stdlib)
    libc_flags=(-nostdinc -D__FRAMAC__ "-D__FC_MACHDEP_${target^^}" "-I$(frama-c -print-share-path)/libc")
else
    cd "$root"
    includes=(-Iinclude -Isrc -I.)
fi

machine=(-machdep "$target")
semantics=("${machine[@]}" -wp-model Typed+float -warn-special-float none
    -remove-unused-specified-functions)
errors=(-wp-rte -warn-unsigned-overflow -warn-unsigned-downcast -warn-signed-downcast
    -warn-invalid-pointer
    -wp-definitions-terminate -wp-declarations-terminate)
goals=(-wp-prover 'opaque,linear,nonlinear,ground,ieee')
[ -z "${CALLER:-}" ] || goals=(-wp-split -wp-warn-key pedantic-assigns=inactive
    -wp-prover 'glance,concrete,brief,nonlinear')
if [ -n "${SMOKE:-}" ]; then
    # Smoke tests have no category of their own, so every other one is switched off.
    others=$(printf -- '-@%s,' requires assigns ensures assert invariant variant lemma terminates exits)
    goals=(-wp-prover smoke -wp-smoke-tests -wp-smoke-timeout 600 -wp-no-smoke-dead-code
        -wp-no-smoke-dead-loop "-wp-prop=${others%,}")
    # What is proved cannot be contradictory, so calls need a test only where a result is trusted.
    trusted=()
    [ -n "${CALLER:-}" ] ||
        mapfile -t trusted < <(cpp -MM -D__FRAMAC__ "${includes[@]}" "$file" | grep -o 'spec/trusted/\S*')
    grep -qw ensures /dev/null "${trusted[@]}" || goals+=(-wp-no-smoke-dead-call)
fi
[ -z "$functions" ] || goals+=(-wp-fct "$functions")
read -ra extra <<<"${WP_FLAGS:-}"

fail() {
    echo "FAILED  $file: $1" >&2
    exit 1
}

parse() {
    TMPDIR=$scratch frama-c -no-autoload-plugins "${machine[@]}" "${libc[@]}" \
        -cpp-extra-args="${includes[*]@Q} ${libc_flags[*]@Q}" "$file" "$@"
}

# Usage: relocate FILE   Turns the lines of unit.i that FILE names into places in today's source.
relocate() {
    awk 'NR == FNR { place[NR] = $0; next }
        match($0, /^\.\tunit\.i\t[0-9]+/) {
            row = place[substr($0, 10, RLENGTH - 9)]
            $0 = substr($0, RLENGTH + 1)
            sub(/:/, "\t", row)
            match(row, /\/[^\/]*$/)
            $0 = substr(row, 1, RSTART - 1) "\t" substr(row, RSTART + 1) $0
        }
        {
            while (match($0, /unit\.i:[0-9]+/))
                $0 = substr($0, 1, RSTART - 1) place[substr($0, RSTART + 7, RLENGTH - 7)] \
                    substr($0, RSTART + RLENGTH)
            print
        }' places "$1"
}

check_smoke() {
    if sed -n 's/^\[wp\] \[Failed\] Smoke-test /contradiction: /p' "$stem.log" | grep . >&2; then
        fail 'a contradictory contract, from which anything follows'
    fi
    summary="smoked  $file: $(grep -c '^.wp. .Passed. Smoke-test' "$stem.log" || true) tests"
}

# Frama-C exits 0 whatever it proved, and only warns when it skips or guesses something.
check_goals() {
    local proved total
    # One warning is expected, and it says that there is more to prove.
    if sed -n '/Warning/{N;s/\n//p}' "$stem.log" | grep -v "populates 'terminates .true'" >&2; then
        fail 'Frama-C gave a warning'
    fi
    read -r proved total < <(sed -n 's|^\[wp\] Proved goals: *\([0-9]*\) / |\1 |p' "$stem.log") ||
        fail 'no goals'
    if [ "$proved" != "$total" ] || [ "$total" = 0 ]; then
        sed -n 's/^\[wp\] \[Failed\] /open: /p' "$stem.log" >&2
        awk -F '\t' -v only=",$functions," '
            $6 ~ /^(Unknown|Invalid)/ && (only == ",," || index(only, "," $4 ",")) {
                print $1 "/" $2 ":" $3 ": " $4 ": " substr($7, 1, 160) " (" $5 ")" }' "$stem.csv" >&2
        fail "$proved of $total goals proved"
    fi
    summary="proved  $file: $total goals${functions:+, of $functions only}"
}

[ -n "${SMOKE:-}" ] || "$here/check_source.sh" "$file" "${includes[@]}" ||
    fail 'it holds constructs that the prover gets wrong'

# With this key Frama-C leaves behind what it parsed, with the macros in annotations expanded.
parse -kernel-msg-key parser >/dev/null 2>&1 || { parse >&2 || true; fail 'Frama-C stopped'; }
cd "$scratch"
LC_ALL=C awk -v root="$root" -v places=all_places -f "$here/flatten.awk" ./*.pp >all.i
LC_ALL=C awk -v places=places -f "$here/slice.awk" all_places all.i >unit.i

# The prover reads unit.i and no other source, so the key covers all that it can depend on.
# The gate's checks are not in the key: they run on a reused result as on a new one.
prover=(frama-c unit.i "${semantics[@]}" "${errors[@]}" -wp "${goals[@]}" "${extra[@]}"
    -wp-timeout 600 -wp-cache none -wp-par 1 -then -report-csv csv -print -ocode seen)
echo "${prover[*]@Q}" >"$stem.command"
cp unit.i "$stem.i"
key=$({
    echo "$versions"
    grep -hv '^ *#' "$here"/{provers.sh,z3_twice.sh,triggers.awk} ${CALLER:+"$here"/caller/*.*}
    cat "$stem.command" unit.i
} | sha256sum)
key=${key%% *}
echo "$key" >"$stem.key"

reused=false
if fetch "$key"; then
    reused=true
else
    write_why3_config "$scratch"
    [ -z "${CALLER:-}" ] || add_caller_provers "$scratch"
    # A larger heap and fewer plug-ins change no result, and spare the garbage collector.
    OCAMLRUNPARAM=s=4M,o=400 WHY3CONFIG=$scratch/why3.conf \
        frama-c -no-autoload-plugins -load-module wp,report "${prover[@]:1}" >log 2>&1 ||
        { relocate log | tee "$stem.log" | tail -n 20 >&2; fail 'Frama-C stopped'; }
fi
for output in log csv seen; do
    relocate $output >"$stem.$output"
done

(cd "$root" && "$here/check_seen.sh" "$stem.seen") || fail 'it assumes what it should prove'
if [ -n "${SMOKE:-}" ]; then check_smoke; else check_goals; fi
# The library's contracts are proved in its own runs. Any other that has no code here is not.
if [[ -n ${CALLER:-} && -z ${SMOKE:-} ]]; then
    awk -F '\t' '$6 == "Considered valid" && $4 !~ /^pp_/ && !seen[$4]++ {
        print "assumed  the contract of " $4 }' "$stem.csv"
    [ -z "$functions" ] || echo "assumed  the contracts of the file's other functions"
fi

if $reused; then
    echo "$summary, reused from $(<day)"
else
    store "$key"
    echo "$summary, $SECONDS s"
fi
