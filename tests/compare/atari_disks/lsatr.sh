#!/bin/sh
# lsatr.sh LSATR FOLDER: extracts every image in the folder with atrtool and with dmsc/mkatr's
# lsatr, and compares the files. Each damaged image is then repaired, which must change no file.
set -u
lsatr=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
sound=0 sound_same=0 damaged=0 damaged_same=0 mended=0 other=0 status=0

problem() {
    echo "$1: $2"
    status=1
}

# Repair renames a file whose name is another's too.
contents() {
    find "$1" -type f ! -name 'LOST*.CHK' -exec cksum {} + | cut -d ' ' -f 1,2 | sort
}

for image in "$2"/*; do
    rm -rf "${work:?}"/*
    mkdir "$work/theirs"
    if ! atrtool extract "$image" -o "$work/ours" 2>/dev/null; then
        other=$((other + 1))
        "$lsatr" "$image" >/dev/null 2>&1 && problem "$image" "only lsatr reads it"
        continue
    fi
    # lsatr reads neither DCM nor gzip.
    atrtool convert "$image" -o "$work/plain.atr" 2>/dev/null
    "$lsatr" -X "$work/theirs" "$image" >/dev/null 2>&1 ||
        "$lsatr" -X "$work/theirs" "$work/plain.atr" >/dev/null 2>&1
    same=0
    diff -r "$work/ours" "$work/theirs" >"$work/diff" && same=1

    if atrtool check "$image" >/dev/null 2>&1; then
        sound=$((sound + 1)) sound_same=$((sound_same + same))
        [ $same = 1 ] || problem "$image" "$(cat "$work/diff")"
        continue
    fi
    damaged=$((damaged + 1)) damaged_same=$((damaged_same + same))
    atrtool check --repair "$work/plain.atr" >/dev/null 2>&1 && mended=$((mended + 1))
    atrtool extract "$work/plain.atr" -o "$work/after" 2>/dev/null
    [ "$(contents "$work/ours")" = "$(contents "$work/after")" ] || problem "$image" "repair changed a file"
done

echo "sound:   $sound, of which $sound_same extract as with lsatr"
echo "damaged: $damaged, of which $damaged_same extract as with lsatr and $mended are mended"
echo "with no file system: $other"
exit $status
