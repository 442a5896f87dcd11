#!/bin/sh
# What passes, what fails and what is beyond the Spectrum. Machine code is given in hexadecimal.
. "$ROOT/tests/e2e/lib.sh"

OPENSE=/usr/share/spectrum-roms/opense.rom

# verdict STATUS TEXT: for a.tap on a 48K, with the ROM that SPECTRUM_ROM names too.
verdict() {
    exits "$1" player run --machine 48k a.tap </dev/null
    cat out err >all
    contains all "$2"
    if [ -n "${SPECTRUM_ROM:-}" ] && [ "${2#*OpenSE}" = "$2" ]; then
        exits "$1" player run --rom "$SPECTRUM_ROM" a.tap </dev/null
        cat out err >all
        contains all "$2"
    fi
}

# basic STATUS TEXT LINE...
basic() {
    status=$1 text=$2
    shift 2
    printf '%s\n' "$@" >a.bas
    zxtap --lenient --machine ts2068 a.bas -o a.tap
    verdict "$status" "$text"
}

# code STATUS TEXT BYTES [ADDRESS [LINE]]: loads the bytes, by default at 60000, and calls 60000.
code() {
    printf '%s\n' '10 CLEAR 59999: LOAD ""CODE' '20 RANDOMIZE USR 60000: PRINT "DONE"' "${5:-}" >a.bas
    bytes "$3" >a.bin
    zxtap --lenient --machine ts2068 -a 10 a.bas --code "a.bin@${4:-60000}" -o a.tap
    verdict "$1" "$2"
}

reset() {
    code 1 "line 20, statement 1: the machine was reset from \$EA64, after USR 60000" "21 01 00 e5 c9"
    contains err "the last jumps: USR to \$EA60, RET at \$EA64 to \$0001"
}
check "a reset from machine code has its place and its last jumps" reset
check "NEW from machine code is a crash" code 1 "NEW was called from \$EA60" "c3 b7 11"
check "so is a jump into empty memory" code 1 "ran into empty memory at \$C350" "c3 50 c3"
check "or a missing RET" code 1 "ran into empty memory at \$EA61" "3c"
check "or the screen" code 1 "ran into the screen at \$5800" "c3 00 58"
check "or the graphics" code 1 "ran into the user-defined graphics at \$FF58" "c3 58 ff"
check "or the end of memory" code 1 "ran off the end of memory" "c3 fe ff"
check "or the ROM's spare part" code 1 "where the ROM has no code" "cd 00 3a c9"
check "or interrupts left off" code 1 "left the interrupts off" "f3 c9"
check "even if INPUT comes next" code 1 "left the interrupts off" "f3 c9" 60000 "30 INPUT a"
check "code at the wrong address is named" code 1 "was loaded at 60100 to 60100" "c9" 60100
check "an error given past the usual entry fails" code 1 "report B" "3e 0b c3 13 13"
check "a report that cannot be printed is a crash" basic 1 "locked up" "10 POKE 23659,0: STOP"
check "and so is a statement that never ends" basic 1 "lost in the ROM" "10 POKE 23659,0: CLS : CLS"
check "NOPs from the tape are the program's own" code 0 DONE "$(seq 300 | sed 's/.*/0/') c9"
check "machine code may end the program cleanly" code 0 A "3e 02 cd 01 16 3e 41 d7 cf ff"

# quits STATUS BYTES: they run once a key is down.
quits() {
    code 0 A "3e 02 cd 01 16 3e 41 d7 af db fe 2f e6 1f 28 f8 $2"
    exits "$1" player check a.tap
}
check "a key may quit by a jump to 0" quits 0 "c3 00 00"
check "but not by a wild return" quits 1 "21 00 00 e5 c9"

# over_stack STATUS TEXT BYTES ADDRESS
over_stack() {
    printf '%s\n' '10 CLEAR 60020: LOAD ""CODE' '20 PRINT "STARTED"' >a.bas
    bytes "$3" >a.bin
    zxtap -a 10 a.bas --code "a.bin@$4" -o a.tap
    verdict "$1" "$2"
}
check "LOAD over the stack is named" \
    over_stack 1 "loading 60000 to 60029 wrote over the stack at 60011" "$(seq 30 | sed 's/.*/0/')" 60000
check "so is one that spoils only the way out" over_stack 1 "over the stack at 60017" "50 c3" 60017
check "LOAD may start its code through the stack" over_stack 0 A \
    "75 ea 0 0 0 0 0 0 0 0 31 e8 fd fb 3e 02 cd 01 16 3e 41 d7 cd 8e 02 18 fb" 60011
