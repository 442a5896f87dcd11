# shellcheck shell=sh
# Small inputs for every program, for the tests of what all five have in common.

make_inputs() {
    printf '10 PRINT "HI"\n20 GOTO 41\n50 STOP\n' >game.bas
    echo 'PROC Main() PrintE("HI") RETURN' >game.act
    zx80tok -g -Wno-missing-line game.bas
    zxtap -Wno-missing-line game.bas
    actionc -g game.act
    atrtool create game.atr game.xex
    printf 'load game.o\nexpect text "HI"\n' >game.play
}

# repeat COUNT TEXT
repeat() {
    awk -v count="$1" -v text="$2" 'BEGIN { while (count-- > 0) printf "%s", text }'
}
