# Takes the line markers, blank lines, indentation and comments out of preprocessed C. Annotations
# stay, without their own comments. Line N of the file `places` says where line N of the output came from.

# Moves the first n characters of the input line to the output line.
function keep(n) {
    kept = kept substr(rest, 1, n)
    rest = substr(rest, n + 1)
}

inside != "comment" && /^ *# *[0-9]+( |$)/ {
    match($0, /[0-9]+/)
    line = substr($0, RSTART, RLENGTH) + 0
    if (split($0, quoted, "\"") > 1)
        file = index(quoted[2], root "/") == 1 ? substr(quoted[2], length(root) + 2) : quoted[2]
    sub(/^\.\//, "", file)
    sub(/^include\/poolproof\/spec\//, "spec/", file)
    next
}

{
    kept = kept == "/*@" ? "/*@ " : ""
    rest = $0
    while (rest != "") {
        if (inside) {
            end = index(rest, "*/")
            n = end ? end + 1 : length(rest)
            if (inside != "annotation")
                rest = substr(rest, n + 1)
            else if ((remark = index(rest, "//")) && remark < n) {
                keep(remark - 1)
                rest = end ? substr(rest, end - remark + 1) : ""
                continue
            } else
                keep(n)
            if (end)
                inside = ""
        } else if (match(rest, /^([^"'\/]+|"([^"\\]|\\.)*"|'([^'\\]|\\.)*'|\/\/@.*)/)) {
            keep(RLENGTH)
        } else if (rest ~ /^\/\*@/) {
            keep(3)
            inside = "annotation"
        } else if (rest ~ /^\/\*/) {
            rest = substr(rest, 3)
            kept = kept " "
            inside = "comment"
        } else if (rest ~ /^\/\//) {
            rest = ""
        } else {
            keep(1)
        }
    }
    gsub(/^[ \t]+|[ \t]+$/, "", kept)
    sub(/^\/\*@[ \t]+/, "/*@ ", kept)
    if (kept != "" && kept != "/*@") {
        print kept
        print file ":" line >places
    }
    line++
}
