#!/bin/sh
# The Timex 2068: how a tape selects it, and what its free firmware lacks. TIMEX_ROM may name the
# originals, joined in one file. Machine code is given in hexadecimal.
. "$ROOT/tests/e2e/lib.sh"

# tape LINE...: builds a.tap, with a.bin at 60000 if there is one.
tape() {
    printf '%s\n' "$@" >a.bas
    set --
    [ ! -e a.bin ] || set -- --code a.bin@60000
    zxtap --lenient --machine ts2068 --notation plain a.bas "$@" -o a.tap
}

plays() {
    tape '10 ON ERR GO TO 30' '20 PRINT x' '30 ON ERR RESET : SOUND 0,200;7,62;8,15' \
        '40 IF STICK (1,2)<>4 OR NOT STICK (2,1) THEN GO TO 40' \
        '50 SAVE "a" CODE 0,9: VERIFY "a" CODE : INPUT a$: PRINT a$;FREE>38000: INK 11'
    cat >a.play <<'END'
load a.tap
expect sound
hold joy 1 left
hold joy 0 fire
expect text "Start tape"
type "\nok\n"
expect stop K at 50
expect text "ok1"
expect text "K Invalid color, 50:5"
END
    exits 0 player test a.play
    [ -z "${TIMEX_ROM:-}" ] || exits 0 player test --rom "$TIMEX_ROM" a.play
}
check "the 2068 has its keywords, sound, sticks and tape, with no option" plays

# runs_on START LINE...: the program's first statement shows where it starts.
runs_on() {
    start=$1
    shift
    tape '5 PRINT PEEK 23635+256*PEEK 23636' "$@"
    player run --for 2s a.tap >out 2>err </dev/null || true
    [ "$(head -n 1 out)" = "$start" ] || fail "it ran at $(head -n 1 out): $(cat err)"
}

# code_runs_on START BYTES LINE...
code_runs_on() {
    start=$1
    bytes "$2" >a.bin
    shift 2
    runs_on "$start" '7 CLEAR 59999: LOAD ""CODE' "$@"
}

check "a keyword selects it, before it is reached" runs_on 26710 '10 INPUT a: IF a THEN SOUND 1,a'
check "so does a function" runs_on 26710 '10 INPUT a: PRINT 1+FREE'
check "and DELETE" runs_on 26710 '10 INPUT a: DELETE a,'
check "and code in a REM" runs_on 26710 '1 REM \{0}\{201}' '10 INPUT a: PRINT USR VAL "26716"'
check "and a REM that is to get code" runs_on 26710 '1 REM xx' '10 INPUT a: POKE 26715,a'
check "and a routine of its ROM" runs_on 26710 '10 INPUT a: RANDOMIZE USR 2361'
check "and three calls of them" code_runs_on 26710 "cd 30 12 cd a6 08 cd 30 12"
check "and those in DATA" runs_on 26710 '10 DATA 205,48,18,205,166,8,205,48,18'
check "and one call that runs" code_runs_on 26710 "3e 02 cd 30 12 c9" '10 INPUT a: PRINT USR 6e4'
check "and the ports of its sticks" code_runs_on 26710 "3e 0e d3 f5 3e 01 db f6 c9"
check "and a hint, if it crashes a Spectrum" code_runs_on 26710 "c7 cd 30 12" '10 PRINT USR 6e4'
check "and the program that a loader loads" runs_on 26710 '10 LOAD ""' '#!program' '10 RESET'

check "its codes as text do not" runs_on 23755 '10 PRINT ":}1,2";"+~": REM :}1,2'
check "nor as machine code in a line" runs_on 23755 '10 STOP' '20 \{UNCHECKED}\{1}:\{125}1,\{2}'
check "nor one call that never runs" code_runs_on 23755 "c9 cd 30 12" '10 PRINT USR 6e4'
check "nor calls of both ROMs" code_runs_on 23755 "cd 30 12 cd a6 08 cd 30 12 cd 01 16"
check "nor a REM's place on both machines" runs_on 23755 '1 REM xx' '10 DATA 26715,23760'
check "nor an address that lies in a true remark" runs_on 23755 '1 REM remark' '10 INPUT a: PRINT USR 26717'
check "nor the next program on the tape" runs_on 23755 '10 LOAD ""CODE' '#!program' '10 RESET'

