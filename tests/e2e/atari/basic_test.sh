#!/bin/sh
# What the player knows of a BASIC program. Each test runs on our built-in BASIC, and on the same
# as a cartridge that the player has to try out. ATARI_BASIC_ROMS may name more, such as Atari's.
# shellcheck disable=SC2016 # the quoted dollars are BASIC's
. "$ROOT/tests/e2e/lib.sh"
. "$ROOT/tests/e2e/atari/lib.sh"

# program LINE...: writes game.txt, and builds it as game.bas with its map.
program() {
    printf '%s\n' "$@" >game.txt
    ataritok -g game.txt -o game.bas 2>built
}

# play STATUS COMMAND [ARGUMENT]...
play() {
    play_status=$1 play_command=$2
    shift 2
    exits "$play_status" player "$play_command" ${cart:+--cart "$cart"} "$@"
}

# script STATUS LINE...: plays them after loading game.bas.
script() {
    script_status=$1
    shift
    printf '%s\n' "load game.bas" "$@" >game.play
    play "$script_status" test game.play
}

prints_only_its_own_words() {
    program '10 PRINT "READY":PRINT "ERROR- 5";' '20 INPUT A:PRINT A*2;:STOP'
    echo 21 | play 0 run game.bas
    printf 'READY\nERROR- 5?42' | holds out
}

fails_at_the_row() {
    program '10 DIM A(2,1),N$(9):N$="SAM"' '20 A(0,0)=0.5:A(2,1)=7:I=3:A(I,0)=1'
    play 1 run game.bas
    contains err "game.txt:2:28: error: the program stopped with report 9 at line 20, statement 4"
    contains err 'N$ = "SAM"'
    contains err "I = 3"
    contains err "A(2,1) = 0.5, 0, 0, 0, 0, 7"
    [ ! -s out ] || fail "the report was printed"
    script 0 "expect stop 9 at 20"
    script 1 "expect stop"
}

trapped_error_passes() {
    program '10 TRAP 30:PRINT 1/0' '20 STOP' '30 PRINT PEEK(195):TRAP 50:INPUT A' '50 INPUT A'
    printf 'X\n1\n' | play 0 run game.bas
    contains out 11
    printf 'X\nX\n' | play 1 run game.bas
    contains err "report 8 at line 50"
}

ends_and_starts_again() {
    program '10 PRINT "AGAIN";PEEK(1536):POKE 1536,7' '20 END' '30 GOTO 30'
    script 0 "expect stop at 20" 'type "RUN\n"' 'expect text "AGAIN7"' "expect stop at 20" \
        'type "GOTO 30\n"' "run 20f" "press BREAK" "expect stop 128 at 30"
    program '10 GRAPHICS 24:PLOT 999,0'
    play 1 run game.bas
    contains err "report 141 at line 10, statement 2"
    grep -qi "| *ERROR- *141 AT LINE 10" err || fail "the screen does not show the report"
}

obeys_its_own_screen() {
    program '10 GRAPHICS 0:POSITION 2,4:PRINT "40 PRINT 6*7":PRINT "CONT"' \
        '20 POSITION 2,0:POKE 842,13:STOP' '30 POKE 842,12'
    play 0 run game.bas
    contains out 42
    lacks out STOPPED
    echo '50 RETURN' >>game.txt
    ataritok -g game.txt -o game.bas 2>built
    play 1 run game.bas
    contains err "game.txt:4:4: error:"
}

waits_for_keys() {
    program '10 K=PEEK(764):FOR D=1 TO 9:NEXT D:IF K=255 THEN 10' \
        '20 OPEN #1,4,0,"K:":GET #1,A:GET #1,B:PRINT A;B'
    echo AB | play 0 run game.bas
    echo 6566 | holds out
    program '10 N=N+1:IF PEEK(764)=255 THEN 10'
    script 1 "expect input within 5s"
}

hangs_and_parking() {
    program '10 PRINT "DONE"' '20 GOTO 20'
    play 0 check --for 6s game.bas
    contains out "(parked)"
    program '10 R=0' '20 IF R=0 THEN 20'
    play 1 check --for 1s --timeout 5s game.bas
    contains err "game.txt:2:4: error: the program hangs"
    program '10 FOR I=1 TO 9E9:NEXT I'
    play 0 check --for 1s --timeout 5s game.bas
    contains out "(still computing)"
    program '10 IF STRIG(0) THEN 10' '20 PRINT 1/0'
    play 0 run game.bas
    play 1 check game.bas
    contains err "report 11 at line 20"
}

