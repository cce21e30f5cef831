# The most stack that a call of each of `entries` can take, from `objdump -d` of a Thumb image.
#
# A function's frame is the sum of all that it pushes or reserves, on any path, and a tail call
# counts as a call. So this is an upper bound. It fails on what it cannot bound.

function fail(reason) {
    print "stack.awk: " reason >"/dev/stderr"
    failed = 1
    exit 1
}

function deepest(name,    count, callees, i, most) {
    if (!(name in frame))
        fail(name " is not in the image")
    if (name in unbounded)
        fail(name " has " unbounded[name])
    if (name in entered && !(name in depth))
        fail(name " is recursive")
    if (!(name in entered)) {
        entered[name]
        count = split(calls[name], callees, " ")
        for (i = 1; i <= count; i++)
            if (deepest(callees[i]) > most) {
                most = depth[callees[i]]
                below[name] = callees[i]
            }
        depth[name] = frame[name] + most
    }
    return depth[name]
}

BEGIN { FS = "\t" }

/^[0-9a-f]+ <.*>:$/ {
    current = $0
    gsub(/.*<|>:/, "", current)
    frame[current] += 0
    next
}

$3 ~ /^v?push/ || ($3 ~ /^stmdb/ && $4 ~ /^sp!/) {
    if ($4 ~ /-/)
        unbounded[current] = "a range of registers"
    frame[current] += 4 * split(substr($4, index($4, "{")), registers, ",")
    next
}

($3 ~ /^sub/ && $4 ~ /^sp, (sp, )?#/) || $4 ~ /\[sp, #-[0-9]+\]!/ {
    match($4, /#-?[0-9]+/)
    bytes = substr($4, RSTART + 1, RLENGTH - 1) + 0
    frame[current] += bytes < 0 ? -bytes : bytes
    next
}

$3 ~ /^(sub|add|mov)/ && $4 ~ /^sp, / && $4 !~ /#[0-9]/ { unbounded[current] = "a frame of unknown size" }
$3 ~ /^bl?x/ && $4 ~ /^(r[0-9]|ip|sl|fp)/ { unbounded[current] = "a call through a pointer" }

$3 ~ /^c?b/ && $4 ~ /</ {
    callee = $4
    gsub(/.*<|(\+0x[0-9a-f]+)?>.*/, "", callee)
    if (callee != current || ($3 == "bl" && $4 !~ /\+0x/))
        calls[current] = calls[current] " " callee
}

END {
    count = split(entries, names, " ")
    for (i = 1; i <= count && !failed; i++) {
        line = deepest(names[i])
        for (name = names[i]; name != ""; name = below[name])
            line = line " " name ":" frame[name]
        print line
    }
}
