#!/bin/sh
# What the run-time library does that a program cannot print.
. "$ROOT/tests/e2e/lib.sh"
. "$ROOT/tests/e2e/actionc/figure.sh"

# cycles STATEMENTS: those of a program with just these.
cycles() {
    echo "PROC F(CARD a,b) RETURN PROC Main() $1 RETURN" >p.act
    actionc p.act
    player run p.xex --stats stats
    figure program_cycles stats
}

calls_keep_time() {
    took=$(($(cycles 'F(300,400) F(300,400)') - $(cycles 'F(300,400)')))
    [ $((took >= 174 && took <= 184)) = 1 ] || fail "$took cycles, where the cartridge takes 179"
}
check "a call with four bytes of arguments costs what the cartridge's does" calls_keep_time

arguments_cross_pages() {
    echo 'PROC F(CARD a,b) PrintCE(a+b) RETURN PROC Main() F(300,400) RETURN' >p.act
    for low in F0 F1 F2 F3 F4 F5 F6 F7 F8 F9; do
        actionc p.act --origin "0x20$low"
        player run p.xex >out
        echo 700 | holds out
    done
}
check "arguments are stored wherever a page ends in a routine's entry" arguments_cross_pages

sndrst_silences() {
    echo 'BYTE ch=764 PROC Main() Sound(3,100,10,8) WHILE ch=255 DO OD SndRst() DO OD' >p.act
    actionc p.act
    printf 'load p.xex\nexpect sound\npress A\nrun 5f\nexpect no sound\n' >p.play
    player test p.play
}
check "Sound plays the last voice, and SndRst stops it" sndrst_silences
