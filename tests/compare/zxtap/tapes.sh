#!/bin/sh
# Takes every tape below the folders apart and builds it again, whole and program by program.
# Usage: tapes.sh ZXTAP FOLDER...
set -u
zxtap=$1
shift
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/programs"
: >"$work/log"

# A program is told by its bytes, so each distinct one counts once.
check_program() {
    "$zxtap" "$1" -o "$work/one.tap" 2>/dev/null || return 1
    "$zxtap" --list "$work/one.tap" -o "$work/one.bas" && cmp -s "$1" "$work/one.bas" &&
        cp "$1" "$work/programs/$(cksum <"$work/one.tap" | tr ' ' -).bas"
}

check_tape() {
    rm -rf "$work/parts"
    if ! "$zxtap" --extract -Wno-damaged-tape "$1" -o "$work/parts" 2>"$work/messages"; then
        echo "unreadable $(cat "$work/messages")"
        return
    fi
    if "$zxtap" "$work/parts" -o - 2>/dev/null | cmp -s - "$1"; then
        echo "same $1"
    else
        echo "DIFFERENT $1"
    fi
    for listing in "$work"/parts/*.bas; do
        [ ! -f "$listing" ] || check_program "$listing" || echo "FAILED $1 ${listing##*/}"
    done
}

find "$@" -type f \( -iname '*.tap' -o -iname '*.tzx' \) | sort | while read -r tape; do
    check_tape "$tape"
done >"$work/log"

grep -v '^same ' "$work/log"
count() {
    grep -l -e "$1" "$work"/programs/*.bas | wc -l
}
echo "tapes rebuilt exactly: $(grep -c '^same ' "$work/log") of $(grep -c -e '^same ' -e '^DIFF' "$work/log")"
echo "distinct programs: $(count .)"
echo "  with no escape in any line: $(grep -L '^[0-9].*[\]' "$work"/programs/*.bas | wc -l)"
echo "  with an unchecked line: $(count '{UNCHECKED}')"
echo "  with bytes in hexadecimal: $(count '^#!\(junk\|var-bytes\) ')"
echo "lines: $(cat "$work"/programs/*.bas | grep -c '^[0-9]')"
echo "  unchecked: $(cat "$work"/programs/*.bas | grep -c '{UNCHECKED}')"
[ -z "${KEEP:-}" ] || cp "$work"/programs/*.bas "$KEEP"
! grep -q -e '^DIFFERENT ' -e '^FAILED ' "$work/log"
