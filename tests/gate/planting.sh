# shellcheck shell=bash
# Plants one fault at a time in a copy of the source, and demands that the gate fails for the right
# reason. The script's arguments, if any, choose faults by a part of their description.

source_dir=$(cd "$(dirname "$0")/../.." && pwd)
wanted=("$@")
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
cd "$copy" || exit

is_wanted() {
    local part
    for part in "${wanted[@]}"; do
        [[ $1 != *"$part"* ]] || return 0
    done
    [ ${#wanted[@]} = 0 ]
}

# Usage: copy_source PATH...
copy_source() {
    rm -rf ./*
    (cd "$source_dir" && cp -R --parents "$@" "$copy")
    chmod -R u+w .
}

# Usage: fails WHAT REASON COMMAND...
fails() {
    local what=$1 reason=$2
    shift 2
    if "$@" >output 2>&1 || ! grep -q -- "$reason" output; then
        cat output >&2
        echo "FAILED  the gate let $what through, or did not say '$reason'" >&2
        exit 1
    fi
    echo "caught  $what"
}
