#!/bin/sh
# Each fault is named with its sector, reading goes on, and repair loses nothing.
. "$ROOT/tests/e2e/atrtool/lib.sh"

# On DOS 2, A has sectors 4-7 and B 8-11. On SpartaDOS, A has 7-10 and map 11, B 12-15 and map 16.
start() {
    filled 500 A
    filled 500 B
    atrtool create d.atr --format "$1" --sector-size 128 A B
}

# mends FORMAT MESSAGE SECTOR OFFSET HEX...
mends() {
    start "$1"
    message=$2
    shift 2
    patch d.atr "$@"
    refused 1 "d.atr: error: $message" check d.atr
    exits "${extract_status:-0}" atrtool extract d.atr -o damaged
    contains err "d.atr: warning: $message"
    exits 0 atrtool check --repair d.atr
    contains out "d.atr: mended: $message"
    exits 0 atrtool check d.atr
    atrtool extract d.atr -o mended
    diff -r -x 'LOST*' -x 'A[2~]*' damaged mended
}

# The same for a fault that may have cost A some of its bytes.
mends_cut() {
    extract_status=1
    mends "$@"
    cmp B damaged/B
}

two_cases_of_a_name() {
    start dos2
    patch d.atr 361 21 61
    atrtool get d.atr a -o - | cmp - B
    atrtool get d.atr A -o - | cmp - A
    atrtool rm d.atr A
    atrtool get d.atr A -o - | cmp - B
}

two_cases_of_a_folder() {
    filled 500 A
    atrtool create d.atr --format mydos --sector-size 128
    atrtool mkdir d.atr F G
    patch d.atr 361 21 66
    atrtool put d.atr A=f/A
    atrtool rm d.atr F
    atrtool get d.atr f/A -o - | cmp - A
}

a_broken_chain_is_kept() {
    mends_cut dos2 "sector 5: A links to sector 1023, which is off the disk" 5 125 03 FF
    cat mended/A mended/LOST.CHK | cmp - A
}

# DOS leaves such a pair when a program fails to close a file, and then writes it again.
the_closed_file_keeps_its_name() {
    start dos2
    patch d.atr 361 0 43
    patch d.atr 361 21 41
    atrtool get d.atr A -o got
    cmp B got
    atrtool extract d.atr
    cmp B d/A
    atrtool check --repair d.atr
    on_disk A B
    on_disk A2 A
}

raw_sectors_are_left() {
    start dos2
    patch d.atr 100 120 01 02 03 04 05 FE FF FF
    patch d.atr 360 22 F7
    exits 1 atrtool check --repair d.atr
    contains out "mended: sector 360: the free count"
    contains err "sector 100: marked as used, but in no file"
}

a_damaged_map_loses_nothing() {
    start dos2
    patch d.atr 360 10 0F FF
    filled 2000 C
    atrtool put d.atr C
    on_disk A A
    on_disk B B
}

cross_linked_files_outlive_each_other() {
    start dos2
    patch d.atr 361 19 04
    atrtool rm d.atr A
    atrtool put d.atr B=C
    on_disk B A
}

# file_in_directory FORMAT FOLDER SECTOR OFFSET HEX...: the patch makes A run into the folder.
file_in_directory() {
    filled 500 A
    filled 500 B
    atrtool create d.atr --format "$1" --sector-size 128 A
    atrtool mkdir d.atr F/G
    atrtool put d.atr B=F/B B
    folder=$2
    shift 2
    patch d.atr "$@"
    atrtool get d.atr A -o read
    advice="its directory is cross-linked; try atrtool check --repair"
    refused 1 "cannot delete ${folder}B: $advice" rm d.atr "${folder}B"
    refused 1 "cannot lock ${folder}B: $advice" lock d.atr "${folder}B"
    refused 1 "$advice" mv d.atr "${folder}B" "${folder}C"
    refused 1 "$advice" mv d.atr "${folder}B" F/G
    refused 1 "$advice" put d.atr --force "A=${folder}B"
    refused 1 "$advice" put d.atr "A=${folder}C"
    refused 1 "$advice" mkdir d.atr "${folder}C"

    cp d.atr damaged.atr
    atrtool check --repair d.atr
    atrtool rm d.atr "${folder}B"
    on_disk A read

    # Deleting either party needs no repair.
    cp damaged.atr d.atr
    atrtool rm d.atr A
    atrtool rm d.atr "${folder}B"
    [ -n "$folder" ] || return 0
    cp damaged.atr d.atr
    atrtool rm -r d.atr F
    on_disk A read
}

