#!/bin/sh
# bench.sh RACE ATARITOK [TBXL-PARSER]: both on a listing of 24 KB; ataritok on the same with line
# codes, and on a tenth of it.
set -eu
race=$1 ataritok=$2 peer=${3:-}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# listing BYTES: each @ becomes a line's number.
listing() {
    awk -v size="$1" 'BEGIN {
        count = split("REM MOVE THE PLAYER|SCORE=SCORE+BONUS*2:IF X<30 AND Y>0 THEN @|" \
            "POSITION X,Y:PRINT #6;\"YOU ARE IN A DARK CAVE\";X|FOR I=1 TO 8:B(I)=ABS(X-Y)+PEEK(A+I):NEXT I|" \
            "INPUT N$:IF N$(1,1)=\"Y\" THEN GOSUB @|SOUND 0,X,10,8:SETCOLOR 2,Y,4:? CHR$(X+128);|" \
            "POKE A+40*Y+X,20:RETURN|DATA 104,169,0,141,200,2,96,255,16,32", lines, "|")
        print "1 SCORE=0:BONUS=5:X=9:Y=9:A=30000:DIM B(8),N$(9)"
        for (i = 0; done < size; i++) {
            line = 10 + i " " lines[i % count + 1]
            sub(/@/, 10 + i * 7 % 40, line)
            print line
            done += length(line) + 1
        }
    }'
}

listing 24000 >"$work/plain.txt"
listing 2400 >"$work/tenth.txt"
"$ataritok" -Werror --codes typo2 "$work/plain.txt" >"$work/coded.txt"
if [ -n "$peer" ]; then
    "$race" 101 "$ataritok" "$work/plain.txt" -- \
        "$peer" -A -b -f -q -o "$work/peer.bas" "$work/plain.txt" >"$work/rows"
    awk 'NR == 1 { ours = $1 } NR == 2 {
        printf "ataritok on 24 KB: %.2f ms; tbxl-parser %.2f ms; %.1f times as fast; target 2\n",
            ours, $1, $1 / ours }' "$work/rows"
else
    echo "ataritok: TBXL_PARSER is not given"
fi
"$race" 101 "$ataritok" "$work/plain.txt" -- "$ataritok" "$work/coded.txt" >"$work/rows"
awk 'NR == 1 { plain = $1 } NR == 2 {
    printf "ataritok on 24 KB: %.2f ms; with TYPO II codes %.2f ms\n", plain, $1 }' "$work/rows"
"$race" 51 "$ataritok" "$work/tenth.txt" -- "$ataritok" "$work/plain.txt" >"$work/rows"
awk -v what=ataritok -f "$(dirname "$0")/../growth.awk" "$work/rows"
