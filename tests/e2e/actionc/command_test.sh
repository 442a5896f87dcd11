#!/bin/sh
# The command line, the files that it writes, and how a program starts and stops.
# shellcheck disable=SC2016 # $ starts ACTION!'s hex numbers
. "$ROOT/tests/e2e/lib.sh"
. "$ROOT/tests/e2e/actionc/figure.sh"

# cycles STATEMENTS OPTION: those of a program with just these.
cycles() {
    echo "BYTE b,n=[100] CARD c PROC Main() $1 RETURN" >p.act
    actionc p.act "$2"
    player run p.xex --stats stats
    figure program_cycles stats
}

empty_loops_keep_time() {
    for origin in 0x2000 0x20E0 0x20EC 0x20F2; do
        empty=$(cycles '' --origin=$origin)
        took=$(($(cycles 'FOR c=1 TO 2000 DO OD' --origin=$origin) - empty))
        [ $((took >= 48070 && took <= 48110)) = 1 ] || fail "CARD loop at $origin: $took"
        took=$(($(cycles 'FOR b=1 TO 100 DO OD' --origin=$origin) - empty))
        [ $((took >= 1810 && took <= 1830)) = 1 ] || fail "BYTE loop at $origin: $took"
    done
}
check "empty loops cost what the cartridge's do, wherever they lie" empty_loops_keep_time

includes_are_found() {
    mkdir -p src lib/Sub
    echo 'INCLUDE "D2:ONE.ACT" INCLUDE "H6:sub>two.act" PROC Main() One() Two() RETURN' >src/main.act
    echo 'INCLUDE "Three" PROC One() PrintBE(three) RETURN' >src/one.act
    printf 'PROC Two()\233PrintE("\324wo")\233RETURN\233' >lib/Sub/TWO.ACT
    echo 'BYTE three=[3]' >lib/three
    exits 1 actionc src/main.act
    contains err 'src/one.act:1:9: error: cannot find "Three"'
    contains err 'src/main.act:1:9: note: included from here'
    actionc -I lib src/main.act -MF deps
    echo 'src/main.xex: src/main.act src/one.act lib/three lib/Sub/TWO.ACT' | holds deps
    player run src/main.xex >out
    printf '3\n\\{INV:T}wo\n' | holds out
}
check "INCLUDE drops the device, ignores case and follows -I" includes_are_found

includes_are_read_as_by_dos() {
    echo 'INCLUDE "D:JOYSTICKS.ACTION" PROC Main() Put(x) RETURN' >p.act
    echo 'BYTE x=[1]' >joystick.act
    exits 0 actionc p.act
    holds err </dev/null
    exits 0 actionc --strict p.act
    contains err 'p.act:1:30: warning: the cartridge skips the rest of a row after INCLUDE'
    for depth in 1 2 3 4 5 6 7; do
        echo "INCLUDE \"F$((depth + 1))\"" >f$depth
    done
    : >f8
    actionc --strict --check f2
    actionc --check f1
    exits 1 actionc --strict --check f1
    contains err 'f7:1:9: error: the cartridge refuses INCLUDEs more than 6 deep (cartridge error 134)'
}
check "INCLUDE cuts a long name, and --strict knows the cartridge's limits" includes_are_read_as_by_dos

a_file_cannot_include_itself() {
    echo 'INCLUDE "D:B.ACT"' >a.act
    echo 'INCLUDE "D:A.ACT"' >b.act
    exits 1 actionc a.act
    contains err 'b.act:1:9: error: "D:A.ACT" includes itself'
}
check "a circle of INCLUDEs is an error" a_file_cannot_include_itself

only_what_is_used_is_linked() {
    echo 'PROC Main() Poke(710,0) RETURN' >small.act
    echo 'PROC Main() Poke(710,0) PrintF("%U",1) RETURN' >large.act
    actionc small.act --stats small.json --listing small.lst
    actionc large.act --stats large.json --listing large.lst
    [ "$(figure program_bytes small.json)" -eq 14 ] || fail "$(cat small.json)"
    [ "$(figure runtime_bytes small.json)" -lt 300 ] || fail "$(cat small.json)"
    contains small.lst 'Poke: 10 bytes of the library'
    lacks small.lst PrintF
    contains large.lst 'PrintF:'
    # The file is these bytes, the signature, their addresses, and the run address's segment.
    size=$(($(figure program_bytes large.json) + $(figure runtime_bytes large.json) + 12))
    [ "$(wc -c <large.xex)" -eq $size ] || fail "large.xex is not $size bytes"
}
check "only what a program uses is linked" only_what_is_used_is_linked

