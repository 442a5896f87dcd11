#!/bin/sh
# programs.sh ZX80TOK FOLDER...: lists each distinct ZX81 file below the folders and builds it again.
# With --exact the whole file must come back, and without it the program.
set -u
zx80tok=$1
shift
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

lines_of() {
    "$zx80tok" --list "$1" | grep -E '^([0-9]|#!line|#!bytes)'
}

check_file() {
    listing=$work/$(cksum <"$1" | tr ' ' -).bas
    [ ! -f "$listing" ] || return
    if ! "$zx80tok" --list "$1" >"$listing" 2>"$work/messages"; then
        rm "$listing"
        echo "unreadable $(cat "$work/messages")"
        return
    fi
    ending=p
    ! grep -q '^#!name' "$listing" || ending=p81
    "$zx80tok" --list --exact "$1" | "$zx80tok" - -o "$work/whole.$ending" 2>/dev/null &&
        cmp -s "$1" "$work/whole.$ending" &&
        "$zx80tok" "$listing" -o "$work/plain.p" 2>/dev/null &&
        [ "$(lines_of "$1")" = "$(lines_of "$work/plain.p")" ] &&
        echo "same $1" || echo "DIFFERENT $1"
}

find "$@" -type f \( -iname '*.p' -o -iname '*.81' -o -iname '*.p81' \) | sort | while read -r file; do
    check_file "$file"
done >"$work/log"

grep -v '^same ' "$work/log"
count() {
    grep -l -e "$1" "$work"/*.bas | wc -l
}
echo "files rebuilt whole: $(grep -c '^same ' "$work/log") of $(grep -c -e '^same ' -e '^DIFF' "$work/log")"
echo "  with an unchecked line: $(count '^#!line ')"
echo "  with bytes that are no line: $(count '^#!bytes ')"
echo "lines: $(cat "$work"/*.bas | grep -c -E '^([0-9]|#!line)')"
echo "  with an escape, outside a REM: $(cat "$work"/*.bas | grep -v '^[0-9]* REM' | grep -c '^[0-9].*[\]')"
[ -z "${KEEP:-}" ] || cp "$work"/*.bas "$KEEP"
grep -q '^same ' "$work/log" && ! grep -q '^DIFFERENT ' "$work/log"
