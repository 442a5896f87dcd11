#!/bin/sh
# The ZX81 in the player. With ZX81_ROM=FILE, the same cases run on the original ROM, which is where
# their expected results come from.
# shellcheck disable=SC2016 # the dollar signs are BASIC's
. "$ROOT/tests/e2e/lib.sh"

zx81() {
    zx81_command=$1
    shift
    player "$zx81_command" ${ZX81_ROM:+--rom "$ZX81_ROM"} "$@"
}

only_ours() {
    [ -z "${ZX81_ROM:-}" ] || skip "this is about our own firmware"
}

# program LINES: builds p.p, with a map. The lines are separated by "|".
program() {
    printf '%s\n' "$1" | tr '|' '\n' >p.b81
    zx80tok -g p.b81 -o p.p 2>warnings
}

# plays LINES [OPTION]...: runs the script on standard input.
plays() {
    program "$1"
    shift
    {
        echo "load p.p"
        cat
    } >p.play
    exits 0 zx81 test "$@" p.play
}

probes() {
    for probe in "$MEASURED"/zx81/probes/*.p; do
        probe=${probe%.p}
        case $probe in *-1k) ram=1k ;; *) ram=16k ;; esac
        cat "$probe.input" >answers 2>/dev/null || true
        rm -f screen.txt
        zx81 run --ram $ram --screen screen.txt "$probe.p" <answers >/dev/null 2>&1 || true
        holds screen.txt <"$probe.screen"
    done
}
check "every probe leaves the ROM's screen" probes

# ends LINES STATUS REPORT [OPTION]...
ends() {
    program "$1"
    wanted=$2 report=$3
    shift 3
    exits "$wanted" zx81 run --screen screen.txt "$@" p.p </dev/null
    tail -n 1 screen.txt >report
    echo "$report" | holds report
}
check "a jump past the end" ends '10 GOTO 500' 0 0/10
check "NEXT without FOR" ends '10 LET I=1|20 NEXT I' 1 1/20
check "RETURN without GOSUB" ends '10 RETURN' 1 7/10
check "endless GOSUB" ends '10 GOSUB 10' 1 4/10 --ram 1k
check "VAL of nonsense" ends '10 PRINT VAL "1+"' 1 C/10
check "a loop that has no NEXT to skip to" ends '10 FOR I=2 TO 1|20 STOP' 0 0/10
check "a POKE can set the report" ends '10 POKE 16384,8|20 CLS' 0 9/10
check "so can machine code" ends '1 REM \CF\0A|2 RAND USR 16514' 1 B/2
check "the last array that fits 1K" ends '10 DIM A(158)' 0 0/ --ram 1k
check "and the first that does not" ends '10 DIM A(159)' 1 4/10 --ram 1k
check "a TS1000 has room for it" ends '10 DIM A(360)' 0 0/10 --machine ts1000
check "but no more than 2K" ends '10 DIM A(370)' 1 4/10 --machine ts1000

# prints LINES OUTPUT [OPTION]...
prints() {
    program "$1"
    echo "$2" | tr '|' '\n' >wanted
    shift 2
    exits 0 zx81 run "$@" p.p </dev/null
    holds out <wanted
}
check "CLS, PLOT and STR\$ print nothing" prints '10 CLS|20 PLOT 1,1|30 PRINT LEN STR$ 123' 3
check "a TS1000 runs at 60 Hz" prints '10 PRINT PEEK 16424' 31 --machine ts1000
check "--seed decides RND" prints '10 PRINT RND*65536' 224 --seed 2
check "saved variables are kept" prints '10 PRINT A|#!variables 66 86 28 00 00 00' 42
check "a file that starts itself" prints '10 PRINT "A"|20 PRINT "B"|#!autostart 20' B
check "what follows a statement is ignored" prints '#!line 10 CLS 2|#!line 20 PRINT PI:STOP' 3.1415927
check "a space after a bracket ends the expression" prints '#!line 10 PRINT (PI)\00+PI' 3.1415927

short_display() {
    plays '10 PRINT "A"|20 PRINT "B"|30 POKE PEEK 16396+256*PEEK 16397+34,233|40 GOTO 40' <<'END'
run 3s
expect text "A" at 0,0
expect no text "B"
END
}
check "JP (HL) ends the display file early" short_display

# calls CODE OUTPUT: prints what the machine code prints, and BC.
calls() {
    prints "1 REM $1\\C9|2 PRINT USR 16514" "$2"
}
check "USR starts with carry clear" calls '\01\00\00\CB\11' 0
check "RST 10h prints" calls '\3E\26\D7\01\07\00' A7
check "0B6Bh prints a string" calls '\11\7E\40\01\01\00\CD\6B\0B' ▘65535
check "02BBh reads the keys" calls '\CD\BB\02\44\4D' 65535
check "07BDh decodes them" calls '\01\FE\FB\CD\BD\07\4E\06\00' 63
check "0F46h tests for BREAK" calls '\CD\46\0F\01\00\00\CB\11' 1
check "0F23h is FAST" calls '\CD\23\0F\3A\3B\40\E6\C0\4F\06\00' 0
check "and 0F2Bh is SLOW" calls '\CD\23\0F\CD\2B\0F\3A\3B\40\E6\C0\4F\06\00' 192
check "0F55h evaluates what follows USR" prints \
    '1 REM \2A\16\40\23\22\16\40\CD\55\0F\01\02\00\C9|2 PRINT 0+USR 16514,5*8' 42

placed() {
    plays '1 REM \CD\2A\0A\01\05\03\CD\F5\08\3E\26\D7\C9|2 PRINT "GONE"|3 RAND USR 16514' <<'END'
expect stop 0 at 3
expect text "A" at 3,5
expect no text "GONE"
END
}
check "0A2Ah clears the screen, and 08F5h is AT" placed

# beyond LINES MESSAGE
beyond() {
    only_ours
    program "$1"
    exits 3 zx81 run p.p </dev/null
    contains err "$2"
    contains err --rom
}
check "any other entry exits 3" beyond '1 REM \C3\A4\02|2 RAND USR 16514' '$02A4'
check "so does a picture of the program's own" beyond '1 REM \DD\21\82\40\18\FA|2 RAND USR 16514' IX
check "and the calculator" beyond '1 REM \EF\34\C9|2 RAND USR 16514' '$0028'
check "and an opcode in the display file" beyond \
    '10 POKE PEEK 16396+256*PEEK 16397+5,201|20 PAUSE 9' 'code 201'
check "and a line with the wrong types" beyond '#!line 10 PRINT SIN "A"' 'strings and numbers'

crashes() {
    program "$1"
    exits 1 zx81 run --timeout 10s p.p </dev/null
    [ -n "${ZX81_ROM:-}" ] || contains err "$2"
}
check "a jump to 0 is a crash" crashes '10 RAND USR 0' reset
check "so is empty memory" crashes '10 RAND USR 30000' 'empty memory'
check "and HALT in FAST" crashes '1 REM \00\76|2 FAST|3 RAND USR 16515' halted
check "and INPUT with no lower screen" crashes '10 POKE 16418,0|20 INPUT A' DF_SZ
check "and decoding no key" crashes '1 REM \01\FF\FF\C3\BD\07|2 RAND USR 16514' 'no key'
check "a loop with no way out is a hang" crashes '10 LET A=0|20 IF A=0 THEN GOTO 20' 'it hangs'

next_part() {
    program '10 LOAD "PART 2"'
    exits 3 zx81 run p.p </dev/null
    contains err "loads another"
}
check "a program that loads another is beyond the player" next_part

# pace LINE FRAMES [OPTION]...: 100 turns of a loop take that long, within 2%.
pace() {
    lines="5 $1|10 FOR I=1 TO 100|20 LET A=I*3/2+I|30 NEXT I|40 STOP"
    frames=$2
    shift 2
    plays "$lines" "$@" <<END
run $((frames * 98 / 100))f
expect mem 16384 == 255 within 0f
expect stop 9 within $((frames * 4 / 100 + 2))f
END
}
check "the pace of FAST" pace FAST 61
check "the pace of SLOW" pace SLOW 245
check "and of SLOW at 60 Hz" pace SLOW 446 --video ntsc

code_pace() {
    # INC BC until the low byte of FRAMES has gone round.
    prints '1 REM \3A\34\40\3D\57\3A\34\40\BA\20\FA\01\00\00\15\15\03\3A\34\40\BA\20\F9\C9|2 PRINT INT (USR 16514/4)' 227
}
check "machine code gets its share of a frame" code_pace

answers() {
    program '10 INPUT A|20 INPUT B$|30 PRINT A;B$|40 GOTO 10'
    printf '6*7\nA B\nSQR 16+LEN STR$ PI\nSIN %%A▞\n' >answers
    exits 0 zx81 run p.p <answers
    printf '42A B\n13SIN %%A▞\n' | holds out
}
check "INPUT takes standard input, with keywords in an expression" answers

# waits LINES: it waits for a key, and then prints it.
waits() {
    program "$1|90 PRINT \"GOT \";K\$"
    exits 0 zx81 run p.p </dev/null
    lacks out GOT
    echo Y | zx81 run p.p >out
    contains out "GOT Y"
}
check "an INKEY\$ loop waits" waits '10 LET K$=INKEY$|20 IF K$="" THEN GOTO 10'
check "also in FAST" waits '5 FAST|10 IF INKEY$="" THEN GOTO 10|20 LET K$=INKEY$'
check "also one that blinks" waits '10 PRINT AT 0,0;"*";AT 0,0;" "|20 LET K$=INKEY$|30 IF K$="" THEN GOTO 10'
check "and one that reads LAST_K" waits '10 IF PEEK 16421=255 THEN GOTO 10|20 LET K$=INKEY$'
check "and PAUSE for ever" waits '10 PAUSE 4E4|20 LET K$=INKEY$'
check "and machine code" waits '1 REM \CD\BB\02\2C\28\FA\C9|10 RAND USR 16514|20 LET K$=INKEY$'
check "but not a loop that watches the clock" prints \
    '10 IF INKEY$="" AND PEEK 16436<>50 AND PEEK 16436<>49 THEN GOTO 10|20 PRINT "LATE"' LATE

check "nor the end of a PAUSE, wherever in a frame it falls" prints \
    '10 FOR I=1 TO 200|20 PAUSE 1|30 LET A=RND|40 NEXT I|50 PRINT "DONE"' DONE

types_ahead() {
    plays '10 PRINT "GO"|20 IF INKEY$<>"" THEN GOTO 20|30 IF INKEY$="" THEN GOTO 30|40 PRINT INKEY$' <<'END'
type "A"
expect text "A" at 1,0
END
}
check "a typed key is not wasted on a wait for keys to be up" types_ahead

breaks() {
    plays '10 LET A=1|20 GOTO 20' <<'END'
run 10f
press SPACE
expect stop D at 20
type "C\n"
run 2s
expect no text "D/20" within 0f
END
}
check "SPACE breaks, and CONT goes on" breaks

editor() {
    plays '10 PRINT "A"|20 STOP|30 PRINT "C"' "$@" <<'END'
expect stop 9 at 20
# Add line 15, see a syntax error marked, and delete line 20.
type "15P2+\n"
expect text "15 PRINT 2+%L%S" at 23,0
type "3\n20\n"
expect text "  15 PRINT 2+3" at 1,0
expect no text "STOP"
# Edit line 15, with a function and a graphic.
press UP
press EDIT
expect text "  15%K PRINT 2+3" at 23,0
press RIGHT
press FUNCTION
press Q
type "0;\"▞\";"
press ENTER
type "G15\n"
expect stop 0 at 30
expect text "0▞5" at 0,0
END
}
check "the editor" editor
check "the editor in 1K" editor --ram 1k

saves() {
    plays '10 LET A=42|20 SAVE "A"|30 PRINT A' <<'END'
expect stop 0 at 30 within 60s
save saved.p
load saved.p
expect stop 0 at 30
expect text "42" at 0,0
END
    zx80tok --list saved.p >listing
    contains listing '#!autostart 30'
}
check "SAVE makes a file that starts itself" saves

rows() {
    program '10 LET N$="ADA"|20 IF N$="" THEN PRINT "NEVER"|30 IF 1 THEN PRINT Q'
    exits 1 zx81 run --coverage p.lcov p.p </dev/null
    contains err 'p.b81:3:'
    contains err 'report 2 at line 30, statement 2'
    contains err 'N$ = "ADA"'
    contains p.lcov 'DA:2,1'
}
check "a report names its row and the variables" rows

finds_a_fault() {
    program '10 DIM A(3)|20 LET X=1|30 IF INKEY$="8" THEN LET X=X+1|40 LET A(X)=RND|50 GOTO 30'
    exits 1 zx81 check p.p
    contains err 'report 3 at line 40'
}
check "check finds the key that breaks a game" finds_a_fault

wrong_rom() {
    program '10 CLS'
    head -c 8192 /dev/zero >zeros.rom
    exits 3 player run --rom zeros.rom p.p
    contains err "no ZX81 ROM that the player can follow"
    head -c 4096 /dev/zero >short.rom
    exits 1 player run --rom short.rom p.p
    contains err "not the ZX81's 8K ROM"
}
check "a strange ROM is refused" wrong_rom

too_big() {
    program "10 REM $(printf '%0900d' 0)"
    exits 1 zx81 run --ram 1k p.p
    contains err "a 1K ZX81 can load at most"
}
check "a file that is too big is refused" too_big
