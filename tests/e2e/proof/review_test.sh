#!/bin/sh
# --suggest and --sheet, and what the proofreader makes of the published games.
. "$ROOT/tests/e2e/lib.sh"

suggestions() {
    printf '10 LET a=1O: PRINT a:"A"\n20 GO TO 80\n30 PRINT zebra\n' >page.bas
    exits 1 zxtap page.bas --suggest page.errata
    absent page.tap
    holds page.errata <<'END'
# The proofreader's suggestions. Check each against the page.
# An entry that is commented out is a guess, or yours to fill in.

# This '1O' may be a slip for '10'.
line 10
- =1O:
+ =10:

# This ':' may be a slip for ';'.
line 10
- PRINT a:"A"
+ PRINT a;"A"

# There is no line 80, nor any after it; did you mean 30?
# line 20
# - TO 80
# + TO 30

# 'zebra' is read but never set.
# line 30
# - zebra
# + zebra
END
    exits 0 zxtap page.bas --errata page.errata --clean
    contains out '10 LET a=10: PRINT a;"A"'
    exits 1 zxtap page.bas --suggest page.errata -Wno-missing-line
    lacks page.errata 'no line 80'
}
check "suggestions are errata that apply, with guesses as comments" suggestions

never_changes() {
    printf '10 POKE 28692,255\n' >page.bas
    exits 0 zxtap page.bas --suggest page.errata
    exits 0 zxtap --list page.tap
    contains out 'POKE 28692,255'
    exits 1 zxtap -Werror page.bas
}
check "a doubt changes nothing" never_changes

first_values() {
    printf 'DEFINE KEYS="BYTE key=764"\nKEYS\nBYTE cnt=[1], lives ; three\n=[3]\n' >page.act
    echo 'PROC Main() Put(key+count+lives) RETURN' >>page.act
    printf -- '- cnt\n+ count\n' >page.errata
    exits 0 actionc -Werror --check --errata page.errata page.act
}
check "a first value counts, however its declaration was put together" first_values

unreadable_include() {
    printf '\177ELF\0\0\0\0' >part.act
    printf 'BYTE set_there\nINCLUDE "part.act"\nPROC Main() Put(set_there) RETURN\n' >page.act
    exits 1 actionc --check page.act
    contains err 'page.act:2:9: error: cannot include "part.act"'
    lacks err 'never set'
}
check "an INCLUDE that fails is shown, and nothing is doubted for want of it" unreadable_include

long_program() {
    awk -v jump="$1" 'BEGIN {
        print 5, jump
        for (n = 10; n <= 500; n += 10) if (n != 250) print n, "PRINT"
        print "510 STOP\n1005 RETURN"
    }' >page.bas
    exits 0 zxtap --check page.bas --suggest page.errata
    contains page.errata "There is no line ${1##* }"
}

habits() {
    long_program 'GO SUB 1000'
    holds err </dev/null
    long_program 'GO TO 250'
    contains err 'there is no line 250, so this means line 260'
}
check "a long program may aim just before a routine, but not at a hole" habits

only_way_in() {
    for ending in STOP RETURN; do
        { echo '5 GO SUB 733' && seq 10 10 500 | sed 's/$/ CLS/'; } >page.bas
        printf '510 %s\n800 RETURN\n' $ending >>page.bas
        exits 0 "$1" -Werror --check page.bas
    done
    sed 's/^510 .*/510 CLS/' page.bas >runs-on.bas
    exits 1 "$1" -Werror --check runs-on.bas
}
check "a Spectrum jump that is the only way into a routine is taken as meant" only_way_in zxtap
check "so is a ZX80 jump" only_way_in zx80tok

labelled() {
    echo 'PRINT FLA5H 1;"A"' >page.bas
    exits 0 zxtap -l --check page.bas
    contains err "did you mean 'FLASH 1'?"
}
check "a line without a number is tried like any other" labelled

wide_screen() {
    seq 5 | sed 's/.*/& PRINT AT 0,4&;"A"/' >page.bas
    echo '9 PRINT AT 0,64;"A"' >>page.bas
    exits 0 zxtap --check page.bas
    [ "$(grep -c warning: err)" = 1 ]
    contains err 'page.bas:6:14: warning: the column of AT runs from 0 to 63'
}
check "a program for 64 columns gets no warning for each" wide_screen

samples() {
    exits 0 zx80tok -Werror --check "$ROOT/samples/zx80/hidden-pieces.bas"
    exits 0 zxtap -Werror --check "$ROOT/samples/spectrum/bbs-chess.bas"
    exits 0 actionc -Werror --check "$ROOT/samples/atari/rush-chess.act"
}
check "nothing is doubted in the samples" samples

# sheet TOOL LISTING WIDTH HEIGHT: the picture's size, in cells of 16 pixels with the margins.
sheet() {
    printf '%b' "$2" >page
    "$1" --check page --sheet page.png 2>err || true
    od -An -tu1 -j16 -N8 page.png | awk '{ print ($3 * 256 + $4) / 16, ($7 * 256 + $8) / 16 }' >size
    echo "$3 $4" | holds size
}
check "a ZX80 sheet has 32 columns" sheet zx80tok '10 PRINT "THIS GOES ON TO A SECOND ROW"\n20 STOP\n' 34 5
check "a Spectrum sheet is drawn in spite of errors" sheet zxtap '10 PR1NT\n# an aside\n' 34 3
check "an Atari sheet has 38 columns" sheet actionc 'PROC Main()\n\nRETURN\n' 40 5

sheet_shows_graphics() {
    draw() {
        printf '10 PRINT "%s"\n' "$2" >page.bas
        zx80tok --check page.bas --sheet "$1.png"
    }
    draw unicode '▒'
    draw escape '\09'
    draw inverse '%A'
    draw letter 'A'
    cmp unicode.png escape.png
    for other in unicode inverse; do
        if cmp -s letter.png $other.png; then fail "$other is drawn as a letter"; fi
    done
}
check "a sheet shows characters, not their spelling" sheet_shows_graphics

chessmen() {
    need_shared
    set -- --article --notation sync --ram 1k "$SHARED/articles/hidden-chessmen.txt"
    exits 0 zx80tok "$@" --check --suggest found.errata
    contains err 'did you mean 16396, D_FILE'
    contains err 'did you mean "▒▒##▒▒##▒▒##▒▒##"?'
    exits 0 zx80tok "$@" -Werror --errata found.errata -o found.o
    exits 0 zx80tok "$@" --errata "$ROOT/samples/originals/hidden-chessmen.errata" -o known.o
    cmp known.o found.o
    exits 0 player test --media found.o "$SHARED/articles/hidden-chessmen.play"
}
check "the suggestions alone make The Hidden Chessmen work" chessmen

killer_chess() {
    need_shared
    set -- --article --check "$SHARED/articles/killer-chess.txt"
    exits 0 actionc "$@"
    [ "$(grep -c 'Wlost-graphics' err)" = 6 ]
    contains err ':255:11: warning: the 10 nearest tests of this form have AND, not OR'
    exits 0 actionc "$@" -Werror --errata "$ROOT/samples/originals/killer-chess.errata" \
        --errata "$ROOT/samples/originals/killer-chess-knight.errata"
}
check "Killer Chess's lost strings and its knight are found" killer_chess
