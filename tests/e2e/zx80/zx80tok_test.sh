#!/bin/sh
# zx80tok: the bytes that it stores, its verdicts and messages, and --list.
# shellcheck disable=SC2016 # the dollar signs are BASIC's
. "$ROOT/tests/e2e/lib.sh"

# hex FILE OFFSET [COUNT]
hex() {
    od -An -v -tx1 -j "$2" ${3:+-N "$3"} "$1" | tr -s ' \n' ' ' | sed 's/^ //; s/ $//'
}

same_program() {
    [ "$(hex "$1" 8 4) $(hex "$1" 40)" = "$(hex "$2" 8 4) $(hex "$2" 40)" ] || fail "$1 is not $2"
}

probes() {
    for listing in "$MEASURED"/zx80/probes/*.bas; do
        zx80tok "$listing" -o probe.o
        same_program probe.o "${listing%.bas}.o"
        zx80tok --list "${listing%.bas}.o" | holds "$listing"
    done
}
check "every probe builds to what the ROM saved, and lists as it was written" probes

verdicts() {
    while IFS='	' read -r line verdict bytes; do
        printf '%s\n' "$line" >line.bas
        if [ "$verdict" = ok ]; then
            exits 0 zx80tok line.bas
            [ "$(hex line.o 40)" = "$bytes 80" ] || fail "$line: $(hex line.o 40)"
        else
            exits 1 zx80tok line.bas -o refused.o
            contains err "line.bas:1:"
            absent refused.o
        fi
    done <"$MEASURED/zx80/syntax.tsv"
}
check "every line of syntax.tsv gets the ROM's verdict" verdicts

# stores TEXT BYTES [OPTION]...: the bytes of line 10, between its number and its end.
stores() {
    printf '%s\n' "$1" >line.bas
    wanted="00 0a $2 76 80"
    shift 2
    exits 0 zx80tok "$@" line.bas
    [ "$(hex line.o 40)" = "$wanted" ] || fail "$(hex line.o 40), not $wanted"
}
check "signs are tokens in a string" stores '10 PRINT "H+";2**3' "f4 01 2d dd 01 d7 1e e2 1f"
check "any letter case" stores '10 if a then goto 5' "fa 26 d5 ec 21"
check "GOSUB" stores '10 GOSUB 5' "fb 21"
check "RANDOMIZE" stores '10 RANDOMIZE' "ef"
check "RAND" stores '10 RAND 5' "ef 21"
check "keywords need no spaces" stores '10FORI=1TO5' "eb 2e e3 1d d6 21"
check "spare spaces are dropped" stores '10  LET A = PEEK (1) ' "f0 26 e3 35 2a 2a 30 da 1d d9"
check "a name may start like a keyword" stores '10 LET ORB=NOTE' "f0 34 37 27 e3 33 34 39 2a"
check "a name may be a keyword" stores '10 LET TO=TO' "f0 39 34 e3 39 34"
check "escapes" stores '10 REM %A\::\7F▞\: ' "fe a6 80 7f 08 02"
check "typographic quotes and minus" stores '10 PRINT “A”;−1' "f4 01 26 01 d7 dc 1d"
check "# in SYNC" stores '10 PRINT "#"' "f4 01 00 01" --notation sync
check "# and spaces in EightyOne" stores '  10   PRINT "#"; A' "00 f4 01 0c 01 d7 00 26" \
    --notation eightyone

all_codes() {
    awk 'BEGIN { printf "10 REM "; for (i = 0; i < 256; i++) printf "\\%02X", i; print "" }' >all.bas
    exits 0 zx80tok all.bas
    contains err "-Wnewline-in-rem"
    [ "$(hex all.o 43 256)" = "$(awk 'BEGIN { for (i = 0; i < 256; i++)
        printf "%s%02x", i ? " " : "", i }')" ] || fail "$(hex all.o 43)"
}
check "all 256 codes can be written" all_codes

labels() {
    printf '%s\n' '# counts' 'LET A=1' '@loop:' "PRINT \\" 'A' '@More: GO SUB @end' \
        '100 GO TO @loop' '@end:' 'GO TO @more' >count.b80
    zx80tok count.b80
    zx80tok --list count.o >out
    holds out <<'END'
10 LET A=1
20 PRINT A
30 GO SUB 110
100 GO TO 20
110 GO TO 30
END
}
check "a .b80 listing has labels, and numbers its own lines" labels

# builds LINES LISTING: in both, the lines are separated by "|".
builds() {
    echo "$1" | tr '|' '\n' >p.bas
    echo "$2" | tr '|' '\n' >wanted
    exits 0 zx80tok p.bas
    zx80tok --list p.o | holds wanted
}
check "a label at the end is past every line" builds '30 STOP|10 GO TO @end|@end:' \
    '10 GO TO 40|30 STOP'
check "a label may name an unchecked line" builds '@a:|#!line 20 STOP|30 GO TO @a' \
    '20 STOP|30 GO TO 20'

repeated_label() {
    printf '@x: 10 STOP\n@X: 20 STOP\n' >p.bas
    exits 1 zx80tok p.bas
    contains err "p.bas:2:2: error: the label '@X' is defined twice"
}
check "a label is defined once" repeated_label

code_for_deleted_line() {
    printf '\311' >code.bin
    printf '1 STOP\n1\n' | zx80tok -Wno-repeated-line --code code.bin - -o a.o
    zx80tok --code code.bin - -o b.o </dev/null
    cmp a.o b.o
}
check "--code may take the number of a deleted line" code_for_deleted_line

operator_names() {
    printf '10 INPUT TO \n20 PRINT TO;OR\n' >p.bas
    echo '+ 5 LET OR=1' >p.errata
    exits 0 zx80tok --errata p.errata p.bas
    [ "$(hex p.o 40)" = "00 05 f0 34 37 e3 1d 76 00 0a ee 39 34 76 00 14 f4 39 34 d7 34 37 76 80" ] ||
        fail "$(hex p.o 40)"
}
check "an erratum, or INPUT before a space, makes an operator a name" operator_names

# refuses TEXT COLUMN MESSAGE
refuses() {
    printf '%s\n' "$1" >line.bas
    exits 1 zx80tok line.bas
    contains err "line.bas:1:$2: error: "
    contains err "$3"
    absent line.o
}
check "<>" refuses '10 IF A<>B THEN STOP' 8 "write NOT A=B"
check "<=" refuses '10 IF A<=B THEN STOP' 8 "write NOT A>B"
check ">=" refuses '10 IF A>=B THEN STOP' 8 "write NOT A<B"
check "STEP" refuses '10 FOR I=1 TO 9 STEP 2' 17 "has no STEP: FOR always adds 1"
check "STEP after a name" refuses '10 FOR I=1 TO N STEP 2' 17 "has no STEP"
check "decimals" refuses '10 LET A=1.5' 11 "only whole numbers"
check "a colon" refuses '10 CLS: STOP' 7 "one statement a line"
check "^" refuses '10 PRINT 2^3' 11 "a power is written **"
check "THEN and a number" refuses '10 IF A THEN 20' 14 "write THEN GO TO"
check "PRINT AT" refuses '10 PRINT AT 1,2;"A"' 10 "has no AT"
check "INKEY$" refuses '10 LET A$=INKEY$' 11 "has no INKEY$"
check "PLOT" refuses '10 PLOT 1,2' 4 "has no PLOT"
check "PEEK without a bracket" refuses '10 PRINT PEEK 16396' 10 "PEEK needs a bracket"
check "joined strings" refuses '10 LET A$=B$+"X"' 13 "cannot join strings"
check "no LET" refuses '10 A=1' 4 "an assignment needs LET"
check "a misspelt keyword" refuses '10 PR1NT A' 4 "did you mean PRINT?"
check "a split number" refuses '10 PRINT 1 2' 12 "but found '2'"
check "a big number" refuses '10 PRINT 32768' 10 "at most 32767"
check "an open string" refuses '10 PRINT "A' 10 "no closing quote"
check "a character that it lacks" refuses '10 PRINT "A!"' 12 "has no '!'"
check "# in plain notation" refuses '10 PRINT "#"' 11 "--notation sync, and £ with"
check "a big line number" refuses '10000 STOP' 1 "from 1 to 9999"
check "an unknown label" refuses '10 GO TO @x' 10 "no label '@x'"
check "a bad directive" refuses '#!variables 6' 13 "two hex digits"

too_deep() {
    awk 'BEGIN { printf "10 PRINT "; for (i = 0; i < 100000; i++) printf "("; print "" }' >deep.bas
    exits 1 zx80tok deep.bas
    contains err "nested more than 500 deep"
}
check "nesting has a limit" too_deep

all_errors() {
    printf '10 PRINT (\n20 STOP\n30 LET =1\n' >bad.bas
    echo old >bad.o
    exits 1 zx80tok bad.bas
    contains err "bad.bas:1:11: error"
    contains err "bad.bas:3:8: error"
    echo old | holds bad.o
}
check "one run reports all errors, and keeps the old output" all_errors

warnings() {
    printf '20 PRINT "a"\n10 REM\n30 STOP\n30 CLS\n40 REM\n' >odd.bas
    exits 0 zx80tok -Wno-scanning-slip odd.bas
    grep warning err >found
    holds found <<'END'
odd.bas:1:11: warning: the ZX80 has no small letters: those in strings are stored as capitals [-Wlower-case]
odd.bas:2:1: warning: line 10 comes after line 20; it is stored in its place by number [-Wline-order]
odd.bas:4:1: warning: line 30 is given again, and this replaces the earlier one [-Wrepeated-line]
odd.bas:2:1: warning: a REM with no text makes the ZX80 skip the next line [-Wempty-rem]
END
    zx80tok --list odd.o >out
    printf '10 REM\n20 PRINT "A"\n30 CLS\n40 REM\n' | holds out
    exits 1 zx80tok -Werror odd.bas
    exits 0 zx80tok - -o empty.o </dev/null
    contains err "the listing has no lines"
}
check "warnings" warnings

# sized BYTES: a listing whose file is that long.
sized() {
    printf "1 REM %s\n" "$(printf "%$(($1 - 45))s" '' | tr ' ' X)" >big.bas
}

memory() {
    sized 984
    exits 0 zx80tok big.bas
    holds err </dev/null
    exits 0 zx80tok --ram 1k big.bas
    contains err "984 of 1024 bytes used, 40 free"
    exits 0 player run --ram 1k big.o
    sized 985
    exits 1 zx80tok --ram 1k big.bas -o refused.o
    contains err "985 bytes, 1 too many"
    absent refused.o
    sized 16345
    exits 1 zx80tok big.bas
}
check "it reports the memory used, and refuses what cannot load" memory

machine_code() {
    printf '\041\071\060\311' >code.bin # LD HL,12345; RET
    echo '10 PRINT USR(16427)' >usr.bas
    zx80tok --code code.bin usr.bas
    exits 0 player run usr.o
    echo 12345 | holds out
    exits 1 zx80tok --code code.bin@10 usr.bas
    contains err "there is a line 10 already"
    printf '\166' >halt.bin
    exits 0 zx80tok --code halt.bin@20 usr.bas
    contains err "offset 0 is 76h"
}
check "--code puts a file in a REM" machine_code

hidden_code() {
    printf '%s\n' '1 REM \67\47' '10 PRINT "SAFE"' | zx80tok - -o code.wav
    printf 'load code.wav\nexpect stop\ntype "\\n"\nexpect text "  10%%>PRINT" at 0,0\n' >code.play
    exits 0 player test ${ZX80_ROM:+--rom "$ZX80_ROM"} code.play
}
check "the machine's listing starts below machine code" hidden_code

awkward_listing() {
    cat >odd.bas <<'END'
#!line 0 REM LOCKED
#!line 1 REM \21\76\F0\C9
5 \00 PRINT A\00;"\10\D5 "
6 REM SPACE\00
7 PRINT \39O
#!line 3 PRINT 99999
#!bytes 80 01 02
#!variables 66 05 00  # A = 5
#!variables 86 2D DD 01  # A$ = "H+"
#!variables 00 FF
#!end 12
#!seed 99
END
    exits 0 zx80tok -Werror odd.bas
    zx80tok --list odd.o | holds odd.bas
}
check "--list carries what the editor could not have typed" awkward_listing

exact_listing() {
    echo '10 STOP' | zx80tok - -o plain.o
    {
        printf 'abcdefgh'
        tail -c +9 plain.o
        printf 'tail'
    } >odd.o
    zx80tok --list --exact odd.o -o odd.bas
    zx80tok odd.bas -o again.o
    cmp odd.o again.o
}
check "--list --exact rebuilds the whole file" exact_listing

tape() {
    echo '10 PRINT "TAPE"' >tape.bas
    zx80tok tape.bas -o tape.WAV
    zx80tok --list tape.WAV | holds tape.bas
    exits 0 player run ${ZX80_ROM:+--rom "$ZX80_ROM"} tape.WAV
    echo TAPE | holds out
}
check "a WAV file lists and loads" tape

endless_tape() {
    awk 'BEGIN { printf "10 STOP\n#!excess"; for (i = 0; i < 32724; i++) printf " FF"; print "" }' >long.bas
    exits 1 zx80tok long.bas -o long.wav
    contains err "32769 bytes, and a tape takes at most 32768"
    absent long.wav
}
check "a tape has a limit" endless_tape

damaged() {
    echo '10 STOP' | zx80tok - -o whole.o
    head -c 44 whole.o >short.o
    exits 1 zx80tok --list - <short.o
    contains err "<stdin>: error: the file is cut short"
    exits 1 player run short.o
    contains err "cut short"
    exits 1 zx80tok --list "$ROOT/LICENSE"
    contains err "not a ZX80 program"
    exits 3 zx80tok --list missing.o
    exits 2 zx80tok --ram 3k whole.bas
}
check "a damaged file gets a message" damaged

map() {
    printf '# a comment\n10 LET A=1\n\n20 PRINT A/0\n' >fails.bas
    zx80tok -g fails.bas
    exits 1 player run fails.o
    contains err "fails.bas:4:1: error"
    contains err "A = 1"
}
check "-g leads a report back to the listing" map
