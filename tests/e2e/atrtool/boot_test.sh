#!/bin/sh
# --boot and --dos, proved by starting the disk.
. "$ROOT/tests/e2e/atrtool/lib.sh"

# Segments in pages 0 and 6, just above the loader and under BASIC; two INITADs; a repeated header;
# RUNAD set twice; and a padded end. Each routine shifts $80 and adds its own bit.
chain() {
    bytes FF FF 80 00 80 00 01
    bytes 00 06 04 06 06 80 E6 80 60 E2 02 E3 02 00 06
    bytes E0 02 E1 02 00 06
    bytes FF FF 80 09 82 09 06 80 60 E2 02 E3 02 80 09
    bytes 00 90 FF BB
    filled $((0x2C00)) body
    cat body
    bytes 00 30 06 30 06 80 06 80 E6 80 60 E0 02 E1 02 00 30 1A 1A 1A 1A 1A
}

# plays: runs the script on standard input after starting d.atr.
plays() {
    { echo "load d.atr" && cat; } >t.play
    player test t.play
}

chain_has_run() {
    plays <<END
expect stop
expect mem \$80 == 25
expect mem \$BBF0 == $(tail -c 16 body | od -An -tu1)
expect mem \$9000 == $(head -c 16 body | od -An -tu1)
expect mem \$3F8 == 1
expect mem \$244 == 0
END
}

boots() {
    chain >p.xex
    exits 0 atrtool create d.atr --boot p.xex "$@"
    contains err "[-Wxex-tail]"
    on_disk P.XEX p.xex
    atrtool check d.atr
    chain_has_run
}

# The new build lands among other files, and on a large disk beyond the reach of short links.
follows_a_new_build() {
    bytes FF FF 00 30 00 30 60 E0 02 E1 02 00 30 >old.xex
    filled 140000 filler
    atrtool create d.atr --boot old.xex=P --format "$1" --sectors 2000 --sector-size 128 filler
    chain >p.xex
    atrtool put --force d.atr p.xex=P
    atrtool mv d.atr P RENAMED
    chain_has_run
    refused 1 "not an Atari executable" put --force d.atr filler=RENAMED
    exits 0 atrtool rm d.atr RENAMED
    contains err "the disk no longer starts RENAMED [-Wboot]"
    exits 0 atrtool info d.atr
    contains out "boot:        none"
}

# starts_after_repair FORMAT OTHER SECTOR OFFSET HEX...: the patch cross-links OTHER with the program.
starts_after_repair() {
    bytes FF FF 00 30 04 30 A9 2A 85 80 60 E0 02 E1 02 00 30 >p.xex
    filled 1000 A
    atrtool create d.atr --format "$1" --sector-size 128 --boot p.xex A
    atrtool mkdir d.atr F G
    atrtool mv d.atr P.XEX F
    other=$2
    shift 2
    patch d.atr "$@"
    refused 1 "F/P.XEX is cross-linked with $other" check d.atr
    atrtool check --repair d.atr || true
    atrtool rm -r --force d.atr "$other"
    atrtool put d.atr A=B A=C A=D
    exits 0 atrtool info d.atr
    contains out "starts:      F/P.XEX"
    echo 'expect mem 128 == 42' | plays
}

no_run_address() {
    bytes FF FF 00 30 04 30 A9 2A 85 80 60 >p.xex
    exits 0 atrtool create d.atr --boot p.xex
    contains err "the loader will start its first segment [-Wrun-address]"
    echo 'expect mem 128 == 42' | plays
}

# The way that DOS lets a check of the machine refuse the rest of the program.
an_init_gives_up() {
    {
        bytes FF FF 00 06 05 06 E6 80 38 68 68 60 80 00 81 00 00 00 E2 02 E3 02 00 06
        bytes 81 00 81 00 01 E0 02 E1 02 00 06
    } >p.xex
    atrtool create d.atr --boot p.xex "$@"
    for media in d.atr p.xex; do
        printf '%s\n' "load $media" 'expect stop' 'expect mem 128 == 1 0' >t.play
        player test t.play
    done
}

