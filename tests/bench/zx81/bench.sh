#!/bin/sh
# bench.sh RACE PLAYER ZX80TOK [ROM]: our ZX81 BASIC beside the original ROM, in SLOW and in FAST.
set -eu
race=$1 player=$2 zx80tok=$3 rom=${4:-}
if [ -z "$rom" ]; then
    echo "ZX81 BASIC beside the original ROM: not measured; give ZX81_ROM=FILE"
    exit 0
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

for listing in "$(dirname "$0")"/*.b81; do
    for pace in SLOW FAST; do
        echo "1 $pace" | cat - "$listing" | "$zx80tok" --machine zx81 - -o "$work/p.p"
        "$race" 3 "$player" run --for 100s "$work/p.p" -- \
            "$player" run --for 100s --rom "$rom" "$work/p.p" >"$work/rows"
        awk -v what="$(basename "$listing" .b81) in $pace" 'NR == 1 { ours = $1 } NR == 2 {
            printf "ZX81 BASIC, %s: %.1f ms; the original ROM %.0f ms; %.1f times as fast; target 20\n",
                what, ours, $1, $1 / ours }' "$work/rows"
    done
done
