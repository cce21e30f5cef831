# Joins the reference into one header and one C file. It needs no compiler, so the text is the same
# on every machine.
#
#   awk -f amalgamate.awk -v root=SOURCE -v version=V -v header=OUT.h -v code=OUT.c FILE.c...
#
# It follows our includes, and so writes out each template for each type. It settles the conditions
# on include guards and types, and leaves those on the target to the compiler. The header keeps the
# guards of its parts, so that a file may include those too. Contracts are left out. What is private
# to a C file gets the file's path as a prefix, and its macros end with it.

BEGIN {
    NAME = "[A-Za-z_][A-Za-z0-9_]*"
    SETTLED = "^(POOLPROOF_.*_H|PP_T|PP_TYPES?|PP_NAME|PP_F32|__FRAMAC__)$"
    live[depth = 0] = 1
    write_header()
    write_code()
    exit
}

function write_header() {
    output = header
    preface("preface.h")
    emit("#ifndef POOLPROOF_AMALGAMATION_H\n#define POOLPROOF_AMALGAMATION_H")
    left_out = "^poolproof/fast"
    read(locate("poolproof/poolproof.h"))
    left_out = ""
    flush("")
    emit("#endif")
}

function write_code(    i, is_text) {
    output = code
    preface("preface.c")
    for (i = 1; i < ARGC; i++) {
        is_text = ARGV[i] ~ /^src\/text\//
        emit("\n/* ======== " ARGV[i] " ======== */\n" (is_text ? "\n#if __STDC_HOSTED__" : ""))
        read(ARGV[i])
        flush(ARGV[i])
        if (is_text)
            emit("#endif")
    }
}

function fail(message) {
    print "amalgamate.awk: " place ": " message >"/dev/stderr"
    exit 1
}

function preface(name,    file, line) {
    file = root "/amalgamation/" name ".in"
    while ((getline line <file) > 0) {
        gsub(/@VERSION@/, version, line)
        emit(line)
    }
    close(file)
}

function emit(line) {
    sub(/[ \t]+$/, "", line)
    if (line != "" || !after_blank)
        print line >output
    after_blank = line == ""
}

# ---- Reading ----

function load(path,    file, line, count, status) {
    if (path in line_count)
        return 1
    file = root "/" path
    while ((status = (getline line <file)) > 0)
        text[path, ++count] = line
    close(file)
    if (status < 0)
        return 0
    line_count[path] = count
    return 1
}

