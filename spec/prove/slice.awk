# Leaves out the types, prototypes and logic definitions that a flattened file does not use, so that
# a change to one of them proves nothing again. Functions, variables and lemmas all stay. What is
# left out can only be missed, never assumed: Frama-C then stops at the unknown name.
#
#   awk -v places=KEPT-PLACES -f slice.awk PLACES FLATTENED

function begin_item(is_logic) {
    items++
    logic[items] = is_logic
}

function words_of(text, words) {
    return split(text, words, /[^A-Za-z0-9_]+/)
}

function last_word(text, words, n) {
    sub(/[^A-Za-z0-9_]+$/, "", text)
    n = words_of(text, words)
    return words[n]
}

# The names by which other items can refer to this one; none if it always stays.
function names_of(item, text, is_type) {
    text = code[item]
    if (logic[item]) {
        if (text ~ /^lemma /)
            return ""
        is_type = sub(/^type /, "", text) # then its constructor is a name too
        sub(is_type ? "[(].*" : "[({=].*", "", text)
        return is_type ? text : last_word(text)
    }
    if (text ~ /^(typedef )?enum /)
        return text
    if (sub(/^typedef struct /, "", text) && sub(/[{].*[}]/, " ", text))
        return text
    if (code[item] ~ /^typedef [^(,\[]*$/)
        return last_word(text)
    gsub(/__attribute__ *\(\([^)]*\)\)/, "", text)
    if (text !~ /^[^={]*\) *; *$/ || code[item] ~ /^typedef|\(\*/)
        return ""
    return last_word(substr(text, 1, index(text, "(")))
}

function keep(item, words, n, i, owners, m, j) {
    if (item in kept)
        return
    kept[item]
    n = words_of(whole[item], words)
    for (i = 1; i <= n; i++) {
        m = split(defined_by[words[i]], owners, " ")
        for (j = 1; j <= m; j++)
            keep(owners[j])
    }
}

NR == FNR {
    place[NR] = $0
    next
}

{
    line = $0
    if (!in_c && !in_logic && line ~ /^\/\*@ *(logic|predicate|lemma|type) /) {
        in_logic = 1
        sub(/^\/\*@ */, "", line)
    }
    if (in_logic) {
        in_logic = !sub(/ *\*\/$/, "", line)
        if (line == "")
            next
        if (line ~ /^(logic|predicate|lemma|type) /)
            begin_item(1)
        code[items] = code[items] line " "
    } else {
        if (!in_c)
            begin_item(0)
        bare = line
        gsub(/"([^"\\]|\\.)*"|'([^'\\]|\\.)'/, "", bare)
        if (in_annotation)
            bare = "/*@" bare
        gsub(/\/\*@([^*]|\*+[^*\/])*\*+\/|\/\/@.*/, "", bare)
        in_annotation = sub(/\/\*@.*/, "", bare)
        depth += gsub(/[{]/, "{", bare) - gsub(/[}]/, "}", bare)
        if (bare != "")
            code[items] = code[items] bare " "
        in_c = in_annotation || depth > 0 || bare !~ /^#|[;}] *$/
    }
    whole[items] = whole[items] line "\n"
    origin[items] = origin[items] place[FNR] "\n"
}

END {
    for (item = 1; item <= items; item++) {
        n = words_of(names[item] = names_of(item), words)
        for (i = 1; i <= n; i++)
            if (words[i] ~ /^[A-Za-z_]/ && words[i] != "enum" && words[i] != "typedef")
                defined_by[words[i]] = defined_by[words[i]] " " item
    }
    for (item = 1; item <= items; item++)
        if (names[item] == "")
            keep(item)
    for (item = 1; item <= items; item++) {
        if (!(item in kept))
            continue
        text = substr(whole[item], 1, length(whole[item]) - 1)
        print logic[item] ? "/*@ " text " */" : text
        printf "%s", origin[item] >places
    }
}
