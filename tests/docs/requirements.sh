#!/bin/sh
# Every requirement id that the tree cites is defined in spec/, once. An id is a hyphenated word in
# capitals that starts as some defined id does.
set -eu
cd "$SOURCE_DIR"
defined=$(sed -n 's/^- \*\*\([A-Z][A-Z0-9]*-[A-Z0-9-]*\)\*\*.*/\1/p' spec/*.md | sort)
prefixes=$(echo "$defined" | sed 's/-.*//' | sort -u | paste -s -d '|' -)
cited=$(grep -rnIoE '\b[A-Z][A-Z0-9]*(-[A-Z0-9]+)+\b' README.md docs spec include src conformance \
    tests --exclude-dir=.deps --exclude='*.log' | grep -E ":($prefixes)-[^:]*\$")

faults=$(
    echo "$defined" | uniq -d | sed 's/$/ is defined twice/'
    echo "$cited" | DEFINED=$defined awk -F : '
        BEGIN { split(ENVIRON["DEFINED"], ids, "\n"); for (i in ids) known[ids[i]] }
        !($3 in known) { print $1 ":" $2 ": " $3 " is not defined in spec/" }'
)
if [ -n "$faults" ]; then
    echo "$faults" >&2
    exit 1
fi
