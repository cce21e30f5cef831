#!/bin/sh
# The program of docs/c-api.md, which make has extracted and compiled, prints what the page says.
set -eu
promised=$(sed -n '/^\$ cc example\.c/{n;p;}' "$SOURCE_DIR/docs/c-api.md")
printed=$(tests/docs/example)
echo "promised: $promised"
echo "printed:  $printed"
[ -n "$promised" ] && [ "$printed" = "$promised" ]
