#!/bin/sh
# basic.sh BASIC.rom DOS25.atr FOLDER [OS.rom]
# Runs Atari's BASIC cartridge in the player, on our OS or the given one. FOLDER holds what BASIC
# did on Atari's OS: probes/NAME.bas with its .in, .out and .err, and expressions.tsv.
# Needs player and atrtool on PATH.
set -eu
[ $# -ge 3 ] || {
    echo "usage: basic.sh BASIC.rom DOS25.atr FOLDER [OS.rom]" >&2
    exit 2
}
basic=$1 dos=$2 folder=$3 os=${4:-}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
passed=0 failed=0

# Types standard input at BASIC's first prompt. An error ends the run, with BASIC's own message.
play() {
    player run ${os:+--rom "$os"} --cart "$basic" --timeout 1200s "$work/disk.atr" 2>/dev/null |
        sed 1,2d
}

# BASIC ends the line before each of its own messages.
without_messages() {
    awk '/^(READY$|ERROR- |STOPPED )/ { joined = 1; next }
        { printf "%s%s", (NR > 1 && !joined ? "\n" : ""), $0; joined = 0 }'
}

judge() {
    if diff "$work/wanted" "$work/got"; then
        passed=$((passed + 1))
    else
        echo "differs: $1"
        failed=$((failed + 1))
    fi
}

# What a program prints, and then BASIC's closing message as the error's number and line.
# Both sides lose their last newline, which BASIC's message may supply.
for program in "$folder"/probes/*.bas; do
    name=${program%.bas}
    cp "$dos" "$work/disk.atr"
    atrtool put "$work/disk.atr" "$program=PROBE.BAS"
    {
        echo 'RUN "D:PROBE.BAS"'
        [ ! -f "$name.in" ] || cat "$name.in"
    } | play >"$work/printed"
    {
        printf '%s\n' "$(cat "$name.out")"
        [ ! -f "$name.err" ] || printf '%s\n' "$(cat "$name.err")"
    } >"$work/wanted"
    {
        printf '%s\n' "$(without_messages <"$work/printed")"
        sed -n '$s/^ERROR- *\([0-9]*\) AT LINE /\1 /p' "$work/printed"
    } >"$work/got"
    judge "$program"
done
echo "probes: $passed passed, $failed failed"

cp "$dos" "$work/disk.atr"
sed 1d "$folder/expressions.tsv" >"$work/wanted"
cut -f 1 "$work/wanted" >"$work/expressions"
cut -f 1 "$work/wanted" | while IFS= read -r expression; do echo "? $expression" | play; done |
    sed '/^$/d; /^READY$/d; s/^ERROR- *\([0-9]*\) *$/error \1/' |
    paste "$work/expressions" - >"$work/got"
judge expressions.tsv
echo "expressions: $(grep -cFxf "$work/wanted" "$work/got") of $(wc -l <"$work/wanted") are right"
[ "$failed" -eq 0 ]
