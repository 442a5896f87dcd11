#!/bin/sh
# mutated.sh ACTION.ROM FIRST LAST PROGRAM...: for each seed, changes one token of the next program
# in turn, and compares the cartridge's verdict with that of --strict. Our tools must be on PATH.
# The mutants that are judged differently are left in the folder KEEP if that is set.
set -u
ROM=$1 seed=$2 last=$3
shift 3
# shellcheck source=tests/compare/actionc/cartridge.sh
. "$(dirname "$0")/cartridge.sh"
export LC_ALL=C

while [ "$seed" -le "$last" ]; do
    program=$(printf '%s\n' "$@" | sed -n "$((seed % $# + 1))p")
    mutate "$seed" <"$program" | tr '\n\t' '\233 ' >"$WORK/p.act"
    atrtool create "$WORK/cartridge.atr" --format dos2d --dos builtin "$WORK/p.act"
    theirs=$(cartridge_verdict cartridge.atr)
    ours=$(compile_ours "$WORK/p.act")
    if [ "$theirs" = "$ours" ]; then
        [ -n "$ours" ] && echo 'refused with the same number' || echo 'accepted by both'
    else
        echo "seed $seed, $program: cartridge ${theirs:-none}, ours ${ours:-none}" >&2
        [ -z "${KEEP:-}" ] || cp "$WORK/p.act" "$KEEP/$seed.act"
        case ${theirs:-none}/${ours:-none} in
        hang/*) echo 'the cartridge hangs' ;;
        none/*) echo 'REFUSED BY US ONLY' ;;
        */none) echo 'REFUSED BY THE CARTRIDGE ONLY' ;;
        *) echo 'refused with ANOTHER NUMBER' ;;
        esac
    fi
    seed=$((seed + 1))
done | sort | uniq -c
