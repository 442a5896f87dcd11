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
    printf '10 INPUT N\n15 LET R=0\n20 IF R=0 THEN GO TO 20\n' | zx80 stuck
    finds stuck.o 'the program hangs' 'expected a wait for input'
}
check "a hang is found" hang

hang_after_start() {
    atari late <<'END'
BYTE console=53279, clock=20, color=712, ready=[0]
PROC Main()
  DO color=clock UNTIL console=6 OD
  DO UNTIL ready OD
END
    finds late.xex 'late.act:4:' 'expected a wait for input'
    contains err 'late.act:4:'
    grep -e '^press' -e '^type' -e '^joy' check-failures/late.xex.play | cut -d' ' -f2 >inputs
    echo START | holds inputs
}
check "a hang's script keeps just the key that led to it" hang_after_start

fails() {
    printf '%b\n' "$2" | "$1" bad
    finds "$(ls bad.o bad.tap 2>/dev/null)" "$3"
}
check "a word that the prompt offers is tried" fails spectrum \
    "10 PRINT \"NORTH OR SOUTH\": INPUT a\$\n20 IF LEN a\$=5 AND CODE a\$=83 THEN PRINT rom\n30 GO TO 10" \
    'Variable not found'
check "so is a number that the listing tests for" fails spectrum \
    '10 INPUT n\n20 IF n=777 THEN PRINT q\n30 GO TO 10' 'report 2 at line 20'
check "a ZX80's typo after THEN is not blamed on the answer" fails zx80 \
    '10 INPUT N\n20 IF N=3 THEN PRINT Q\n30 GO TO 10' 'bad.bas:2:16: error'
check "a key that steers is held to the edge" fails spectrum \
    "10 LET x=0\n20 IF INKEY\$=\"8\" THEN LET x=x+1\n30 PRINT AT 5,x;\"*\": GO TO 20" 'at line 30'
check "a table that is too short for the turns is no answer's fault" fails spectrum \
    '10 DIM g(3): LET t=0\n20 INPUT n: LET t=t+1: LET g(t)=n\n30 IF n<>1000 THEN GO TO 20' \
    'Subscript wrong'
check "nor is a full screen that follows four questions" fails zx80 \
    '10 INPUT A\n11 INPUT B\n12 INPUT C\n13 INPUT D\n20 PRINT A\n30 GO TO 20' 'report 5 at line 20'

passes() {
    printf '%b\n' "$1" | spectrum fine
    exits 0 player check fine.tap --for 20s
    [ -z "${2:-}" ] || contains err "$2"
    [ "$(grep -c warning: err)" -le 1 ]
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
check "and a year that the prompt ruled out" \
    passes '10 DIM a(20): INPUT "1981-2000?";y: PRINT a(y-1980): GO TO 10' '[-Wbad-answer]'
check "and too many players" \
    passes "10 DIM n\$(4,8): INPUT p\n20 FOR i=1 TO p: INPUT a\$: LET n\$(i)=a\$: NEXT i\n30 GO TO 10" \
    '[-Wbad-answer]'
check "and two numbers that are wrong only together" \
    passes '10 INPUT a: INPUT b\n20 DIM t(1): PRINT t(1+(a<>1)+(b<>1000))' bad-answer
check "but not if the prompt offered the first" fails spectrum \
    '10 PRINT "(2-9)": INPUT a: IF a<2 OR a>9 THEN GO TO 10\n15 INPUT b\n20 DIM t(1): PRINT t(1+(a<>1)+(b<>1000))' \
    'Subscript wrong'
check "a wait for one key is no hang" passes "10 IF INKEY\$<>\"w\" THEN GO TO 10"
check "nor is a long calculation" passes '10 FOR i=1 TO 9000: NEXT i'
check "scrolling is no fault" passes '10 PRINT RND\n20 GO TO 10'

# The joystick steers, so it is held for long; and it is the keys 6 to 0.
stick_at_a_prompt() {
    spectrum both <<'END'
10 FOR i=1 TO 30: PRINT AT 0,0;INKEY$;" ": NEXT i
20 INPUT LINE a$
30 IF LEN a$>12 THEN PRINT stray
40 GO TO 10
END
    for seed in 1 2 3; do
        exits 0 player check both.tap --seed $seed
    done
}
check "no held key or joystick spills into an answer" stick_at_a_prompt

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
ok   all/both.zip/double.o (ended)
FAIL all/cut.tap
ok   all/more/good.o.gz (ended)
2 passed, 2 failed
END
    exits 1 player test failures
    contains err 'report 7 at line 10'
}
check "folders and archives are searched, and a bad file stops nothing" archives

collections() {
    need_command zip
    mkdir all
    good=$(doubler atari)
    cp "$good" GAME.COM
    echo 'MZ' >setup.exe
    cp GAME.COM setup.exe all
    zip -q inner.zip GAME.COM setup.exe
    zip -q all/outer.zip inner.zip
    zip -q all/deep.zip all/outer.zip
    exits 1 player check all --for 2s
    holds out <<'END'
ok   all/GAME.COM (ended)
FAIL all/deep.zip/all/outer.zip/inner.zip
ok   all/outer.zip/inner.zip/GAME.COM (ended)
2 passed, 1 failed
END
    contains err 'archives may be nested only 2 deep'
    echo 4 | exits 0 player run all/outer.zip
    contains out 'TWICE 8'
}
check "zips of zips are searched, and an Atari .com is told from others" collections

warning_first() {
    echo '10 RETURN' | zx80 bad
    echo junk >bad.o.map
    exits 1 player check bad.o --junit report.xml
    contains report.xml '[-Wstale-map]'
    contains report.xml 'message="bad.o: error: the program stopped with report 7'
}
check "a JUnit failure is named for its error, not for a warning before it" warning_first

odd_name() {
    echo '10 RETURN' | zx80 bad
    mv bad.o 'é "a" \b #1.o'
    exits 1 player check ./*.o
    exits 1 player test check-failures
    contains err 'report 7 at line 10'
}
check "a script can load a file with quotes in its name" odd_name

edited_script() {
    echo '10 RETURN' | zx80 bad
    exits 1 player check bad.o
    echo '# mine' >>check-failures/bad.o.play
    exits 1 player check bad.o
    contains check-failures/bad.o.play '# mine'
    contains err 'player test check-failures/bad.o-2.play'
}
check "a script that was edited is kept, and the new one goes beside it" edited_script