check "an error may start code too" basic 0 A \
    '10 FOR a=4e4 TO 40012: READ b: POKE a,b: NEXT a: LET s=PEEK 23613+256*PEEK 23614' \
    '20 POKE s,64: POKE s+1,156: LOAD "" CODE -1' '30 DATA 62,2,205,1,22,62,65,215,205,142,2,24,251'
check "LOAD may fill the unused part" over_stack 0 STARTED "1 2 3 4" 59900

nothing_to_run() {
    echo "10 STOP" >a.bas
    bytes "01 07 00 c9" >a.bin
    zxtap a.bas --code a.bin@40000 -o both.tap
    tail -c 29 both.tap >a.tap
    exits 3 player check a.tap
    contains err "no program to call it"
    printf '%s\n' 'load a.tap' 'type "print usr 40000\n"' 'expect text "7"' 'expect stop' >a.play
    exits 0 player test a.play
}
check "a tape of code alone shows nothing, until a script calls it" nothing_to_run

# changed_rom ROM OFFSET STATUS TEXT
changed_rom() {
    [ -f "$1" ] || skip "there is no such ROM here"
    printf '10 PRINT "A"\n20 RETURN\n' >a.bas
    zxtap a.bas
    cp "$1" other.rom
    bytes 01 | dd of=other.rom bs=1 seek="$2" conv=notrunc 2>/dev/null
    exits "$3" env TYPEIN_OPENSE=other.rom player run a.tap
    contains err "$4"
}
check "OpenSE with another glyph still reports errors" changed_rom "$OPENSE" 15624 1 "report 7"
check "with other code it is refused" changed_rom "$OPENSE" 5 3 "does not know this ROM"
check "a ROM with Sinclair's addresses is followed" changed_rom "${SPECTRUM_ROM:-}" 15000 1 "report 7"

TIMEX="--machine ts2068"
check "SOUND is the 2068's" basic 3 "no SOUND, so the tape is for the Timex 2068; use $TIMEX" "10 SOUND 7,62"
check "so is FREE, inside a statement" basic 3 "no FREE" '10 PRINT "}";1;FREE'
check "and DELETE" basic 3 "no DELETE" "10 DELETE 1,2"
check "and code in a REM at 26710" basic 3 "$TIMEX" '1 REM \{1}\{42}\{0}\{201}' "10 PRINT USR 26715"
check "and its ROM's routines" code 3 "$TIMEX" "3e 02 cd 30 12 c9"
check "and its keywords, after a call that crashes" code 3 "$TIMEX" "cd 52 00 c7" 60000 "30 SOUND 7,1"
check "PLAY is the 128K's" basic 3 "Spectrum 128K" '10 \{164}"abc"'
check "so is a LOAD into a bank" code 3 "Spectrum 128K" c9 60000 '30 OUT 32765,17: LOAD "a"CODE'
check "and a crash with one paged in" code 3 "Spectrum 128K" "01 fd 7f 3e 13 ed 79 c3 00 c0"
check "a drive letter is the +3's" basic 3 "Spectrum +3" '10 LOAD "m:game"'
check "NEXTREG is the Next's" code 3 "Spectrum Next" "ed 91 07 03 c9"
check "LOAD * is Interface 1's" basic 3 "Interface 1" '10 LOAD *"m";1;"a"'
check "and so are its hook codes" code 3 "Interface 1" "cf 31 c9"
check "USR 15619 is TR-DOS" basic 3 TR-DOS '10 RANDOMIZE USR 15619: REM : LOAD "a"'
check "USR 16514 is the ZX81's" basic 3 ZX81 '1 REM \{201}' "10 PRINT USR 16514"

check "a line that never runs shows nothing" basic 0 A '10 PRINT "A": STOP' "20 SOUND 7,63"
check "nor does it excuse an error" basic 1 "report 2" "10 PRINT nosuch" "20 SOUND 7,63"
check "nor does a stray brace" basic 1 "report C" "10 PRINT 1}"
check "a 48K program may try the 128K's port" code 1 "the machine was reset" \
    "01 fd 7f 3e 11 ed 79 3d ed 79 c7"

other_tape() {
    bytes "52 00 01 $(seq 80 | sed 's/.*/20/') 01" >a.tap
    exits 3 player run a.tap
    contains err "this tape is for the SAM Coupe"
}
check "a tape with another machine's header is named" other_tape

check "a crash after a part of OpenSE that differs is not blamed" \
    code 3 "called address 6329 (\$18B9) of the ROM, where OpenSE" "cd b9 18 c7"
check "nor one after reading such a part" code 3 "read address 100 (\$0064) of the ROM, where OpenSE" "3a 64 00 c7"
check "but a later BASIC error is" code 1 "report 2" "cd b9 18 c9" 60000 "30 PRINT nosuch"
check "and a crash after the usual routines" code 1 reset "3e 02 cd 01 16 3e 41 d7 cd 6b 0d 3a 08 3d c7"
