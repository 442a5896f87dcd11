#!/bin/sh
# Each program in programs/ prints its .out. Those named cartridge_* print the same on the
# cartridge; better_* use forms that it refuses or gets wrong.
. "$ROOT/tests/e2e/lib.sh"

prints() {
    program=$1
    shift
    case $program in */cartridge_*) set -- --strict "$@" ;; esac
    actionc "$program" -o p.xex "$@"
    player run p.xex >out
    diff -u "${program%.act}.out" out
}

for file in "$ROOT"/tests/e2e/actionc/programs/*.act; do
    check "${file##*/}" prints "$file"
    check "${file##*/}, in the cartridge's place" prints "$file" --origin 0x9FC1
    check "${file##*/}, optimised" prints "$file" -O
done
