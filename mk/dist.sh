#!/bin/sh
# dist.sh NAME FOLDER ENTRY...: writes these files and folders as FOLDER/NAME.tar.gz. It needs no
# git, so that an unpacked archive can make another.
set -eu
name=$1
folder=$2
shift 2
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
mkdir -p "$folder" "$stage/$name"
cp -R "$@" "$stage/$name"
(cd "$stage" && tar -cf - "$name") | gzip -9n >"$stage/archive"
mv "$stage/archive" "$folder/$name.tar.gz"
echo "$folder/$name.tar.gz"
