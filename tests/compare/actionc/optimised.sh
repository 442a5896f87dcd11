#!/bin/sh
# optimised.sh GENERATOR FIRST LAST: compares what programs print with and without -O. GENERATOR is
# `generate` or `ordinary`, and makes a program from each seed. Our tools must be on PATH.
set -u
generator=$1 seed=$2 last=$3
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# run NAME [OPTION]: `generate` ends its programs in an endless loop, for the cartridge's sake.
run() {
    actionc ${2:+"$2"} "$work/p.act" -o "$work/p.xex" 2>"$work/messages" &&
        player run "$work/p.xex" >"$work/$1" 2>"$work/messages" </dev/null
}

same=0 unfit=0 different=0
while [ "$seed" -le "$last" ]; do
    "$generator" "$seed" | sed 's/DO OD$/RETURN/' >"$work/p.act"
    if ! run plain; then
        unfit=$((unfit + 1))
    elif run optimised -O && [ -s "$work/plain" ] && cmp -s "$work/plain" "$work/optimised"; then
        same=$((same + 1))
    else
        echo "seed $seed differs"
        different=$((different + 1))
    fi
    seed=$((seed + 1))
done
echo "$same printed the same, $unfit did not build or end without -O, $different differed"
[ "$different" -eq 0 ] && [ "$same" -gt 0 ]
