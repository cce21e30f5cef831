#!/bin/bash
# Runs Z3 with the hints of triggers.awk, which write_why3_config puts beside this.
#
#   hinted.sh STEPS FILE
awk -f "$(dirname "$0")/triggers.awk" "$2" |
    z3 -smt2 -in -st auto_config=false smt.mbqi=false smt.arith.solver=2 smt.arith.nl=false "rlimit=$1"
