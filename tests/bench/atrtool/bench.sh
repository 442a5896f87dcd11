#!/bin/sh
# bench.sh RACE ATRTOOL [MKATR]: atrtool create beside mkatr, and atrtool at ten times the input.
set -eu
race=$1 atrtool=$2 mkatr=${3:-}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# files FOLDER COUNT: so many files of 8,000 bytes.
files() {
    mkdir "$1"
    for n in $(seq "$2"); do
        seq "$n" 9999 | head -c 8000 >"$1/F$n.DAT"
    done
}

files "$work/10" 10
if [ -n "$mkatr" ]; then
    "$race" 501 "$atrtool" create "$work/ours.atr" "$work"/10/* -- \
        "$mkatr" "$work/peer.atr" "$work"/10/* >"$work/rows"
    awk 'NR == 1 { ours = $1 } NR == 2 {
        printf "atrtool create, ten files: %.2f ms; mkatr %.2f ms; %.2f times as fast; target 1\n",
            ours, $1, $1 / ours }' "$work/rows"
else
    echo "atrtool create, ten files: not measured; give MKATR=PATH"
fi

# growth WHAT: from the race's two rows.
growth() {
    awk -v what="atrtool $1" -f "$(dirname "$0")/../growth.awk" "$work/rows"
}

# The smaller disk is already large, so that starting the process hides little.
files "$work/50" 50
for folder in $(seq 10); do
    mkdir -p "$work/500"
    cp -R "$work/50" "$work/500/D$folder"
done
for format in mydos sparta; do
    small=$work/small.atr large=$work/large.atr
    "$race" 31 "$atrtool" create "$small" --format $format --sectors 2000 "$work/50" -- \
        "$atrtool" create "$large" --format $format --sectors 20000 "$work/500" >"$work/rows"
    growth "create on $format"
    "$race" 31 "$atrtool" check "$small" -- "$atrtool" check "$large" >"$work/rows"
    growth "check on $format"
    "$race" 11 "$atrtool" extract --force "$small" -o "$work/out" -- \
        "$atrtool" extract --force "$large" -o "$work/out" >"$work/rows"
    growth "extract on $format"
done
