#!/bin/sh
# worn_tapes.sh zx80tok|zxtap FIRST COUNT: records a program for each seed, damages the recording, and
# counts how often it comes back. For the Spectrum, Fuse's audio2tape hears the same recordings.
# Needs build/bin and build/compare on PATH.
set -eu
tool=$1 seed=$2 end=$(($2 + $3))
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
if [ "$tool" = zxtap ]; then ending=tap; else ending=o; fi

program() {
    awk -v seed="$1" 'BEGIN {
        srand(seed)
        for (n = 1 + int(rand() * 12); n > 0; n--) {
            text = ""
            for (k = 1 + int(rand() * 20); k > 0; k--) text = text sprintf("%c", 65 + int(rand() * 26))
            line += 10
            if (rand() < 0.5) print line " PRINT \"" text "\""
            else print line " LET " substr(text, 1, 1) "=" int(rand() * 30000)
        }
    }'
}

# verdict WHO FILE: whether FILE converts to the very bytes that were recorded.
verdict() {
    if ! "$tool" "$2" -o "heard.$ending" 2>/dev/null; then
        echo "$1 refused"
    elif cmp -s "heard.$ending" "true.$ending"; then
        echo "$1 right"
    else
        echo "$1 wrong"
        [ "$1" != "$tool" ] || echo "seed $seed is wrong" >&2
    fi
}

while [ "$seed" -lt "$end" ]; do
    program "$seed" >a.bas
    "$tool" a.bas -o "true.$ending" 2>/dev/null
    "$tool" a.bas -o clean.wav 2>/dev/null
    wear "$seed" <clean.wav >worn.wav
    verdict "$tool" worn.wav
    if [ "$tool" = zxtap ]; then
        rm -f fuse.tzx
        audio2tape -r worn.wav fuse.tzx >/dev/null 2>&1 || :
        verdict audio2tape fuse.tzx
    fi
    seed=$((seed + 1))
done | sort | uniq -c
