#!/bin/bash
z3 -smt2 -st rlimit=1000 "$1"
