#!/bin/bash
# Refuses the constructs with which Frama-C would prove a false thing. spec/proof.md explains each.
#
#   check_source.sh FILE FLAG...     from the root of the source tree, unless CALLER is set
set -euo pipefail

file=$1
flags=(-std=c11 -D__FRAMAC__ "${@:2}")
clean=true

report() {
    [ -z "$2" ] && return
    printf '%s:\n%s\n' "$1" "$2" >&2
    clean=false
}

mapfile -t sources < <(cpp -MM "${flags[@]}" "$file" | xargs printf '%s\n' | grep -E '\.(c|h|inc|def)$' |
    sed 's|^include/poolproof/spec/|spec/|' | sort -u)
report 'an assumption' \
    "$(grep -nHwE 'axiom|axiomatic|admit|inductive|volatile' "${sources[@]}" || true)"
report 'code that the prover sees differently' \
    "$(grep -nHE '__FRAMAC__|__FC_' "${sources[@]}" | grep -v '^spec/trusted/' || true)"
report 'a C library header that brings axioms or contracts with it' \
    "$(grep -nH '^ *# *include *<' "${sources[@]}" |
        grep -vE "<(stdbool|stddef|stdint|float|limits${CALLER:+|stdio|poolproof/\\w+})\.h>" || true)"

queries=()
forbid() {
    queries+=(-c "match ${2//$'\n'/ }.bind(\"$1\")")
}

ours='unless(isExpansionInSystemHeader())'
unset_local="$ours, hasLocalStorage(), unless(parmVarDecl()), unless(hasInitializer(anything()))"
if [ -n "${CALLER:-}" ]; then
    # A caller leaves its structs and arrays for the library to fill in.
    unset_local+=', unless(hasType(hasUnqualifiedDesugaredType(anyOf(recordType(), arrayType()))))'
else
    forbid 'mutable global state' \
        "varDecl($ours, hasGlobalStorage(), unless(hasType(isConstQualified())))"
fi
forbid 'a variable without an initialiser' "varDecl($unset_local)"
forbid 'a jump that could skip an initialiser, or assembly' \
    'stmt(anyOf(gotoStmt(), asmStmt(), declStmt(hasParent(compoundStmt(hasParent(switchStmt()))))))'
forbid 'a union' "recordDecl($ours, isUnion())"
forbid 'a cast between pointer types' \
    'castExpr(anyOf(hasCastKind("CK_BitCast"), hasCastKind("CK_IntegralToPointer")),
              unless(hasSourceExpression(ignoringParens(castExpr(hasCastKind("CK_NullToPointer"))))))'
forbid 'a conversion from float to integer outside ppi_truncate' \
    'castExpr(hasCastKind("CK_FloatingToIntegral"),
              unless(hasAncestor(functionDecl(matchesName("ppi_truncate_f(32|64)$")))))'
forbid 'a compound assignment that converts a float to an integer' \
    'binaryOperator(isAssignmentOperator(), hasLHS(hasType(isInteger())),
                    hasRHS(hasType(hasCanonicalType(realFloatingPointType()))))'

found=$(clang-query -c 'set output diag' -c 'set bind-root false' "${queries[@]}" "$file" -- "${flags[@]}")
report 'a construct that the prover gets wrong' \
    "$(sed -n 's/ note: "\(.*\)" binds here$/ \1/p' <<<"$found" | sort -u)"
$clean