# file_in_system_sector FORMAT SECTOR OFFSET HEX...: edits rewrite that sector, so A must not read it.
file_in_system_sector() {
    start "$1"
    shift
    patch d.atr "$@"
    exits 1 atrtool get d.atr A -o read
    contains err "which belongs to the file system"
    atrtool rm d.atr B
    atrtool put d.atr B=C B=D
    on_disk A read
    atrtool check --repair d.atr
    on_disk A read
}

# map_on_file FORMAT SECTORS SECTOR OFFSET HEX...: the patch moves the free map, or lengthens it.
map_on_file() {
    filled 50000 A
    filled 500 B
    atrtool create d.atr --format "$1" --sector-size 128 --sectors "$2" A B
    shift 2
    patch d.atr "$@"
    refused 1 "is where the header puts the free map" check d.atr
    refused 1 "writing would destroy it" check --repair d.atr
    refused 1 "writing would destroy it" rm d.atr B
    refused 1 "writing would destroy it" put d.atr B=C
    on_disk A A
    on_disk B B
}

# SpartaDOS keeps a folder's length in its parent too.
a_folder_that_grows_in_a_shared_parent() {
    start sparta
    atrtool mkdir d.atr F
    patch d.atr 11 4 06
    refused 1 "its directory is cross-linked" put d.atr B=F/B
}

# B's entry cannot be made to lead to a copy, so B must go on holding what it shares with A.
no_copy_without_an_entry() {
    filled 500 A
    atrtool create d.atr --format mydos --sector-size 128 A
    atrtool mkdir d.atr F/G
    atrtool put d.atr A=F/B
    patch d.atr 8 3 08
    patch d.atr 8 19 06
    patch d.atr 7 126 05
    exits 1 atrtool extract d.atr -o damaged
    exits 1 atrtool check --repair d.atr
    exits 1 atrtool extract d.atr -o mended
    diff -r damaged mended
}

an_empty_open_file_does_not_take_the_name() {
    start dos2
    patch d.atr 361 0 43 00 00 00 00 42
    on_disk B B
    atrtool check --repair d.atr
    on_disk B B
}

# rubbish_stays_dead SLOT COMMAND...: B comes after the end mark, and so does a false entry.
rubbish_stays_dead() {
    filled 500 B
    atrtool create d.atr B=X B=Y B B=Z
    atrtool rm d.atr X Y Z
    patch d.atr 361 0 00
    patch d.atr 361 $(($1 * 16)) 4A 00 00 04 00 42
    shift
    atrtool "$@"
    exits 0 atrtool ls d.atr B
    lacks err "another entry"
    on_disk B B
    atrtool check --repair d.atr
    refused 1 "no file matches" ls d.atr 'B?*'
}

a_folder_inside_itself() {
    atrtool create d.atr --format mydos --sector-size 128
    atrtool mkdir d.atr F/G
    patch d.atr 4 3 04
    exits 0 atrtool ls d.atr
    refused 1 "sector 4: F/G is cross-linked with F" check d.atr
    atrtool rm d.atr F/G
}

a_short_image() {
    start dos2
    head -c $((16 + 400 * 128)) d.atr >short.atr
    exits 0 atrtool ls short.atr
    contains err "the header gives 92160 bytes of sectors, but the file holds 51200 [-Wimage-size]"
    exits 1 atrtool check --json short.atr
    contains out '{"kind":"image-size","sector":401,'
    atrtool check --repair short.atr
    cmp short.atr d.atr

    filled 60000 C
    atrtool put d.atr C
    head -c $((16 + 400 * 128)) d.atr >short.atr
    mv short.atr d.atr
    refused 1 "sector 401: C goes on past the end of the image file" check --repair d.atr
    exits 1 atrtool get d.atr C -o part
    contains err "error: C is incomplete"
    head -c $((380 * 125)) C | cmp - part
}

a_wiped_sector() {
    filled 1000 A
    filled 10 B
    atrtool create d.atr A B
    dd if=/dev/zero of=d.atr bs=1 seek=$((16 + 6 * 128)) count=128 conv=notrunc 2>/dev/null
    exits 1 atrtool extract d.atr -o parts
    contains err "error: A is incomplete"
    lacks err "error: B"
    cmp B parts/B
    head -c 375 A | cmp - parts/A
}

no_file_system() {
    {
        bytes 96 02 10 00 80 00 00 00 00 00 00 00 00 00 00 00 00 02 00 07
        head -c 252 /dev/zero
    } >d.atr
    exits 0 atrtool check d.atr
    exits 0 atrtool info d.atr
    contains out "2 sectors at \$0700"
    refused 1 "no DOS 2, MyDOS or SpartaDOS file system" ls d.atr
    patch d.atr 1 1 00
    refused 1 "neither a known file system nor a boot program" check d.atr
}

