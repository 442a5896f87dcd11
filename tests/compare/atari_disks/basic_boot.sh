#!/bin/sh
# basic_boot.sh ATARI800 OS.rom BASIC.rom [DOS.atr]...
# Boots the disks of `atrtool create --boot GAME.BAS` in atari800, on Atari's own ROMs and with the
# drive at its true speed: with our DOS, and with each given one. ATARI800 is that emulator's src
# folder, with libatari800.a in it. Needs atrtool and ataritok on PATH.
set -eu
atari800=$1 os=$2 basic=$3
shift 3
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
passed=0 failed=0

cc -DWITH_ATARI800 -isystem "$atari800" "$(dirname "$0")/atari800_screen.c" \
    "$atari800/libatari800.a" -lm -lz -lpng -o "$work/screen"
echo "FROM THE FILE" >"$work/words"
cat >"$work/game.txt" <<'END'
10 DIM A$(20):OPEN #1,4,0,"D:WORDS":INPUT #1,A$:CLOSE #1
20 OPEN #1,8,0,"D:SCORE":PRINT #1;42:CLOSE #1
30 OPEN #1,4,0,"D:SCORE":INPUT #1,S:CLOSE #1
40 PRINT A$;" ";S;" ";PEEK(106)
END
ataritok "$work/game.txt" -o "$work/game.bas"
ataritok "$work/game.txt" -o "$work/game.lst"

# shows TEXT EVENTS OPTION...: after the boot and these events, the screen has the text.
shows() {
    text=$1 events=$2
    shift 2
    cp "$work/made.atr" "$work/disk.atr"
    if HOME=$work "$work/screen" "......$events." -xlxe_rom "$os" -basic_rom "$basic" -nopatchall \
        "$@" "$work/disk.atr" 2>&1 | grep -qF "$text"; then
        passed=$((passed + 1))
    else
        echo "no \"$text\" with $dos, $program, $events $*"
        failed=$((failed + 1))
    fi
}

for dos in builtin "$@"; do
    for program in game.lst game.bas; do
        atrtool create "$work/made.atr" --boot "$work/$program" --dos "$dos" --text "$work/words"
        shows "FROM THE FILE 42 160" "" -xl -basic
        shows "FROM THE FILE 42 160" "" -xl -nobasic # OPTION is held
    done
    shows "FROM THE FILE 42 160" "" -xl -nobasic -cart-type 1 -cart "$basic"
    shows "NEEDS THE BASIC CARTRIDGE" "" -1200 -nobasic
    shows "FROM THE FILE 42 160" "r.RUNe" -xl -nobasic
    [ "$dos" = builtin ] || shows "SELECT ITEM" "DOSe.." -xl -nobasic
done
echo "$passed passed, $failed failed"
[ "$failed" -eq 0 ]
