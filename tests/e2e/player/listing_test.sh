#!/bin/sh
# Listings given straight to the player.
. "$ROOT/tests/e2e/lib.sh"

# runs NAME TEXT OUTPUT [OPTION]...
runs() {
    printf '%b' "$2" >"$1"
    runs_name=$1 runs_output=$3
    shift 3
    exits 0 player run "$@" "$runs_name"
    echo "$runs_output" | holds out
    [ "$(find . -type f | wc -l)" -eq 3 ] || fail "it left files behind"
}

# The ZX80 has only whole numbers, so 7/2 shows which machine ran.
check "syntax that only the ZX80 has" runs a.bas '5 CLS\n10 PRINT 7/2+RND(1)-1\n' 3
check "a word that only the Spectrum has, with no autostart" runs a.bas '10 BORDER 1\n20 PRINT 7/2\n' 3.5
check "a word that only the ZX81 has" runs a.bas '10 FAST\n20 PRINT 7/2\n' 3.5
check "a word that only the Atari has" runs a.bas '10 ? 7/2\n' 3.5
check "a directive and a call that only the ZX80 has together" runs a.bas '#!seed 1\n10 PRINT 7/2+RND(1)-1\n' 3
check "a directive of the Spectrum's, which is obeyed" \
    runs a.bas '#!autostart 20\n10 PRINT 1: CLS\n20 PRINT 7/2\n' 3.5
check "a second statement, with a word that the Atari lacks" runs a.bas '10 CLS : PRINT 7/2\n' 3.5
check "the ending .b81" runs a.b81 '10 PRINT 7/2\n' 3.5
check "the ending .lst" runs a.lst '10 PRINT 2/3\n' 0.666666666
check "--machine zx81, with 1K" runs a.bas '10 DIM A(100)\n20 PRINT 7/2\n' 3.5 --machine zx81 --ram 1k
check "--machine 800xl" runs a.bas '10 PRINT 2/3\n' 0.666666666 --machine 800xl
check "labels in place of numbers" runs a.bas 'GO TO @b\nPRINT 1\n@b:\nPRINT 7/2\n' 3.5
check "the ending .b80" runs a.b80 '10 PRINT 7/2\n' 3
check "--machine zx80" runs a.bas '10 PRINT 7/2\n' 3 --machine zx80
check "--machine 48k" runs a.bas '10 PRINT 7/2\n' 3.5 --machine 48k
check "--language zx80" runs a.bas '10 PRINT 7/2\n' 3 --language zx80
check "--language spectrum" runs a.bas '10 PRINT 7/2\n' 3.5 --language spectrum
check "ACTION! under any name" runs a.txt 'proc main()\r\nPrintBE(7/2)\r\nreturn\r\n' 3
check "an ACTION! program has a drive" runs a.act 'PROC Main()\nBYTE ARRAY s(20)\nOpen(1,"D:X",8,0)
PrintDE(1,"KEPT") Close(1) Open(1,"D:X",4,0) InputSD(1,s) PrintE(s) RETURN\n' KEPT

# refused STATUS NAME TEXT MESSAGE [OPTION]...
refused() {
    printf '%b' "$3" >"$2"
    refused_status=$1 refused_name=$2 refused_message=$4
    shift 4
    exits "$refused_status" player run "$@" "$refused_name"
    contains err "$refused_message"
    holds out </dev/null
}
check "valid in every BASIC" \
    refused 1 a.bas '10 PRINT 7/2\n' '--language zx80, --language zx81, --language spectrum or --language atari-basic'
check "an operator that the ZX80 lacks may be a slip, so it does not choose the Spectrum" \
    refused 1 a.bas '10 LET M=7/2\n20 IF M<=0 THEN STOP\n30 PRINT M\n' "as ZX80 BASIC: the ZX80 has no '<='"
check "nor does a character" refused 1 a.bas '10 PRINT 7/2;"!"\n' 'say which with --language'
check "a missing name does not choose the ZX80" refused 1 a.bas '10 PRINT 7/2\n20 SAVE\n' 'say which with'
check "a slip beside a sign of the ZX80 is the ZX80's error" \
    refused 1 a.bas '5 CLS\n10 LET M=RND(6)\n20 IF M<=0 THEN STOP\n' 'was read as ZX80 BASIC'
check "-Werror does not settle the language" \
    refused 1 a.bas '10 PRINT "small"\n' 'say which with --language' -Werror