# The cartridge lets a disk boot, and takes $A000 to $BFFF.
no_room() {
    { head -c 8186 /dev/zero | tr '\0' '`' && bytes 00 A0 00 01 00 A0; } >cart.rom
    bytes FF FF FF 9F 00 A0 60 60 E0 02 E1 02 FF 9F >p.xex
    atrtool create d.atr --boot p.xex "$@"
    player run d.atr </dev/null
    exits 1 player run --cart cart.rom d.atr </dev/null
    contains err 'NO RAM'
    contains err 147
    exits 1 player run --cart cart.rom p.xex </dev/null
    contains err "there is no RAM at \$A000"
}

# stray_bytes STATUS HEX...: those are the INITAD routine, and bytes that are no segment follow it.
stray_bytes() {
    status=$1
    shift
    { bytes FF FF 00 30 02 30 "$@" E2 02 E3 02 00 30 && echo stray; } >p.xex
    exits 0 atrtool create d.atr --boot p.xex
    contains err 'unless an INITAD routine takes over'
    exits "$status" player run p.xex </dev/null
    exits "$status" player run d.atr </dev/null
}

overlaps() {
    bytes FF FF 00 30 00 30 60 7F 09 80 09 00 00 E0 02 E1 02 00 30 >p.xex
    exits 1 atrtool create d.atr --boot p.xex
    contains err "p.xex: error: segment 2 (\$097F-\$0980) loads over the boot loader"
    bytes FF FF 3F 1C 3F 1C 60 E0 02 E1 02 3F 1C >p.xex
    exits 1 atrtool create d.atr --boot p.xex --dos builtin
    contains err "segment 1 (\$1C3F-\$1C3F) loads over the DOS, at \$0700-\$1C3F"
    head -c 6 p.xex >cut.xex
    exits 1 atrtool create d.atr --boot cut.xex
    contains err "is cut off"
    absent d.atr
}

the_map_follows_the_disk() {
    echo 'BYTE answer PROC Main() answer=42 RETURN' >p.act
    actionc -g p.act
    mkdir sub
    atrtool create sub/first.atr --boot p.xex
    atrtool convert sub/first.atr -o d.atr
    atrtool put d.atr p.act
    echo 'expect mem answer == 42' | plays

    echo 'BYTE pad, other PROC Main() other=7 RETURN' >p.act
    actionc -g p.act
    atrtool put --force d.atr p.xex
    echo 'expect mem other == 7' | plays

    echo 'PROC Main() RETURN' >p.act
    actionc p.act
    exits 0 atrtool create new.atr --boot p.xex
    contains err "[-Wstale-map]"
    absent new.atr.map
}

# A stand-in for a DOS 2: the boot sectors' fields as the real one has them, and two files.
a_users_dos() {
    filled 4000 DOS.SYS
    filled 900 DUP.SYS
    filled 300 OTHER
    atrtool create dos.atr OTHER DOS.SYS DUP.SYS
    exits 1 atrtool create d.atr --dos dos.atr
    contains err "there is no DOS here"
    patch dos.atr 1 9 03 03 00 7C 1A 01 07 00 7D
    patch dos.atr 3 123 00
    bytes FF FF FC 1C FC 1C 60 E0 02 E1 02 FC 1C >p.xex
    atrtool create d.atr --format dos25 --dos dos.atr --boot p.xex
    on_disk AUTORUN.SYS p.xex
    on_disk DUP.SYS DUP.SYS
    exits 1 atrtool ls d.atr OTHER
    [ "$(cmp -l -i 16 -n 384 dos.atr d.atr | tr -s ' ')" = " 16 7 4" ] ||
        fail "only the pointer to DOS.SYS should differ"

    filled 90000 HIGH
    exits 0 atrtool put d.atr OTHER HIGH
    contains err "HIGH: warning: it reaches past sector 719"
    lacks err OTHER
    cp dos.atr dos25.atr
    patch dos25.atr 1 12 CC 19
    atrtool create d.atr -Werror --format dos25 --dos dos25.atr HIGH

    echo '10 END' | ataritok - -o game.bas
    atrtool create d.atr -Werror --dos dos.atr --boot game.bas=MINE
    on_disk MINE game.bas
    exits 0 atrtool info d.atr
    contains out "starts:      MINE"

    refused 1 "another sector size" create d.atr --format dos2d --dos dos.atr
    bytes FF FF FB 1C FB 1C 60 E0 02 E1 02 FB 1C >p.xex
    refused 1 "loads over the DOS, at \$0700-\$1CFB" create d.atr --dos dos.atr --boot p.xex
}

