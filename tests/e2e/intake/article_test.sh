#!/bin/sh
# Listings as they were printed: in articles, and wrapped.
. "$ROOT/tests/e2e/intake/lib.sh"

clean_listing() {
    cat <<'END'
10 REM A SMALL GAME OF GUESSING FOR ONE
20 LET N=RND(100)
30 PRINT "GUESS MY NUMBER, FROM 1 TO 100"
40 INPUT G
50 IF G<N AND G>0 OR G<0 THEN GO TO 130
60 IF G>N AND NOT G>100 THEN GO TO 150
70 PRINT "RIGHT. IT WAS ";N;" ALL THE TIME"
80 STOP
130 PRINT "HIGHER"
140 GO TO 40
150 PRINT "LOWER"
160 GO TO 40
END
}

# Builds page.txt with these options, and compares the result with the clean listing's.
same_program() {
    clean_listing >clean.bas
    zx80tok clean.bas
    exits 0 zx80tok "$@" -o page.o
    cmp clean.o page.o
}

wrapped() {
    clean_listing | cut_rows "$1" "$2" >page.txt
    same_program page.txt
}
for width in 20 26 32 34; do
    check "rows cut at column $width" wrapped "$width" ''
    check "rows cut at column $width, and indented" wrapped "$width" '   '
done

wrapped_at_words() {
    clean_listing | fold -s -w 24 | sed 's/ *$//' >page.txt
    same_program page.txt
    holds err </dev/null
}
check "rows broken between words have one blank at each break" wrapped_at_words

# Each break has lost one blank, and only the last shows that the others are kept.
one_blank_lost() {
    printf '%s\n' '10 PRINT "THE QUICK BROWN' 'FOX JUMPS OVER THE LAZY' 'DOG, AND THEN GOES' \
        'HOMEWARDS"' '20 PRINT "AN ANSWER IS ' 'EXPECTED"' >page.txt
    exits 0 zxtap --clean page.txt
    contains out '"AN ANSWER IS  EXPECTED"'
}
check "a run of blanks at a break between words comes back" one_blank_lost

three_full_rows() {
    printf '%s\n' '10 PRINT INK 4;AT 0,0;"THE SCORE' '";1' '20 CLS : PRINT AT 10,4;"ONE MORE' \
        'GAME?"' '30 PAPER 0: CLS : PAUSE 400: CLS' ': STOP' >page.txt
    exits 1 zxtap page.txt
    contains err "page.txt:4:1: error: this row may join the last as '10,4;\"ONE MORE GAME?\"' (--wrap words), or join the last as '10,4;\"ONE MOREGAME?\"' (--wrap 32)"
    absent page.tap
    exits 0 zxtap --clean --wrap words page.txt
    contains out 'ONE MORE GAME?'
    exits 0 zxtap --clean --wrap 32 page.txt
    contains out 'ONE MOREGAME?'
}
check "three words that end at the margin do not prove a fixed column" three_full_rows

padded_rows() {
    wrapped 26 '   '
    sed 's/$/  /' page.txt >padded.txt
    same_program padded.txt
}
check "blanks that pad every row are no part of the lines" padded_rows

stray_row() {
    printf '10 REM HELLO\nPRINT 1\n20 PRINT "A LONGER LINE THAN THE FIRST"\n' >page.txt
    exits 1 zx80tok page.txt
    contains err 'page.txt:2:1: error'
}
check "a row that lost its number is not swallowed by a remark" stray_row

error_in_a_joined_row() {
    printf 'Prose comes first, as it does in any article.\n\n10 PRINT "A";1+\n   2+*3\n20 STOP\n' >page.txt
    exits 1 zx80tok --article page.txt
    contains err 'page.txt:4:6: error'
    exits 1 zx80tok page.txt
    contains err 'page.txt:1:1: error: this is prose, not a program; --article finds'
}
check "an error is reported in the user's own row" error_in_a_joined_row

magazine() {
    {
        cat <<'END'
Guess It

1981 was the year of the guessing game, and here is one more.
10 minutes of typing is all that it takes. If you want a pause, add

25 INPUT P$

Line  Purpose
20    Choose the number
40    Input routine
70    Print result

END
        clean_listing | head -n 5
        printf '\n42   SYNC Magazine, November 1981\n\nListing 1 (continued)\n\n'
        clean_listing | tail -n +6
        printf '\n200 readers have told us that they enjoyed it.\n'
    } >page.txt
    same_program --article page.txt
    contains err '[-Wskipped-row]'
}
check "prose with numbers, a table of lines and a page header mislead nothing" magazine

markdown() {
    {
        printf '# Guess It\n\n1. Type it in.\n2. Run it.\n\n```basic\n'
        clean_listing
        printf '```\nThat is all there is to it.\n'
    } >page.md
    same_program --article page.md
}
check "Markdown" markdown

web_page() {
    {
        echo '<!DOCTYPE html><title>10 PRINT 1</title><script>if (a<b) x = "10 STOP"</script><p>Type'
        echo "this <b>in</b>:<$1>"
        clean_listing | sed "$2"
        echo "</$1><p>Have fun with it."
    } >page.html
    same_program --article page.html
    exits 1 zx80tok page.html
    contains err 'this is a web page; --article finds'
}
check "a web page with <pre>" web_page pre 's/</\&lt;/g; s/"/\&quot;/g; s|PRINT|<span class="k">&</span>|'
check "a web page with a bare < in <pre>" web_page pre ''
check "a web page with <br>" web_page div 's/</\&#60;/g; s/ /\&nbsp;/; s/$/<br>/'
check "a web page with a paragraph for each line" web_page div 's/</\&lt;/g; s/^/<p>/'

two_listings() {
    {
        printf 'Listing 1\n\n10 PRINT 1\n20 PRINT 2\n30 PRINT 3\n40 PRINT 4\n\nListing 2\n\n'
        clean_listing
    } >page.txt
    exits 1 zx80tok --article page.txt
    contains err 'there are 2 listings here; choose one with --pick NUMBER'
    contains err 'page.txt:10:1: note: listing 2'
    exits 2 zx80tok --article --pick 3 page.txt
    exits 0 zx80tok --article --pick 2 --clean page.txt
    clean_listing | holds out
}
check "several listings are named, and one is picked" two_listings

no_listing() {
    echo 'There is nothing to type in this month.' >page.txt
    exits 1 zx80tok --article page.txt
    contains err 'there is no listing in this article'
    absent page.o
}
check "an article with no listing" no_listing

action_article() {
    cat >page.txt <<'END'
Counting

If you have the cartridge, type this in. For a start, call Count(3) and see.

TYPE Pair=[BYTE a,b]

Pair both

BYTE first, second,
     third

PROC Count(BYTE n)
  FOR first=1 TO n DO PrintBE(first) OD

ANTIC, The Atari Resource    Page 12

RETURN
PROC Main() Count(2) RETURN
That is the whole of the program.
END
    exits 0 actionc --article page.txt
    exits 0 player run page.xex
    printf '1\n2\n' | holds out
}
check "an ACTION! listing in prose, with a page footer" action_article
