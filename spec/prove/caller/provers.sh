# shellcheck shell=bash
# One more prover, for a caller's code. It follows write_why3_config.

# Usage: add_concrete_prover FOLDER
add_concrete_prover() {
    local folder=$1
    # Floats are as for `opaque`, but keep Why3's axioms, of which fold.py picks a few.
    sed '/^theory ieee_float/,/^end/d' "$folder/opaque.drv" >"$folder/axiomatised.drv"
    cp "${BASH_SOURCE[0]%/*}"/{concrete.drv,fold.py} "$folder"
    add_prover "$folder" concrete concrete "python3 $folder/fold.py"
}
