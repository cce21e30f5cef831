# shellcheck shell=bash
# Sets up Why3 for the gate. spec/proof.md says why the stock drivers will not do.

# Usage: forget THEORY [AXIOM...]   With no axiom named, forgets them all.
forget() {
    local theory=$1 axiom
    shift
    echo "theory $theory"
    [ $# -gt 0 ] || echo '  remove allprops'
    for axiom; do echo "  remove prop $axiom"; done
    echo end
}

write_drivers() {
    local folder=$1 stock theory
    stock=$(why3 --print-datadir)/drivers
    cp "$stock"/*.{drv,gen} "$folder"
    # Why3's time for a goal grows with its passes, and with the square of the axioms that it drops.
    # Each float type drops these again, and no goal is inductive, so Z3's input stays the same.
    sed -i '/^theory ieee_float.GenericFloat/,/^end/{/remove allprops/d}' "$folder/smt-libv2-floats.gen"
    sed -i '/"eliminate_inductive"/d' "$folder/z3_440.drv"
    {
        # Unsound: they prove that NaN equals itself.
        forget frama_c_wp.cfloat.Cfloat
        # Sound, but their instances swamp any goal that holds a product.
        forget int.Int CompatOrderMult
        forget int.ComputerDivision Div_mult Mod_mult Rounds_toward_zero
        forget real.Real CompatOrderMult
        forget real.Square
        forget frama_c_wp.cmath.Square
        forget frama_c_wp.qed.Qed c_euclidian cdiv_closed_remainder
    } >"$folder/forgotten.gen"

    printf 'import "%s"\n' z3_471.drv forgotten.gen >"$folder/quantified.drv"
    {
        # Floats and their operations mean nothing here. Most goals only pass them along, and a
        # solver that knows what they mean expands each into bits.
        sed -e '/floats\.gen/d' -e '/^theory ieee_float/,/^end/d' "$folder/z3_440.drv"
        echo 'import "forgotten.gen"'
        # It follows from the definition, and has an instance for each pair of fields that are read.
        forget frama_c_wp.memory.Memory separated_1
        for theory in Float32 Float64 FloatConverter; do
            forget "ieee_float.$theory"
        done
    } >"$folder/opaque.drv"
    {
        # Four levels of definitions. All of them can take Why3 gigabytes, and no limit applies there.
        printf 'transformation "%s"\n' inline_goal{,,,} introduce_premises abstract_quantifiers
        echo 'import "quantified.drv"'
    } >"$folder/ground.drv"
    {
        # Debian's CVC4 has no float theory, so it gets Why3's axioms for IEEE 754.
        echo 'prelude "(set-logic ALL)"'
        echo 'unknown "^(error .Can.t get-info.*$" "incomplete"'
        sed -e '/floats\.gen/d' -e '/bv\.gen/d' "$stock/cvc4_16.gen"
        printf 'import "%s"\n' no-bv.gen forgotten.gen
    } >"$folder/ieee.drv"
}

# Usage: add_prover FOLDER NAME DRIVER COMMAND
add_prover() {
    printf '[prover]\nname = "%s"\nversion = "1"\ndriver = "%s"\ncommand = "%s %%f"\n' \
        "$2" "$1/$3.drv" "$4" >>"$1/why3.conf"
}

# Usage: write_why3_config FOLDER   Limits count solver steps, so a busy machine changes no result.
write_why3_config() {
    local folder=$1 name driver command
    local matching='-smt2 -st auto_config=false smt.mbqi=false smt.arith.solver=2'
    write_drivers "$folder"
    cp "${BASH_SOURCE[0]%/*}"/{z3_twice.sh,triggers.awk} "$folder"
    printf '[main]\nmagic = 14\nmemlimit = 2000\n' >"$folder/why3.conf"
    while read -r name driver command; do
        add_prover "$folder" "$name" "$driver" "$command"
    done <<PROVERS
opaque    opaque     $folder/z3_twice.sh $matching smt.arith.nl=false rlimit=12000000
linear    quantified z3 $matching smt.arith.nl=false rlimit=12000000
nonlinear quantified z3 $matching rlimit=1000000
ground    ground     z3 -smt2 -st rlimit=4000000
ieee      ieee       cvc4 --lang=smt2 --stats --rlimit=400000
smoke     quantified z3 $matching smt.arith.nl=false rlimit=100000
PROVERS
}
