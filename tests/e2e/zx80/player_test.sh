#!/bin/sh
# The ZX80 in the player. With ZX80_ROM=FILE, the same cases run on the original ROM, which is where
# their expected results come from.
# shellcheck disable=SC2016 # the dollar signs are BASIC's
. "$ROOT/tests/e2e/lib.sh"

zx80() {
    zx80_command=$1
    shift
    player "$zx80_command" ${ZX80_ROM:+--rom "$ZX80_ROM"} "$@"
}

# program LINE...: builds p.o
program() {
    printf '%s\n' "$@" | zx80tok - -o p.o
}

# plays [OPTION]...: runs the script on standard input against p.o.
plays() {
    {
        echo "load p.o"
        cat
    } >p.play
    exits 0 zx80 test "$@" p.play
}

probes() {
    for probe in "$MEASURED"/zx80/probes/*.o; do
        probe=${probe%.o}
        case $probe in *-1k) ram=1k ;; *) ram=16k ;; esac
        cat "$probe.input" >answers 2>/dev/null || true
        zx80 run --ram $ram --screen screen.txt "$probe.o" <answers >/dev/null 2>&1 || true
        holds screen.txt <"$probe.screen"
    done
}
check "every probe leaves the ROM's screen" probes

# ends LINES REPORT: the lines are separated by "|".
ends() {
    printf '%s\n' "$1" | tr '|' '\n' | zx80tok - -o p.o
    zx80 run --screen screen.txt p.o </dev/null || true
    tail -n 1 screen.txt >report
    echo "$2" | holds report
}
check "a jump past the end" ends '10 GO TO 500' 0/500
check "NEXT without FOR" ends '10 LET I=1|20 NEXT I' 1/20
check "RETURN without GO SUB" ends '10 RETURN' 7/10
check "endless GO SUB leaves no room for the whole report" ends '10 GO SUB 10' 4/1
check "GO TO goes on after an unknown variable" ends '10 GO TO Q' 2/0
check "an unknown variable repeats the value before it" ends '10 GO TO 5+Q' 2/10
check "GO TO goes on after an overflow" ends '10 GO TO 1/0' 6/3333
check "a subscript hides an earlier error" ends '10 DIM A(1)|20 PRINT Q+A(1)' 3/20
check "IF with nothing after THEN skips a line" ends '10 IF 0 THEN|20 STOP|30 CLS' 0/30

# prints LINES OUTPUT
prints() {
    printf '%s\n' "$1" | tr '|' '\n' | zx80tok - -o p.o
    exits 0 zx80 run p.o </dev/null
    echo "$2" | tr '|' '\n' | holds out
}
check "output is not wrapped, and spells keywords" prints \
    '10 PRINT "12345678901234567890123456789012345";CHR$(244);STR$(-1)' \
    '12345678901234567890123456789012345 PRINT -1'
check "a subscript is worked out twice" prints \
    '10 DIM A(9)|20 RANDOMISE 1|30 PRINT A(RND(1));PEEK(16412)+256*PEEK(16413)' '05929'
check "a number too big for the editor" prints '#!line 10 PRINT 99999' '-32097'

# unchecked LINE OUTPUT: a line that the editor would refuse, as other tools store it.
unchecked() {
    prints "1 LET A=3|2 LET A\$=\"X\"|#!line 20 $1|30 PRINT A;A\$" "$2"
}
check "a missing operand repeats the one before" unchecked 'PRINT A*+5' '9|3X'
check "and ends the expression" unchecked 'IF A=>5 THEN PRINT 7' '7|3X'
check "an unknown function is no operand" unchecked 'LET A=INT(A/2)+1' '0X'
check "nor is a long string name" unchecked 'PRINT INKEY$' '0|3X'
check "a string has no subscript" unchecked 'PRINT A$(1)' 'X|3X'
check "a function passes an argument of the wrong type through" unchecked 'PRINT ABS(A$)' 'X|3X'
check "+ after a string is AND, on its address" unchecked 'PRINT A$+0' '0|3X'
check "a number does not replace a string" unchecked 'LET A$=A$+A$' '3X'

check "saved variables that the program needs are kept" prints \
    '10 LET A=A+1|20 PRINT A|#!variables 66 29 00' '42'
check "also when another has the same initial" prints \
    '10 LET SUM=1|20 PRINT SC|#!variables 58 A8 07 00' '7'
check "a long name that is set first is left from a run" prints \
    '10 PRINT PEEK(PEEK(16392)+256*PEEK(16393))|20 LET SC=1|#!variables 58 A8 07 00' '128'
check "saved variables left from a run are erased" prints \
    '10 DIM A(0)|20 PRINT A(0)|#!variables A6 00 29 00' '0'
check "an array that only holds bytes is kept" prints \
    '10 PRINT PEEK(PEEK(16392)+256*PEEK(16393)+2)|20 DIM A(0)|#!variables A6 00 29 00' '41'

answers() {
    program '10 INPUT A' '20 INPUT B$' '30 PRINT A;B$;CODE(B$)' '40 GO TO 10'
    printf '6*7\n+x\n' >answers
    exits 0 zx80 run p.o <answers
    echo '42+X221' | holds out
}
check "INPUT takes standard input" answers

seeds() {
    program '10 RANDOMISE' '20 PRINT RND(32767)'
    exits 0 zx80 run --seed 2 p.o
    echo 77 | holds out
}
check "--seed decides a bare RANDOMISE too" seeds

speed() {
    program '10 FOR I=1 TO 1000' '20 NEXT I' '30 FOR I=1 TO 1000' '40 LET A=I*3/2+I' '50 NEXT I'
    plays <<'END'
run 305f
expect no text "0/50" within 0f
expect stop 0 at 50 within 25f
END
}
check "statements take as long as on the machine" speed

editor() {
    program '10 PRINT "A"' '20 STOP' '30 PRINT "C"'
    plays "$@" <<'END'
expect stop 9 at 20
# A key clears the report. T is CONTINUE.
type "\nT\n"
expect stop 0 at 30
expect text "C" at 0,0
# Add line 15, delete line 20, and see a syntax error marked.
type "\n15O2+\n"
expect text "15 PRINT 2+%L%S" at 23,0
type "3\n20\n"
expect text "  15 PRINT 2+3" at 1,0
expect no text "STOP"
# Edit line 15.
press UP
expect text "  15%>PRINT 2+3" at 1,0
press SHIFT+ENTER
expect text "  15%K PRINT 2+3" at 23,0
press RIGHT
press RIGHT
press RUBOUT
press 4
press ENTER
type "G15\n"
expect stop 0 at 30
expect text "7" at 0,0
type "\nA30\n"
expect text "  30%>PRINT \"C\"" at 2,0
# SAVE, NEW and LOAD.
type "E\n"
run 10s
save saved.o
type "Q\n"
expect no text "PRINT"
type "W\nR\n"
expect text "7" at 1,0
END
    zx80tok --list saved.o >listing
    printf '10 PRINT "A"\n15 PRINT 4+3\n30 PRINT "C"\n' | holds listing
}
check "the editor, in 16K at 50 Hz" editor
check "the editor, in 1K at 60 Hz" editor --ram 1k --video ntsc

# The line's number and a second cursor land on what was typed.
edit_without_room() {
    program "10 REM $(printf '%500s' '' | tr ' ' X)"
    plays --ram 1k <<'END'
expect stop
type "\n1OABCDEFG"
expect text "1 PRINT ABCDEFG%L"
press EDIT
expect text "  10%KD%SEFG%K"
END
}
check "EDIT with no room garbles the edit line" edit_without_room

breaks() {
    program '10 GO TO 10'
    printf 'run 5f\npress BREAK\nexpect stop 0 at 10\n' | plays
}
check "BREAK" breaks

# blames ANSWER PLACE
blames() {
    cat >p.bas <<'END'
10 INPUT N
20 IF "THEN"="THEN" AND 6/N THEN IF N=1 THEN PRINT Q
30 IF N=2 THEN INPUT A(1)
END
    zx80tok -g p.bas
    printf '%s\n5\n' "$1" | exits 1 zx80 run p.o
    contains err "p.bas:$2: error"
}
check "an error in a condition is at its line" blames 0 2:1
check "one after THEN is at that statement" blames 1 2:46
check "also when INPUT comes between" blames 2 3:16

not_a_spectrum_tape() {
    # The name lies where a ZX80 file has VARS and E_LINE.
    echo "10 REM $(printf '%600s' '' | tr ' ' x)" | zxtap --name 'abcdAAAB' -o p.tap
    exits 0 player run --screen - p.tap
    contains out "0 OK"
}
check "a Spectrum tape is not taken for a ZX80 program" not_a_spectrum_tape

# Fetch the print position, print A and EXX; then report 7 through RST 8.
rom_entries() {
    program '1 REM \CD\E0\06\3E\26\CD\20\07\D9\CF\06' '10 RANDOMISE USR(16427)'
    printf 'expect stop 7 at 10\nexpect text "A" at 0,0\n' | plays
}
check "machine code prints and reports through the ROM" rom_entries

check "machine code makes an array" prints \
    '1 REM \01\02\00\CD\D3\0C\C9|10 LET Z=USR(16427)|20 PRINT Z(2)' '0'
check "machine code may drop its return address" prints '1 REM \E1\C9|10 PRINT USR(16427)' '16427'
check "code that would crash the listing does not stop a start" prints \
    '#!line 1 REM \67\47|10 PRINT PEEK(16403)' 0
check "the key table" prints '10 PRINT PEEK(108);" ";PEEK(137);" ";PEEK(185)' '63 118 225'

# Fills the display file out, and then for ever: starts a sync pulse, stores the keys 1 to 5 in the
# first cell, and draws the border, the rows and the border.
DRIVER='\CD\E0\06\CD\C2\05\EB\36\75\34\23\36\75\34'
DRIVER=$DRIVER'\3E\F7\DB\FE\2F\E6\1F\C6\1C\2A\0C\40\23\77\06\5C\10\FE\D3\FF'
DRIVER=$DRIVER'\3E\EC\01\38\19\2A\0C\40\CB\FC\CD\B0\01\3E\F3\01\37\01\2B\CD\B0\01\18\D4'

flicker_free() {
    program "1 REM $DRIVER" '10 PRINT "? KEYS"' '20 RANDOMISE USR(16427)'
    plays <<'END'
expect text "0 KEYS" at 0,0
hold 3
expect text "4 KEYS" at 0,0
release 3
expect text "0 KEYS" at 0,0
END
}
check "a game's own display loop is seen, and sees keys" flicker_free

# Waits for one of the keys 1 to 5, and returns its bit.
polled_key() {
    program '1 REM \3E\F7\DB\FE\2F\E6\1F\28\F7\6F\26\00\C9' '10 PRINT USR(16427)'
    printf 'type "4"\nexpect text "8" at 0,0\n' | plays
    echo 4 | exits 0 zx80 run --timeout 9s p.o
    echo 8 | holds out
}
check "typing reaches machine code that polls the keys" polled_key

# Completes the screen, asks the wait for a key to end after one frame, and jumps to 0196h.
one_frame() {
    program '1 REM \CD\E0\06\CD\C2\05\EB\36\75\34\21\00\38\22\22\40\2A\26\40\E5\21\FE\FF\22\26\40\CD\96\01\E1\22\26\40\2A\1E\40\C9' \
        '10 LET F=USR(16427)' '20 CLS' '30 PRINT F'
    exits 0 zx80 run p.o
    echo 1 | holds out
}
check "machine code draws one frame, which FRAMES counts" one_frame

# The picture that the Z80 draws is the one that the display file stands for.
true_picture() {
    program "1 REM $DRIVER" '10 PRINT "? KEYS ▞%A"' '20 RANDOMISE USR(16427)'
    exits 0 zx80 run --for 10f --screen drawn.png p.o
    program '10 PRINT "0 KEYS ▞%A"' '20 GO TO 20'
    exits 0 zx80 run --for 10f --screen composed.png p.o
    cmp drawn.png composed.png
}
check "the display circuit draws a true picture" true_picture

# Line 1 is LD H,L, and the file ends at 413Dh. At 4040h: DI; LD A,42; LD (4050h),A; JR to itself.
autostart() {
    {
        printf '%s\n' '#!line 1 \65'
        awk 'BEGIN {
            printf "#!variables 80"; for (i = 0; i < 19; i++) printf " 00"
            printf " F3 3E 2A 32 50 40 18 FE"; for (i = 0; i < 244; i++) printf " 00"
            print ""
        }'
    } | zx80tok - -o p.o
    echo 'expect mem $4050 == 42' | plays
}
check "the autostart trick" autostart

# crashes CODE MESSAGE
crashes() {
    program "1 REM $1" '10 PRINT USR(16427)'
    exits 1 zx80 run p.o
    contains err "$2"
}
check "a reset is a crash" crashes '\C7' "reset"
check "so is a run into empty memory" crashes '\CD\00\50' 'empty memory at $5000'
check "the last jumps are shown" crashes '\21\00\00\E5\C9' 'USR to $402B, RET at $402F to $0000'
check "so is a HALT that never ends" crashes '\21\31\40\36\75\34' "halted with interrupts off"

other_rom_call() {
    program '10 PRINT USR(1863)'
    exits 3 player run p.o
    contains err '$0747'
    contains err "--rom"
}
check "another ROM routine needs --rom" other_rom_call

hanging_file() {
    program '#!line 1 \40' '#!system 00 00 00 00 00 00 FF FF'
    exits 1 zx80 run p.o
    contains err "hangs when it loads this"
}
check "a file that hangs the editor is refused" hanging_file

bad_setup() {
    program '10 STOP'
    exits 2 player run --ram 48k p.o
    exits 2 player run --ram 4194304k p.o
    exits 1 player run --rom p.o p.o
    contains err "not the ZX80's 4K ROM"
    printf '1 REM %s\n' "$(printf '%2000s' '' | tr ' ' X)" | zx80tok - -o big.o
    exits 1 player run --ram 1k big.o
    contains err "can load at most 984"
}
check "a machine that cannot be built is refused" bad_setup
