#!/bin/sh
# What stands round a listing, and in the middle of it, on real pages.
. "$ROOT/tests/e2e/intake/lib.sh"

before() {
    cat <<'END'
1984 has been a good year for games. This one is short, and if you have
10 minutes to spare you can type it in tonight.
END
}

after() {
    cat <<'END'
To make it harder, change line 20. If you find a bug, do write and tell us at
25 Willis Road, Cambridge. Return the coupon by the end of May.
END
}

# round TOOL ABOVE BELOW [SED]: the listing between two texts, with each of its rows edited.
round() {
    write_clean "$1"
    { before && printf '%b' "$2" && sed "${4:-}" clean && printf '%b' "$3" && after; } >page.txt
    gives_same "$1" --article page.txt
    exits 1 "$1" page.txt
    contains err '--article finds the listing'
}
escape='s/&/\&amp;/g; s/</\&lt;/g'
for_each_tool "prose hard against the listing" round '' ''
for_each_tool "rules" round '----------\n' '==========\n'
for_each_tool "a quotation in Markdown" round '\n' '\n' 's/^/> /'
for_each_tool "<pre> in Markdown" round '\n<pre>\n' '</pre>\n\n' "$escape"
for_each_tool "a forum's [code]" round '[code]' '[/code]\n'
for_each_tool "a wiki's braces" round '{{{\n' '}}}\n'
# shellcheck disable=SC2016 # Markdown's fences
for_each_tool "a table and commands after a fence" round '```\n' \
    '```\n\n| 20 | LET S=21 |\n\n```sh\nn=1\n```\n'
for_each_tool "a table whose rows start with keywords" round '\n' \
    '\n10 REM line\n20 LET statements set the start\n30 PRINT the status\n40 INPUT a move\n\n'
for_each_tool "an optional line" round '\n' '\nFor another go, add this:\n\n95 RUN\n\n'
for_each_tool "a list of variables" round '\n' '\nVariables\n\ns = sticks\ntotal = the count\n\n'

inside() {
    write_clean "$1"
    { head -n 5 clean && printf '%b' "$2" && tail -n +6 clean; } >page.txt
    gives_same "$1" --article page.txt
    contains err '[-Wskipped-row]'
}
for_each_tool "a running head with a page number in order" inside '58  YOUR COMPUTER, MARCH 1984\n'
for_each_tool "a page number alone" inside '\n57\n\n'
for_each_tool "a page number between dashes" inside '\n- 57 -\n\n'
for_each_tool "a form feed" inside '\nPage 3 of 7\n\fANTIC, The Atari Resource\n\n'
for_each_tool "a caption with the signs of code" inside \
    '\nFigure 2. The screen (after 3 moves); note the "score".\n\n'
for_each_tool "a listing that is continued on another page" inside \
    "(continued on page 94)\n\n$(after)\n\n$(before)\n\n(continued from page 57)\n"

paragraph_in_mid_line() {
    printf '%s\n' '10 CLS' '20 GO TO 50' '30 SAVE "the picture of the map"' '' \
        'Type this in and run it, and then see what happens next.' '' 'CODE 26368,700' \
        '40 PRINT 4' '50 PRINT 5' '60 GO TO 10' >page.txt
    exits 0 zxtap --article --wrap words --clean page.txt
    contains out '30 SAVE "the picture of the map" CODE 26368,700'
}
check "the rest of a line is kept after a paragraph that parts the listing" paragraph_in_mid_line

foreign_statement() {
    { before && printf '\n5 ON ERR GO TO 30\n10 CLS\n20 PRINT 1\n30 STOP\n'; } >page.txt
    exits 1 zxtap --article page.txt
    contains err 'page.txt:4:3: error'
}
check "a first line in another BASIC is not taken for a title" foreign_statement

