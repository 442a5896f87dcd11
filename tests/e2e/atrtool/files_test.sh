#!/bin/sh
# Making, listing, reading and editing disks.
. "$ROOT/tests/e2e/atrtool/lib.sh"

round_trip() {
    size=$1
    shift
    mkdir in
    for length in 0 1 125 126 253 256 40000; do
        filled $length in/F$length.DAT
    done
    exits 0 atrtool create d.atr "$@" in/*
    holds err </dev/null
    [ "$(wc -c <d.atr)" -eq "$size" ] || fail "the image has $(wc -c <d.atr) bytes"
    atrtool create again.atr "$@" in/*
    cmp d.atr again.atr
    atrtool check d.atr
    atrtool extract d.atr
    diff -r in d
}

listing() {
    filled 300 a.txt
    filled 1 gone
    atrtool create d.atr --format mydos a.txt=SUB/ a.txt gone
    atrtool lock d.atr 'a.*'
    atrtool rm d.atr gone
    exits 0 atrtool ls d.atr --deleted
    holds out <<'END'
SUB/                -     8
SUB/A.TXT         300     2
A.TXT             300     2  locked
GONE                1     1  deleted
2 files, 696 sectors free (176088 bytes)
END
    exits 0 atrtool ls --json d.atr 'D:SUB>*.TXT'
    holds out <<'END'
{"format":"mydos","free_sectors":696,"files":[{"name":"SUB/A.TXT","size":300,"sectors":2,"start":12,"date":null,"folder":false,"locked":false,"hidden":false,"open":false,"damaged":false,"deleted":false}]}
END
    exits 0 atrtool ls d.atr SUB/A.TXT SUB
    holds out <<'END'
SUB/                -     8
SUB/A.TXT         300     2
1 file, 696 sectors free (176088 bytes)
END
    exits 1 atrtool ls d.atr '*.BAS'
    contains err "no file matches '*.BAS'"
}

information() {
    atrtool create d.atr --format dos25
    exits 0 atrtool info d.atr
    holds out <<'END'
container:   ATR
sectors:     1040 of 128 bytes (enhanced density)
file system: DOS 2.5
files:       0
free:        1010 of 1010 sectors
faults:      0
boot:        none
END
    bytes FF FF 00 06 00 06 60 FF FF E0 02 E3 02 00 20 00 06 >p.xex
    exits 0 atrtool info p.xex
    holds out <<'END'
Atari executable, 17 bytes

segment  offset  addresses    bytes
      1       2  $0600-$0600      1  in page 6
      2       9  $02E0-$02E3      4  INITAD: calls $0600 now; RUNAD: $2000

Once loaded, it runs at $2000.
END
    atrtool put d.atr p.xex
    exits 0 atrtool info --json d.atr P.XEX
    contains out '"start":736,"end":739,"size":4,"init":1536,"run":8192}'
}

folders() {
    mkdir -p TREE/A/DEEP TREE/EMPTY
    filled 700 TREE/A/DEEP/X_1.DAT
    filled 10 TREE/TOP
    atrtool create d.atr --format "$1" TREE/
    atrtool extract d.atr -o out1
    diff -r TREE out1/TREE
    refused 1 "cannot go inside itself" mv d.atr TREE TREE/A
    refused 1 "TREE/A is not empty" rm d.atr TREE/A
    refused 1 "is there already" mkdir d.atr tree/a
    atrtool mkdir d.atr NEW/ONE
    atrtool mv d.atr TREE/A TREE/TOP NEW/ONE
    atrtool mv d.atr NEW/ONE/TOP /RENAMED.TXT
    on_disk NEW/ONE/A/DEEP/X_1.DAT TREE/A/DEEP/X_1.DAT
    on_disk RENAMED.TXT TREE/TOP
    atrtool check d.atr
    atrtool rm -r d.atr '*'
    atrtool create empty.atr --format "$1"
    [ "$(atrtool ls d.atr)" = "$(atrtool ls empty.atr)" ] || fail "sectors were not freed"
}

folders_on_dos2() {
    mkdir -p flat/sub
    filled 9 flat/A
    exits 1 atrtool create d.atr flat
    contains err "only MyDOS and SpartaDOS disks have folders"
    rmdir flat/sub
    : >flat/.hidden
    exits 0 atrtool create d.atr flat
    contains err "flat/.hidden: warning: left out, since it is hidden [-Wskipped-file]"
    on_disk A flat/A
}

a_link_that_loops() {
    mkdir tree
    ln -s . tree/a
    ln -s . tree/b
    exits 1 atrtool create d.atr --format sparta tree
    contains err "nested past the limit of 32"
}

names() {
    : >longname-one.text
    : >longname-two.text
    exits 1 atrtool create d.atr longname-one.text longname-two.text
    contains err "longname-one.text and longname-two.text would both be stored as LONGNAME.TEX"
    absent d.atr
    exits 0 atrtool create d.atr longname-one.text longname-two.text=two
    contains err "longname-one.text: warning: its name on the disk is LONGNAME.TEX [-Wshort-name]"
    refused 1 "'A_B' is not a DOS 2.0S name" put d.atr longname-one.text=A_B
    refused 1 "TWO is there already" put d.atr longname-one.text=TWO
    refused 1 "already has that name" mv d.atr TWO LONGNAME.TEX
    atrtool mv d.atr '*' '*.BAK'
    exits 0 atrtool ls d.atr TWO.BAK LONGNAME.BAK
}

full_disk() {
    filled 88375 fits
    filled 88376 over
    exits 1 atrtool create d.atr over
    contains err "cannot store over: the disk is full"
    contains err "needs 708 sectors, and 707 were free"
    absent d.atr
    atrtool create d.atr fits
    refused 1 "the disk is full" put d.atr --force over=FITS
    refused 1 "the disk is full" create d.atr over
    mkdir many
    for n in $(seq 65); do
        : >many/F"$n"
    done
    refused 1 "the directory is full" create d.atr many
}

all_or_nothing() {
    filled 5 a
    filled 6 b
    atrtool create d.atr a
    refused 3 "missing: error: cannot read" put d.atr b missing
    refused 1 "no file is named 'B'" rm d.atr A B
    refused 1 "no file is named ''" rm -r d.atr ''
    atrtool lock d.atr A
    refused 1 "A is locked" rm d.atr A
    refused 1 "A is locked" mv d.atr A B
    refused 1 "and locked" put --force d.atr b=A
    atrtool unlock d.atr A
    atrtool put --force d.atr b=A
    on_disk A b
}

edits_at_once() {
    atrtool create d.atr --format mydos --sectors 8000
    for n in 1 2 3 4 5 6; do
        filled 2000 F$n
        atrtool put d.atr F$n &
    done
    wait
    exits 0 atrtool ls d.atr
    contains out "6 files"
}

host_files_are_kept() {
    filled 5 a
    filled 6 b
    atrtool create d.atr --format mydos a b a=SUB/C
    mkdir to elsewhere
    echo mine >to/B
    exits 1 atrtool extract d.atr -o to
    contains err "to/B: error: the file is there already"
    absent to/A
    exits 1 atrtool get d.atr A -o to/B
    echo mine | holds to/B
    exits 1 atrtool create to/B a
    contains err "is not a disk image to be replaced"
    refused 1 "the image itself" get --force d.atr A -o d.atr
    ln -s ../elsewhere to/SUB
    exits 1 atrtool extract d.atr -o to --force
    contains err "symbolic link"
    absent elsewhere/C
    rm to/SUB
    atrtool extract d.atr -o to --force
    cmp b to/B
}

odd_names_stay_inside() {
    filled 5 a
    atrtool create d.atr a a=B a=C
    patch d.atr 361 5 2E 2E 2F 58 1B FF
    patch d.atr 361 37 42
    mkdir in
    exits 0 atrtool extract d.atr -o in/to
    find in -type f | LC_ALL=C sort >found
    printf 'in/to/%s\n' %2E%2E%2FX%1B%FF B B~2 | holds found
}

text() {
    printf 'A\t♥ \\{INV:HI}\r\n\\ █\r\n' >t.txt
    atrtool create d.atr --text t.txt
    bytes 41 7F 00 20 C8 C9 9B 5C 20 A0 9B >native
    on_disk T.TXT native
    exits 0 atrtool get d.atr T.TXT --text -o -
    tr -d '\r' <t.txt | holds out
    # shellcheck disable=SC2046 # a word for each byte
    bytes $(printf '%X ' $(seq 0 255) $(seq 255 -1 0)) >every
    atrtool put d.atr every
    atrtool get d.atr EVERY --text -o every.txt
    atrtool put d.atr --text every.txt=BACK
    on_disk BACK every
    printf 'ok\n  £5\n' >bad.txt
    refused 1 "bad.txt:2:3: error: the Atari has no such character" put --text d.atr bad.txt
}

recovery() {
    filled 1000 a
    filled 1000 b
    atrtool create d.atr --format "$1" a b
    atrtool rm d.atr A B
    exits 1 atrtool get d.atr B -o -
    atrtool get d.atr B --deleted
    cmp b B
    filled 3000 c
    atrtool put d.atr c
    exits 1 atrtool get d.atr B --deleted -o again
    contains err "B cannot be recovered: it has been overwritten"
    exits 0 atrtool ls d.atr --deleted B
    contains out "deleted  overwritten"
}

containers() {
    filled 999 a
    atrtool create first.atr --format dos2d a
    atrtool convert first.atr -o d.xfd
    tail -c +17 first.atr | cmp - d.xfd
    atrtool put d.xfd a=B
    [ "$(wc -c <d.xfd)" -eq 183936 ] || fail "the XFD has changed its size"
    gzip d.xfd
    exits 1 atrtool rm d.xfd.gz A
    contains err "a gzip archive can only be read"
    atrtool convert d.xfd.gz
    on_disk B a
    refused 1 "there already" convert d.xfd.gz
    atrtool ls - <d.atr | grep -q '2 files'
    exits 1 atrtool create odd.xfd --format mydos --sectors 400
    contains err "an XFD has no header"
}

usage() {
    exits 2 atrtool
    exits 2 atrtool extrct d.atr
    contains err "did you mean extract?"
    exits 2 atrtool create d.atr --format dos2 --sectors 1040
    exits 2 atrtool create d.atr --format sparta --dos builtin
    exits 2 atrtool create game.xex
    exits 3 atrtool ls d.atr
    for command in create ls info check get extract put rm mv mkdir lock unlock convert; do
        exits 0 atrtool $command --help
        contains out "example: atrtool"
    done
    : >a
    atrtool -Werror create d.atr a --check
    absent d.atr
    atrtool create d.atr a -MF d.d
    echo "d.atr: a" | holds d.d
    mkdir -p tree/empty
    atrtool create d.atr --format mydos tree/ -MF d.d
    echo "d.atr: tree tree/empty" | holds d.d
}

check "files come back from DOS 2.0S" round_trip 92176
check "files come back from DOS 2.5" round_trip 133136 --format dos25
check "files come back from DOS 2.0D" round_trip 183952 --format dos2d
check "files come back from a large MyDOS disk" round_trip 16776592 --format mydos --sectors 65535
check "files come back from SpartaDOS" round_trip 92176 --format sparta --sector-size 128
check "files come back from 512-byte sectors" round_trip 368656 --sector-size 512
check "ls" listing
check "info" information
check "folders on MyDOS" folders mydos
check "folders on SpartaDOS" folders sparta
check "a host folder on DOS 2" folders_on_dos2
check "a host link that loops" a_link_that_loops
check "names that are cut, bad or taken" names
check "a full disk or directory" full_disk
check "an edit does all or nothing" all_or_nothing
check "edits at the same time all land" edits_at_once
check "host files are not overwritten or escaped through" host_files_are_kept
check "odd names stay inside the folder" odd_names_stay_inside
check "--text" text
check "a deleted file is recovered from DOS 2" recovery dos2
check "a deleted file is recovered from SpartaDOS" recovery sparta
check "XFD and gzip" containers
check "usage" usage
