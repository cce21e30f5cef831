# Makes Z3 unfold a definition only where it is applied. Left to choose, Z3 also folds it around
# every term that fits its body, such as each read of memory. A pattern is a hint and asserts nothing.

BEGIN {
    RS = ""
    ORS = "\n\n"
}

function closing(from, depth, c) {
    do {
        c = substr($0, from++, 1)
        depth += (c == "(") - (c == ")")
    } while (depth > 0)
    return from - 1
}

match($0, /^;; [^\n]*'def\n\(assert/) {
    name = substr($2, 1, length($2) - length("'def"))
    start = RLENGTH + 1
    for (open = 1; match(substr($0, start), /^[ \n]+\(forall \(/); open++)
        start = closing(start + RLENGTH - 1) + 1
    body = substr($0, start, length($0) - start - open + 1)
    if (open > 1 && body !~ /^[ \n]*\(!/ && match(body, "\\(" name "[0-9]*[ \n][^()]*\\)"))
        $0 = substr($0, 1, start) "(!" body " :pattern (" substr(body, RSTART, RLENGTH) "))" \
            substr($0, length($0) - open + 1)
}

# Lemmas of WP's memory model that match nearly any address. The definitions imply them.
$2 !~ /^(valid_string|valid_rw_rd|separated_(included|sym|trans)|included_trans)$/
