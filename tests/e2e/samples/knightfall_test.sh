#!/bin/sh
# Knightfall: its script, on our BASIC and on any that ATARI_BASIC_ROMS names.
. "$ROOT/tests/e2e/lib.sh"

SAMPLE=$ROOT/samples/atari/knightfall

two_games() {
    cp "$SAMPLE.play" "$SAMPLE.screen" .
    ataritok -Werror -g "$SAMPLE.bas" -o knightfall.bas
    atrtool create knightfall.atr --boot knightfall.bas
    exits 0 player test --coverage lcov --media knightfall.atr "$@" knightfall.play
    contains out "(100%)"
    lacks out "only in part"
}

check "a lost game and a won one run every statement" two_games
for rom in ${ATARI_BASIC_ROMS:-}; do
    check "so they do on ${rom##*/}" two_games --cart "$rom"
done
