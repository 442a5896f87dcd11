#!/bin/sh
# Our Atari BASIC gives what revision C gave. ATARI_PLAYER_FLAGS may name Atari's ROMs, with --rom
# alone to run ours on that OS, or with --cart too to check the measured files themselves.
# shellcheck disable=SC2016 # the quoted dollars are BASIC's
. "$ROOT/tests/e2e/lib.sh"

measured=$MEASURED/atari-basic
tab=$(printf '\t')

# play STATUS [ARGUMENT]...
play() {
    play_status=$1
    shift
    # shellcheck disable=SC2086 # several flags
    exits "$play_status" player run ${ATARI_PLAYER_FLAGS:-} --timeout 300s "$@"
}

# Builds standard input as game.bas.
build() {
    ataritok --keep-refused - -o game.bas 2>built
}

# Atari's 10^9 is one short, and ours is right.
prints_the_same() {
    if [ -f "$1.bas" ]; then cp "$1.bas" game.bas; else build <"$1.lst"; fi
    if [ -f "$1.in" ]; then cp "$1.in" answers; else : >answers; fi
    if [ -f "$1.err" ]; then
        play 1 game.bas <answers
        read -r number line <"$1.err"
        contains err "report $number at line $line,"
    else
        play 0 game.bas <answers
    fi
    sed 's/65536 999999999 /65536 1000000000 /' "$1.out" | holds out
}

# Prints each expression of standard input, or the number of its error.
evaluate() {
    awk 'BEGIN { print "1 N=10:GOTO 3"; print "2 PRINT \"error \";PEEK(195):N=N+1"; print "3 TRAP 2:GOTO N" }
        { printf "%d PRINT %s:N=N+1:GOTO 3\n", NR + 9, $0 }
        END { printf "%d END\n", NR + 10 }' | build
    play 0 game.bas
}

# Only these differ: the large whole powers that Atari's gets wrong.
expressions() {
    sed 1d "$measured/expressions.tsv" >rows
    cut -f 1 rows | evaluate
    paste rows out | awk -F "$tab" '$2 "" != $3 "" { printf "%s=%s ", $1, $3 }' >different
    printf '%s ' 20^5=3200000 1^1000=1 2^33=8589934590 10^10=1E+10 3^20=3486784400 \
        626^3=245314376 37^5=69343957 72^4=26873856 920^3=778688000 | holds different
}

whole_powers() {
    build <<'END'
10 FOR B=-40 TO 40:P=1:FOR E=0 TO 33:IF ABS(P)>=1E+10 THEN 40
20 IF B^E<>P THEN PRINT B;"^";E
30 N=N+1:P=P*B:NEXT E
40 NEXT B:PRINT N;" ";10^50;" ";(-1)^1E+09;" ";(-1)^101
END
    play 0 --timeout 600s game.bas
    echo "862 1E+50 1 -1" | holds out
}

# takes_its_time PASSES LINES-BEFORE STATEMENTS FRAMES
takes_its_time() {
    awk -v passes="$1" -v before="$2" -v body="$3" 'BEGIN {
        for (i = 1; i <= before; i++) print i, "REM"
        print "1000 GRAPHICS 0:DIM A$(300),M(9,9):POKE 19,0:POKE 20,0"
        print "1010 FOR I=1 TO " passes ":" body
        print "1020 NEXT I:T=PEEK(20)+256*PEEK(19):PRINT :PRINT T:END"
        print "1030 RETURN :DATA 12" }' | build
    play 0 game.bas
    frames=$(tail -n 1 out)
    [ $((100 * frames >= 97 * $4 && 100 * frames <= 103 * $4)) = 1 ] || fail "$frames frames, not $4"
}

# session LINE...: types them at READY, with a DOS.
session() {
    atrtool create dos.atr --dos builtin
    printf '%s\n' "$@" | play 0 --machine 800xl-basic dos.atr
    grep -v '^$' out | tr '\n' '|' >printed
}

direct_mode() {
    session '20 STOP:?"NO"' '10 X=6:?"A"' '30 ?X*7' '5 OOPS' 5 RUN 'X=X+1' CONT 'SAVE"D:P"' NEW L. \
        'LOAD"D:P"' 'L.20' 'FOR I=1 TO 2:?I;:N.I'
    printf '%s|' READY '5 ERROR-   OOPS█' A 'STOPPED  AT LINE 20' READY 49 READY READY READY \
        READY READY '20 STOP :? "NO"' READY 12 READY | holds printed
}

reset_and_protection() {
    printf '10 PRINT "KEPT"\n' | build
    printf '%s\n' "load game.bas" "expect stop" "press RESET" "expect input" 'type "RUN\n"' \
        'expect text "KEPT"' "expect stop" 'type "POKE 202,1\n"' "run 20f" 'type "?FRE(0)>30000;PEEK(136)-PEEK(130)\n"' \
        'expect text "11"' >game.play
    exits 0 player test game.play
}

# A line of size 0 stops every search beyond it, as it does on an Atari.
endless_search() {
    printf '%s\n' '10 POKE PEEK(138)+256*PEEK(139)+2,0:PRINT "BEFORE":GOTO 20' '20 PRINT "AFTER"' | build
    play 0 --for 5s game.bas
    echo BEFORE | holds out
}

endless_fill() {
    printf '%s\n' '10 GRAPHICS 3:PRINT "BEFORE":PLOT 1,1:POSITION 1,2:XIO 18,#6,0,0,"S:":PRINT "AFTER"' | build
    play 0 --for 5s game.bas
    echo BEFORE | holds out
}

for listing in "$measured"/probes/*.lst "$measured"/running/*.lst; do
    check "${listing##*/} prints what it did on revision C" prints_the_same "${listing%.lst}"
done
check "expressions give revision C's digits" expressions
check "whole powers are right" whole_powers
sed 1d "$measured/times.tsv" | while IFS=$tab read -r passes before body frames; do
    check "$body after $before lines takes revision C's time" \
        takes_its_time "$passes" "$before" "$body" "$frames" </dev/null
done
check "lines are typed, run, continued, saved and loaded" direct_mode
check "RESET keeps the program, and POKE 202,1 wipes it" reset_and_protection
check "a line of size 0 hangs a search, and not the player" endless_search
check "a fill with colour 0 hangs, as on an Atari" endless_fill
