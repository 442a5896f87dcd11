#!/bin/sh
# Pawn Storm, the ZX81's sample. ZX81_ROM may name Sinclair's ROM, to play it on that too.
. "$ROOT/tests/e2e/lib.sh"

build() {
    cp "$ROOT"/samples/zx81/pawn-storm.* .
    zx80tok -Werror pawn-storm.bas -o game.p
}

plays() {
    build
    exits 0 player test --media game.p pawn-storm.play
    [ -z "${ZX81_ROM:-}" ] || exits 0 player test --rom "$ZX81_ROM" --media game.p pawn-storm.play
}
check "Pawn Storm plays its script" plays

random_keys() {
    build
    exits 0 player check game.p
}
check "and stands up to random keys" random_keys
