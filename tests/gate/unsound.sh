#!/bin/bash
# Every way that we know to get a false proof, each tried on the gate in a tree of one file.
set -euo pipefail
# shellcheck source=tests/gate/planting.sh
. "$(dirname "$0")/planting.sh"

small_tree() {
    copy_source spec/{local.mk,proof.md,prove,trusted}
    mkdir -p include/poolproof src/{core,pool,fast} tests
    ln -s ../../spec include/poolproof/spec
    touch spec/{only-tested.txt,claim.h} src/core/unit.h
    printf '#include %s\n' '<stdint.h>' '"poolproof/spec/claim.h"' '"core/unit.h"' >$c
    echo "/*@ $pure */ int same(int a) { return a; }" >>$c
}

gate() {
    MAKEFLAGS='' make -s -f spec/local.mk srcdir=. MKDIR_P='mkdir -p' \
        AM_CPPFLAGS='-Iinclude -Isrc -I.' "$@"
}

# Usage: refuses WHAT REASON FILE TEXT [MAKE-ARGUMENT...]   Adds the text to the file.
refuses() {
    is_wanted "$1" || return 0
    small_tree
    mkdir -p "$(dirname "$3")"
    printf '%s\n' "$4" >>"$3"
    if [ $# -gt 4 ]; then
        fails "$1" "$2" gate "${@:5}"
    else
        fails "$1" "$2" gate prove
    fi
}

c=src/core/unit.c
pure='assigns \nothing;'

small_tree
{ gate prove && gate prove-full ONLY=$c; } >output 2>&1 ||
    { cat output >&2; echo 'FAILED  without any fault' >&2; exit 1; }

# Usage: after_open_goal UNIT-TEST REPORT
after_open_goal() {
    local what="an open goal, where the unit test is '$1'"
    is_wanted "$what" || return 0
    small_tree
    printf '#!/bin/sh\n%s\n' "$1" >tests/unit
    chmod +x tests/unit
    printf '%s\n' "/*@ $pure ensures \\result == 1; */ int f(void) { return 0; }" >>$c
    fails "$what" "$2" gate prove LIBRARY_TESTS=tests/unit
}
after_open_goal true 'all 1 unit test programs pass'
after_open_goal false '1 of 1 unit test programs fail too'

refuses 'an axiom' 'an assumption' $c '/*@ axiom anything: 0 == 1; */'
refuses 'an admitted assertion' 'an assumption' $c 'void f(void) { /*@ admit 0 == 1; */ }'
refuses 'an inductive predicate' 'an assumption' $c '/*@ inductive p(integer i) { case c: p(0); } */'
refuses 'an axiom in a header that nothing includes' 'unused.h:1' spec/unused.h \
    '/*@ axiom anything: 0 == 1; */'
refuses 'an axiom in a public claim' '^spec/claim.h:1' spec/claim.h '/*@ axiom anything: 0 == 1; */'
refuses 'an axiom outside the library' 'tests/a.c:1' tests/a.c '/*@ axiom anything: 0 == 1; */'
refuses 'an admitted lemma, spelt by a macro' 'reached the prover' $c '#define GLUE(a, b) a##b
/*@ GLUE(ad, mit) lemma anything: 0 == 1; */'

recursive='recursion does not list'
refuses 'an ill-founded function' "$recursive" $c "/*@ logic integer up(integer i) = up(i) + 1; */
    /*@ requires \\valid(p) && up(0) == up(1); $pure */ int f(int *p) { return p[1000]; }"
refuses 'an ill-founded predicate' "$recursive" $c \
    '/*@ predicate liar(integer i) = !liar(i);
         lemma so: liar(0); */'
refuses 'an ill-founded constant' "$recursive" $c \
    '/*@ logic integer more = more + 1;
         lemma so: more == 0; */'
refuses 'an ill-founded function that reads memory, spelt by a macro' "$recursive" $c \
    '#define GLUE(a, b) a##b
     /*@ logic int *next{L}(int *p) = GLUE(ne, xt)(p) + *p;
         lemma so: next(\null) == \null; */'
refuses 'an ill-founded function under a listed name' "$recursive" $c \
    '/*@ logic integer ppi_unknown(integer i) = ppi_unknown(i) + 1;
         lemma so: ppi_unknown(0) == 0; */'
refuses 'an ill-founded pair of functions' 'unbound logic function odd' $c \
    '/*@ logic integer even(integer i) = odd(i) + 1;
         logic integer odd(integer i) = even(i); */'
refuses 'an ill-founded pair of predicates, one declared first' 'Frama-C stopped' $c \
    '/*@ predicate no(integer i);
         predicate yes(integer i) = no(i);
         predicate no(integer i) = !yes(i); */'

refuses 'an endless loop that never promises to end' 'need not terminate' $c \
    "/*@ terminates \\false; $pure */ void f(void) { /*@ loop $pure */ while (1) {} }"
refuses 'an endless loop that promises to end on a condition' 'need not terminate' $c \
    "/*@ terminates a == 0; $pure */ void f(int a) { /*@ loop $pure */ while (a) {} }"
refuses 'an endless loop with an order of its own' 'may have no end' $c \
    "/*@ predicate any(integer a, integer b) = a == b; */
     /*@ $pure */ void f(int a) { /*@ loop $pure loop variant a for any; */ while (a) {} }"
refuses 'an endless recursion' 'FAILED  src/core/unit.c' $c "/*@ $pure */ void f(void) { f(); }"
if is_wanted 'an endless recursion through two files'; then
    small_tree
    both="/*@ $pure */ void f(void); /*@ $pure */ void g(void);"
    echo "$both void f(void) { g(); }" >src/pool/f.c
    echo "$both void g(void) { f(); }" >src/pool/g.c
    fails 'an endless recursion through two files' 'functions that call each other' gate prove
fi

refuses 'code hidden from the prover' 'sees differently' $c 'int __FRAMAC__x(void);'
refuses 'a C library header' 'a C library header' $c '#include <math.h>'
refuses 'an uninitialised read' 'without an initialiser' $c 'int f(void) { int x; return x; }'
refuses 'a jump' 'a jump' $c 'void f(void) { goto end; end:; }'
refuses 'assembly' 'or assembly' $c 'void f(void) { __asm__(""); }'
refuses 'a mutable global' 'mutable global state' $c 'int calls;'
refuses 'a union' 'a union' $c 'union pun { int i; float f; };'
refuses 'a pointer cast' 'a cast between pointer types' $c 'float *f(void *p) { return p; }'
refuses 'an unguarded conversion' 'from float to integer' $c \
    'int64_t f(float v) { return (int64_t)v; }'
refuses 'a conversion in a compound assignment' 'a compound assignment' $c \
    'int f(int i, float v) { return i += v; }'
refuses 'a proof that NaN equals itself' 'open: .*f_ensures' $c \
    "/*@ $pure ensures \\result == 1; */ int f(float v) { double d = v; return d == d; }"

refuses 'a pointer outside its object' 'open: .*pointer_value' $c \
    "/*@ requires \\valid(p); $pure */ int f(int *p) { return p + 2 == p; }"
refuses 'an unsigned sum that wraps' 'open: .*unsigned_overflow' $c \
    "/*@ $pure */ unsigned f(unsigned a) { return a + 1; }"
refuses 'a narrowing conversion' 'open: .*signed_downcast' $c \
    "/*@ $pure */ int32_t f(int64_t a) { return (int32_t)a; }"
refuses 'a write that the contract does not name' 'open: .*f_assigns' $c \
    "/*@ requires \\valid(p); $pure */ void f(int *p) { *p = 0; }"
refuses 'a loop without a variant' 'open: .*f_terminates' $c \
    "/*@ $pure */ void f(int a) { /*@ loop $pure */ while (a) {} }"

refuses 'a call without a contract' 'gave a warning' $c 'int g(void); int f(void) { return g(); }'
refuses 'a function with two contracts' 'found two contracts' $c \
    "/*@ $pure */ int f(int a); /*@ ensures \\result == a; */ int f(int a) { return a; }"
refuses 'a contract without a body' 'g: assumed, but proved nowhere' $c \
    "/*@ $pure ensures 0 == 1; */ void g(void); /*@ $pure */ void f(void) { g(); }"
refuses 'a trusted header that is not on the list' 'does not list' spec/trusted/more.h \
    "/*@ $pure */ void g(void);"

refuses 'a contradictory precondition' 'contradiction: .*f_wp_smoke' $c \
    "/*@ requires a < b && b < c && c < a; $pure ensures \\result == 7; */
     int f(int a, int b, int c) { return a; }" prove-full ONLY=$c
if is_wanted 'a contradictory trusted postcondition'; then
    small_tree
    printf '%s\n' "/*@ $pure exits \\false; ensures a < \\result < a; */ int g(int a);" \
        >spec/trusted/bits.h
    echo "#include \"spec/trusted/bits.h\"
          /*@ $pure */ int f(int a) { return g(a); }" >>$c
    fails 'a contradictory trusted postcondition' 'contradiction: .*dead_call' \
        gate prove-full ONLY=$c
fi
refuses 'a trusted postcondition that escapes the smoke test' 'no smoke test could refute' \
    spec/trusted/bits.h "/*@ $pure ensures a < \\result < a; */ int g(int a);"

refuses 'a function that nothing calls' unused src/core/unit.h \
    "/*@ $pure */ static inline int unused(const int *p) { return *p; }"
refuses 'a function that only the compiler sees' 'unit.c:[0-9]*: hidden' $c '#ifdef __OPTIMIZE__
int hidden(const int *p) { return *p; }
#endif'
refuses 'a claim that nothing includes' '^spec/stray.h' spec/stray.h '/*@ lemma anything: 0 == 1; */'
refuses 'a false lemma in a public claim' 'open: .*lemma_anything' spec/claim.h \
    '/*@ lemma anything: 0 == 1; */'
refuses "a claim that reads the code's constant" "one of the code's constants" include/poolproof/f.h \
    '#define PP_MOST 4
/*@ predicate pp_fits(integer a) = a <= PP_MOST; */'
if is_wanted "code that reads a claim's constant"; then
    small_tree
    echo '#define pp_most 4' >>spec/claim.h
    echo "/*@ $pure */ int most(void) { return pp_most; }" >>$c
    fails "code that reads a claim's constant" "one of a claim's constants" gate prove
fi
refuses 'a template that nothing includes' 'src/pool/stray.inc' src/pool/stray.inc \
    'int f(const int *p) { return *p; }'
refuses 'a fast template that nothing includes' 'src/fast/stray.inc' src/fast/stray.inc \
    'int f(const int *p) { return *p; }'
refuses 'a fast function that nothing calls' 'src/fast/f.c:2: unused' src/fast/f.c \
    "/*@ $pure */ void f(void) {}
     /*@ $pure */ static inline int unused(const int *p) { return *p; }"
refuses 'a file in a new subfolder' 'f_assert_rte_mem_access' src/pool/new/f.c \
    "/*@ $pure */ int f(const int *p) { return *p; }"

refuses 'a stale path among the files that are only tested' 'names no C file' spec/only-tested.txt \
    src/fast/gone.c

# Usage: passed_off WHAT REASON FILE TEXT   The file is listed as only tested.
passed_off() {
    is_wanted "$1" || return 0
    small_tree
    printf '%s\n' "$4" >"$3"
    echo "$3" >spec/only-tested.txt
    [[ $3 != *.h ]] || echo "#include \"${3#src/}\"" >>$c
    fails "$1" "$2" gate prove
}

passed_off 'a reference file passed off as only tested' 'a file of the reference' \
    src/pool/f.c 'int f(const int *p) { return *p; }'
passed_off 'a proved fast file passed off as only tested' 'a contract that nothing proves' \
    src/fast/f.c "/*@ $pure */ int f(const int *p) { return *p; }"
passed_off "a proved file's header passed off as only tested" 'a file that a run reads' \
    src/fast/f.h '#define F 1'