call_without_bracket() {
    printf '%s\n' 'BYTE ARRAY from(9), into(9)' 'PROC Main()' 'Graphics(3)' '' \
        'MoveBlockinto, from, 9)' 'Poke(712, 0)' 'RETURN' >page.txt
    exits 1 actionc --article page.txt
    contains err 'page.txt:5:1: error'
}
check "a call that has lost its bracket is not taken for a caption" call_without_bracket

web_page() {
    write_clean "$1"
    { echo '<p>' && before && echo "$2" && sed "$escape; $3" clean && echo '</div><p>' && after; } >page
    gives_same "$1" --article page
}
for_each_tool "a block whose style keeps its rows" web_page '<div class="listing">' ''
for_each_tool "runs of spaces in a string, between <br>s" web_page '<div>' 's/$/<br>/'

slip_under_remark() {
    cat >page.txt <<'END'
10 PRINT "THIS LISTING IS CUT AT
 COLUMN THIRTY-TWO, AS ALL THESE
 ROWS SHOW, AND SHOW AGAIN, UNTI
L NO DOUBT IS LEFT"
20 REM THIS REMARK FILLS ITS ROW
30 PRINT (1+2
40 REM AND SO DOES THIS ONE HERE
5O PRINT 4
END
    exits 1 zxtap page.txt
    contains err 'page.txt:6:14: error'
    contains err 'page.txt:8:2: note: this '\''5O'\'' may be a slip for'
}
check "a full remark does not hide a line with a slip in it" slip_under_remark

long_run_of_escapes() {
    awk 'BEGIN { printf "1 REM "; for (i = 0; i < 600; i++) printf "\\%02X", i * 7 % 64; print "\n2 STOP" }' >clean
    zx80tok clean -o want
    fold -w 32 clean >page.txt
    gives_same zx80tok page.txt
}
check "machine code in a remark, cut inside its escapes" long_run_of_escapes

cut_escape() {
    # shellcheck disable=SC1003 # the row ends in a backslash
    printf '%s\n' '10 PRINT "\a\b\c\a\b\c\a\b\c\a\' 'b\c"' '20 STOP' >page.txt
    exits 1 zxtap page.txt
    contains err "page.txt:2:1: error: this row may join the last as"
    contains err '(--wrap none), or join'
    exits 0 zxtap --clean --wrap 31 page.txt
    contains out '\a\b\c\a\b\c\a\b\c\a\b\c"'
}
check "a backslash at the margin may be half of an escape" cut_escape

indent_past_the_column() {
    for line in 1 2 3 4 5; do
        printf '%s0 PRINT "AAAAAAAAAA\n' $line
        [ $line != 3 ] || echo
        printf '%30sBB"\n' ''
    done >page.txt
    exits 1 "$1" page.txt
    contains err 'page.txt:7:31: error: this row may join the last as'
}
for tool in zx80tok zxtap; do
    check "an empty row in a string that no column explains ($tool)" indent_past_the_column $tool
done

screenful_of_empty_rows() {
    awk 'BEGIN { print "10 PRINT \"A"; for (i = 0; i < 30; i++) print ""; print "B\"" }' >page.txt
    exits 1 zxtap page.txt
    contains err 'page.txt:32:1: error: this row may join the last as'
}
check "more empty rows in a string than a screen has are not counted short" screenful_of_empty_rows

word_wrap_is_no_column() {
    cat >page.txt <<'END'
10 PRINT "IT IS YOUR MISSION TO
GET ALL OF THE PULSATING ORANGES
WITH AS LITTLE BACKTRACKING AS
POSSIBLE, AND TO BRING THEM HOME
BEFORE THE SUN HAS SET BEHIND
THEM"
END
    exits 0 zxtap --clean page.txt
    contains out 'PULSATING ORANGES WITH AS LITTLE BACKTRACKING AS POSSIBLE, AND TO BRING THEM HOME BEFORE'
}
check "words that happen to end at the margin are not joined" word_wrap_is_no_column
