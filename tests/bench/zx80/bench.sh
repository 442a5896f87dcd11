#!/bin/sh
# bench.sh RACE PLAYER ZX80TOK ZXTAP [ROM]: a one-line program on Sinclair's two machines, and our
# ZX80 BASIC beside the original ROM.
set -eu
race=$1 player=$2 zx80tok=$3 zxtap=$4 rom=${5:-}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# one_line MACHINE TOOL ENDING
one_line() {
    echo '10 PRINT "HELLO"' | "$2" - -o "$work/one.$3"
    "$race" 101 "$player" run "$work/one.$3" >"$work/rows"
    awk -v machine="$1" '{
        printf "player run, one line, %s: %.2f ms and %.1f MB; target under 10 ms and 16 MB\n",
            machine, $1, $2 / 1024 }' "$work/rows"
}
one_line ZX80 "$zx80tok" o
one_line Spectrum "$zxtap" tap

if [ -z "$rom" ]; then
    echo "ZX80 BASIC beside the original ROM: not measured; give ZX80_ROM=FILE"
    exit 0
fi

# beside_rom WHAT: for the listing on standard input.
beside_rom() {
    "$zx80tok" - -o "$work/p.o"
    "$race" 3 "$player" run --timeout 2000s "$work/p.o" -- \
        "$player" run --timeout 2000s --rom "$rom" "$work/p.o" >"$work/rows"
    awk -v what="$1" 'NR == 1 { ours = $1 } NR == 2 {
        printf "ZX80 BASIC, %s: %.1f ms; the original ROM %.0f ms; %.1f times as fast; target 20\n",
            what, ours, $1, $1 / ours }' "$work/rows"
}

beside_rom "a sieve" <<'END'
10 DIM A(255)
20 FOR K=1 TO 20
30 FOR I=2 TO 255
40 LET A(I)=0
50 NEXT I
60 FOR I=2 TO 255
70 IF A(I) THEN GO TO 140
80 LET J=I+I
90 IF J>255 THEN GO TO 130
100 LET A(J)=1
110 LET J=J+I
120 GO TO 90
130 PRINT I;" ";
140 NEXT I
150 CLS
160 NEXT K
END

beside_rom "strings and printing" <<'END'
10 FOR K=1 TO 500
20 LET A$="THE QUICK BROWN FOX JUMPS"
30 PRINT CHR$(CODE(A$)+128);STR$(RND(99)),
40 LET A$=TL$(A$)
50 IF NOT A$="" THEN GO TO 30
60 CLS
70 NEXT K
END

beside_rom "an empty loop" <<'END'
10 FOR K=1 TO 10
20 FOR I=1 TO 10000
30 NEXT I
40 NEXT K
END
