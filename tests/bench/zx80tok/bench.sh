#!/bin/sh
# bench.sh RACE ZX80TOK ZXTAP [ZMAKEBAS-1.8.6]: both on one listing that fills a 16K ZX80, zx80tok
# beside zmakebas on one for the ZX81, and zx80tok on ten times the first.
set -eu
race=$1 zx80tok=$2 zxtap=$3
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# listing BYTES: in what the two BASICs have in common. Each # becomes a line's number.
listing() {
    awk -v size="$1" 'BEGIN {
        count = split("REM MOVE THE PLAYER|LET SCORE=SCORE+BONUS*2|IF X<30 AND Y>0 THEN GO TO #|" \
            "PRINT \"YOU ARE IN A DARK CAVE\";X|FOR I=1 TO 8|LET B(I)=ABS(X-Y)+PEEK(A+I)|NEXT I|" \
            "INPUT N$|IF N$=\"Y\" THEN GO SUB #|PRINT CHR$(X+128);|POKE A+33*Y+X,20|RETURN",
            lines, "|")
        print "1 LET SCORE=0\n2 LET BONUS=5\n3 LET X=9\n4 LET Y=9\n5 LET A=30000\n6 DIM B(8)"
        for (i = 0; done < size || i % count != 0; i++) {
            line = 10 + i " " lines[i % count + 1]
            sub(/#/, 10 + i * 7 % 40 * count, line)
            print line
            done += length(line) + 1
        }
    }'
}

listing 16000 >"$work/1.bas"
"$zx80tok" --check -Werror "$work/1.bas"
"$zxtap" --check -Werror "$work/1.bas"
"$race" 301 "$zx80tok" "$work/1.bas" -- "$zxtap" "$work/1.bas" >"$work/rows"
awk 'NR == 1 { ours = $1 } NR == 2 {
    printf "zx80tok on 16 KB: %.2f ms; zxtap %.2f ms; %.2f times as fast; target 1\n",
        ours, $1, $1 / ours }' "$work/rows"

if [ -n "${4:-}" ]; then
    listing 15000 | sed 's/GO /GO/' >"$work/81.bas"
    "$race" 301 "$zx80tok" "$work/81.bas" -o "$work/a.p" -- \
        "$4" -p -o "$work/b.p" "$work/81.bas" >"$work/rows"
    awk 'NR == 1 { ours = $1 } NR == 2 {
        printf "zx80tok for the ZX81: %.2f ms; zmakebas -p %.2f ms; %.2f times as fast; target 1\n",
            ours, $1, $1 / ours }' "$work/rows"
else
    echo "zx80tok beside zmakebas -p: not measured; give ZMAKEBAS_186=PATH"
fi

# No ZX80 holds the larger, so both are refused for their size, which is the last thing checked.
listing 160000 >"$work/10.bas"
refused='"$@"; [ $? -eq 1 ]'
"$race" 51 sh -c "$refused" sh "$zx80tok" --ram 1k "$work/1.bas" -- \
    sh -c "$refused" sh "$zx80tok" --ram 1k "$work/10.bas" >"$work/rows"
awk -v what=zx80tok -f "$(dirname "$0")/../growth.awk" "$work/rows"
