#!/bin/bash
# Files are proved one at a time, each assuming the contracts of what it calls. This checks that
# every contract so assumed is proved in another file or stands in spec/trusted.
#
#   link.sh PROPERTIES.csv...
set -euo pipefail

awk -F '\t' '
    FNR == 1 { next }
    { contract = $4 SUBSEP $5 SUBSEP $7 }
    $6 != "Considered valid" { proved[contract]; next }
    $1 == "spec/trusted" { trusted[$4]; next }
    { assumed[contract] = $1 "/" $2 ":" $3 ": " $4 }
    END {
        for (contract in assumed)
            if (!(contract in proved)) {
                print assumed[contract] ": assumed, but proved nowhere" > "/dev/stderr"
                failed = 1
            }
        for (name in trusted)
            count++
        if (!failed)
            print "linked  " (ARGC - 1) " files; " (count + 0) " trusted functions"
        exit failed
    }' "$@"
