#!/bin/bash
# Checks that the proofs, taken together, leave nothing out, and that no file adds an assumption.
#
#   complete.sh LOGS REFERENCE-FOLDER...     LOGS is the folder that PROOF_LOGS named
set -euo pipefail

logs=$(cd "$1" && pwd)
shift
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$(dirname "$0")/../.."
export LC_ALL=C

only_tested=spec/only-tested.txt
flags=(-std=c11 -O2 -Iinclude -Isrc -I.)
clean=true

report() {
    [ -z "$2" ] && return
    printf 'FAILED  %s:\n%s\n' "$1" "$2" >&2
    clean=false
}

c_files() {
    find "$@" -type f \( -name '*.[ch]' -o -name '*.inc' \) | sort
}

# Outside the library, only a file with annotations can hold one.
report 'an assumption' "$(
    {
        c_files include src spec
        grep -rlE '/[*/]@' --include='*.[ch]' --include='*.inc' --exclude-dir=build -- * || true
    } | sort -u | xargs grep -nHwE 'axiom|axiomatic|admit|inductive' || true
)"

report "a line of $only_tested that names no C file of src" \
    "$(c_files src | comm -13 - <(sort -u "$only_tested"))"
report "a file of the reference that stands in $only_tested" \
    "$(c_files "$@" | comm -12 - <(sort "$only_tested"))"
report "a contract that nothing proves, since its file stands in $only_tested" \
    "$(xargs -r grep -slE '/[*/]@' <"$only_tested" || true)"

report 'a trusted header that spec/proof.md does not list' "$(
    for header in spec/trusted/*.h; do
        grep -qF "\`${header##*/}\`" spec/proof.md || echo "$header"
    done
)"

# Usage: macros_of FILE...   Those that stand for a number. A type's bit is a name, as an enum's is.
macros_of() {
    sed -nE '/^#define PP_(B?F|I|U)[0-9]+(E[0-9]M[0-9])? /d
        s/^#define (\w+) +[-(]*(U?INT[0-9]+_C\()?[0-9].*/\1/p' /dev/null "$@"
}

# Usage: in_annotations|in_code FILE...   Each line of that part, after its file's name.
in_annotations() {
    awk -v RS='[*]/' '(at = index($0, "/*@")) { $0 = substr($0, at); gsub(/\/\/[^\n]*/, "")
        gsub(/\n/, "\n" FILENAME ": "); print FILENAME ": " $0 }' "$@"
}
in_code() {
    awk -v RS='[*]/' '{ sub(/\/\*.*/, ""); gsub(/\/\/[^\n]*/, "")
        gsub(/\n/, "\n" FILENAME ": "); print FILENAME ": " $0 }' "$@"
}

# A wrong constant would prove if both sides read it.
mapfile -t claims < <(c_files spec | grep -vE '^spec/(prove|trusted)/')
mapfile -t interface < <(c_files include)
mapfile -t code < <(c_files src)
report "a claim that reads one of the code's constants" "$(
    in_annotations "${claims[@]}" "${interface[@]}" |
        grep -wFf <(macros_of "${interface[@]}" && printf '%s\n' PP_LOWEST PP_HIGHEST) || true
)"
report "code that reads one of a claim's constants" "$(
    in_code "${code[@]}" | grep -wFf <(macros_of "${claims[@]}" | sed -E 'p; s/_(b?f|i|u)[0-9]\w*$//') || true
)"

# A call that may exit passes its smoke test whatever it promises.
report "a trusted postcondition without 'exits \\false', which no smoke test could refute" "$(
    awk -v RS='[*]/' '/[*]@/ && /ensures/ && !/exits \\false;/ { print FILENAME }' spec/trusted/*.h |
        sort -u
)"

# The compiler says which functions exist: a conditional can hide one from the prover.
mapfile -t units < <(find src -name '*.c' | grep -vxFf "$only_tested" | sort)
for unit in "${units[@]}"; do
    table=$logs/${unit//\//-}.csv
    [ -f "$table" ] || { report 'a file that no run proved' "$unit"; continue; }
    awk -F '\t' '$5 == "termination clause" && $6 != "Considered valid" { print $4 }' "$table" \
        >"$scratch/proved-${unit//\//-}"
done
for unit in "${units[@]}"; do
    gcc "${flags[@]}" -fsyntax-only -aux-info "$scratch/functions" "$unit"
    cpp "${flags[@]}" -MM -D__FRAMAC__ "$unit" | tr ' ' '\n' |
        sed 's|^include/poolproof/spec/|spec/|' >>"$scratch/read"
    sed -nE "s|^/\* (\./)?([^/][^:]*):([0-9]+):[NO]F \*/[^(]*[ *](\w+) \(.*|\4 \2:\3 $unit|p" \
        "$scratch/functions" | sed -f <(sed 's/.*/\\| &:|d/' "$only_tested") >>"$scratch/defined"
done

# A definition counts as covered if the run of some file that holds it covered its name.
report 'a function that no run covers' "$(
    awk -v prefix="$scratch/proved-" '
        !($3 in loaded) {
            loaded[$3]
            table = $3
            gsub("/", "-", table)
            while ((getline name < (prefix table)) > 0)
                proved[$3, name]
        }
        { covered[$2 ": " $1] += ($3, $1) in proved }
        END { for (definition in covered) if (!covered[definition]) print definition }
    ' "$scratch/defined" | sort
)"

# Each run takes it that functions of other files terminate, which a cycle of calls would abuse.
for unit in "${units[@]}"; do
    gcc "${flags[@]}" -O0 -S -fcallgraph-info -o "$scratch/calls.s" "$unit"
    awk -F '"' '/^edge:/ { print $2, $4 }' "$scratch/calls.ci"
done >"$scratch/calls"
report 'functions that call each other' "$(tsort "$scratch/calls" 2>&1 >/dev/null || true)"

report 'a file that no run reads' \
    "$({ c_files src; printf '%s\n' "${claims[@]}"; } | grep -vxFf "$only_tested" | grep -vxFf "$scratch/read" || true)"
report "a file that a run reads, though it stands in $only_tested" \
    "$(grep -xFf "$scratch/read" "$only_tested" || true)"

$clean
echo "covered $(cut -d ' ' -f 1,2 "$scratch/defined" | sort -u | wc -l) functions of src"
