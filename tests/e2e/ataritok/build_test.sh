#!/bin/sh
# Atari BASIC listings become the ROM's bytes, and saved programs become listings again.
# shellcheck disable=SC2016 # the dollars are BASIC's
. "$ROOT/tests/e2e/lib.sh"
PROBES=$MEASURED/atari-basic/probes

# All but the last word of the header, and the direct command.
program_of() {
    # shellcheck disable=SC2046 # two bytes
    set -- "$1" $(od -An -tu1 -j10 -N2 "$1")
    od -An -v -tx1 -N12 "$1"
    od -An -v -tx1 -j14 -N$(($2 + 256 * $3 - 256)) "$1"
}

probes() {
    for listing in "$PROBES"/*.lst; do
        program_of "${listing%.lst}.bas" >wanted
        ataritok --keep-refused "$listing" -o own.bas
        program_of own.bas | holds wanted
        ataritok --list "${listing%.lst}.bas" >listed
        ataritok listed -o again.bas
        program_of again.bas | holds wanted
    done
}
check "every probe gives the ROM's bytes, and so does its listing" probes

# says STATUS TEXT MESSAGE
says() {
    printf '%b\n' "$2" >a.txt
    exits "$1" ataritok a.txt
    contains err "$3"
    [ "$1" -eq 0 ] || absent a.bas
}
check "a missing operand" says 1 '10 X=1+' 'a.txt:1:8: error: expected a number or an expression'
check "a missing bracket" says 1 '10 X=(1' "a.txt:1:8: error: expected ')'"
check "small letters" says 1 '10 print 1' 'small letters only in strings'
check "a keyword at the start of a name" says 1 '10 COMPUTE=1' 'the keyword COM; write LET'
check "a misspelt keyword" says 1 '10 PRINT :PRNT' "this 'PRNT' may be a slip for 'PRINT'"
check "a lookalike" says 1 '10 FOR I=1 TO 1O:NEXT I' "this '1O' may be a slip for '10'"
check "no number" says 1 '10 END\nRUN' 'a.txt:2:1: error: expected a line number'
check "too high a number" says 1 '32768 END' 'line numbers run from 0 to 32767'
check "too many terms" says 1 '10 X=1+1+1+1+1+1+1+1+1+1+1+1+1+1+1+1+1+1+1+1+1' 'split the statement'
check "too many bytes" says 1 '10 ? "{250 SPACES}"' 'at most 255 bytes'
check "unknown braces" says 1 '10 ? "{CLEAN}"' "a.txt:1:7: error: this is none of Compute!'s braces"
check "a character that the Atari lacks" says 1 '10 ? "é"' 'a.txt:1:7: error: the Atari has no such'
check "a name given twice" says 1 '#!names A B A\n10 END' 'a.txt:1:13: error'
check "a statement of Turbo-BASIC XL" says 3 '10 WHILE A<1' 'WHILE belongs to Turbo-BASIC XL'
check "a function of Turbo-BASIC XL" says 3 '10 ? DPEEK(88)' 'DPEEK is a function of other BASICs'
check "ELSE" says 3 '10 IF 1 THEN ? 1 ELSE ? 2' 'a.txt:1:18: error: ELSE belongs to'
check "a hexadecimal number" says 3 '10 POKE $2F0,1' '$2F0 belongs to'
check "a prompt" says 1 '10 INPUT "AGE";A' 'INPUT takes no prompt'
check "adding strings" says 1 '10 A$=B$+"X"' 'strings cannot be added'
check "a long dash in a string" says 1 '10 ? "A—B"' 'a.txt:1:8: error: the Atari has no such'
check "a lost quote" says 0 '10 ? "A:B:GOTO 10' "a.txt:1:10: warning: the string runs to the end"
check "LETTER=1" says 0 '10 LETTER=1' "reads this as 'LET TER'"
check "REMAIN=1" says 0 '10 REMAIN=1' "reads this as 'REM AIN'"
check "PRINT NOTE" says 0 '10 LET NOTE=1:PRINT NOTE' "a.txt:1:21: warning: BASIC reads this as 'NOT E'"
check "a missing line after THEN" says 0 '10 IF 1 THEN 15\n20 END' 'there is no line 15 [-Wmissing-line]'
check "a missing line in ON" says 0 '10 ON 1 GOSUB 10,20000' 'a.txt:1:18: warning: there is no line 20000'
check "a string with no DIM" says 0 '10 A$="X":? A$' "'A\$' has no DIM"
check "a misread name" says 0 '10 SCORE=1:? SC0RE' "did you mean 'SCORE'"
check "loops with long names" says 0 '10 FOR ROW=1 TO 2:? ROW:NEXT RAW' "did you mean 'ROW'"
check "a value out of range" says 0 '10 POKE 752,256' 'the value of a POKE runs from 0 to 255'
check "a misread address" says 0 '10 ? PEEK(58279):POKE 58279,8' 'did you mean 53279, CONSOL'

sound() {
    cat >a.txt <<'END'
10 DIM A$(9),DPEEK(1):OPEN #1,4,0,"K:":GET #1,K:LOCATE C0,C0,Z:INPUT N,A$:READ R
20 LETX=K+Z+N+R+C0:FORM=1TO2:IF NOT X THEN 10
30 NEXT M:? DPEEK(1);A$:TRAP 40000:GOTO 0
0 DATA 1
END
    exits 0 ataritok -Werror -Wno-line-order a.txt
}
check "a sound program gets no warning" sound

# alike TEXT TEXT
alike() {
    printf '%b\n' "$1" | ataritok - -o a.bas
    printf '%b\n' "$2" | ataritok - -o b.bas
    cmp a.bas b.bas
}
check "Compute!'s braces" alike '10 ? "{CLEAR}{3 LEFT}{T}{,}{=}{2 SPACES}{DEL LINE}{2 R}"' \
    '10 ? "↰←←←●♥|  \\{$9C}──"'
check "a word processor's quotes and dashes" alike '10 ? “A”;–1\t:REM' '10 ? "A";-1:REM'

check "and its blanks and apostrophes, in text too" alike '10 ? "\0302\0240\0342\0200\0231":REM –' "10 ? \" '\":REM -"

native() {
    printf '10 ? "♠T↰◣◣◣\\{INV:A}"\n20 F.I=1TO2:N.I:RET.\n' >a.txt
    ataritok a.txt -o a.lst
    printf '10 ? "{T}\n\n\n\301"\23320 FOR I=1 TO 2:NEXT I:RETURN \233' | cmp - a.lst
    ataritok a.txt -o a.bas
    ataritok a.lst -o b.bas
    cmp a.bas b.bas
    printf '10 ? "\\{$9B}"\n' >a.txt
    exits 1 ataritok a.txt -o b.lst
    contains err 'ENTER would not give line 10 back'
    absent b.lst
}
check "a .lst is ATASCII, and builds the same" native

wrapped() {
    cat >page.txt <<'END'
Night Sky

Type in the listing and RUN it. It draws until you press a key.

10 GRAPHICS 7:SETCOLOR 2,0,0:COLOR 1:P
OKE 752,1:? "PRESS ANY KEY TO LEAVE TH
E NIGHT SKY"
20 PLOT RND(0)*159,RND(0)*79:IF PEEK(7
64)=255 THEN 2O
30 ?

That is all there is to it, and we hope that you enjoy it.
END
    exits 1 ataritok --article page.txt --suggest page.errata --sheet page.png
    contains err "page.txt:9:15: note: this '2O' may be a slip for '20'"
    [ -s page.png ]
    ataritok -g -Werror --article page.txt --errata page.errata
    ataritok --list page.bas >listed
    contains listed '10 GRAPHICS 7:SETCOLOR 2,0,0:COLOR 1:POKE 752,1:? "PRESS ANY KEY TO LEAVE THE NIGHT SKY"'
    contains listed 'IF PEEK(764)=255 THEN 20'
    contains page.bas.map page.txt
}
check "an article with wrapped rows, errata and a map" wrapped

whole_braces() {
    cat >page.txt <<'END'
10 PRINT "{CLEAR}WELCOME TO THE CAVE O
F ADVENTURE.{DOWN}YOU ARE LOST.
{3 SPACES}PRESS START":POKE 752,1:POSI
TION 1,1
END
    ataritok --clean page.txt >clean
    contains clean 'CAVE OF ADVENTURE.{DOWN}YOU ARE LOST.{3 SPACES}PRESS START":POKE 752,1:POSITION 1,1'
    sed 's/LOST\./LOST AGAIN./' page.txt >nearly.txt
    exits 1 ataritok nearly.txt
    contains err "nearly.txt:3:1: error: this row may join the last as"
}
check "a row that is short because braces did not fit has lost no blanks" whole_braces

at_its_row() {
    printf '10 DIM A(1):IF 1 THEN ? 1:A(5)=1\n' >a.lst
    exits 1 player run a.lst
    contains err 'a.lst:1:27:'
}
check "the map has each statement, and the player builds a listing" at_its_row

# A program that saves itself says that its own line is the current one. This one spoilt its size.
protected() {
    bytes 00 00 00 01 02 01 03 01 13 01 13 01 2C 01 9B 9B 00 \
        00 00 00 00 00 00 00 00 80 01 00 00 00 00 00 00 \
        0A 00 00 09 28 80 15 81 16 14 00 0A 0A 20 0F 02 41 22 16 00 80 06 06 25 16 >a.bas
    exits 0 ataritok --list a.bas
    holds out <<'END'
# The program's own names are spoilt, so these are made up.
#!names V0 V1$
10 ? V0;V1$
# Typing cannot give this: 20 PRINT "A""
#!bytes 14 00 0A 0A 20 0F 02 41 22 16
END
    ataritok out -o b.bas
    ataritok --list b.bas >again
    sed 1d out | holds again
    { bytes 00 00 00 01 00 01 && tail -c +7 a.bas; } >nameless.bas
    ataritok --list nameless.bas | holds out
}
check "protection is undone, and odd lines are kept" protected

other_files() {
    bytes 00 00 00 01 00 01 01 01 01 01 07 01 0A 01 00 0A 00 06 06 3C 16 00 80 03 >turbo.bas
    exits 3 ataritok --list turbo.bas
    contains err 'Turbo-BASIC XL'
    head -c 40 "$PROBES/hello.bas" >cut.bas
    exits 1 ataritok --list cut.bas
    contains err 'cut short'
    exits 1 ataritok "$PROBES/hello.bas" -o a.bas
    contains err '--list shows it'
}
check "other dialects and damaged files are named" other_files

disks() {
    atrtool create a.atr "$PROBES/hello.bas=HELLO.BAS" "$PROBES/hello.lst=HELLO.LST"
    ataritok --list "$PROBES/hello.bas" >wanted
    ataritok --list a.atr | holds wanted
    atrtool put a.atr "$PROBES/stop.bas=STOP"
    exits 1 ataritok --list a.atr
    contains err '--pick 2: STOP'
    ataritok --list a.atr hello.bas | holds wanted
    ataritok --list a.atr --pick 1 | holds wanted
    exits 1 ataritok --list a.atr HELLO.LST
}
check "--list reads a disk image" disks

nothing_is_lost() {
    echo '10 END' | tee a.bas >b.txt
    exits 2 ataritok a.bas
    exits 2 ataritok b.txt -o a.bas
    echo '20 END' >b.lst
    exits 1 ataritok b.txt -o b.lst
    echo '10 END' | holds a.bas
    cp "$PROBES/hello.bas" old.bas
    chmod u+w old.bas
    ataritok b.txt -o old.bas
}
check "a listing is not replaced, but a saved program is" nothing_is_lost
