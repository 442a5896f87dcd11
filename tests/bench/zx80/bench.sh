#!/bin/sh
# bench.sh BIN [ROM]: zx80tok beside zxtap, and our ZX80 firmware beside the original ROM.
set -eu
PATH=$(cd "$1" && pwd):$PATH
rom=${2:-}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# milliseconds RUNS COMMAND...: the processor time of one run.
milliseconds() {
    runs=$1
    shift
    (
        i=0
        while [ $i -lt "$runs" ]; do
            "$@" >/dev/null </dev/null
            i=$((i + 1))
        done
        times >"$scratch/times"
    )
    awk -F '[ms ]+' -v runs="$runs" \
        'NR == 2 { print (($1 + $3) * 60 + $2 + $4) * 1000 / runs }' "$scratch/times"
}

# row WHAT OURS PEER THEIRS
row() {
    awk -v what="$1" -v ours="$2" -v peer="$3" -v theirs="$4" 'BEGIN {
        printf "%s: %.2f ms; %s: %.2f ms; %.2f times as fast\n", what, ours, peer, theirs, theirs / ours
    }'
}

# Both machines take this listing.
awk 'BEGIN {
    print "1 LET A=1"; print "2 LET B=2"
    for (i = 1; i <= 400; i++) printf "%d IF A+%d>B THEN PRINT \"HELLO \";A*2\n", i * 10, i
}' >"$scratch/long.bas"
row "zx80tok on 16K" "$(milliseconds 500 zx80tok "$scratch/long.bas" -o -)" \
    zxtap "$(milliseconds 500 zxtap "$scratch/long.bas" -o -)"

[ -n "$rom" ] || exit 0
zx80tok - -o "$scratch/sieve.o" <<'END'
10 DIM A(255)
20 FOR K=1 TO 200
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
row "ZX80 BASIC, a sieve" "$(milliseconds 10 player run --timeout 2000s "$scratch/sieve.o")" \
    "the original ROM" "$(milliseconds 1 player run --timeout 2000s --rom "$rom" "$scratch/sieve.o")"
