#!/bin/sh
# Line codes: each line is checked, and a slip gets its cure.
# shellcheck disable=SC2016 # the dollars are BASIC's
. "$ROOT/tests/e2e/lib.sh"

# Leaves the program in wanted.bas, and its listing with that scheme's codes in `coded`.
program() {
    cat >plain <<'END'
10 REM NIGHT SKY
20 DIM A$(20):GRAPHICS 0:POKE 752,1
30 PRINT "\{INV:WELCOME}":PRINT "PRESS START TO PLAY THE GAME ONCE MORE, OR   SELECT"
40 IF PEEK(53279)<>6 THEN 40
50 FOR I=1 TO 100:SOUND 0,I,10,8:IF I>50 THEN FOR J=1 TO 55 STEP 2:NEXT J
60 NEXT I:READ A$:IF  NOT I THEN RETURN
70 DATA 104,169,0,141,200,2,96
END
    ataritok plain -o wanted.bas
    ataritok --codes "$1" plain >coded
}

# The two pairs are the ones that Antic and Compute! printed.
published() {
    echo '50 IF PEEK(53279)<>6 THEN 50' | ataritok --codes typo2 - >out
    echo '30 TRAP 430' | ataritok --codes compute - >>out
    printf 'GW 50 IF PEEK(53279)<>6 THEN 50\nDB 30 TRAP 430\n' | holds out
}
check "--codes gives the magazines' letters" published

# confirmed SCHEME TITLE FILTER...: the filtered listing builds the same.
confirmed() {
    program "$1"
    title=$2
    shift 2
    "$@" <coded >page
    exits 0 ataritok -Werror page -o own.bas
    contains err "the $title codes confirm 7 of 7 lines"
    cmp wanted.bas own.bas
}
check "TYPO II's are recognised" confirmed typo2 'TYPO II' cat
check "Compute!'s are recognised" confirmed compute Proofreader cat
check "blanks and abbreviations do not matter" confirmed typo2 'TYPO II' \
    sed 's/:POKE /: POK./; s/  NOT/ NOT/; s/$/  /'
check "a code may touch its number" confirmed typo2 'TYPO II' sed '2s/ //'

# wrap INDENT: rows of 38 beside the codes, without their blanks at either end.
wrap() {
    sed 's/\\{INV:WELCOME}/@@@@@@@/' | awk -v indent="$1" '{
        for (at = 4; at <= length($0); at += 38) {
            row = substr($0, at, 38)
            gsub(/^ +| +$/, "", row)
            print (at == 4 ? substr($0, 1, 3) : indent) row
        } }' | sed 's/@@@@@@@/\\{INV:WELCOME}/'
}
check "codes settle the blanks that indented rows have lost" confirmed typo2 'TYPO II' wrap '   '
check "the same with no indent" confirmed typo2 'TYPO II' wrap ''
check "the same between words" confirmed typo2 'TYPO II' fold -s -w 38
check "a row that looks as if it had a code" confirmed typo2 'TYPO II' sed 's/ TO 55/\nTO 55/'

blanks() {
    printf '10 ? "A%80sB":? "%s"\n' '' 'AND THEN SOME MORE WORDS THAT FILL TWO ROWS OF THE PAGE, AND SO SHOW HOW WIDE IT IS' >plain
    echo '20 REM THIS LINE SHOWS HOW WIDE THE FIRST ROW OF A LINE IS' >>plain
    ataritok plain -o wanted.bas
    ataritok --codes typo2 plain | fold -w 38 | sed 's/ *$//' >page
    ataritok page -o own.bas
    cmp wanted.bas own.bas
}
check "an empty row may be a row of blanks" blanks

# mended SCHEME SED-SCRIPT ROW
mended() {
    program "$1"
    sed "$2" coded >page
    exits 1 ataritok page -o own.bas --suggest errata
    absent own.bas
    contains err "page:$3:1: error: this line does not fit its"
    contains err 'confirm 6 of 7 lines'
    exits 0 ataritok -Werror page --errata errata -o own.bas
    contains err 'confirm 7 of 7 lines'
    cmp wanted.bas own.bas
}
check "a lookalike in a string" mended typo2 's/ONCE/0NCE/' 3
check "two of them" mended typo2 's/ONCE MORE/0NCE M0RE/' 3
check "a digit in DATA" mended typo2 's/169/189/' 7
check "a lost character" mended typo2 's/PLAY/PLY/' 3
check "swapped digits" mended typo2 's/53279/52379/' 4
check "a slip that the grammar refuses" mended typo2 's/GRAPHICS/GRAPHIGS/' 2
check "a lost quote" mended typo2 's/PRINT "P/PRINT P/' 3
check "a slip in the line's number" mended typo2 's/ 40 IF/ 4O IF/' 4
check "a number that is out of order" mended typo2 's/ 40 IF/ 90 IF/' 4
check "a run of blanks" mended typo2 's/OR   S/OR S/' 3
check "lost inverse video" mended typo2 's/\\{INV:WELCOME}/WELCOME/' 3
check "a slip in the code itself" mended typo2 '1s/^./6/' 1
check "a line that a jump names keeps its number" mended typo2 '4s/^\(.\)./\1X/' 4
check "a slip under Compute!'s codes" mended compute 's/ONCE/0NCE/' 3

errata() {
    program typo2
    printf 'line 40\n- <>6\n+ <>5\n' >bug
    exits 0 ataritok coded --errata bug -o own.bas
    contains err 'confirm 6 of 7 lines; errata have changed 1'
    sed 's/53279/53278/' coded >page
    exits 1 ataritok page --errata bug --check
    echo '+ 40 END' >whole
    exits 0 ataritok page --errata whole -o own.bas
    contains err 'confirm 6 of 7 lines; 1 has no code'
    sed -n '4s/^/+ /p' coded >with_code
    exits 0 ataritok page --errata with_code -o own.bas
    contains err 'confirm 7 of 7 lines'
    ataritok --clean page | holds page
}
check "errata may change a confirmed line, but hide no slip" errata

options() {
    program typo2
    sed 's/^../ZZ/' coded >page
    exits 1 ataritok page --check
    contains err '--codes none ignores them'
    ataritok --codes none page -o own.bas
    cmp wanted.bas own.bas
    exits 1 ataritok --codes compute coded -o other.bas
    exits 1 ataritok --codes typo2 plain -o other.bas
    ataritok --codes typo2 coded -o other.bas
    ataritok --list --codes typo2 wanted.bas | holds coded
    ataritok --codes typo2 plain -o coded.lst
    exits 0 ataritok coded.lst -o own.bas
    contains err 'confirm 7 of 7 lines'
}
check "--codes states, adds or ignores them" options

article() {
    program typo2
    {
        printf '<html><p>Type in the listing, check it with TYPO II, and save a copy.</p><pre>\n'
        sed 's/</\&lt;/g; s|^..|<b>&</b>|' coded
        printf '</pre><p>That is all there is to it, and we hope that you enjoy it.</p></html>\n'
    } >page.html
    exits 0 ataritok --article page.html -o own.bas
    contains err 'confirm 7 of 7 lines'
    cmp wanted.bas own.bas
}
check "codes on a web page" article