the_listing_shows_source_and_code() {
    printf 'BYTE a=[7]\nPROC Main()\n ; more\n a==+1\nRETURN\n' >p.act
    actionc p.act --origin '$3000' --listing - | head -n 13 >out
    holds out <<'END'
; p.act
;    1 | BYTE a=[7]
3000  a:
3000            .byte $07
;    2 | PROC Main()
3001  Main:
3001  4C 04 30  jmp $3004
;    3 |  ; more
;    4 |  a==+1
3004  EE 00 30  inc $3000  ; a
;    5 | RETURN
3007  60        rts
3008  60        rts
END
}
check "--listing shows each row with its code" the_listing_shows_source_and_code

the_map_names_variables() {
    echo 'CARD score BYTE ARRAY row(4), large(300)
PROC Main() BYTE own score=$1234 row(2)=7 large(299)=9 own=1 DO OD' >p.act
    printf 'load p.xex\nexpect mem word score == $1234\nexpect mem row+2 == 7\nexpect mem large+299 == 9\n' >p.play
    actionc -g p.act
    player test p.play
    contains p.xex.map 'variable own Main $200A byte scalar 1'
}
check "-g lets a script name the globals" the_map_names_variables

an_error_stops_the_program() {
    printf 'PROC Fail() Error(%s) RETURN\nPROC Main() Put(65)\nFail() Put(66) RETURN\n' "$1" >p.act
    actionc -g p.act ${2:+"$2"}
    exits 1 player run p.xex --screen screen.txt
    printf A | holds out
    contains err p.act:1:13
    grep -qx "  Error: $1" screen.txt || fail "$(cat screen.txt)"
}
for number in 0 7 40 105 255; do
    check "run-time error $number is printed, and stops the program" an_error_stops_the_program $number
done
check "so it is with -O" an_error_stops_the_program 40 -O

an_error_is_seen_after() {
    echo "BYTE ARRAY list(0)=[\$41 0 0] PROC Main() $1 Open(2,\"Q:\",4,0) RETURN" >p.act
    actionc p.act
    exits 1 player run p.xex --screen screen.txt
    grep -q '^  Error: 130$' screen.txt || fail "$(cat screen.txt)"
}
for before in 'Close(0)' 'Poke(559,0)' 'PokeC(list+1,list) PokeC(560,list)' 'Graphics(24)'; do
    check "a run-time error is seen after $before" an_error_is_seen_after "$before"
done

the_screen_cannot_cover_the_program() {
    echo 'BYTE ARRAY big(34000) PROC Main() Graphics(2) Graphics(8) RETURN' >p.act
    actionc p.act
    exits 1 player run p.xex
    contains err 'report 147'
}
check "a graphics mode that would cover the arrays is an error" the_screen_cannot_cover_the_program

it_returns_to_dos() {
    echo 'BYTE ARRAY s(20) PROC Main() Open(1,"D:NOTE.TXT",4,0) InputSD(1,s) PrintE(s) RETURN' >p.act
    echo 'from the disk' >note.txt
    actionc p.act
    atrtool create p.atr --dos builtin --boot p.xex --text note.txt
    player run p.atr >out
    holds out <note.txt
}
check "a program reads its disk, and returns to DOS" it_returns_to_dos

a_failure_leaves_the_old_files() {
    echo 'PROC Main() Prnt("x")' >p.act
    echo old >p.xex
    exits 1 actionc p.act --listing p.lst --stats p.json -g
    echo old | holds p.xex
    absent p.lst
    absent p.json
    exits 3 actionc missing.act
    exits 2 actionc p.act --origin 65536
}
check "a failure writes nothing, and has the right status" a_failure_leaves_the_old_files

the_last_address() {
    echo 'PROC Main() PrintE("ok") RETURN' >plain.act
    actionc plain.act
    # shellcheck disable=SC2016 # ACTION!'s hex
    { echo 'SET $FFFF=1' && cat plain.act; } >p.act
    actionc p.act
    cmp p.xex plain.xex
}
check "no segment starts with what a loader takes for the signature" the_last_address

code_for_a_rom() {
    cat >p.act <<'END'
SET $E=$2000 SET $B5=$9D00
PROC InRom() RETURN
END
    exits 0 actionc p.act
    contains err "it can run only from a ROM"
    cat >>p.act <<'END'
SET $B5=0 SET $B6=0 SET $E=$800
PROC OverDos() RETURN
END
    exits 1 actionc p.act
    contains err "would load over DOS"
}
check "code for a ROM is warned of, and hides no other clash" code_for_a_rom
