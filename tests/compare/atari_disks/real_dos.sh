#!/bin/sh
# real_dos.sh DOS25.atr [PLAYER-OPTION]...: the real DOS 2.5 lists, reads, appends to and deletes
# files that atrtool wrote, and loads a program from its menu. atrtool then checks the disk.
set -eu
dos=$1
shift
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

echo "FIRST LINE" >"$work/one"
echo "SECOND LINE" >"$work/two"
echo 'PROC Main() PrintE("LOADED AND RUN") DO OD' >"$work/p.act"
actionc "$work/p.act"

# On dos25 the filler takes the other files past sector 719.
for format in dos2:20000 dos25:90000; do
    seq 99999 | head -c "${format#*:}" >"$work/filler"
    atrtool create "$work/d.atr" --format "${format%:*}" --dos "$dos" "$work/filler" "$work/p.xex"
    atrtool put "$work/d.atr" --text "$work/one" "$work/two"
    free=$(atrtool ls "$work/d.atr" | sed -n 's/.*, \([0-9]*\) sectors free.*/\1/p')
    cat >"$work/t.play" <<END
load d.atr
expect text "SELECT ITEM"
type "A\n\n"
expect text "$free FREE SECTORS"
type "C\nTWO,ONE/A\n"
type "C\nONE,E:\n"
expect text "SECOND LINE"
type "D\nTWO\nY\n"
type "L\nP.XEX\n"
expect text "LOADED AND RUN"
save after.atr
END
    player test "$@" "$work/t.play"
    atrtool check "$work/after.atr"
    atrtool get "$work/after.atr" ONE --text -o - >"$work/joined"
    cat "$work/one" "$work/two" | cmp - "$work/joined"
    atrtool get "$work/after.atr" TWO --deleted --text -o - | cmp - "$work/two"
done
