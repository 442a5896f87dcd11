#!/bin/sh
# Which suggestions are ready, and what they make of the listing.
# shellcheck disable=SC2016 # BASIC has dollars
. "$ROOT/tests/e2e/lib.sh"

# cures TOOL LISTING MENDED: the ready entries turn the one into the other. Rows are parted by |.
cures() {
    printf '%s\n' "$2" | tr '|' '\n' >listing
    exits 1 "$1" -Werror --check listing --suggest listing.errata
    exits 0 "$1" --clean listing --errata listing.errata
    printf '%s\n' "$3" | tr '|' '\n' | holds out
}

# guesses TOOL LISTING CURE: the cure is offered, and nothing is ready.
guesses() {
    cures "$1" "$2" "$2"
    grep '^# +' listing.errata >offered
    contains offered "$3"
}

check "the end of a loop whose letter is not used is mended" cures zxtap \
    '10 DATA 1,2,3|20 FOR T=0 TO 2|30 READ a: POKE 40000+i,a|40 NEXT i' \
    '10 DATA 1,2,3|20 FOR i=0 TO 2|30 READ a: POKE 40000+i,a|40 NEXT i'
check "which may be its NEXT" cures zx80tok '10 FOR T=0 TO 2|20 PRINT T|30 NEXT I' '10 FOR T=0 TO 2|20 PRINT T|30 NEXT T'
check "if it uses neither, that is a tie" guesses zxtap '10 FOR T=1 TO 9|20 CLS|30 NEXT I' 'NEXT T'
check "one misread setting is mended, and not every use" cures zxtap \
    '10 LET sc0re=1|20 PRINT score|30 PRINT score*2' '10 LET score=1|20 PRINT score|30 PRINT score*2'
check "a cure that leaves a doubt is a guess" guesses zxtap '20 BORDER 5S' 'BORDER 55'
check "so is a bracket that fits in several places" guesses zxtap '10 LET a=2: LET b=INT (a*3+1' '*3+1)'
check "and a digit for a name in a fragment" guesses zxtap '100 POKE p+I,k' 'p+1'
check "the counter of a loop, read as 1" cures zxtap \
    '10 FOR I=22528 TO 22559|20 POKE 1,56|30 NEXT I' '10 FOR I=22528 TO 22559|20 POKE I,56|30 NEXT I'
check "what OCR makes of signs" cures zxtap \
    '10 LET z$=INKEYS|20 PRINT z$;2#3|30 LET z#="A"|40 PAUSE 1@0|50 PRINT "A"3z$|60 LET yt="B"' \
    '10 LET z$=INKEY$|20 PRINT z$;2*3|30 LET z$="A"|40 PAUSE 100|50 PRINT "A";z$|60 LET y$="B"'

check "a magazine's graphics and spaces" cures zxtap \
    '10 PRINT "(ig8:3*g3:g5)";"A(4*sp)B"|20 PRINT "{3 SPACES}[inverse A](2*gB,isp)"' \
    '10 PRINT "█▀▀▀▐";"A    B"|20 PRINT "   \{INVERSE 1}A\{INVERSE 0}\b\b█"'
check "the same on the ZX80" cures zx80tok '10 PRINT "A{2 SPACES}[inverse B]"|20 PRINT "(2*gA)"' '10 PRINT "A  %B"|20 PRINT "▒▒"'
check "and in ACTION!" cures actionc 'PROC M() PrintE("A{3 SPACES}[inverse HI]") RETURN' 'PROC M() PrintE("A   \{INV:HI}") RETURN'

brackets_for_the_player() {
    echo '10 PRINT "PRESS (SPACE) [SPACE] (in) (go) (SP) (y,n) (INV Video) \{INVERSE 1}"' >listing
    exits 0 zxtap -Werror --check listing
}
check "words in brackets are not instructions" brackets_for_the_player

zx81() {
    printf '%s\n' "$@" >listing
    exits 1 zxtap -Werror --check listing
    contains err 'this looks like a ZX81 listing'
}
check "a ZX81 listing is named from a pointer" zx81 '10 LET D=PEEK 16396+256*PEEK 16397: POKE D+1,128'
check "from the code in its REM" zx81 '1 REM 12345678' '10 RANDOMIZE USR 16514'
check "and from a system variable" zx81 '10 POKE 16418,0'

screen_is_no_zx81() {
    echo '10 BORDER 1: POKE 16418,255' >listing
    exits 0 zxtap -Werror --check listing
}
check "a POKE to the Spectrum's screen is not" screen_is_no_zx81

many_slips() {
    awk 'BEGIN {
        print "CARD total"
        for (i = 0; i < 150; i++)
            printf "PROC Step%d(BYTE n)\n  BYTE k\n  FOR k=0 TO 100 DO\n    total==+n*k\n  OD\n  PrintCE(total+2050)\nRETURN\n\n", i
    }' >clean
    awk '/^PROC/ { n++ } n % 3 == 0 { sub(/TO 100/, "TO 1O0") } n % 3 == 1 { sub(/total==/, "tota1==") }
        n % 3 == 2 { sub(/2050/, "2@50") } { print }' clean >listing
    exits 1 actionc --check listing --suggest listing.errata
    exits 0 actionc --clean listing --errata listing.errata
    holds out <clean
}
check "each of 150 slips in a long ACTION! listing gets its cure" many_slips

same_slip_again() {
    printf '%s\n' 'BYTE ARRAY t=[10 O 20' '  30 O 40]' 'BYTE dlist' 'PROC Main()' '  d1ist=t(1)' '  PrintBE(dlist)' \
        '  d1ist=2' '  Poke(710,O)' RETURN >page.act
    exits 1 actionc page.act --suggest page.errata
    [ "$(grep -c 'may be a slip for' err)" -eq 5 ] || fail "each of the five slips needs its note"
    exits 0 actionc --clean page.act --errata page.errata
    sed 's/d1ist/dlist/; s/\([ ,]\)O/\10/' page.act | holds out
}
check "ACTION!: a slip that recurs is mended in each place" same_slip_again
