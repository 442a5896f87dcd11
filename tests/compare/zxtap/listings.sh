#!/bin/sh
# Builds every distinct .bas file below the folders, and shows the first error of each that fails.
# A listing whose messages ask for another --machine is tried again with it.
# Usage: listings.sh ZXTAP FOLDER...
set -u
zxtap=$1
shift
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

find "$@" -type f -iname '*.bas' | sort | while read -r listing; do
    seen=$work/$(cksum <"$listing" | tr ' ' -)
    [ ! -e "$seen" ] || continue
    "$zxtap" --check "$listing" 2>"$seen" && echo builds && continue
    machine=$(sed -n 's/.*needs --machine \([0-9a-z]*\).*/\1/p' "$seen" | head -n 1)
    "$zxtap" --check --machine "${machine:-48k}" "$listing" 2>"$seen" && echo builds && continue
    grep -m 1 error: "$seen"
done >"$work/log"

grep -v '^builds$' "$work/log"
echo "listings that build: $(grep -c '^builds$' "$work/log") of $(wc -l <"$work/log")"
