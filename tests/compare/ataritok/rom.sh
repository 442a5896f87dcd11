#!/bin/sh
# rom.sh BASIC.rom OS.rom DOS25.atr FIRST-SEED LAST-SEED
# Has Atari's BASIC enter, save and list 150 made-up lines for each seed, and compares its bytes,
# names and text with ours. Needs player, atrtool and atari-lines (make build/tests/atari-lines) on PATH.
set -eu
[ $# -eq 5 ] || {
    echo "usage: rom.sh BASIC.rom OS.rom DOS25.atr FIRST-SEED LAST-SEED" >&2
    exit 2
}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cat >"$work/enter.play" <<'END'
set timeout 600s
load in.atr
expect text "READY"
type "ENTER \"D:IN.LST\"\n"
expect input
type "SAVE \"D:OUT.BAS\":LIST \"D:OUT.LST\"\n"
expect input
save out.atr
END
# The last line may be too deep, which is error 14.
sed 's/^expect input$/expect stop 14/; /^type "SAVE/,$ s/^expect stop 14$/expect input/' \
    "$work/enter.play" >"$work/deep.play"

for seed in $(seq "$4" "$5"); do
    cat "$3" >"$work/in.atr"
    atari-lines "$seed" >"$work/IN.LST"
    atrtool put "$work/in.atr" "$work/IN.LST"
    rm -f "$work/out.atr"
    player test --cart "$1" --rom "$2" "$work/enter.play" >/dev/null 2>&1 ||
        player test --cart "$1" --rom "$2" "$work/deep.play" >/dev/null
    atrtool get --force "$work/out.atr" OUT.BAS OUT.LST -o "$work"
    atari-lines "$seed" "$work/OUT.BAS" "$work/OUT.LST" || :
done >"$work/verdicts"
cut -d : -f 1 "$work/verdicts" | sort | uniq -c
! grep -a '^differs' "$work/verdicts"
