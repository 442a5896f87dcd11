#!/bin/sh
# Compares the 2068 on OpenSE with the 2068 on Timex's ROMs, which ROMS holds in one file.
# zxtap and spectrum_paths must be on PATH.
#
#   timex.sh ROMS programs FIRST LAST   generated programs, by their seeds
#   timex.sh ROMS entries FIRST STEP    USR of every STEPth address of the ROM
set -eu

here=$(dirname "$0")
roms=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Reads listings that each start with "#!program". They go on tapes of 50.
paths() {
    awk -v work="$work" '
        /^#!program/ && count++ % 50 == 0 { close(file); file = sprintf("%s/%05d.bas", work, count) }
        { print >file }'
    for listing in "$work"/*.bas; do
        zxtap --machine ts2068 --notation plain --wrap none "$listing" -o "${listing%.bas}.tap" 2>"$work/warnings" ||
            grep error "$work/warnings"
    done
    cd "$work"
    spectrum_paths "$roms" "${TYPEIN_OPENSE:-/usr/share/spectrum-roms/opense.rom}" ./*.tap
}

case $2 in
programs) awk -v first="$3" -v last="$4" -f "$here/timex_programs.awk" | paths ;;
entries)
    seq "$3" "$4" 15615 |
        sed 's/.*/#!program\n10 PRINT "a": RANDOMIZE USR &: RANDOMIZE 1: PRINT "b"/' | paths
    ;;
*)
    sed -n '5,6s/^# *//p' "$0" >&2
    exit 2
    ;;
esac
