#!/bin/sh
# create.sh ATRTOOL MKATR: processor time to put ten files of 8,000 bytes on a 720-sector disk.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
for n in 0 1 2 3 4 5 6 7 8 9; do
    seq $n 9999 | head -c 8000 >"$work/F$n.DAT"
done

# turn NAME COMMAND...: prints the name, then what `times` says of 200 runs.
turn() (
    printf '%s ' "$1"
    shift
    for _ in $(seq 200); do
        "$@" "$work"/*.DAT >/dev/null 2>&1
    done
    times >"$work/times"
    tail -n 1 "$work/times" | tr ms '  '
)

for _ in 1 2 3 4 5 6 7 8 9 10; do
    turn ours "$1" create "$work/ours.atr"
    turn peer "$2" "$work/peer.atr"
done >"$work/turns"
awk '{ ms[$1] += (($2 + $4) * 60 + $3 + $5) / 2 }
    END { printf "atrtool create, ten files: %.2f ms; mkatr: %.2f ms; %.2f times as fast\n",
          ms["ours"], ms["peer"], ms["peer"] / ms["ours"] }' "$work/turns"
