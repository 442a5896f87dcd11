#!/bin/sh
# generated.sh ACTION.ROM FIRST LAST [OPTION]...: compares the two compilers on the programs that
# `generate` makes from these seeds. It and our tools must be on PATH. Options go to actionc.
set -u
ROM=$1 seed=$2 last=$3
shift 3
# shellcheck source=tests/compare/actionc/cartridge.sh
. "$(dirname "$0")/cartridge.sh"

same=0 refused=0 different=0
while [ "$seed" -le "$last" ]; do
    generate "$seed" >"$WORK/p.act"
    rm -f "$WORK/screen.txt"
    atrtool create "$WORK/cartridge.atr" --dos builtin --text "$WORK/p.act"
    theirs=$(on_cartridge cartridge.atr 'expect text "END" within 20s' 'run 2f' 'save screen.txt')
    ours=$(compile_ours "$WORK/p.act" "$@")
    if [ -n "$theirs" ] && [ "$theirs" = "$ours" ]; then
        refused=$((refused + 1))
    elif [ -z "$theirs$ours" ] && on_ours p.xex 'expect screen screen.txt within 20s'; then
        same=$((same + 1))
    else
        echo "seed $seed differs; compile errors: cartridge ${theirs:-none}, ours ${ours:-none}"
        different=$((different + 1))
    fi
    seed=$((seed + 1))
done
echo "$same printed the same, $refused were refused by both, $different differed"
[ "$different" -eq 0 ]
