# shellcheck shell=bash
# Plants one fault at a time in a copy of the source, and demands that the gate fails for the right
# reason. The script's arguments, if any, choose faults by a part of their description.

source_dir=$(cd "$(dirname "$0")/../.." && pwd)
wanted=("$@")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export POOLPROOF_PROOF_CACHE=$scratch/cache
copy=$scratch/tree
mkdir "$copy"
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

# Usage: plant FILE SED-SCRIPT
plant() {
    if [ ! -f "$1" ] || sed "$2" "$1" | cmp -s - "$1"; then
        echo "FAILED  '$2' does not apply to $1; if the code has moved, mend ${0##*/}" >&2
        exit 1
    fi
    sed -i "$2" "$1"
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
