#!/bin/sh
# files.sh PROGRAM.bas...: lists each saved program, builds that text, and compares the names and the
# lines with the file's own. Needs ataritok on PATH.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The table of names, and the lines before the direct command, in decimal.
tables() {
    od -An -v -tu1 "$1" | awk '{ for (i = 1; i <= NF; i++) b[n++] = $i }
        function offset(word) { return b[2 * word] + 256 * b[2 * word + 1] - b[2] - 256 * b[3] + 14 }
        END {
            for (i = 14; i < offset(2); i++) printf "%d ", b[i]
            for (at = offset(4); b[at + 1] < 128 && b[at + 2] > 0; at += b[at + 2]) {
                printf "\n"
                for (i = 0; i < b[at + 2]; i++) printf "%d ", b[at + i]
            }
        }'
}

for program; do
    status=0
    ataritok --list "$program" >"$work/listing" 2>/dev/null || status=$?
    if [ $status -eq 3 ]; then
        echo "another dialect: $program"
    elif [ $status -eq 0 ] && ataritok "$work/listing" -o "$work/again.bas" 2>/dev/null &&
        [ "$(tables "$program")" = "$(tables "$work/again.bas")" ]; then
        echo "same: $program"
    else
        echo "differs: $program"
    fi
done >"$work/verdicts"
cut -d : -f 1 "$work/verdicts" | sort | uniq -c
! grep '^differs' "$work/verdicts"
