# shellcheck shell=bash
# The provers for a caller's code. They follow write_why3_config.

# Usage: add_caller_provers FOLDER
add_caller_provers() {
    local folder=$1
    # Floats are as for `opaque`, but keep Why3's axioms, of which fold.py picks a few.
    sed '/^theory ieee_float/,/^end/d' "$folder/opaque.drv" >"$folder/axiomatised.drv"
    cp "${BASH_SOURCE[0]%/*}"/{concrete.drv,fold.py,hinted.sh} "$folder"
    add_prover "$folder" concrete concrete "python3 $folder/fold.py"
    # Folding is slow where sizes are parameters, so a glance comes before it. The limits are low,
    # since goals often fail while a caller is being written.
    add_prover "$folder" glance opaque "$folder/hinted.sh 400000"
    add_prover "$folder" brief opaque "$folder/hinted.sh 2000000"
}
