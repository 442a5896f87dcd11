#!/bin/sh
# bench.sh RACE PLAYER ATARITOK [OS.rom BASIC.rom]: our Atari BASIC beside revision C, in our player.
set -eu
race=$1 player=$2 ataritok=$3 os=${4:-} basic=${5:-}
frames=20000
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

if [ -z "$basic" ]; then
    echo "Atari BASIC beside revision C: not measured; give ATARI_OS_ROM=FILE ATARI_BASIC_ROM=FILE"
    exit 0
fi
for listing in "${0%/*}"/*.txt; do
    "$ataritok" "$listing" -o "$work/p.bas"
    "$race" 5 "$player" run --for ${frames}f "$work/p.bas" -- \
        "$player" run --for ${frames}f --rom "$os" --cart "$basic" "$work/p.bas" >"$work/rows"
    awk -v what="$(basename "$listing" .txt)" -v frames=$frames 'NR == 1 { ours = $1 } NR == 2 {
        printf "Atari BASIC, %s: %.0f frames/s; revision C %.0f; %.1f times as fast; target 2\n",
            what, 1000 * frames / ours, 1000 * frames / $1, $1 / ours }' "$work/rows"
done
