#!/bin/bash
# A kept result is reused just when nothing that it depends on has changed.
set -euo pipefail
# shellcheck source=tests/gate/planting.sh
. "$(dirname "$0")/planting.sh"

# Usage: gives PATTERN WHEN [FILE]
gives() {
    PROOF_LOGS=logs spec/prove/prove.sh "${3:-src/f.c}" >output 2>&1 || true
    if ! grep -q -- "$1" output; then
        cat output >&2
        echo "FAILED  the gate did not say '$1' $2" >&2
        exit 1
    fi
    echo "as due  '$1' $2"
}

new='goals, [0-9]* s$'
reused='goals, reused'

checkout() {
    copy_source spec
    mkdir src
    printf '%s\n' '#define LIMIT 9' '/*@ predicate small(integer i) = i < LIMIT; */' >src/f.h
    cat >src/f.c <<'C'
#include "f.h"
static const char text[] = "/* \" // one";
/*@ requires small(a); assigns \nothing; ensures \result < 10; */
int f(int a)
{
    //@ assert a < 20;
    return a + 1;
}
C
}

# Usage: after FILE SED-SCRIPT PATTERN WHAT
after() {
    checkout
    plant "$1" "$2"
    gives "$3" "after a change to $4"
}

checkout
gives "$new" 'at first'
entry=$(echo "$POOLPROOF_PROOF_CACHE"/*)

mkdir -p elsewhere/src/moved
mv spec elsewhere
mv src/* elsewhere/src/moved
cd elsewhere
plant src/moved/f.c '1i /* A comment\n   of two lines. */\n// Another.'
gives "$reused" 'in another checkout, folder and line' src/moved/f.c
grep -qP '^src/moved\tf.c\t6\tf\tpostcondition' logs/src-moved-f.c.csv ||
    { echo 'FAILED  a reused result points to where the source was' >&2; exit 1; }
cd ..

after src/f.c 's/< 10/< 9/' '^open: .*f_ensures' 'a contract'
gives '^open: .*f_ensures' 'again, since a failure is not kept'
after src/f.c 's/< 20/< 2/' '^open: .*f_assert' 'an annotation of one line'
after src/f.c 's/a + 1/a + 2/' '^open: .*f_ensures' 'the code'
after src/f.c 's/one/two/' "$new" 'a string that looks like a comment'
after src/f.h 's/i </i <=/' '^open: .*f_ensures' 'a header'
after src/f.h 's/9/10/' '^open: .*f_ensures' 'a macro that only an annotation uses'
after spec/prove/prove.sh 's/-warn-invalid-pointer//' "$new" 'an option'
after spec/prove/provers.sh 's/rlimit=400000/rlimit=400001/' "$new" "a solver's limit"
after spec/prove/check_seen.sh 's/^clean=true/clean=false/' 'it assumes' 'a check of the gate'

checkout
POOLPROOF_PROOF_CACHE='' gives "$new" 'without a cache'
POOLPROOF_PROOF_CACHE=src/f.h/cache gives "$new" 'where the cache cannot be written'

# Usage: z3_of_version VERSION   Prints a PATH.
z3_of_version() {
    mkdir -p bin
    printf '#!/bin/sh\n[ "$*" = --version ] && echo "Z3 version %s" || exec %s "$@"\n' \
        "$1" "$(command -v z3)" >bin/z3
    chmod +x bin/z3
    echo "$PWD/bin:$PATH"
}
PATH=$(z3_of_version '4.8.12 - patched') gives "$new" 'with another build of a solver'
PATH=$(z3_of_version 4.8.120) gives 'need z3 4.8.12 .* found Z3 version 4.8.120' 'with another version'

for other in "$POOLPROOF_PROOF_CACHE"/*; do
    [ "$other" = "$entry" ] || cp "$other" "$entry"
done
gives 'ignoring a damaged' "of another key's entry"
truncate -s -6 "$entry"
gives 'ignoring a damaged' 'of an entry that was cut short'
printf 'flip' | dd of="$entry" bs=1 seek=300 conv=notrunc status=none
gives 'ignoring a damaged' 'of an entry with changed bytes'
gives "$reused" 'once that entry is written again'
