#!/bin/sh
# many.sh FOLDER: makes 50 slips at once, each in a row of its own, in every ACTION! listing of the
# folder that builds and has 250 rows or more. Counts the rows that a message then points at.
# Needs `make build/tests/slip`.
set -eu
slip=$(dirname "$0")/../../../build/tests/slip
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
made=0 found=0

for listing in "$1"/*; do
    actionc --clean - <"$listing" >"$scratch/text" 2>/dev/null || continue
    [ "$(wc -l <"$scratch/text")" -ge 250 ] || continue
    actionc --check - <"$scratch/text" 2>/dev/null || continue
    : >"$scratch/rows"
    for seed in $(seq 12); do
        for kind in 0O O0 1l l1 I1 Il S5 5S B8 "\$S"; do
            [ "$(wc -l <"$scratch/rows")" -lt 50 ] || break
            "$slip" action code "$seed" "$kind" <"$scratch/text" >"$scratch/next" 2>"$scratch/place" || continue
            read -r row _ <"$scratch/place"
            ! grep -qx "$row" "$scratch/rows" || continue
            echo "$row" >>"$scratch/rows"
            mv "$scratch/next" "$scratch/text"
        done
    done
    actionc --check - <"$scratch/text" 2>&1 | sed -n 's/^<stdin>:\([0-9]*\):.*/\1/p' >"$scratch/named"
    made=$((made + $(wc -l <"$scratch/rows")))
    found=$((found + $(grep -cxFf "$scratch/named" "$scratch/rows" || true)))
done
echo "$found of $made slips were pointed at"