bare_code() {
    bytes "cd 30 12 cd a6 08 cd 30 12" >a.bin
    tape '10 STOP'
    tail -c 34 a.tap >code.tap && mv code.tap a.tap
    printf 'load a.tap\ntype "print peek 23636\\n"\nexpect text "92"\n' >a.play
    exits 0 player test a.play
}
check "nor a tape with no program" bare_code

overruled() {
    tape '10 SOUND 7,62'
    for option in --machine=48k --ram=16k; do
        exits 3 player run "$option" a.tap
        contains err "the tape is for the Timex 2068"
    done
}
check "an option that asks for a Spectrum overrules the tape" overruled

# ends STATUS TEXT LINE [BYTES]: on a 2068.
ends() {
    bytes "${4:-c9}" >a.bin
    tape '10 CLEAR 59999: LOAD ""CODE' "20 $3"
    exits "$1" player run --machine ts2068 a.tap </dev/null
    contains err "$2"
}

CALL='RANDOMIZE USR 6e4'
check "an address that OpenSE lacks is beyond it" ends 3 "4500 (\$1194) of the 2068's ROM" "PRINT USR 4500"
check "and names the option" ends 3 "with --rom" "$CALL" "cd 94 11 c9"
check "even if ON ERR is on" ends 3 "with --rom" "ON ERR GO TO 20: $CALL" "cd 94 11 c9"
check "so is the middle of an instruction" ends 3 "(\$263F)" "$CALL" "cd 3f 26 c9"
check "and a RET to it" ends 3 "(\$1194)" "$CALL" "21 94 11 e5 c9"
check "and a channel that leads there" ends 3 "(\$1194)" "POKE 26693,148: POKE 26694,17: PRINT 1"
check "and a PEEK of its code" ends 3 "read address 4500" "PRINT PEEK 4500"
check "and the extension ROM's video modes" ends 3 "(\$0E8E) of the 2068's extension ROM" "$CALL" \
    "f3 3e 80 d3 ff 3e 01 d3 f4 cd 8e 0e"
check "and the routines in RAM" ends 3 "called address 25753" "$CALL" "cd 99 64 c9"
check "and the dispatcher's services outside the home ROM" ends 3 "called address 25088" "$CALL" \
    "21 00 00 e5 e5 2e 08 e5 cd 00 62 c9"
check "or a SAVE that would use them" ends 3 "wrote over address 26000" 'POKE 26000,1: SAVE "a"'
check "or one after many errors" ends 3 "has taken 15 errors" \
    'ON ERR GO TO 20: SAVE "x"CODE 0,9: VERIFY "x"CODE 0,5'
check "and an interrupt's vector in the ROM" ends 3 "(\$09FF)" "$CALL" "3e 09 ed 47 ed 5e 18 fe"
check "and the Spectrum's value in H'L'" ends 3 "\$2758 in H'L'" "$CALL" "d9 21 58 27 d9 c9"
check "a crash after a rare routine is not judged" ends 3 "may differ from Timex's" "$CALL" "cd 88 08 c7"
check "one after a common routine is the program's" ends 1 "was reset" "$CALL" "cd a6 08 c7"
check "or a NEW" ends 1 "NEW was called" "$CALL" "c3 1d 0d"
check "and so is an error" ends 1 "report 2" "RANDOMIZE USR 2184: PRINT x"

only_code() {
    [ -n "${TIMEX_ROM:-}" ] || skip "TIMEX_ROM is not set"
    bytes c9 >a.bin
    tape '#!program'
    exits 3 player check --rom "$TIMEX_ROM" a.tap
}
check "on the originals too, a tape with nothing to run does not pass" only_code
