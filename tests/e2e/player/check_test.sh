#!/bin/sh
# player check: what it blames on the program, and what on itself.
. "$ROOT/tests/e2e/lib.sh"
. "$ROOT/tests/e2e/player/programs.sh"

# The script that it writes must fail in the same way.
finds() {
    exits 1 player check "$1"
    contains err "$2"
    [ "$(wc -l <"check-failures/$1.play")" -le 12 ]
    exits 1 player test "check-failures/$1.play"
    contains err "${3:-$2}"
}

typo_under_a_menu() {
    menu_program
    finds menu.o 'menu.bas:9:'
    contains check-failures/menu.o.play 'type "3\n"'
}
check "a typo that only one answer reaches is found" typo_under_a_menu

typo_under_a_key() {
    spectrum keys <<'END'
10 PRINT "GO"
20 IF INKEY$="m" THEN PRINT scroe
30 GO TO 20
END
    finds keys.tap 'Variable not found'
    [ "$(grep -c -e '^press' -e '^type' check-failures/keys.tap.play)" -eq 1 ]
}
check "a typo under a key is found, and the script is cut to that key" typo_under_a_key

crash_under_the_stick() {
    atari stick <<'END'
BYTE s
PROC Main()
  DO s=Stick(0) UNTIL s=7 OD
  [2]
RETURN
END
    finds stick.xex 'stick.act:4:4: error: the program crashed'
}
check "a crash under the joystick is found" crash_under_the_stick

hang() {
    printf '10 INPUT N\n20 GO TO 20\n' | zx80 stuck
    finds stuck.o 'the program hangs' 'expected a wait for input'
}
check "a hang is found" hang

passes() {
    printf '%b\n' "$1" | spectrum fine
    exits 0 player check fine.tap --for 20s
    [ -z "${2:-}" ] || contains err "$2"
    absent check-failures
}
check "a number out of range is the checker's fault" \
    passes '10 DIM a(2)\n20 INPUT n\n30 PRINT a(n)\n40 GO TO 20' '[-Wbad-answer]'
check "so is a word where a number is meant" \
    passes "10 INPUT a\$\n20 PRINT VAL a\$\n30 GO TO 10" '[-Wbad-answer]'
check "and a letter for VAL INKEY\$" \
    passes "10 LET k\$=INKEY\$: IF k\$=\"\" THEN GO TO 10\n20 PRINT AT 0,0;VAL k\$\n30 GO TO 10"
check "and asking to load what was never saved" \
    passes "10 INPUT n\n20 IF n=2 THEN LOAD \"game\" CODE\n30 GO TO 10" '[-Wbad-answer]'
check "a wait for one key is no hang" passes "10 IF INKEY\$<>\"w\" THEN GO TO 10"
check "nor is a long calculation" passes '10 FOR i=1 TO 9000: NEXT i'
check "scrolling is no fault" passes '10 PRINT RND\n20 GO TO 10'

archives() {
    need_command zip
    mkdir -p all/more
    good=$(doubler zx80)
    echo '10 RETURN' | zx80 bad
    gzip -c "$good" >all/more/good.o.gz
    zip -q all/both.zip bad.o "$good" bad.bas
    echo junk >all/cut.tap
    echo words >all/readme.txt
    exits 1 player check all --artifacts failures
    holds out <<'END'
FAIL all/both.zip/bad.o
ok   all/both.zip/double.o
FAIL all/cut.tap
ok   all/more/good.o.gz
2 passed, 2 failed
END
    exits 1 player test failures
    contains err 'report 7 at line 10'
}
check "folders and archives are searched, and a bad file stops nothing" archives
