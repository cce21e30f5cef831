#!/bin/sh
# The tables of docs/dialects.md and docs/operators.md are those of the code. With --update, makes
# them so.
set -eu
mode=${1:-}
current=tests/docs/dialects.md.new

check() {
    page=$SOURCE_DIR/docs/$1
    {
        sed '/^<!-- Generated/q' "$page"
        "$2"
        sed -n '/^<!-- End of generated/,$p' "$page"
    } >"$current"

    if [ "$mode" = --update ]; then
        cp "$current" "$page"
    elif ! diff -u "$page" "$current"; then
        echo "docs/$1 is out of date: run make dialect-tables" >&2
        exit 1
    fi
}

check dialects.md tests/docs/dialect_tables
check operators.md tests/docs/dialect_operators
