#!/bin/sh
# File systems that resemble DOS 2's are named and read, and never written.
. "$ROOT/tests/e2e/atrtool/lib.sh"

# A has sectors 4 to 6.
start() {
    filled 300 A
    atrtool create d.atr A
}

# only_read TITLE
only_read() {
    exits 0 atrtool info d.atr
    contains out "file system: $1"
    on_disk A A
    atrtool check d.atr
    for edit in "put d.atr A=B" "rm d.atr A" "mv d.atr A B" "lock d.atr A"; do
        # shellcheck disable=SC2086
        refused 1 "this is a $1 disk, which can only be read" $edit
    done
    atrtool check --repair d.atr
    cmp before d.atr
}

# The map's two clusters of two sectors end at 363, so what follows is no entry.
litedos_se() {
    start
    patch d.atr 360 0 41 D0 02 C0 02 00 00 00 00 00 0F
    for slot in $(seq 1 23); do patch d.atr 361 $((slot * 16)) 80; done
    patch d.atr 364 0 42 01 00 04 00 42 20 20 20 20 20 20 20 20 20 20
    only_read LiteDOS
    exits 1 atrtool ls d.atr B
}
check "LiteDOS SE" litedos_se

# With a cluster of 16 sectors, the folder goes on from 367 at 352.
litedos_2() {
    start
    patch d.atr 360 0 8F D0 02 4C 69 74 65 44 4F 53
    for slot in $(seq 1 55); do patch d.atr 361 $((slot * 16)) 80; done
    patch d.atr 352 0 42 01 00 07 00 42 20 20 20 20 20 20 20 20 20 20
    patch d.atr 7 0 58
    patch d.atr 7 125 E0 00 01
    only_read LiteDOS
    [ "$(atrtool get d.atr B -o -)" = X ]
}
check "LiteDOS 2" litedos_2

as_dos1_file() {
    patch d.atr 361 0 40
    patch d.atr 4 127 00
    patch d.atr 5 127 01
    patch d.atr 6 127 B2
}

dos1() {
    start
    as_dos1_file
    patch d.atr 360 0 01 C5 02
    only_read "DOS 1"
}
check "Atari DOS 1" dos1

dos1_file() {
    start
    as_dos1_file
    on_disk A A
    refused 1 "A is a file of DOS 1" lock d.atr A
}
check "a file of DOS 1 on a DOS 2 disk" dos1_file

# The ninth entry moves from sector 362 to the second half of sector 361.
bibo() {
    filled 300 A
    atrtool create d.atr --format dos2d A=B A=C A=D A=E A=F A=G A=H A=I A
    ninth=$((16 + 3 * 128 + 358 * 256))
    dd if=d.atr of=d.atr bs=1 skip=$ninth seek=$((ninth - 128)) count=16 conv=notrunc 2>/dev/null
    dd if=/dev/zero of=d.atr bs=1 seek=$ninth count=16 conv=notrunc 2>/dev/null
    only_read Bibo-DOS
}
check "Bibo-DOS" bibo

unknown_map() {
    start
    filled 128 map
    dd if=map of=d.atr bs=1 seek=$((16 + 359 * 128)) conv=notrunc 2>/dev/null
    on_disk A A
    refused 1 "may be another DOS's disk" put d.atr A=B
    refused 1 "may be another DOS's disk" check --repair d.atr
}
check "a free map of no known kind" unknown_map

dos3() {
    start
    dd if=/dev/zero of=d.atr bs=1 seek=$((16 + 359 * 128)) count=256 conv=notrunc 2>/dev/null
    patch d.atr 1 1 09
    patch d.atr 16 15 A5
    refused 1 "the file system of Atari DOS 3" put d.atr A
}
check "Atari DOS 3 is named" dos3
