#!/bin/sh
# Of the media that pass `player check` on an original ROM: how many does it blame on the free one?
# Usage: blamed.sh PLAYER ROM FOLDER...
# CART=FILE gives the original a cartridge as well, such as Atari's BASIC.
set -u
player=$1
rom=$2
shift 2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"$player" check --artifacts "$work/scripts" --rom "$rom" ${CART:+--cart "$CART"} "$@" >"$work/original" 2>/dev/null
"$player" check --artifacts "$work/scripts" "$@" >"$work/free" 2>/dev/null
echo "original ROM:  $(tail -n 1 "$work/original")"
echo "free firmware: $(tail -n 1 "$work/free")"

# Both list the same files in the same order.
awk 'NR == FNR { passes[FNR] = $1 == "ok"; next }
    passes[FNR] { all++; count[$1]++; if ($1 != "ok") print }
    END { printf "of %d that pass on the original: %d pass, %d are blamed, %d are not judged\n",
        all, count["ok"], count["FAIL"], count["?"] }' "$work/original" "$work/free"
