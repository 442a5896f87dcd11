#!/bin/sh
# tapes.sh OUT FOLDER...: lists each distinct BASIC program of ten or more lines on the tapes under
# the folders into OUT, with the variables that were saved with it.
set -eu
out=$1
shift
mkdir -p "$out"
find "$@" -type f \( -iname '*.tap' -o -iname '*.tzx' \) | sort | while IFS= read -r tape; do
    zxtap --list "$tape" 2>/dev/null || true
    echo '#!program'
done | awk -v out="$out" '
    /^#!program/ {
        if (count >= 10 && !(lines in seen)) {
            seen[lines]
            file = sprintf("%s/%04d.bas", out, ++files)
            printf "%s", whole >file
            close(file)
        }
        whole = lines = ""
        count = 0
        next
    }
    { whole = whole $0 "\n" }
    /^ *[0-9]/ { lines = lines $0 "\n"; count++ }'
