# The most stack that a call of each of `entries` can take, from `objdump -d` of a Thumb image.
#
# A function's frame is the sum of all that it pushes or reserves, on any path, and a tail call
# counts as a call, as does running on into the next function. So this is an upper bound. It fails on
# what it cannot bound, and where the compiler's own `sizes`, from -fstack-usage, tell of more.

function fail(reason) {
    print "stack.awk: " reason >"/dev/stderr"
    failed = 1
    exit 1
}

# The compiler does not number a function's clones.
function plain(name) {
    sub(/\.[0-9]+$/, "", name)
    return name
}

# The bytes of a list such as {r4, lr} or {d8-d10}.
function bytes_of(list,    count, items, i, ends, total) {
    gsub(/.*\{|\}.*| /, "", list)
    count = split(list, items, ",")
    for (i = 1; i <= count; i++) {
        if (split(items[i], ends, "-") == 1)
            ends[2] = ends[1]
        total += (items[i] ~ /^d/ ? 8 : 4) * (substr(ends[2], 2) - substr(ends[1], 2) + 1)
    }
    return total
}

function deepest(name,    count, callees, i, most) {
    if (!(name in frame))
        fail(name " is not in the image")
    if (name in unbounded)
        fail(name " has " unbounded[name])
    if (plain(name) in dynamic)
        fail(name " has a dynamic frame")
    if (stated[plain(name)] > largest[plain(name)])
        fail(name " has a frame of " stated[plain(name)] " bytes, of which only " frame[name] " were found")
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

BEGIN {
    FS = "\t"
    while ((status = getline <sizes) > 0) {
        sub(/.*:/, "", $1)
        if ($2 > stated[plain($1)])
            stated[plain($1)] = $2
        if ($3 != "static")
            dynamic[plain($1)]
    }
    if (status < 0)
        fail("cannot read " sizes)
}

/^[0-9a-f]+ <.*>:$/ {
    gsub(/.*<|>:/, "")
    if (runs_on)
        calls[current] = calls[current] " " $0
    current = $0
    frame[current] += 0
    runs_on = 0
    next
}

# Constants and padding follow a function's last instruction.
$3 != "" && $3 !~ /^(\.|nop)/ && $2 !~ /^0000 *$/ {
    runs_on = $3 !~ /^(bx?|udf)(\.[nw])?$/ && !($3 ~ /^(pop|ldmia|ldr)(\.w)?$/ && $4 ~ /^pc,|pc\}/)
}

$3 ~ /^v?push/ || ($3 ~ /^v?stmdb/ && $4 ~ /^sp!/) {
    frame[current] += bytes_of($4)
    next
}

($3 ~ /^sub/ && $4 ~ /^sp, (sp, )?#/) || $4 ~ /\[sp, #-[0-9]+\]!/ {
    match($4, /#-?[0-9]+/)
    bytes = substr($4, RSTART + 1, RLENGTH - 1) + 0
    frame[current] += bytes < 0 ? -bytes : bytes
    next
}

$3 ~ /^(sub|add|mov)/ && $4 ~ /^sp, / && $4 !~ /#[0-9]/ { unbounded[current] = "a frame of unknown size" }

# A load of pc from the stack is a return, and one from a table is a switch.
($3 ~ /^bl?x/ && $4 ~ /^(r[0-9]|ip|sl|fp)/) || ($3 == "blx" && $4 == "lr") ||
($3 ~ /^(mov|ldr|add)/ && $4 ~ /^pc, / && $4 !~ /^pc, (lr|\[sp|.*lsl #2\])/) {
    unbounded[current] = "a call through a pointer"
}

$3 ~ /^c?b/ && $4 ~ /</ {
    callee = $4
    gsub(/.*<|(\+0x[0-9a-f]+)?>.*/, "", callee)
    if (callee != current || ($3 == "bl" && $4 !~ /\+0x/))
        calls[current] = calls[current] " " callee
}

END {
    for (name in frame)
        if (frame[name] > largest[plain(name)])
            largest[plain(name)] = frame[name]
    count = split(entries, names, " ")
    for (i = 1; i <= count && !failed; i++) {
        line = deepest(names[i])
        for (name = names[i]; name != ""; name = below[name])
            line = line " " name ":" frame[name]
        print line
    }
}
