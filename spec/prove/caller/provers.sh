# shellcheck shell=bash
# One more prover, for a caller's code. It follows write_why3_config.

# Usage: add_concrete_prover FOLDER
add_concrete_prover() {
    local folder=$1
    {
        sed 's/"eliminate_definition"/"eliminate_recursion"/' "$folder/z3_440.drv"
        echo 'import "forgotten.gen"'
    } >"$folder/unfolded.drv"
    cp "${BASH_SOURCE[0]%/*}"/{concrete.drv,z3_folding.sh} "$folder"
    printf '[prover]\nname = "concrete"\nversion = "1"\ndriver = "%s"\ncommand = "%s %%f"\n' \
        "$folder/concrete.drv" "$folder/z3_folding.sh" >>"$folder/why3.conf"
}
