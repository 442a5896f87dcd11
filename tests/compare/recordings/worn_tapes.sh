#!/bin/sh
# worn_tapes.sh zx80tok|zx81|zxtap FIRST COUNT: records a program for each seed, damages the recording, and
# counts how often it comes back. For the Spectrum, Fuse's audio2tape hears the same recordings.
# Needs build/bin and build/compare on PATH.
set -eu
tool=$1 seed=$2 end=$(($2 + $3))
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
case $tool in
zxtap) ending=tap options='' ;;
zx81) ending=p options='--machine zx81 --collapse' tool=zx80tok ;;
*) ending=o options='' tool=zx80tok ;;
esac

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

# Ours must convert to the very bytes that were recorded.
our_verdict() {
    if ! "$tool" worn.wav -o "heard.$ending" 2>/dev/null; then
        echo "$tool refused"
    elif cmp -s "heard.$ending" "true.$ending"; then
        echo "$tool right"
    else
        echo "$tool wrong"
        echo "seed $seed is wrong" >&2
    fi
}

# Fuse adds blocks of its own, so its tape need only hold the program.
fuse_verdict() {
    rm -f fuse.tzx
    audio2tape -r worn.wav fuse.tzx >/dev/null 2>&1 || :
    zxtap --list true.tap >true.bas
    if zxtap --list fuse.tzx 2>/dev/null | cmp -s - true.bas; then
        echo "audio2tape right"
    else
        echo "audio2tape failed"
    fi
}

while [ "$seed" -lt "$end" ]; do
    program "$seed" >a.bas
    for output in "true.$ending" clean.wav; do
        # shellcheck disable=SC2086 # the options are words
        "$tool" $options a.bas -o "$output" 2>/dev/null
    done
    wear "$seed" <clean.wav >worn.wav
    our_verdict
    [ "$tool" != zxtap ] || fuse_verdict
    seed=$((seed + 1))
done | sort | uniq -c
