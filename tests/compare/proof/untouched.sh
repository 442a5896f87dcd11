#!/bin/sh
# untouched.sh TOOL FOLDER: counts the proofreader's warnings on each listing of the folder that
# builds, whether they are true or not. The warnings themselves go to standard error.
set -eu
tool=$1
names='scanning-slip|unset-variable|out-of-range|stray-address|lost-graphics|missing-line'
names="$names|unmatched-loop|out-of-data|and-or"
for listing in "$2"/*; do
    said=$("$tool" --check "$listing" 2>&1) || continue
    echo "lines $(grep -a -v '^#!' "$listing" | grep -a -c '[^[:space:]]')"
    printf '%s\n' "$said" | grep -a -E "^[^ ].*\[-W($names)\]\$" || true
done | awk '
    $1 == "lines" { programs++; lines += $2; next }
    { print >"/dev/stderr"; count[$NF]++; all++ }
    END {
        for (name in count) print count[name], name | "sort -rn"
        close("sort -rn")
        printf "%d warnings in %d lines of %d programs", all, lines, programs
        print all ? sprintf(": one in %d", lines / all) : ""
    }'
