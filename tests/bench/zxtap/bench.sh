#!/bin/sh
# bench.sh RACE ZXTAP DEBIANS-ZMAKEBAS [ZMAKEBAS-1.8.6]: zxtap on 40 KB, and on ten times that.
set -eu
race=$1 zxtap=$2 debian=$3 newer=${4:-}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

if [ -n "${LISTING:-}" ]; then
    cp "$LISTING" "$work/1.bas"
else
    awk -v size=40000 -f "$(dirname "$0")/game.awk" >"$work/1.bas"
    "$zxtap" --check -Werror "$work/1.bas"
fi

# beside PEER NAME TARGET
beside() {
    "$race" 301 "$zxtap" -o "$work/ours.tap" "$work/1.bas" -- \
        "$1" -o "$work/peer.tap" "$work/1.bas" >"$work/rows"
    awk -v kb=$(($(wc -c <"$work/1.bas") / 1000)) -v peer="$2" -v target="$3" '
        NR == 1 { ours = $1 }
        NR == 2 { printf "zxtap on %d KB: %.2f ms; %s %.2f ms; %.2f times as fast; target %s\n",
            kb, ours, peer, $1, $1 / ours, target }' "$work/rows"
}

beside "$debian" "Debian's zmakebas" 2.5
if [ -n "$newer" ]; then
    beside "$newer" "zmakebas 1.8.6" 1
else
    echo "zxtap beside zmakebas 1.8.6: not measured; give ZMAKEBAS_186=PATH"
fi

# No machine holds more than one such program, so this is a tape of ten.
for _ in $(seq 10); do
    echo '#!program'
    cat "$work/1.bas"
done >"$work/10.bas"
"$race" 51 "$zxtap" "$work/1.bas" -- "$zxtap" "$work/10.bas" >"$work/rows"
awk -v what=zxtap -f "$(dirname "$0")/../growth.awk" "$work/rows"
"$race" 21 "$zxtap" --list "$work/1.tap" -- "$zxtap" --list "$work/10.tap" >"$work/rows"
awk -v what="zxtap --list" -f "$(dirname "$0")/../growth.awk" "$work/rows"