answers() {
    program '10 DIM N$(9),A(3):INPUT N$,N' '20 PRINT A(N)'
    play 0 check game.bas
    contains err "[-Wbad-answer]"
    lacks err "report 8"
    program '10 DIM A(3):PRINT "ROOM (1-4)";:INPUT N' '20 PRINT A(N)'
    play 1 check game.bas
    play 1 test check-failures
}

# A key that the checker pressed during the loop would be the start of its answer.
presses_no_stray_key() {
    program '10 FOR I=1 TO 600:NEXT I' '20 PRINT "(1-3)";:INPUT N'
    play 0 check -Werror game.bas
}

own_checksum() {
    program '10 FOR I=1 TO 2:READ B:T=T+B:NEXT I' '20 IF T<>7 THEN PRINT "OH DEAR":END' \
        '30 PRINT "FINE"' '40 DATA 3,5'
    play 1 run game.bas
    contains err "do not add up"
    sed 's/3,5/3,4/' game.txt >mended.txt
    ataritok mended.txt -o game.bas
    play 0 run game.bas
}

follows_statements() {
    program '10 FOR I=1 TO 2:GOSUB 40:NEXT I' '20 IF I=0 THEN PRINT' '25 END' '30 PRINT' \
        '35 REM' '40 RETURN'
    play 0 run --trace trace --coverage lcov --profile profile game.bas
    sed 's/.*line //' trace | tr '\n' ' ' >path
    printf '10:1 10:2 40:1 10:3 10:2 40:1 10:3 20:1 25:1 ' | holds path
    contains err "4 of 5 rows ran"
    contains err "never: 4"
    contains err "only in part: 2"
    contains profile "game.txt:6"
}

other_programs() {
    program '10 PRINT 1/0'
    mkdir files
    mv game.bas files/next.bas
    program '10 RUN "D:NEXT.BAS"'
    play 1 run game.bas
    contains err "game.txt:1:4: error: the program stopped with report 170"
    play 1 run --folder files game.bas
    contains err "game.bas: error: the program stopped with report 11 at line 10"
    # 10 CLS, in Turbo-BASIC XL.
    bytes 00 00 00 01 00 01 01 01 01 01 07 01 0A 01 00 0A 00 06 06 4E 16 00 80 03 >files/next.bas
    play 3 run --folder files game.bas
    contains err "Turbo-BASIC XL"
    play 3 run files/next.bas
}

nothing_to_run() {
    bytes 00 00 00 01 00 01 01 01 01 01 01 01 04 01 00 00 80 03 >empty.bas
    play 1 run empty.bas
    contains err "never started: BASIC found no line to run"
    [ ! -s out ] || fail "READY was printed"

    mkdir files
    program '10 RUN "D:NEXT"'
    head -c 20 game.bas >files/next
    play 1 run --folder files game.bas
    seq 1100 | sed 's/$/ REM TOO MANY OF THESE TO LOAD/' | ataritok - -o big.bas
    cp big.bas files/next
    play 1 run --folder files game.bas
    contains err "game.txt:1:4: error: the program stopped with report"
    play 3 run big.bas
    contains err "it would load only from a cassette"
}

beyond() {
    program "10 $1"
    play 3 run game.bas
    contains err "$2"
}

needs_what_is_not_there() {
    beyond 'LPRINT 1' "a printer"
    beyond 'CSAVE' "a cassette"
    beyond 'OPEN #1,4,0,"R:"' "not emulated"
    beyond 'OPEN #1,4,0,"D2:X"' "--drive"
    beyond 'XIO 254,#1,0,0,"D:"' "our small DOS"
    beyond 'X=USR(5576)' "inside Atari's own DOS"
    beyond 'POKE 768,112:POKE 769,1:X=USR(ADR("h\{$4C}Y\{$E4}")):PRINT 1/0' "a serial device"
    program '10 OPEN #1,4,0,"Q:"'
    play 1 run game.bas
}

crashes_in_machine_code() {
    program '10 POKE 1536,2' '20 X=USR(1536)'
    play 1 run game.bas
    contains err "game.txt:2:4: error: the program crashed"
}

# With no program to start, BASIC's prompt takes one command after another.
takes_commands() {
    atrtool create dos.atr --dos builtin
    printf '10 PRINT 6*7\nRUN\nPRINT 8*8\n' | play 0 run --machine 800xl-basic dos.atr
    contains out 42
    contains out 64
    printf '10 GOTO 5\nRUN\n' | play 1 run --machine 800xl-basic dos.atr
    contains err "report 12 at line 10"
    printf '%s\n' "load dos.atr" 'type "10 END\nRUN\n"' "expect stop at 10" "expect input" >t.play
    play 0 test --machine 800xl-basic t.play
}

