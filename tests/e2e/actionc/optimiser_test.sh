#!/bin/sh
# actionc -O: the same results in fewer cycles and bytes. Cycles are emulated, so nothing is timed.
# shellcheck source=tests/e2e/lib.sh
. "$ROOT/tests/e2e/lib.sh"
# shellcheck source=tests/e2e/actionc/figure.sh
. "$ROOT/tests/e2e/actionc/figure.sh"

# measure SOURCE [OPTION]: sets `cycles` and `bytes`, and leaves what it printed in `out`.
measure() {
    actionc "$@" -o p.xex --stats sizes --listing listing
    player run p.xex --stats run >out
    cycles=$(figure program_cycles run) bytes=$(figure program_bytes sizes)
}

beats_plain_code() {
    measure "$1"
    plain_cycles=$cycles plain_bytes=$bytes
    mv out plain
    measure "$1" -O
    diff -u plain out
    [ $((cycles * 2)) -le "$plain_cycles" ] || fail "$cycles cycles, from $plain_cycles"
    [ $((bytes * 5)) -le $((plain_bytes * 4)) ] || fail "$bytes bytes, from $plain_bytes"
}
for file in "$ROOT"/tests/bench/actionc/programs/*.act; do
    check "${file##*/} prints the same in half the cycles" beats_plain_code "$file"
done

agrees_on_generated_programs() {
    "$ROOT/tests/compare/actionc/optimised.sh" "$BUILD/tests/compare/actionc/$1" 1 "$2"
}
check "ordinary generated programs print the same" agrees_on_generated_programs ordinary 40
check "so do those that are full of addresses" agrees_on_generated_programs generate 10

# The call and the printing are optimised, so a few cycles go.
keeps_its_time() {
    echo "BYTE b,k CARD c INT i PROC Main() $1 PrintCE(c) RETURN" >p.act
    measure p.act
    plain_cycles=$cycles
    measure p.act -O
    [ "$plain_cycles" -gt 20000 ] || fail "$plain_cycles cycles are no delay"
    off=$((cycles - plain_cycles))
    [ $((${off#-} * 100)) -le "$plain_cycles" ] || fail "$cycles cycles, from $plain_cycles"
}
for delay in 'FOR c=1 TO 2000 DO OD' 'i=3000 FOR c=1 TO i/2 STEP 1 DO OD' \
    'FOR k=1 TO 20 DO FOR b=1 TO 100 DO OD OD' 'c=2000 WHILE c>0 DO c==-1 OD' \
    'FOR k=1 TO 9 DO b=0 DO b=b+1 UNTIL b=0 OD OD' 'DO c==+1 UNTIL c=900 OR Peek(764)#255 OD'; do
    check "a delay keeps its time: $delay" keeps_its_time "$delay"
done

drops_what_is_not_reached() {
    cat >p.act <<'END'
PROC Unused() BYTE ARRAY big(200) Graphics(8) PrintE("never") RETURN
PROC Main() IF 1>2 THEN Unused() FI PutE() RETURN
END
    measure p.act -O
    lacks listing Graphics:
    cat >p.act <<'END'
PROC Unused() BYTE ARRAY big(200) Graphics(8) PrintE("never") RETURN
PROC Main() PutE() RETURN
END
    measure p.act -O
    [ "$bytes" -le 8 ] || fail "$bytes bytes"
}
check "a routine that is never called takes no room" drops_what_is_not_reached

says_what_stays_plain() {
    cat >p.act <<'END'
PROC Block() [$EA] RETURN
PROC Hook() PutE() RETURN
INT FUNC Sum(INT n) IF n=0 THEN RETURN(0) FI RETURN((n+0)+Sum(n-1))
PROC Main() CARD c c=Hook Block() PrintIE(Sum(4)) RETURN
END
    measure p.act -O
    holds out <<'END'
10
END
    grep 'not optimised' listing >reasons
    holds reasons <<'END'
; not optimised: it has a code block, a SET or an address of its own
; not optimised: its address is taken, or that of a routine which leads to it
; not optimised: it calls itself in the middle of an expression
END
}
check "the listing says why a routine stays plain" says_what_stays_plain

scripts_see_globals() {
    cat >p.act <<'END'
BYTE lives=[3], unset CARD score CARD ARRAY best(3)
PROC Main()
  BYTE i
  FOR i=0 TO 2 DO score==+100 best(i)=score lives==-1 GetD(7) unset==+lives OD
  Sound(i+1,0,0,0)
RETURN
END
    cat >p.play <<'END'
load p.xex
expect input
expect mem lives == 2 within 0f
expect mem unset == 0 within 0f
type "ab"
expect mem word best == 100 200 300
expect mem word score == 300 within 0f
END
    actionc -O -g p.act
    player test p.play
    printf 'abc\n' | exits 1 player run p.xex
    contains err 'p.act:5:3: error'
}
check "scripts see the globals, and an error has its row" scripts_see_globals

too_much_is_refused() {
    awk 'BEGIN { print "CARD s PROC Main()"; for (i = 0; i < 20000; i++) print "s==+PeekC(s)" }' >p.act
    exits 1 actionc -O p.act
    contains err 'does not fit'
}
check "a program that is far too large is refused" too_much_is_refused
