#!/bin/sh
# The published game, from its article to a disk that plays.
. "$ROOT/tests/e2e/lib.sh"

build() {
    need_shared
    game=$SHARED/articles/killer-chess
    exits 0 actionc -g -Wno-and-or --article --errata "$game.errata" "$game.txt" -o killer.xex "$@"
    holds err </dev/null
    atrtool create killer.atr --boot killer.xex
}

plays() {
    build "$@"
    player test --media killer.atr "$game.play"
}
check "Killer Chess builds without a warning, and passes its script" plays
check "so it does at another address, and under --strict" plays --origin 0x40F3 --strict
check "so it does with -O, at the same pace" plays -O

the_knight_is_mended() {
    need_shared
    build --errata "$SHARED/articles/killer-chess-knight.errata"
    exits 1 player test --media killer.atr "$game.play"
    # shellcheck disable=SC2016 # an address
    contains err 'expect mem $BEED == $45 $0F $0A 0 0 0 0 0 $0C $46'
}
check "with the second errata file, the knight cannot take the king" the_knight_is_mended