check "wrong in two languages alike" refused 1 a.bas '10 PRIMT 1\n' 'say which with --language'
check "the Spectrum's errors" refused 1 a.bas '10 BEEP 1,\n' 'a.bas:1:11: error: expected an expression'
check "the ZX80's errors" refused 1 a.bas '5 CLS\n10 LET A=RND(6)\n20 PRIMT A\n' 'was read as ZX80 BASIC'
check "ACTION!'s errors" refused 1 a.txt 'PROC Main()\nx=1\nRETURN\n' 'a.txt:2:1: error'
check "Atari BASIC's errors" refused 1 a.bas '10 GRAPHICS 0\n20 ? "HI";1+\n' 'was read as Atari BASIC'
check "Turbo-BASIC XL" refused 3 a.lst '10 DPOKE 88,0\n' 'DPOKE belongs to Turbo-BASIC XL'
check "BBC BASIC" refused 3 a.bas '10 VDU 7\n20 GCOL 0,1\n' 'this is in BBC BASIC'
check "ACTION! with no routine" refused 1 a.act 'BYTE a\n' 'this listing has nothing to run'
check "BASIC with no line" refused 1 a.b80 '# to do\n' 'this listing has nothing to run'
check "text with no listing" refused 1 notes.txt 'Buy milk.\n' 'has no rows of a listing'
check "an article" refused 1 a.txt 'This is the story of a game that was written one winter.
It is typed in as follows, and then it may be played by all of the family.\n\n10 BORDER 1\n20 BEEP 1,1\n' \
    "'zxtap --article'"
check "a language and a machine that disagree" \
    refused 1 a.bas '10 PRINT 1\n' 'this is for the ZX80, not the Spectrum' --language zx80 --machine 48k

# runs_at ADDRESS ROWS [OPTION]...: the program starts there, which tells the 2068 from the 48K.
runs_at() {
    printf '%b90 BORDER 1: PRINT PEEK 23635+256*PEEK 23636\n' "$2" >a.bas
    address=$1
    shift 2
    exits 0 player run "$@" a.bas
    echo "$address" | holds out
}
check "#!machine picks the model" runs_at 26710 '#!machine ts2068\n'
check "--machine reaches the builder" runs_at 26710 '10 SOUND 1,1\n' --machine ts2068
check "a keyword of the 2068 picks it too" runs_at 26710 '10 SOUND 1,1\n'
check "and so does a routine of its ROM" runs_at 26710 '10 RANDOMIZE USR 2361\n'
check "a name that is its keyword does not" runs_at 23755 '10 LET free=1: LET sound=free\n'
check "nor does a keyword overrule #!machine" \
    refused 1 a.bas '#!machine 48k\n10 SOUND 1,1\n' 'needs --machine ts2068' --language spectrum
check "a slip in a 2068's listing is the only error" \
    refused 1 a.bas '10 SOUND 1,1\n20 BEEP 1\n' 'a.bas:2:' --language spectrum
check "an unknown language" refused 2 a.bas '10 PRINT 1\n' 'zx80, zx81, spectrum, action or atari-basic' --language cobol
check "another build's map" refused 2 a.bas '10 BORDER 1\n' 'its own map' --map a.map

warnings() {
    printf '10 BORDER 1\n20 GO TO 25\n30 PRINT 1\n' >a.bas
    exits 0 player run a.bas
    contains err '[-Wmissing-line]'
    exits 1 player run -Werror a.bas
    holds out </dev/null
    exits 0 player run -Werror -Wno-missing-line a.bas
    holds err </dev/null
}
check "the builder's warnings are shown, silenced and made errors" warnings

as_saved() {
    need_command iconv
    printf '10 BORDER 1\r\n20 PRINT 7/2\r\n30 RETURN\r\n' >plain
    for encoding in UTF-16 UTF-16LE UTF-16BE; do
        iconv -t "$encoding" plain >a.bas
        exits 1 player run a.bas
        echo 3.5 | holds out
        contains err '3 | 30 RETURN'
    done
    exits 1 player run - <plain
    contains err '<stdin>:3:4: error: the program stopped with report 7'
    contains err '3 | 30 RETURN'
}
check "UTF-16, CRLF and standard input, with failures at their rows" as_saved

