#!/bin/sh
# Files as people save them give the same bytes as clean ones, and other files are named.
. "$ROOT/tests/e2e/intake/lib.sh"

# Each turns standard input into one way of saving it.
with_mark() { printf '\357\273\277' && cat; }
utf16() { crlf | iconv -f UTF-8 -t UTF-16; }
windows_1252() { typographic | iconv -f UTF-8 -t CP1252; }
crlf() { awk '{ printf "%s\r\n", $0 }'; }
cr() { tr '\n' '\r'; }
atascii() { LC_ALL=C tr '\n' '\233'; }
atascii_padded() { atascii && printf '\032\032\032'; }
atascii_as_latin_1() { atascii | iconv -f ISO-8859-1 -t UTF-8; }
no_last_line_end() { printf '%s' "$(cat)"; }
control_z() { crlf && printf '\032\r\n'; }
zeros() { cat && printf '\0\0\0'; }
trailing_blanks() { sed 's/$/  /'; }
tabs() { sed "s/^\([0-9a-z]*\) /\1$(printf '\t')/"; }
typographic() { sed -e 's/"\([^"]*\)"/“\1”/g; s/-/–/' -e "s/^\([0-9a-z]*\) /\1$(printf '\302\240')/"; }
small_keywords() { sed 's/PRINT/print/; s/THEN/Then/; s/RETURN/return/; s/^line/LINE/'; }

saved_as() {
    need_command iconv
    write_clean "$1"
    mkdir 'à la carte'
    $2 <clean >'à la carte/SAVED.TXT'
    gives_same "$1" 'à la carte/SAVED.TXT'
    holds err </dev/null
    if [ "$1" = actionc ]; then
        echo 'INCLUDE "D:SAVED.TXT"' >'à la carte/main.act'
        gives_same actionc 'à la carte/main.act'
        printf '# Why\n- PrintE("ALL   DONE")\n+ PrintE("OVER") RETURN\n'
    else
        printf '# Why\nline 80\n- PRINT "I LOSE"\n+ PRINT "I WIN"\n\n+ 85 LET S=0-1\n'
    fi >clean.errata
    "$1" - --errata clean.errata -o want <clean
    $2 <clean.errata >saved.errata
    gives_same "$1" clean --errata saved.errata
}
for way in with_mark utf16 windows_1252 crlf cr atascii atascii_padded atascii_as_latin_1 \
    no_last_line_end control_z zeros trailing_blanks tabs typographic small_keywords; do
    for_each_tool "a listing and its errata saved with $way" saved_as $way
done

graphics_from_a_web_page() {
    printf '10 PRINT "\\:~\\~:\\~~"\n20 REM \\.~\n30 REM \\:~\n' >marked
    tr '~' ' ' <marked | "$1" - -o want
    sed "s/~/$(printf '\302\240')/g" marked >page.txt
    gives_same "$1" page.txt
    holds err </dev/null
    "$1" --clean page.txt >printed
    cmp page.txt printed
}
for tool in zx80tok zxtap; do
    check "$tool takes no-break spaces in a graphic's escape" graphics_from_a_web_page $tool
done

wrong_kind() {
    named() {
        exits 1 "$1" "$2"
        contains err "$3"
    }
    printf '%%PDF-1.4\n' >page
    named "$1" page 'page: error: this is a PDF document, not plain text'
    printf '\0\62\0\230C' >GAME.P
    named "$1" GAME.P 'this is a ZX81 program'
    head -c 49179 /dev/zero >state
    named "$1" state 'this is a Spectrum snapshot'
    echo '10 STOP' | zx80tok - -o program
    named "$1" program 'this is a ZX80 program'
    printf '\0\0\0\1\71\1' >GAME.BAS
    named "$1" GAME.BAS 'this is an Atari BASIC program'
    printf '10 GRAPHICS 7:SETCOLOR 2,0,0\n20 ? "HI"\n' >GAME.LST
    named "$1" GAME.LST 'GAME.LST:1:1: note: this looks like Atari BASIC, which ataritok builds'
}
for_each_tool "a file of the wrong kind is named" wrong_kind

wrong_tool() {
    write_clean actionc
    exits 1 zxtap clean
    contains err 'this looks like ACTION!, which actionc builds'
    printf '10 BORDER 1\n20 BEEP 1,1\n30 STOP\n' >page.txt
    exits 1 actionc --article page.txt
    contains err 'this looks like Spectrum BASIC, which zxtap builds'
    printf '10 BORDER 1\n20 PR1NT\n' >page.txt
    exits 1 zxtap page.txt
    lacks err 'this looks like'
}
check "a listing for another tool says which" wrong_tool

starts_as_a_signature() {
    write_clean zxtap
    { printf 'SINCLAIR USER\n\n' && cat clean; } >page.txt
    gives_same zxtap --article page.txt
}
check "an article may start with a word that a format does" starts_as_a_signature

too_many_errata() {
    seq 2000 | sed 's/.*/& PRINT &/' >page.bas
    awk 'BEGIN { for (i = 0; i < 9000; i++) printf "+ %d STOP\n\n", i + 1 }' >page.errata
    exits 1 zxtap page.bas --errata page.errata
    contains err 'there are too many errata for a listing of this size'
}
check "errata have a limit" too_many_errata

repeated() {
    awk -v text="$1" -v count="$2" 'BEGIN { while (count-- > 0) printf "%s", text }'
}

endless_search() {
    { printf '10 REM ' && repeated a 40000 && echo; } >page.bas
    { printf -- '- ' && repeated a 20000 && printf 'b\n+ c\n'; } >page.errata
    exits 1 zxtap page.bas --errata page.errata
    contains err 'page.errata:1:3: error: the search for this text takes too long'
}
check "so has the search for one of them" endless_search

false_starts() {
    write_clean zxtap
    { echo "$1" && repeated "$2" 20000 && printf '\n<pre>\n' && cat clean; } >page
    gives_same zxtap --article page
}
check "a listing is found after many tags that never close" false_starts '<p>' '<a "="'
check "and after many comments that never do" false_starts Comments '<pre><!--</pre>\n'