for cart in "" "$BUILD/obj/player/atari/basic/rom.bin" ${ATARI_BASIC_ROMS:-}; do
    on=${cart:+ (${cart##*/})}
    check "BASIC's reports are not the program's output$on" prints_only_its_own_words
    check "an error fails at its row, with the variables$on" fails_at_the_row
    check "a TRAP takes one error$on" trapped_error_passes
    check "END, a typed command, BREAK, and an error in full-screen graphics$on" ends_and_starts_again
    check "STOP is no end while BASIC reads its own screen$on" obeys_its_own_screen
    check "a loop that only polls CH waits for a key$on" waits_for_keys
    check "parking, hanging, computing and waiting for a button$on" hangs_and_parking
    check "the checker knows when a number is wanted, and what was offered$on" answers
    check "the checker presses no key that nobody looks for$on" presses_no_stray_key
    check "a wrong sum of DATA fails$on" own_checksum
    check "trace, coverage and profile$on" follows_statements
    check "a program that runs another$on" other_programs
    check "a RUN that starts nothing is no pass$on" nothing_to_run
    check "a missing device or DOS is no fault of the program's$on" needs_what_is_not_there
    check "a crash under USR is at its row$on" crashes_in_machine_code
    check "typed commands$on" takes_commands
done
cart=

# When BASIC is fitted

needs_ataris_rom() {
    beyond 'X=USR(43391)' "inside Atari's own BASIC; give that with --cart"
    beyond 'PRINT 1/(PEEK(42159)*0)' "it has read BASIC's ROM"
    program '10 A=PEEK(42159)' '20 IF A<>999 THEN 20'
    exits 3 player check --for 1s --timeout 5s game.bas
    program '10 PRINT 1/(PEEK(43234)-234)'
    exits 1 player run game.bas
}
check "a program that calls or reads the inside of BASIC needs Atari's" needs_ataris_rom

waits_for_two_players() {
    program '10 IF STRIG(0) OR STRIG(1) THEN 10' '20 PRINT 1/0'
    exits 0 player run game.bas
    exits 1 player check game.bas
    contains err "report 11 at line 20"
    exits 1 player test check-failures
    contains err "report 11 at line 20"
}
check "a wait for both triggers is no hang, and the checker gets past it" waits_for_two_players

# The two new rows would pass for a menu that offers 15 and 16.
asks_again() {
    program '10 DIM A(3):PRINT "1-3";:INPUT N:PRINT' \
        '20 PRINT "15 CATS":PRINT "16 DOGS":PRINT "1-3";:INPUT N' '30 PRINT A(N)'
    exits 0 player check game.bas
}
check "a question that is asked again offers what it did before" asks_again

checks_a_folder() {
    program '10 END'
    cp game.txt listing.bas
    exits 0 player check .
    contains out "game.bas (ended)"
    contains out "1 passed"
}
check "a folder's saved programs are checked, and its listings are not" checks_a_folder

needs_a_basic_cartridge() {
    program '10 END'
    {
        bytes 4C 00 A0 60
        head -c 8182 /dev/zero
        bytes 00 A0 00 05 03 A0
    } >other.rom
    exits 3 player run --cart other.rom game.bas
    contains err "it needs BASIC"
}
check "another cartridge cannot run a BASIC program" needs_a_basic_cartridge

# The program switches BASIC on, as many do by accident, and must still find RAM.
disk_keeps_its_ram() {
    program '10 PRINT "BASIC"'
    assemble p.xex <<'END'
        lda #$FD
        sta PORTB
        inc $A000
        lda $A000
        show
        rts
END
    atrtool create d.atr --boot p.xex game.bas
    exits 0 player run d.atr
    echo 01 | holds out
    # Nor does a disk get BASIC for holding a program that nothing starts.
    atrtool create d.atr --dos builtin game.bas
    printf '%s\n' "load d.atr" "expect mem 106 == 192" >t.play
    exits 0 player test t.play
}
check "media that start no BASIC program have none" disk_keeps_its_ram

# Other people's AUTORUN.SYS is like ours, less its signal.
foreign_disk_gets_basic() {
    program '10 PRINT "BASIC AT ";PEEK(106)'
    ataritok game.txt -o game.lst
    atrtool create d.atr --boot "$1"
    atrtool get d.atr AUTORUN.SYS -o quiet.xex
    [ "$(od -An -tx1 -j 134 -N 3 quiet.xex)" = " 2c f8 d0" ] || fail "the signal has moved"
    bytes EA EA EA | dd of=quiet.xex bs=1 seek=134 conv=notrunc
    atrtool create d.atr --boot quiet.xex --dos builtin "$1"
    exits 0 player run d.atr
    echo "BASIC AT 160" | holds out
}
check "a disk that RUNs a program gets BASIC without asking" foreign_disk_gets_basic game.bas
check "so does one that ENTERs it" foreign_disk_gets_basic game.lst