# same_as_built BUILDER LISTING MEDIA
same_as_built() {
    printf '10 LET A=5+RND(1)-1\n20 IF A=6 THEN CLS\n30 RETURN\n40 PRINT A\n' >zx80.bas
    printf '10 LET a=5: IF a=6 THEN BEEP 1,1\n30 RETURN\n40 PRINT a\n' >spectrum.bas
    printf 'BYTE a=[5]\nINCLUDE "D:PART.ACT"\nPROC Main()\nFail()\nPrintBE(a)\nRETURN\n' >main.act
    printf 'PROC Fail()\nOpen(1,"D:NONE",4,0)\nRETURN\n' >part.act
    "$1" -g "$2" -o "$3" 2>built.err
    exits 1 player run --coverage built.info --profile built.txt --trace built.trace "$3"
    cat err >>built.err
    exits 1 player run --coverage direct.info --profile direct.txt --trace direct.trace "$2"
    contains err 'the variables:'
    contains direct.info "SF:$2"
    holds built.err <err
    for ending in info txt trace; do
        holds "built.$ending" <"direct.$ending"
    done
}
check "ZX80: reports are those of the built media" same_as_built zx80tok zx80.bas a.o
check "Spectrum: reports are those of the built media" same_as_built zxtap spectrum.bas a.tap
check "ACTION!: reports are those of the built media" same_as_built actionc main.act a.xex

scripts() {
    printf 'BYTE score\nPROC Main()\nscore=7\nRETURN\n' >game.act
    printf 'load\nexpect mem score == 7\n' >game.play
    exits 0 player test game.play
    actionc game.act -o game.xex
    exits 2 player test game.play
    contains err 'this could load game.act or game.xex'
    exits 0 player test --media game.act game.play
    rm game.act
    exits 2 player test game.play
    contains err 'there is nothing to load'

    echo '10 PRINT 7/2' >half.bas
    printf 'set language spectrum\nload half.bas\nexpect text "3.5"\n' >other.play
    exits 0 player test other.play
    contains out 'other.play (as Spectrum BASIC)'
    exits 1 player test --language zx80 other.play
}
check "a script loads a listing by name, by --media, or from beside it" scripts

one_record() {
    mkdir tests
    printf '10 INPUT a: IF a THEN STOP\n20 PRINT a\n' >game.bas
    printf 'load game.bas\ntype "1\\n"\n' >stops.play
    printf 'load ../game.bas\ntype "0\\n"\n' >tests/prints.play
    exits 0 player test --coverage lcov.info .
    printf 'TN:\nSF:game.bas\nDA:1,2\nDA:2,1\nLF:2\nLH:2\nend_of_record\n' | holds lcov.info
}
check "a listing that scripts reach by two paths has one record of coverage" one_record

chained() {
    printf '10 LOAD ""\n20 BEEP 1,1\n#!program\n#!autostart 20\n20 RETURN\n' >game.bas
    exits 1 player run --coverage lcov.info game.bas
    contains err 'report 7 at line 20'
    lacks err BEEP
    contains lcov.info 'DA:1,1'
    contains lcov.info 'DA:2,0'
}
check "a program that is loaded next is not taken for the rows of its loader" chained

checks() {
    mkdir games
    printf '10 PRINT 1\n20 RETURN\n' >games/bad.bas
    exits 2 player check games
    contains err 'a listing is checked only when it is named'
    printf '10 CLS\n20 PRINT RND(6)\n' >die.bas
    exits 0 player check die.bas
    contains out 'die.bas (ended, as ZX80 BASIC)'
    exits 1 player check --language zx80 games/bad.bas
    contains err 'games/bad.bas:2:'
    exits 1 player test check-failures
    contains err 'games/bad.bas:2:1: error: the program stopped with report 7'
}
check "check takes a listing only by name, and its script repeats the failure" checks

never_replaced() {
    printf 'INCLUDE "part.json"\nPROC Main()\nPrintBE(a)\nRETURN\n' >game.xml
    echo 'BYTE a=[1]' >part.json
    cat game.xml part.json >before
    printf 'load game.xml\n' >game.play
    for file in game.xml part.json; do
        exits 2 player run --stats "$file" game.xml
        exits 2 player check --junit "$file" game.xml
        exits 2 player test --coverage "$file" game.play
    done
    cat game.xml part.json | holds before
}
check "no report replaces a listing or what it includes, whatever their names" never_replaced

zx81_by_its_addresses() {
    printf '1 REM 12345\n10 POKE 16514,201\n20 PRINT PEEK 16515+PEEK 16396*0/2.5\n' >game.bas
    exits 0 player run game.bas
    echo 30 | holds out
}
check "a ZX81 listing that a Spectrum would take is known by its addresses" zx81_by_its_addresses
