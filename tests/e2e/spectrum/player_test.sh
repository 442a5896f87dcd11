#!/bin/sh
# The player on Spectrum tapes.
. "$ROOT/tests/e2e/lib.sh"

# tape [OPTION]...: builds standard input into a.tap.
tape() {
    cat >a.bas
    zxtap "$@" a.bas -o a.tap
}

console() {
    tape --autostart 10 <<'END'
10 INPUT "Name? ";n$: FOR i=1 TO 30: PRINT n$;i: NEXT i
20 IF INKEY$="" THEN GO TO 20
30 PRINT INKEY$;" is a line that is longer than the screen is wide"
END
    printf '£x\nK\n' | exits 0 player run a.tap
    {
        printf 'Name? '
        seq 30 | sed 's/^/£x/'
        echo "K is a line that is longer than the screen is wide"
    } | holds out
}
check "a program runs as a console program, through \"scroll?\"" console

no_drive() {
    echo '10 PRINT "a"' | tape
    mkdir files
    atrtool create disk.atr
    exits 0 player run --folder files --drive disk.atr a.tap
    contains err "files: warning: left out, since the Spectrum has no disk drive [-Wskipped-file]"
    contains err "disk.atr: warning: left out"
}
check "a folder or a disk is not ignored in silence" no_drive

error_report() {
    printf '10 PRINT "a"\n20 LET a=1: RETURN\n' | tape
    exits 1 player run a.tap
    echo a | holds out
    contains err "report 7 at line 20, statement 2: RETURN without GOSUB"
}
check "a tape with no autostart line is run, and its report is Sinclair's" error_report

saved_variables() {
    printf '#!var a=5\n10 PRINT a\n' | tape
    exits 0 player run a.tap
    echo 5 | holds out
}
check "but one that has variables keeps them" saved_variables

seeds() {
    printf '10 PRINT RND: RANDOMIZE : PRINT RND\n' | tape
    player run --seed 7 a.tap >first
    player run --seed 7 a.tap | holds first
    player run --seed 8 a.tap >other
    contains first .0091400146
    [ -z "$(sort first other | uniq -d)" ] || fail "the seeds give a number in common"
}
check "the seed decides RND, after RANDOMIZE too" seeds

small_machine() {
    echo "10 PRINT PEEK 23732+256*PEEK 23733" | tape
    exits 0 player run --ram 16k a.tap
    echo 32767 | holds out
    exits 2 player run --ram 64k a.tap
    contains err "16K or 48K"
}
check "a Spectrum has 16K or 48K" small_machine

saved_and_loaded() {
    tape <<'END'
10 LET n=0
20 LET n=n+1: PRINT "run ";n: IF IN 31<>16 THEN STOP
30 SAVE "again" LINE 20
END
    cat >a.play <<'END'
load a.tap
hold joy 0 fire
expect text "Start tape"
press ENTER
expect stop 0 at 30
save b.tap
release joy 0 fire
load b.tap
expect stop 9 at 20
expect text "Program: again" at 1,0
expect text "run 2"
END
    exits 0 player test a.play
}
check "a saved program loads again with its variables" saved_and_loaded

full_tape() {
    echo '10 SAVE "a" CODE 0,60000: GO TO 10' | tape
    exits 3 player run a.tap
    contains err "line 10, statement 1: the program has saved more than the tape can hold"
}
check "saving without end is stopped, with the reason" full_tape

damaged_tape() {
    echo "10 REM abcdef" | tape
    printf X | dd of=a.tap bs=1 seek=30 conv=notrunc 2>/dev/null
    exits 1 player run a.tap
    contains err "block 2: the check byte is wrong"
    printf '\3\0\377A\276' >a.tap
    exits 1 player run a.tap
    contains err "there is no program on this tape"
}
check "a tape that does not load is refused with the cause" damaged_tape

wrong_roms() {
    echo "10 STOP" | tape
    exits 1 player run --rom a.bas a.tap
    contains err "has 16384 bytes"
    dd if=/dev/zero of=blank.rom bs=16384 count=1 2>/dev/null
    exits 3 player run --rom blank.rom a.tap
    contains err "does not start BASIC"
    exits 3 player run --machine ts2068 --rom blank.rom a.tap
    contains err "or its own two ROMs"
}
check "a missing or wrong ROM is named" wrong_roms

# Register R counts fetches, so any change of pace shows in it. The figures are those of 0.1.0.
released_pace() {
    tape <<'END'
10 DATA 237,95,79,6,0,201
20 FOR a=4e4 TO 40005: READ b: POKE a,b: NEXT a
30 FOR i=1 TO 5: PRINT USR 4e4;" ";: LET x=SIN i: PAUSE 2: NEXT i
40 FOR i=1 TO 900: NEXT i: PRINT USR 4e4;" ";PEEK 23672
END
    exits 0 player run --stats stats.json a.tap
    echo "124 118 97 98 76 42 246" | holds out
    contains stats.json '"cycles":18240771'
}
check "OpenSE keeps the pace that stored scripts were made at" released_pace
