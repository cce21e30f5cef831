#!/bin/bash
# Runs the whole of every sweep, in a share for each core.
#
#   run.sh PROGRAM
set -euo pipefail

shares=$(getconf _NPROCESSORS_ONLN)
export CK_TIMEOUT_MULTIPLIER=0
seq 0 $((shares - 1)) | xargs -P "$shares" -I @ env "SWEEP_SHARE=@/$shares" "$1"
echo "every sweep passed, in $SECONDS s on $shares cores"
