#!/bin/sh
# layers.sh FOLDER...: fails unless includes point one way. A tool uses only itself and common/,
# and the player each builder's public header too. No chain of folders leads back to its start.
set -eu
uses=$(find "$@" -name '*.[ch]' -exec grep -H '^#include "' {} + |
    grep -v '^player/[^:]*:#include "\([a-z0-9]*\)/\1.h"' |
    sed 's|/[^/]*:#include "| |; s|/[^/]*$||' | sort -u)
echo "$uses" | awk '
    { split($1, from, "/"); split($2, to, "/") }
    to[1] != from[1] && to[1] != "common" { print "error: " $1 " includes from " $2; failed = 1 }
    END { exit failed }' >&2
# Not every tsort fails when it reports a loop.
loops=$(echo "$uses" | tsort 2>&1 >/dev/null) || :
if [ -n "$loops" ]; then
    printf 'error: these folders include each other:\n%s\n' "$loops" >&2
    exit 1
fi
