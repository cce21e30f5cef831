# shellcheck shell=bash
# Keeps Frama-C's output under a digest of all that it depends on; see docs/checking.md.

cache=${POOLPROOF_PROOF_CACHE-${XDG_CACHE_HOME:-~/.cache}/poolproof/proofs}
[[ $cache != [^/]* ]] || cache=$PWD/$cache

# Usage: fetch KEY   Unpacks the entry here. gzip's checksum shows damage, the key inside a mix-up.
fetch() {
    [ -n "$cache" ] && [ -f "$cache/$1.tar.gz" ] || return 1
    if ! tar -xzf "$cache/$1.tar.gz" key day log csv seen 2>/dev/null || [ "$(<key)" != "$1" ]; then
        echo "ignoring a damaged result: $cache/$1.tar.gz" >&2
        rm -f key day log csv seen
        return 1
    fi
    touch -c "$cache/$1.tar.gz" 2>/dev/null || true
}

# Usage: store KEY   A reader sees the whole entry or none.
store() {
    [ -n "$cache" ] || return 0
    local part=$cache/${PWD##*/}.part
    echo "$1" >key
    date -u +%F >day
    if ! { mkdir -p "$cache" && tar -czf "$part" key day log csv seen &&
        mv "$part" "$cache/$1.tar.gz"; }; then
        rm -f "$part"
        echo "could not keep the result in $cache; set POOLPROOF_PROOF_CACHE to another folder" >&2
    fi
}
