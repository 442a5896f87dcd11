#!/bin/sh
# listings.sh OUT FOLDER...: lists each distinct BASIC program of ten or more lines on the tapes
# under the folders into OUT, as print would have it: lines only, with no name or variables.
set -eu
out=$1
shift
mkdir -p "$out"
find "$@" -type f \( -iname '*.tap' -o -iname '*.tzx' \) | sort | while IFS= read -r tape; do
    zxtap --list "$tape" 2>/dev/null || true
    echo '#!program'
done | awk -v out="$out" '
    function finish() {
        if (lines >= 10 && !(text in seen)) {
            seen[text]
            file = sprintf("%s/%04d.bas", out, ++count)
            printf "%s", text >file
            close(file)
        }
        text = ""
        lines = 0
    }
    /^#!program/ { finish() }
    /^#!(machine|numbers|lenient)/ { text = text $0 "\n" }
    /^ *[0-9]/ { text = text $0 "\n"; lines++ }
    END { finish() }'