function locate(name) {
    sub(/^poolproof\/spec\//, "spec/", name)
    if (load("include/" name))
        return "include/" name
    if (load("src/" name))
        return "src/" name
    if (!load(name))
        fail("cannot read " name)
    return name
}

function read(path,    i, line, outer) {
    if (!load(path))
        fail("cannot read " path)
    outer = shared
    shared = shared || (path ~ /\.h$/ && path !~ /typed\/(for_each|one)_type\.h$/)
    for (i = 1; i <= line_count[path]; i++) {
        place = path ":" i
        line = text[path, i]
        while (line ~ /\\$/)
            line = line "\n" text[path, ++i]
        line = without_comments(line, live[depth] && !(place in was_read))
        if (live[depth])
            was_read[place]
        if (bare ~ /^ *#/)
            directive(line, bare)
        else if (live[depth] && (line ~ /[^ ]/ || text[path, i] == ""))
            keep(line)
    }
    shared = outer
}

# Drops contracts, and ordinary comments too unless they are wanted. Sets `bare`, which has none.
function without_comments(line, wanted,    result, end) {
    bare = ""
    while (line != "") {
        if (in_comment) {
            end = index(line, "*/")
            if (in_comment == "ordinary" && wanted)
                result = result (end ? substr(line, 1, end + 1) : line)
            line = end ? substr(line, end + 2) : ""
            if (end)
                in_comment = ""
        } else if (line ~ /^\/\*/) {
            in_comment = line ~ /^\/\*(@| NOLINT)/ ? "for a tool" : "ordinary"
        } else if (line ~ /^\/\//) {
            line = ""
        } else {
            match(line, /^("([^"\\]|\\.)*"|'([^'\\]|\\.)*'|[^"'\/]+|.)/)
            result = result substr(line, 1, RLENGTH)
            bare = bare substr(line, 1, RLENGTH)
            line = substr(line, RLENGTH + 1)
        }
    }
    return result
}

function directive(line, rest,    word, name) {
    sub(/^ *# */, "", rest)
    match(rest, /^[a-z]*/)
    word = substr(rest, 1, RLENGTH)
    rest = substr(rest, RLENGTH + 1)
    gsub(/^ +| +$/, "", rest)
    if (word ~ /^(if|ifdef|ifndef|elif|else|endif)$/)
        return conditional(line, word, rest)
    if (!live[depth])
        return
    if (word == "include" && rest !~ /^</)
        return include(rest in macro ? macro[rest] : rest)
    match(rest, NAME)
    name = substr(rest, 1, RLENGTH)
    if (word == "define") {
        if (name in macro && "PP_T" in macro)
            keep("#undef " name)
        macro[name] = substr(rest, RLENGTH + 2)
        if (!shared && name !~ /^PP_/)
            private_macros = private_macros " " name
    } else if (word == "undef") {
        delete macro[name]
        sub(" " name "( |$)", " ", private_macros)
    }
    if (name !~ /^(POOLPROOF_.*_H|PP_TEMPLATE|PP_TYPES|PP_T)$/ || word !~ /^(define|undef)$/)
        keep(line)
}

function include(name) {
    gsub(/"/, "", name)
    if (open_conditions)
        fail("one of our files is included under a condition that only the compiler can settle")
    if (left_out == "" || name !~ left_out)
        read(locate(name))
}

# ---- Conditions ----

function conditional(line, word, condition) {
    if (word == "ifdef" || word == "ifndef")
        condition = (word == "ifndef" ? "!" : "") "defined " condition
    if (word ~ /^if/) {
        depth++
        taken[depth] = !live[depth - 1]
        is_open[depth] = live[depth - 1] && !is_settled(condition)
        open_conditions += is_open[depth]
    }
    if (is_open[depth]) {
        if (is_settled(condition))
            fail("a condition on types follows one on the target")
        live[depth] = 1
        keep(line)
    } else if (word != "endif") {
        live[depth] = !taken[depth] && (word == "else" || evaluate(condition) != 0)
        taken[depth] = taken[depth] || live[depth]
    }
    if (word ~ /^if/) {
        keeps_guard[depth] = word == "ifndef" && live[depth] && is_guard_of_a_part(condition)
        if (keeps_guard[depth])
            keep(line "\n#define " substr(condition, length("!defined ") + 1))
    } else if (word == "endif" && keeps_guard[depth]) {
        keep(line)
    }
    if (word == "endif")
        open_conditions -= is_open[depth--]
}

# poolproof/poolproof.h is no part: it has the fast path too.
function is_guard_of_a_part(condition) {
    return output == header && condition ~ / POOLPROOF_.*_H$/ && condition !~ /_POOLPROOF_H$/
}

function is_settled(condition) {
    for (; match(condition, NAME); condition = substr(condition, RSTART + RLENGTH))
        if (substr(condition, RSTART, RLENGTH) ~ SETTLED)
            return 1
    return 0
}

function column(number,    columns) {
    split(macro["PP_ROW"], columns, /, */)
    return columns[number]
}

function evaluate(condition,    value) {
    unread = condition
    value = operation(0)
    if (unread ~ /[^ ]/)
        fail("cannot evaluate " condition)
    return value
}

function next_token(    token) {
    sub(/^[ \\\n]+/, "", unread)
    match(unread, /^([A-Za-z0-9_]+|&&|\|\||==|!=|.)/)
    token = substr(unread, 1, RLENGTH)
    unread = substr(unread, length(token) + 1)
    return token
}

function precedence(sign) {
    return sign == "||" ? 1 : sign == "&&" ? 2 : sign == "|" ? 3 : sign == "&" ? 4 \
        : sign == "==" || sign == "!=" ? 5 : 0
}

function operation(above,    left, right, sign) {
    left = operand()
    while (precedence(sign = next_token()) > above) {
        right = operation(precedence(sign))
        left = sign == "||" ? left || right : sign == "&&" ? left && right \
            : sign == "==" ? left == right : sign == "!=" ? left != right \
            : sign == "&" ? common_bits(left, right) : left + right - common_bits(left, right)
    }
    unread = sign unread
    return left
}

function operand(    token, value) {
    token = next_token()
    if (token == "(") {
        value = operation(0)
        next_token()
        return value
    }
    if (token == "!")
        return !operand()
    if (token == "~")
        return 2 ^ 31 - 1 - operand()
    if (token == "defined") {
        if ((token = next_token()) != "(")
            return token in macro
        value = next_token() in macro
        next_token()
        return value
    }
    if (token ~ /^[0-9]+$/)
        return token + 0
    if (!(token in macro))
        fail("cannot evaluate " token " in a condition on types")
    unread = "(" (token == "PP_TYPE" ? column(1) : macro[token]) ")" unread
    return operand()
}

function common_bits(a, b) {
    return a && b ? a % 2 * (b % 2) + 2 * common_bits(int(a / 2), int(b / 2)) : 0
}

# ---- Names ----

function keep(line) {
    if ("PP_T" in macro && bare !~ /^ *# *define PP_T /)
        line = instantiated(line)
    kept[++kept_count] = line
    is_private[kept_count] = !shared && bare ~ /[^ ]/
}

function instantiated(line,    result, name) {
    while (match(line, "PP_NAME\\(" NAME "\\)")) {
        name = substr(line, RSTART + 8, RLENGTH - 9)
        if (line ~ "^#define " NAME "\\(([^)]*, )?" name "[,)]")
            break
        line = substr(line, 1, RSTART - 1) name "_" column(2) substr(line, RSTART + RLENGTH)
    }
    while (match(line, NAME)) {
        result = result substr(line, 1, RSTART - 1) \
            (substr(line, RSTART, RLENGTH) == "PP_T" ? column(3) : substr(line, RSTART, RLENGTH))
        line = substr(line, RSTART + RLENGTH)
    }
    return result line
}

# clang-format starts each definition at the margin, and indents the members of an enum.
function find_private_names(    i, line, in_enum) {
    split("", private_name)
    for (i = 1; i <= kept_count; i++) {
        if (!is_private[i])
            continue
        line = kept[i]
        if (line ~ /^static /)
            line = line " " kept[i + 1]
        if (line ~ /^(static|typedef|struct|union|enum|\}) / && match(line, NAME " *[[(=;{]"))
            note_private(substr(line, RSTART))
        else if (in_enum && match(line, NAME))
            note_private(substr(line, RSTART))
        in_enum = line ~ /^(typedef )?enum / || (in_enum && line !~ /^\}/)
    }
}

function note_private(line) {
    match(line, NAME)
    line = substr(line, 1, RLENGTH)
    if (line !~ /^(struct|union|enum|pp_.*|ppi_.*)$/)
        private_name[line]
}

# The members of a struct keep their names.
function prefixed(line, prefix, in_struct,    result, token) {
    while (match(line, /"([^"\\]|\\.)*"|\/\*([^*]|\*[^\/])*|(\.|->)?[A-Za-z0-9_]+/)) {
        token = substr(line, RSTART, RLENGTH)
        result = result substr(line, 1, RSTART - 1)
        line = substr(line, RSTART + RLENGTH)
        result = result (token in private_name && !(in_struct && line ~ /^[[;,]/) ? prefix : "") token
    }
    return result line
}

function flush(prefix,    i, in_struct, count, names) {
    gsub(/^src\/|\.c$/, "", prefix)
    gsub(/\//, "_", prefix)
    find_private_names()
    for (i = 1; i <= kept_count; i++) {
        in_struct = kept[i] ~ /^(typedef )?(struct|union) .*\{$/ || (in_struct && kept[i] !~ /^\}/)
        emit(is_private[i] ? prefixed(kept[i], prefix "_", in_struct) : kept[i])
    }
    count = split(private_macros, names, " ")
    for (i = 1; i <= count; i++) {
        emit("#undef " names[i])
        delete macro[names[i]]
    }
    kept_count = 0
    private_macros = ""
}
