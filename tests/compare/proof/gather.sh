#!/bin/sh
# gather.sh TOOL OUT FILE...: copies into OUT each distinct listing of ten or more rows that the tool
# builds by itself. Of a Markdown file, each fenced block is one; of a ZX80 program, its listing.
set -eu
tool=$1
out=$2
shift 2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir -p "$out"

for file; do
    rm -f "$scratch"/*
    case $file in
    *.md) awk -v to="$scratch" '/^```/ { n++; next } n % 2 { print >(to "/" n) }' "$file" ;;
    *.[oO]) "$tool" --list "$file" >"$scratch/1" ;;
    *) cp "$file" "$scratch/1" ;;
    esac
    for listing in "$scratch"/*; do
        rows=$("$tool" --clean - <"$listing" 2>/dev/null | grep -a -v '^#' | grep -a -c .) || continue
        if [ "$rows" -ge 10 ] && "$tool" --check - <"$listing" 2>/dev/null; then
            cp "$listing" "$out/$(cksum <"$listing" | cut -d ' ' -f 1)"
        fi
    done 2>/dev/null
done