# boots_basic PROGRAM [OPTION]...
boots_basic() {
    # shellcheck disable=SC2016 # the dollar is BASIC's
    echo '10 DIM A$(9):OPEN #1,4,0,"D:WORDS":INPUT #1,A$:PRINT A$:PRINT 1/0' >game.txt
    echo HELLO >words
    ataritok game.txt -o "$1" 2>built
    atrtool create d.atr -Werror --text words --boot "$@"
    atrtool check d.atr
    exits 1 player run d.atr
    echo HELLO | holds out
    contains err "report 11 at line 10, statement 5"
}

edits_of_basic() {
    echo '10 PRINT 1/0' >old.txt
    ataritok -g old.txt -o game.bas 2>built
    atrtool create d.atr --boot game.bas
    exits 1 player run d.atr
    contains err "old.txt:1:4: error:"
    echo '10 GOTO 5' >game.txt
    ataritok -g game.txt -o game.bas 2>built
    atrtool put --force d.atr game.bas
    exits 1 player run d.atr
    contains err "game.txt:1:4: error:"
    refused 1 "no program that Atari BASIC saved" put --force d.atr game.txt=GAME.BAS
    exits 0 atrtool mv d.atr GAME.BAS OTHER.BAS
    contains err "the disk no longer starts GAME.BAS"
    exits 1 player run d.atr
    contains err "there is no such file"

    cp game.txt listing.bas
    refused 1 "build it with ataritok" create d.atr --boot listing.bas
    head -c 20 game.bas >cut.bas
    refused 1 "cut short" create d.atr --boot cut.bas
    refused 2 "BASIC needs a DOS" create d.atr --format sparta --boot game.bas
}

check "a saved BASIC program boots, and reads its files" boots_basic game.bas
check "so does a listed one, with a long name" boots_basic long-name.lst --format dos25
check "so does one on a large disk" boots_basic game.bas --format mydos --sectors 2000
check "edits of a disk that starts BASIC, and what cannot start" edits_of_basic
check "DOS 2.0S boots" boots
check "DOS 2.5 boots" boots --format dos25
check "DOS 2.0D boots" boots --format dos2d
check "MyDOS boots" boots --format mydos --sectors 5000
check "SpartaDOS boots" boots --format sparta
check "single-density SpartaDOS boots" boots --format sparta --sector-size 128
check "the loader follows a new build on MyDOS" follows_a_new_build mydos
check "the loader follows a new build on SpartaDOS" follows_a_new_build sparta
check "a cross-linked program starts after repair" starts_after_repair mydos A 12 126 04
check "so it does on SpartaDOS" starts_after_repair sparta A 17 6 07
check "so it does when a folder has taken its sector" starts_after_repair mydos G 361 51 04
check "a program with no run address" no_run_address
check "an INITAD routine gives up the load" an_init_gives_up
check "so it does on SpartaDOS" an_init_gives_up --format sparta
check "a program that cannot be loaded" overlaps
check "the map follows the disk" the_map_follows_the_disk
check "a user's DOS" a_users_dos
check "the loader says that a program does not fit" no_room
check "so does SpartaDOS's" no_room --format sparta
check "stray bytes that loading does not reach" stray_bytes 0 6C 0A 00
check "stray bytes that loading reaches" stray_bytes 1 EA EA 60