check "a wrong file number" mends dos2 "sector 9: B is file number 1, but this sector says 5" 9 125 14
check "a loop" mends_cut dos2 "sector 7: A loops back to sector 5" 7 126 05
check "a link into the directory" mends_cut dos2 "sector 7: A links to sector 361, which belongs" 7 125 01 69
check "a cross-link" mends_cut dos2 "sector 10: B is cross-linked with A" 5 126 0A
check "a wrong byte count" mends dos2 "sector 4: A has 127 bytes in a sector that holds 125" 4 127 7F
check "a wrong sector count" mends_cut dos2 "sector 361: A is listed with 9 sectors, but has 4" 361 1 09
check "a file left open" mends dos2 "sector 361: B was left open" 361 16 43
check "an early end mark" mends dos2 "sector 361: B comes after the folder's end mark" 361 0 00
check "a name padded with zeros" mends dos2 "sector 361: A is padded with zeros" 361 13 00 00 00
check "a name twice" mends dos2 "sector 361: A is the name of another entry too" 361 21 41
check "a wrong free count" mends dos2 "sector 360: the free count is 512, but the map has 699" 360 3 00
check "a used sector marked free" mends dos2 "sector 5: marked as free, but used by A" 360 10 04
check "the directory marked free" mends dos2 "sector 361: marked as free, but used by the file" 360 55 40
check "a lost sector" mends dos2 "sector 100: marked as used, but in no file" 360 22 F7
check "a ruined VTOC header" mends dos2 "sector 360: the type is 0, not 2" 360 0 00 00 00 00 00
check "DOS 2.5's stale second map" mends dos25 "sector 1024: its copy of the free map differs" 1024 0 00
check "DOS 2.5's second free count" mends dos25 "sector 1024: the free count is 256" 1024 122 00
check "SpartaDOS: a wrong free count" mends sparta "sector 1: the free count is 512" 1 13 00
check "SpartaDOS: a used sector marked free" mends sparta "sector 7: marked as free, but used by A" 4 0 01
check "SpartaDOS: a map that loops" mends_cut sparta "sector 11: A loops back to sector 11" 11 0 0B
check "SpartaDOS: a cross-link" mends sparta "sector 8: B is cross-linked with A" 16 6 08
check "SpartaDOS: a wrong length" mends_cut sparta "sector 6: A is listed with 4084 bytes" 6 27 0F
check "names that differ in case are different files" two_cases_of_a_name
check "and different folders" two_cases_of_a_folder
check "the closed file keeps its name" the_closed_file_keeps_its_name
check "both parts of a broken chain are kept" a_broken_chain_is_kept
check "sectors that a program reads by number are left" raw_sectors_are_left
check "a damaged free map loses nothing to put" a_damaged_map_loses_nothing
check "cross-linked files outlive each other" cross_linked_files_outlive_each_other
check "MyDOS: a file runs into a folder" file_in_directory mydos F/ 7 126 08
check "SpartaDOS: a file runs into the root" file_in_directory sparta "" 11 4 06
check "SpartaDOS: a file runs into a folder's map" file_in_directory sparta F/ 11 4 0D
check "a file runs into the VTOC" file_in_system_sector dos2 5 125 01 68
check "SpartaDOS: a file runs into the bitmap" file_in_system_sector sparta 11 6 04
check "SpartaDOS: a file runs into the boot sector" file_in_system_sector sparta 11 6 01
check "SpartaDOS: the header puts the bitmap on a file" map_on_file sparta 720 1 16 09
check "SpartaDOS: the header puts the bitmap on the root" map_on_file sparta 720 1 16 05
check "MyDOS: the VTOC's type lengthens it over a file" map_on_file mydos 1100 360 0 04
check "SpartaDOS: a folder grows in a shared parent" a_folder_that_grows_in_a_shared_parent
check "repair copies no file whose entry it cannot write" no_copy_without_an_entry
check "an empty file left open does not take a name" an_empty_open_file_does_not_take_the_name
check "repair revives no rubbish before an entry" rubbish_stays_dead 1 check --repair d.atr
check "repair revives no rubbish after an entry" rubbish_stays_dead 3 check --repair d.atr
check "put revives no rubbish" rubbish_stays_dead 3 put d.atr B=C B=D
check "a folder inside itself" a_folder_inside_itself
check "a wiped sector makes a copy incomplete" a_wiped_sector
check "a short image" a_short_image
check "a disk with no file system" no_file_system
