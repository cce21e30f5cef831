#!/bin/bash
# Prints the provers' versions, or says which are needed. The step limits, the drivers and the list
# of what Frama-C gets wrong all hold for these versions only.
set -euo pipefail

suitable=true

# Usage: need TOOL VERSION DEBIAN-PACKAGE
need() {
    local found
    found=$("$1" --version 2>/dev/null | grep -m 1 '[0-9]\.[0-9]') || true
    if [[ " $found " =~ \ ${2//./[.]}[^0-9] ]]; then
        echo "$1: $found"
    else
        echo "the proofs need $1 $2 (Debian 12's $3), but found ${found:-none}" >&2
        suitable=false
    fi
}

need frama-c 25 frama-c-base
need why3 1.5.1 why3
need z3 4.8.12 z3
need cvc4 1.8 cvc4
need clang-query 14 clang-tools >/dev/null # it only refuses, and on every run
$suitable
