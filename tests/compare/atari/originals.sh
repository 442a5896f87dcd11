#!/bin/sh
# originals.sh ACID800.atr ACTION.car DOS25.atr [OS.rom]
# Runs other people's Atari software in the player, on our OS or the given one. Needs the five
# programs on PATH.
set -eu
[ $# -ge 3 ] || {
    echo "usage: originals.sh ACID800.atr ACTION.car DOS25.atr [OS.rom]" >&2
    exit 2
}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp "$1" "$work/acid.atr"
cp "$2" "$work/action.car"
cp "$3" "$work/dos.atr"
rom=
if [ $# -gt 3 ]; then
    cp "$4" "$work/os.rom"
    rom="--rom os.rom"
fi
cd "$work"

cat >SUM.ACT <<'END'
PROC Main()
  CARD i, sum
  sum = 0
  FOR i = 1 TO 100 DO sum ==+ i OD
  PrintF("Sum %U%E", sum)
RETURN
END
actionc SUM.ACT -o SUM.XEX
atrtool put --text dos.atr SUM.ACT
atrtool put dos.atr SUM.XEX

cat >typed.play <<'END'
# The cartridge compiles and runs what is typed into its editor.
set cart action.car
load
expect text "\{INV:ACTION!}"
type "PROC Main() PrintCE(123*45) RETURN\n"
press SHIFT+CONTROL+M
type "C\nR\n"
expect text "5535"
END
cat >from-disk.play <<'END'
set cart action.car
load dos.atr
expect text "\{INV:ACTION!}"
press SHIFT+CONTROL+M
type "C \"D:SUM.ACT\"\nR\n"
expect text "Sum 5050"
END
cat >dos-menu.play <<'END'
load dos.atr
expect text "SELECT ITEM"
type "C\nSUM.XEX,COPY.XEX\nA\n\n"
expect text "COPY    XEX"
type "L\nCOPY.XEX\n"
expect text "Sum 5050"
END

for video in ntsc pal; do
    # shellcheck disable=SC2086 # no word, or two
    player run $rom --video $video --for 60s acid.atr </dev/null |
        sed -n 's/.*}\(.*\.\.\.FAIL\)/\1/p; s/^Passed:/'$video': &/p'
done
# shellcheck disable=SC2086
player test $rom .
