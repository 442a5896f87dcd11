#!/bin/sh
# valid.sh TOOL COUNT: generates so many valid sources that nobody has wrapped, in the layouts that
# look most as if they had been, and counts those that the intake changes or complains of.
set -eu
tool=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

awk -v language="${tool##*/}" -v count="$2" -v folder="$scratch" '
    function pick(list, items) { return items[1 + int(rand() * split(list, items, "|"))] }
    function number(limit) { return int(rand() * limit) }
    function words(n, text) {
        for (text = pick("the|SCORE|to|a|PRINT|10"); n-- > 0;) text = text " " pick("game|if|b|2|x=1|LIVES|of")
        return text
    }
    function action_statement(name) {
        name = pick("a|b|c|d|e|f|ab|fed")
        return pick(sprintf("%s=$%02X|%s=%d|%s==+%s|Poke(%d,%s)|PrintE(\"%s\")", name, number(256),
            name, number(200), name, pick("a|b|c"), 704 + number(9), name, words(number(3))))
    }
    function action(file, indent, across, i, j, row) {
        print "BYTE a,b,c,d,e,f,ab,fed" >file
        indent = pick("| |  |    ")
        across = 4 + number(9)
        printf "BYTE ARRAY t=[%s", pick("\n" indent "|") >file
        for (i = 1 + number(5); i > 0; i--) {
            for (row = number(20); ++j % across;) row = row " " number(pick("10|30|256"))
            printf "%s%s", row, (i > 1 ? "\n" indent : pick("]\n|\n]\n")) >file
        }
        print "PROC Main()" >file
        for (i = 2 + number(8); i > 0; i--) {
            for (row = action_statement(); rand() < 0.6;) row = row " " action_statement()
            print indent row (rand() < 0.2 ? " ; " words(number(5)) : "") >file
        }
        print "RETURN" >file
    }
    function basic(file, format, line, i) {
        format = pick("%d %s\n|%4d %s\n")
        for (i = 2 + number(10); i > 0; i--) {
            line = rand() < 0.1 ? 1 + number(200) : line + pick("1|5|10")
            printf format, line, pick("REM " words(number(8)) "|PRINT \"" words(number(6)) "\"|LET A=" \
                number(999) "|IF 1=" number(9) " THEN GO TO " number(99) "|CLS") >file
            if (rand() < 0.1) print pick("|# " words(2) "|#10 PRINT 1") >file
        }
    }
    BEGIN {
        srand(1)
        for (n = 0; n < count; n++) {
            if (language == "actionc") action(folder "/" n); else basic(folder "/" n)
            close(folder "/" n)
        }
    }'
changed=0
for source in "$scratch"/*; do
    if ! said=$("$tool" --clean "$source" 2>&1) || [ "$(echo "$said" | grep .)" != "$(grep . "$source")" ]; then
        changed=$((changed + 1))
        echo "$said" >&2
    fi
done
echo "$changed of $2 were changed or complained of"
