#!/bin/sh
# dist.sh NAME FOLDER: writes the source as FOLDER/NAME.tar.gz. It needs no git, so that an unpacked
# archive can make another.
set -eu
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
mkdir -p "$2" "$stage/$1"
for entry in * .ci .clang-format .clang-tidy .gitignore; do
    [ "$entry" = build ] || [ "$entry" = "${2%%/*}" ] || cp -R "$entry" "$stage/$1"
done
(cd "$stage" && tar -cf - "$1") | gzip -9n >"$stage/archive"
mv "$stage/archive" "$2/$1.tar.gz"
echo "$2/$1.tar.gz"
