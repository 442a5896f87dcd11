#!/bin/sh
# bench.sh RACE FRAMES BIN SHARED: the Atari in Killer Chess, and a whole run of one line.
set -eu
race=$1 frames=$2 bin=$3 game=$4/articles/killer-chess
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

if [ -f "$game.txt" ]; then
    "$bin/actionc" -Wno-and-or --article --errata "$game.errata" "$game.txt" -o "$work/killer.xex"
    "$bin/atrtool" create "$work/killer.atr" --boot "$work/killer.xex"
    # atari800 keeps its settings at home, and talks about them.
    HOME=$work "$frames" "$work/killer.atr" >"$work/rows"
    grep '^Atari' "$work/rows"
else
    echo "Atari, Killer Chess: not measured; give SHARED=FOLDER"
fi

echo 'PROC Main() PrintE("HELLO") RETURN' >"$work/one.act"
"$bin/actionc" "$work/one.act"
"$race" 101 "$bin/player" run "$work/one.xex" >"$work/rows"
awk '{ printf "player run of one line, Atari: %.2f ms and %.1f MB; target under 10 ms and 16 MB\n",
       $1, $2 / 1024 }' "$work/rows"
