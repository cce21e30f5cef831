#!/bin/bash
# Plants each kind of fault in a small sound tree, and demands that includes.py names it.
set -euo pipefail
check=("${PYTHON:-python3}" "$(realpath "$(dirname "$0")")/includes.py" .)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# FILE INCLUDED
link() {
    mkdir -p "$(dirname "$1")"
    echo "#include \"$2\"" >>"$1"
}

# Each tree is sound until it is given a fault.
new_tree() {
    cd "$(mktemp -d -p "$work")"
    link include/poolproof/pool.h poolproof/spec/claim.h
    link spec/claim.h poolproof/tensor.h
    link include/poolproof/tensor.h stdint.h
    ln -s ../../spec include/poolproof/spec
    link src/core/view.h poolproof/pool.h
    link src/pool/max.h core/view.h
    echo '#define PP_TEMPLATE "pool/max.h"' >>src/pool/max.h
    link conformance/case/case.h stdint.h
    link conformance/operation/roi/roi.h case/case.h
    link conformance/dialects/onnx/roi.c operation/roi/roi.h
}

expect() {
    local said
    if said=$("${check[@]}" 2>&1) || [[ $said != *"$1"* ]]; then
        echo "includes.py did not say '$1', but '$said'" >&2
        exit 1
    fi
    new_tree
}

new_tree
"${check[@]}"

link include/poolproof/tensor.h poolproof/pool.h
expect 'a circle of files'

link src/core/walk.c pool/max.h
expect 'a circle of folders'

echo '#define PP_TEMPLATE "pool/max.h"' >src/core/walk.c
expect 'a circle of folders'

link conformance/base/text.c case/case.h
expect 'base uses nothing else'

link conformance/judge/judge.c operation/roi/roi.h
expect 'knows no family'

touch src/core/{1..32}.c
expect 'src/core has 33 sources'
