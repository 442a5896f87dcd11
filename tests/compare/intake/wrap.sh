#!/bin/sh
# wrap.sh TOOL FOLDER [STYLE]...: wraps each listing of the folder that builds, and counts those that
# then build to the same bytes. A style is "cut|fold|word|reflow WIDTH INDENT". Needs `make build/tests/reprint`.
set -eu
tool=$1
folder=$2
shift 2
[ $# -gt 0 ] || set -- 'cut 32 0' 'cut 40 0' 'cut 64 0' 'cut 38 4' 'cut 53 6' 'fold 32 0' \
    'word 64 2' 'word 40 0' 'word 32 0' 'reflow 40 5'
reprint=$(dirname "$0")/../../../build/tests/reprint
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

for listing in "$folder"/*; do
    # Print has no name or saved variables, and numbers every line of BASIC.
    printed=$scratch/${listing##*/}
    "$tool" --clean - <"$listing" 2>/dev/null |
        awk '!/^#/ || /^#!(machine|numbers)/' >"$printed"
    [ "${tool##*/}" = actionc ] || [ "$(grep -a -c '^ *[0-9]' "$printed")" -ge 10 ] || continue
    "$tool" - -o "$printed.want" <"$printed" 2>/dev/null || true
done
for style in "$@"; do
    exact=0 doubted=0 told=0 silent=0
    for want in "$scratch"/*.want; do
        listing=$folder/$(basename "$want" .want)
        # shellcheck disable=SC2086 # a style is three arguments
        "$reprint" $style <"${want%.want}" >"$scratch/wrapped"
        rm -f "$scratch/got"
        "$tool" - -o "$scratch/got" <"$scratch/wrapped" 2>"$scratch/said" || true
        if cmp -s "$want" "$scratch/got"; then
            exact=$((exact + 1))
            if grep -q Wwrapped-row "$scratch/said"; then doubted=$((doubted + 1)); fi
        elif grep -q -e Wwrapped-row -e error: "$scratch/said"; then
            told=$((told + 1))
            echo "wrong, with a message: $style $listing" >&2
        else
            silent=$((silent + 1))
            echo "WRONG IN SILENCE: $style $listing" >&2
        fi
    done
    echo "$style: $exact of $((exact + told + silent)) exact ($doubted with a warning)," \
        "$told wrong with a message, $silent wrong in silence"
done
