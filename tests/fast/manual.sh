#!/bin/bash
# The tables of docs/fast-api.md have every kernel and no other, and say rightly which are exact.
set -euo pipefail
cd "$SOURCE_DIR"
diff <(sed -nE 's/^PPI_KERNEL\(\w+, "(.+)", (\w+)\)/\1 \2/p' src/fast/common/kernels.def |
    sed '/^reference /d; s/true$/yes/; s/false$/no/' | sort) \
    <(awk -F ' *[|] *' '$4 ~ /^(yes|no)$/ { n = split($2, words, "`")
        for (i = 2; i < n; i += 2) print words[i], $4 }' docs/fast-api.md | sort)
