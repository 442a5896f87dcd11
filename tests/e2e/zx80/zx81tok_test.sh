#!/bin/sh
# zx80tok on the ZX81's BASIC: the bytes that it stores, its notations, its files and --list.
# shellcheck disable=SC2016,SC1003 # the dollar signs, backticks and backslashes are BASIC's
. "$ROOT/tests/e2e/lib.sh"

# hex FILE OFFSET [COUNT]
hex() {
    od -An -v -tx1 -j "$2" ${3:+-N "$3"} "$1" | tr -s ' \n' ' ' | sed 's/^ //; s/ $//'
}

# word FILE ADDRESS: a system variable.
word() {
    od -An -tu1 -j $(($2 - 16393)) -N 2 "$1" | awk '{ print $1 + 256 * $2 }'
}

program() {
    hex "$1" 116 $(($(word "$1" 16396) - 16509))
}

is() {
    [ "$1" = "$2" ] || fail "$1, not $2"
}

probes() {
    for listing in "$MEASURED"/zx81/probes/*.bas; do
        saved=${listing%.bas}.p
        zx80tok "$listing" -o probe.p
        is "$(program probe.p)" "$(program "$saved")"
        zx80tok --list --exact "$saved" | zx80tok - -o whole.p
        cmp whole.p "$saved"
        # The probes spell some codes in hex that --list has a better way for.
        grep -q '\\' "$listing" || zx80tok --list "$saved" | grep -v '^#!collapse' | holds "$listing"
    done
}
check "every probe builds to what the ROM saved, and lists as it was written" probes

verdicts() {
    sed 1d "$MEASURED/zx81/syntax.tsv" | while IFS='	' read -r line verdict; do
        printf '%s\n' "$line" >line.bas
        if [ "$verdict" = ok ]; then
            exits 0 zx80tok --machine zx81 line.bas
        else
            exits 1 zx80tok line.bas -o refused.p
            contains err "line.bas:1:"
            absent refused.p
        fi
    done
    [ -f line.p ]
}
check "every line of syntax.tsv gets the ROM's verdict" verdicts

numbers() {
    awk 'NR > 1 { print NR " PRINT " $1 }' "$MEASURED/zx81/numbers.tsv" >n.bas
    split -l 300 n.bas part
    for part in part??; do
        zx80tok "$part" -o n.p
        program n.p | grep -o 'f5\( [12].\)* 7e .. .. .. .. .. 76' | sed 's/.* 7e \(.\{14\}\) 76$/\1/; s/ //g'
    done >found
    awk 'NR > 1 { print $2 }' "$MEASURED/zx81/numbers.tsv" | holds found
}
check "every literal of numbers.tsv gets the ROM's hidden bytes" numbers

ONE='1d 7e 81 00 00 00 00'

# stores TEXT BYTES [OPTION]...: the bytes of the last line, which is 10, between its head and end.
stores() {
    printf '%s\n' "$1" | tr '~' '\n' >line.bas
    wanted=$2
    shift 2
    exits 0 zx80tok "$@" line.bas -o line.p
    is "$(program line.p | sed 's/.*00 0a .. 00 //')" "$wanted 76"
}
check "double signs are tokens, but not in a string" stores '10 PRINT A**B<>C;"**<>"' \
    'f5 26 d8 27 dd 28 19 0b 17 17 13 12 0b'
check "any letter case, and other machines' spellings" stores '10 if a then go to 1' "fa 26 de ec $ONE"
check "a doubled quote is the quote image" stores '10 PRINT """";""' 'f5 0b c0 0b 19 0b 0b'
check "spaces before the keyword are dropped" stores '10 \00CLS' 'fb'
check "a space may end a bracketed item" stores '10 PRINT ((A)\00)\00;A(B)\00+B' \
    'f5 10 10 26 11 00 11 00 19 26 10 27 11 00 15 27'
check "LOAD takes anything after its name" stores '10 LOAD ""1' 'ef 0b 0b 1d'
check "an exponent's E is no keyword's" stores '10 FOR I=1E0TO PI' 'eb 2e 14 1d 2a 1c 7e 81 00 00 00 00 df 42'
check "a hidden number may be set" stores '10 RAND 0\{NUMBER -2.5}+0\{NUMBER 0x0B0BDE7600}' \
    'f9 1c 7e 82 a0 00 00 00 15 1c 7e 0b 0b de 76 00'

check "a name may start like a keyword" stores '1 LET T=1~2 LET COST=1~10 PRINT COST' 'f5 28 34 38 39'
check "a name may be a keyword" stores '10 LET LEN=LEN+LEN A$' 'f1 31 2a 33 14 31 2a 33 15 c6 26 0d'
check "a name may hold spaces and keywords" stores '10 LET A TO B=A TO B' \
    'f1 26 00 39 34 00 27 14 26 00 39 34 00 27'
check "a name does not swallow an operator" stores '1 LET WORD=1~10 PRINT W OR D' 'f5 3c d9 29'
check "a remark or a string sets no name" stores '1 REM LET PI=3~2 PRINT " THEN LET PI="~10 PRINT PI' 'f5 42'
check "a function needs no space before a plain operand" stores '10 PRINT PEEK1;LENA$' "f5 d3 $ONE 19 c6 26 0d"
check "a line needs no spaces" stores '1 LET AB=1~10IFAB=CTHENPRINTSINAB' 'fa 26 27 14 28 de f5 c7 26 27'
check "VAL's string has keywords, and keeps its spaces" stores '10 PRINT VAL "INT X**2 + A OR LEN ""B"""' \
    'f5 c5 0b cf 3d d8 1e 00 15 00 26 d9 c6 c0 27 c0 0b'
check "CODE of a keyword" stores '10 PRINT CODE "PI";CODE "PIE"' 'f5 c4 0b 42 0b 19 c4 0b 35 2e 2a 0b'
check "a key may be a keyword" stores '10 PRINT INKEY$=" STOP "' 'f5 41 14 0b e3 0b'
check "other strings are letters" stores '10 PRINT "PI"' 'f5 0b 35 2e 0b'

check "escapes" stores '10 REM %A\::\7F▞\,,\{TAN}\{201}\{0xC9}\{**}' 'ea a6 80 7f 06 09 c9 c9 c9 d8'
check "# in SYNC" stores '10 PRINT "#"' 'f5 0b 00 0b' --notation sync
check "EightyOne" stores '  PRINT  "#a"; A' 'f5 0b 0c 26 0b 19 26' --notation eightyone
check "zxtext2p" stores 'print "#a\""; a' 'f5 0b 0c 26 c0 0b 19 26' --notation zxtext2p
check "zmakebas" stores 'rem aB\12\,\\\@`\!:\!.\|'"'"'\.:\{3}  ' \
    'ea a6 27 9d 1e 9a 0c 8c c0 08 09 8a 81 03 00 00' --notation zmakebas
check "zmakebas's own escapes name it" stores '10 print "a\!:\12"' 'f5 0b a6 08 9d 1e 0b'
check "small letters may be capitals" stores '10 PRINT "a"' 'f5 0b 26 0b' --notation plain

# refuses TEXT MESSAGE
refuses() {
    printf '%s\n' "$1" | tr '~' '\n' >line.bas
    exits 1 zx80tok line.bas -o line.p
    contains err "$2"
    absent line.p
}
check "small letters are open to two readings" refuses '10 PRINT "a"' '--notation zmakebas'
check "so is a hex escape beside a numbered one" refuses '10 REM \{3}\12' 'has another meaning in zmakebas'
check "and an escaped quote" refuses '10 PRINT "\""' 'has another meaning in zmakebas'
check "and #" refuses '10 PRINT "#"' '--notation sync'
check "and a name that may be a function" refuses '1 LET T=1~10 PRINT COST' 'writing \28'
check "notations do not mix" refuses '10 PRINT "%A\!:"' "zmakebas's escapes need"
check "a colour is no name" refuses '10 PRINT INK 2;"A"' 'the ZX81 has no INK'
check "ELSE is no exponent" refuses '10 IF A THEN PRINT 1 ELSE STOP' 'the ZX81 has no ELSE'
check "a keyword is no part of a name that is not set" refuses '10 LET A=B PRINT C' 'found PRINT'
check "RND takes nothing" refuses '10 PRINT RND(6)' 'INT (RND*N)+1'
check "LEFT\$" refuses '10 PRINT LEFT$(A$,1)' 'slice the string'
check "a NEWLINE cannot hide the rest of a line" refuses '10 CLS\76X' '76h ends a line'
check "a space after a bracket ends an expression" refuses '10 PRINT (A)\00+B' 'space after a bracket'
check "line 0 is only for a REM" refuses '0 CLS' 'line numbers run from 1'
check "a start beyond the end" refuses '10 CLS~#!autostart 11' 'cannot start at line 11'
check "a row that is too long" refuses '#!screen 1 "123456789012345678901234567890123"' 'at most 32'

autostart() {
    printf '0 REM X\n10 CLS\n@go: 20 CLS\n#!autostart 10\n' >a.bas
    zx80tok a.bas -o a.p
    is "$(word a.p 16425)" 16516
    for line in 11 @go; do
        zx80tok --autostart $line a.bas -o a.p
        is "$(word a.p 16425)" 16522
    done
    zx80tok --list a.p >listed
    printf '0 REM X\n10 CLS\n20 CLS\n#!autostart 20\n' | holds listed
    exits 2 zx80tok --autostart 10 a.bas -o a.o
}
check "autostart gives NXTLIN a line's address" autostart

memory() {
    echo '10 CLS' >a.bas
    zx80tok a.bas -o full.p
    zx80tok --collapse a.bas -o short.p
    is "$(($(wc -c <full.p))) $(($(wc -c <short.p)))" "916 148"
    exits 0 zx80tok --ram 1k a.bas -o 1k.p
    contains err "157 of 1024 bytes used"
    cmp short.p 1k.p
    printf '1 REM %0791d\n' 0 | zx80tok --ram 1k - -o fits.p
    printf '1 REM %0792d\n' 0 >big.bas
    exits 1 zx80tok --ram 1k big.bas -o big.p
    contains err "940 bytes, 1 too many"
}
check "a small machine gets a collapsed screen, and a limit" memory

code() {
    bytes 01 76 7e c9 >code.bin
    echo '10 PRINT USR 16514' >a.bas
    exits 0 zx80tok -Werror --code code.bin a.bas -o a.p
    is "$(hex a.p 116 10)" "00 01 06 00 ea 01 76 7e c9 76"
    exits 2 zx80tok --code a.p a.bas -o b.p
}
check "machine code goes in a REM at 16514" code

edited() {
    printf '10 CLS\n20 STOP\n#!autostart 20\n#!screen 1 "HI"\n#!variables 66 81 00 00 00 00\n' >a.bas
    zx80tok a.bas -o a.p
    { echo '5 SLOW' && cat a.bas; } | zx80tok - -o wanted.p
    { echo '5 SLOW' && zx80tok --list --exact a.p; } | zx80tok - -o edited.p
    cmp wanted.p edited.p
    zx80tok --list a.p >listed
    contains listed '#!screen 1 "HI"'
    contains listed '# A = 1'
}
check "an exact listing can be edited" edited

odd_files() {
    printf '#!line 20 CLS 2\n#!line 10 PRINT \\28OST\n#!bytes 01 02\n#!display\n#!excess 07\n' >odd.bas
    zx80tok odd.bas -o odd.p
    zx80tok --list --exact odd.p | zx80tok - -o again.p
    cmp odd.p again.p
    bytes 00 00 00 00 00 00 00 00 00 00 00 17 40 c9 >tiny.p
    zx80tok --list tiny.p | zx80tok - -o again.p
    cmp tiny.p again.p
    zx80tok tiny.p -o tiny.wav
    zx80tok tiny.wav -o again.p
    cmp tiny.p again.p
    zx80tok "$MEASURED/zx81/probes/hello.bas" -o hello.p
    head -c 200 hello.p >cut.p
    exits 1 zx80tok --list cut.p
    contains err "cut short"
}
check "odd files come back, and a cut one is refused" odd_files

tape() {
    echo '10 PRINT "HELLO"' >my-game.bas
    zx80tok --collapse my-game.bas -o a.p
    zx80tok --collapse my-game.bas -o a.p81
    is "$(hex a.p81 0 7)" "32 3e 2c 26 32 aa 00"
    # With five letters, D_FILE and DF_CC stand where a ZX80 has its own pointers.
    for name in A CHESS "TWO WORDS"; do
        zx80tok --machine zx81 --collapse --name "$name" my-game.bas -o tape.wav
        zx80tok tape.wav
        cmp a.p tape.p
        zx80tok --list tape.wav >listed
        printf '10 PRINT "HELLO"\n#!name "%s"\n#!collapse\n' "$name" | holds listed
    done
    zx80tok --name "TWO WORDS" a.p -o converted.wav
    cmp tape.wav converted.wav
    zx80tok a.p81 -o unnamed.p
    cmp a.p unnamed.p
    exits 2 zx80tok tape.wav -o a.o
    exits 2 zx80tok --name X my-game.bas -o a.p
    head -c 280000 tape.wav >cut.wav
    exits 1 zx80tok --list cut.wav
    contains err "stops short, in the system variables"
}
check "a tape has a name, and is read back" tape

several() {
    echo '10 CLS' | zx80tok --name A - -o a.p81
    echo '20 STOP' | zx80tok --name B - -o b.p81
    cat a.p81 b.p81 >both.p81
    exits 1 zx80tok --list both.p81
    contains err "2 programs"
    zx80tok --list --pick 2 both.p81 >listed
    printf '20 STOP\n#!name "B"\n' | holds listed
    zx80tok --pick 1 both.p81 -o first.p81
    cmp a.p81 first.p81
    zx80tok --list --exact both.p81 | zx80tok - -o again.p81
    cmp both.p81 again.p81
}
check "a .p81 file may hold several programs" several

machine() {
    echo 'SCROLL' >a.b81
    zx80tok a.b81
    cp a.p unnamed
    is "$(zx80tok --list unnamed)" "10 SCROLL"
    echo '10 SCROLL' >a.bas
    exits 1 zx80tok a.bas
    contains err "zx80tok --machine zx81"
    exits 2 zx80tok --machine zx80 a.bas -o b.p
    exits 2 zx80tok --notation zmakebas a.bas
    printf '#!machine zx81\n10 PRINT 7\n' >named.bas
    zx80tok named.bas
    is "$(zx80tok --list named.p)" "10 PRINT 7"
    is "$(player run named.bas)" 7
    exits 1 zx80tok --machine zx80 named.bas
    contains err "needs --machine zx81"
}
check "endings and contents name the machine" machine

article() {
    cat >page.txt <<'END'
This short program draws a bar for each number that you enter.

  10 PRINT AT 0,0;"█ BARS █YOUR 
NUMBER FROM 1 TO 3O"
  20 INPUT HEIGHT
  30 IF HEIGHT<1 OR HEIGHT>30 TH
EN GOTO 10
  40 PRINT "(graphic A)";TAB HEI
GHT;CHR$ 128
  50 PLOT 7O,1

Try it with your friends, and see who can draw the longest one.
END
    exits 1 zx80tok --machine zx81 --article page.txt --suggest page.errata --sheet page.png
    contains err "page.txt:10:12"
    [ -s page.png ]
    printf '\nline 50\n- 7O\n+ 70\n' >>page.errata
    exits 0 zx80tok --machine zx81 --article page.txt --errata page.errata -g
    contains err "x runs from 0 to 63"
    zx80tok --list page.p >listed
    holds listed <<'END'
10 PRINT AT 0,0;"█ BARS █YOUR NUMBER FROM 1 TO 3O"
20 INPUT HEIGHT
30 IF HEIGHT<1 OR HEIGHT>30 THEN GOTO 10
40 PRINT "▒";TAB HEIGHT;CHR$ 128
50 PLOT 70,1
END
    is "$(grep -c '^statement 30' page.p.map)" 2
}
check "an article is cut out, joined and proofread" article

proofreads() {
    printf '%s\n' "$1" | tr '~' '\n' >a.bas
    exits 0 zx80tok a.bas -o a.p
    contains err "$2"
}
check "a place after a hidden number" proofreads '10 LET SCORE=1~20 PRINT 1;2;SC0RE' 'a.bas:2:14'
check "a missing line" proofreads '10 GOTO 25~20 CLS~30 CLS' '-Wmissing-line'
check "a stray address" proofreads '10 PRINT PEEK 16396+256*PEEK 18397' 'D_FILE'

printed_code() {
    printf '1 REM Y▘ FAST LPRINT TAN \n10 RAND USR 16514\n' >a.bas
    exits 1 zx80tok a.bas -o a.p --suggest a.errata
    contains err 'a.bas:1:10: error: USR runs this REM'
    zx80tok a.bas -o a.p --errata a.errata
    is "$(hex a.p 120 7)" "ea 3e 01 e5 e1 c9 76"
    printf '1 REM \\39AN\n10 RAND USR 16514\n' | zx80tok - -o letters.p
    zx80tok --list letters.p | zx80tok - -o again.p
    cmp letters.p again.p
    printf '1 REM ROOM FOR CODE\n5 POKE 16514,201\n10 RAND USR 16514\n' | zx80tok -Werror - -o a.p
    bytes c9 >code.bin
    printf '5 REM HOW TO PLAY\n10 RAND USR 16514\n' | zx80tok -Werror --code code.bin - -o a.p
}
check "machine code that is printed as keywords is refused, and mended" printed_code
