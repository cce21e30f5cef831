#!/bin/sh
# Every rule in the public headers has a sentence for pp_status_message.
set -eu
cd "$SOURCE_DIR"
rules=$(sed -n 's/^ *\(PP_RULE_[A-Z0-9_]*\) = .*/\1/p' include/poolproof/*.h)
[ -n "$rules" ]
for rule in $rules; do
    grep -q "{$rule," src/text/status_message.c || { echo "$rule has no sentence" >&2; exit 1; }
done
