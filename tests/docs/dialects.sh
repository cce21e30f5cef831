#!/bin/sh
# The tables of docs/dialects.md are those of the code. With --update, makes them so.
set -eu
page=$SOURCE_DIR/docs/dialects.md
current=tests/docs/dialects.md.new

{
    sed '/^<!-- Generated/q' "$page"
    tests/docs/dialect_tables
    sed -n '/^<!-- End of generated/,$p' "$page"
} >"$current"

if [ "${1:-}" = --update ]; then
    cp "$current" "$page"
elif ! diff -u "$page" "$current"; then
    echo "docs/dialects.md is out of date: run make dialect-tables" >&2
    exit 1
fi
