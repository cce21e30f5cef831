#!/bin/bash
# The conformance suite through every instruction set, layout and count of threads. Each instruction
# set and layout has a smoke level from a seed of its own, a third of it on each count of threads.
set -euo pipefail

refusal=$("$POOLPROOF" run --backend-option isa= 2>&1) && exit 1
read -ra sets <<<"${refusal#*this processor has:}"
[ "${sets[0]}" = portable ] || { echo "no list of instruction sets in: $refusal" >&2; exit 1; }

seed=0
for isa in "${sets[@]}"; do
    for layout in nchw nhwc nchw8c nchw16c; do
        for threads in 1 2 3; do
            words=(run --level smoke --seed "$seed" --shard "$threads/3" --jobs 1
                --backend-option "isa=$isa" --backend-option "layout=$layout"
                --backend-option "threads=$threads")
            echo "poolproof ${words[*]}"
            report=$("$POOLPROOF" "${words[@]}" 2>&1) || { echo "$report"; exit 1; }
        done
        seed=$((seed + 1))
    done
done
