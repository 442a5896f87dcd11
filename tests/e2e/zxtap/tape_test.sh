#!/bin/sh
# shellcheck disable=SC2016 # the dollars are BASIC's
. "$ROOT/tests/e2e/lib.sh"

# make_tape OUTPUT: a program that loads the other three files, and prints from each.
make_tape() {
    cat >game.bas <<'END'
10 CLEAR 39999: LOAD ""SCREEN$: LOAD "code"CODE: LOAD "" DATA n$()
20 PRINT PEEK 21000;" ";PEEK 40001;" ";n$(2)
END
    head -c 6912 /dev/zero | tr '\0' 8 >title.scr
    printf 'ABC' >code.bin
    printf '# names\nn$(2,3)="Ann",\n"Bob"\n' >names.txt
    zxtap -n game -a 10 --screen title.scr --code code.bin@40000 --data names.txt game.bas -o "$1"
}

# overwrite FILE OFFSET
overwrite() {
    printf '?' | dd of="$1" bs=1 seek="$2" conv=notrunc 2>/dev/null
}

loads() {
    make_tape "$1"
    exits 0 player run "$1"
    contains out "56 66 Bob"
}
check "a TAP with a screen, code and an array loads" loads game.tap
check "so does a TZX" loads game.tzx

info() {
    make_tape game.tap
    exits 0 zxtap --info game.tap
    holds out <<'END'
  1  header: program "game", 91 bytes, autostart 10
  2  data: 91 bytes, flag 255
  3  header: code "title", 6912 bytes at 16384
  4  data: 6912 bytes, flag 255
  5  header: code "code", 3 bytes at 40000
  6  data: 3 bytes, flag 255
  7  header: string array "names", 11 bytes, n$()
  8  data: 11 bytes, flag 255
END
    exits 0 zxtap --info --json game.tap
    contains out '"header": {"type": "code", "name": "code", "length": 3, "param1": 40000'
    contains out '"ok": true'
}
check "--info lists the blocks" info

fuse_reads_tzx() {
    need_command tzxlist
    make_tape game.tzx
    tzxlist game.tzx >blocks
    [ "$(grep -c '(PASS)' blocks)" -eq 8 ] || fail "$(cat blocks)"
    contains blocks 'Character Array: "names'
}
check "Fuse's tzxlist passes every block of a TZX" fuse_reads_tzx

fuse_hears_wav() {
    need_command audio2tape
    echo '10 PRINT "heard";.5' >a.bas
    zxtap -n a a.bas -o a.wav
    zxtap -n a a.bas -o a.tap
    audio2tape -r a.wav heard.tzx >/dev/null
    zxtap --list heard.tzx | zxtap - -o heard.tap
    cmp a.tap heard.tap
}
check "Fuse's audio2tape hears the program in a WAV" fuse_hears_wav

damage() {
    make_tape game.tap
    cp game.tap flipped.tap
    overwrite flipped.tap 200
    exits 1 zxtap --info flipped.tap
    contains err "flipped.tap: error: block 4: bad checksum"
    contains out "flag 255  DAMAGED"
    exits 0 zxtap --list flipped.tap
    contains err "warning: block 4: bad checksum"
    overwrite flipped.tap 30
    exits 1 zxtap --list flipped.tap -o listed.bas
    contains err "error: block 2: bad checksum"
    absent listed.bas

    head -c 50 game.tap >short.tap
    exits 1 zxtap --info short.tap
    contains err "block 2 is cut short: it needs 95 bytes, and the file has 29 left"
    head -c 21 game.tap >header.tap
    exits 1 zxtap --list header.tap
    contains err "block 1: the header has no block of data after it"
    exits 1 zxtap --list game.bas
    contains err "this is text, not a TAP or TZX tape"
    exits 1 zxtap game.tap
    contains err "this is a tape, not a listing"
}
check "a damaged tape gets the block's number and the cause" damage

not_a_tape() {
    printf '\211PNG\r\n\032\n\0\0' >picture
    exits 1 zxtap --list picture
    contains err "this is a PNG picture, not a TAP or TZX tape"
    printf '\0\1\2' >game.z80
    exits 1 zxtap --info game.z80
    contains err "this is a Spectrum snapshot, not a TAP or TZX tape"
    # A first block of 662 bytes starts as an Atari disk does.
    { printf '\226\002\377' && head -c 661 /dev/zero; } >damaged
    exits 1 zxtap --info damaged
    contains err "block 1: bad checksum"
}
check "a file of another kind is named, but a damaged tape is not taken for one" not_a_tape

wrong_files() {
    make_tape game.tap
    exits 1 zxtap --screen code.bin game.bas
    contains err "a screen is 6912 bytes, and this file has 3"
    exits 1 zxtap --code code.bin@65534 game.bas
    contains err "it takes 3 bytes, and at 65534 there is room for 2"
    exits 1 zxtap --data game.bas game.bas
    contains err "game.bas:1:1: error: expected the name of a variable"
}
check "files that do not fit their place are refused" wrong_files

several_programs() {
    echo '10 STOP' | zxtap -n first -o one.tap
    printf '5 CLS\n#!var a=1\n' | zxtap -n second -a 5 -o two.tap
    cat one.tap two.tap >both.tap
    zxtap --list both.tap >both.bas
    exits 0 zxtap both.bas -o again.tap
    cmp both.tap again.tap
}
check "--list gives every program, as one listing" several_programs

comes_back() {
    exits 0 zxtap --extract "$1" -o parts
    exits 0 zxtap parts/ -o "again.${1#*.}"
    cmp "$1" "again.${1#*.}"
    zxtap parts -o - | cmp "$1" -
}

folder() {
    make_tape game.tap
    comes_back game.tap
    holds parts/tape.txt <<'END'
# The parts of a tape, in order. zxtap FOLDER puts them together.
program 01-game.bas
code 02-title.scr name="title" address=16384
code 03-code.bin name="code" address=40000
data 04-names.txt name="names"
END
    sed 's/Bob/Eve/' parts/04-names.txt >edited && mv edited parts/04-names.txt
    exits 0 zxtap parts
    exits 0 player run parts.tap
    contains out "56 66 Eve"
    echo 'code 03-code.bin address=70000' >>parts/tape.txt
    exits 1 zxtap parts
    contains err "tape.txt:6:18: error: address takes a number from 0 to 65535"
}
check "a tape goes into a folder that can be edited and rebuilt" folder

odd_tapes() {
    make_tape game.tzx
    printf '\060\002hi\022\001\002\003\004\020\001\000\002\000\007\011\020\000' >>game.tzx
    overwrite game.tzx 11
    overwrite game.tzx 300
    comes_back game.tzx
    make_tape game.tap
    printf '\000\000\001\000x\377' >>game.tap
    comes_back game.tap
}
check "so does one with odd blocks and damage" odd_tapes

tzx_to_tap() {
    make_tape game.tzx
    make_tape game.tap
    zxtap --extract game.tzx
    exits 0 zxtap game -o plain.tap
    cmp game.tap plain.tap
    printf '\022\001\002\003\004' >game/tone.raw
    echo 'raw tone.raw' >>game/tape.txt
    exits 1 zxtap game -o plain.tap
    contains err "block 9 (tone) cannot be held in a TAP file"
}
check "a TZX's folder builds a TAP, unless that would lose a signal" tzx_to_tap

named_from_inside() {
    make_tape game.tap
    zxtap --extract game.tap -o parts
    mkdir parts/deeper
    for way in parts:. parts:./ parts/deeper:..; do
        (cd "${way%:*}" && zxtap "${way#*:}")
        cmp game.tap parts.tap
        rm parts.tap
    done
}
check "a folder's tape is named after it, even when it is given as . or .." named_from_inside

# false_length LENGTH: the first of three lines says that it is so long.
false_length() {
    printf '#!line-length %s\n10 CLEAR 13\n20 PRINT "B"\n30 STOP\n' "$1" >a.bas
    zxtap a.bas
    [ "$(od -An -tu2 -j26 -N2 a.tap | tr -d ' ')" = "$1" ]
    zxtap --list a.tap | tail -n 4 | holds a.bas
}
check "a length field of 0 lists as text" false_length 0
check "a length field that is too short" false_length 9
check "a length field that hides the next line" false_length 19
check "a length field that runs off the end" false_length 65535

after_the_end() {
    echo '10 PRINT "HI"' | zxtap - -o a.tap
    # shellcheck disable=SC2059
    printf "$1" >>a.tap
    for command in 'zxtap --list' 'zxtap --info' 'player run'; do
        # shellcheck disable=SC2086
        exits 0 $command a.tap </dev/null
        contains err "warning: $2"
    done
    zxtap --extract a.tap -o parts
    zxtap parts -o - | cmp - a.tap
}
check "zeros after the last block" after_the_end '\0\0\0\0\0' 'the file ends in 5 bytes of padding'
check "CP/M's padding after it" after_the_end '\32\32\32' 'the file ends in 3 bytes of padding'
check "a cut block that nothing needs" after_the_end '\100\0\377ABC' 'block 3 is cut short'

# named KIND BYTES
named() {
    # shellcheck disable=SC2059
    printf "$2" >other.tap
    for command in 'zxtap --list' 'zxtap --extract' 'player run'; do
        # shellcheck disable=SC2086
        exits 1 $command other.tap
        contains err "this is $1"
    done
}
check "a +3DOS file is named" named 'a +3DOS file' 'PLUS3DOS\32\1\0\206\0\0\0'
check "a bare program is named" named 'a bare Spectrum BASIC program' '\0\12\2\0\342\15'
check "an Oric's tape is named" named 'an Oric tape' '\26\26\26\44\0\0\0\0'
check "a C64's tape is named" named 'a Commodore 64 tape' 'C64-TAPE-RAW\1\0\0\0\4\0\0\0'
check "a Jupiter Ace's tape is named" named 'a Jupiter Ace tape' \
    '\32\0\0name      \2\0\121\74\0\0\0\0\0\0\0\0\0\0\1\3\0AB\3'
check "bytes of no kind are not called cut short" named 'not a Spectrum tape' '\1\177\3\4\5\0'

code_is_no_tape() {
    echo '10 STOP' >a.bas
    zxtap a.bas -o code.tap
    zxtap a.bas -o code.tzx
    for tape in code.tap code.tzx; do
        exits 2 zxtap a.bas --code "$tape@32768"
        contains err 'this is a tape, not bare code'
    done
}
check "--code refuses a tape" code_is_no_tape

# heard_in_pulses GAP: direct.tzx holds a WAV's samples, with a gap after so many bytes of them.
heard_in_pulses() {
    echo '10 PRINT "PULSES"' >a.bas
    zxtap a.bas
    zxtap a.bas -o a.wav
    od -An -v -tu1 -w8 -j44 a.wav | LC_ALL=C awk -v flip="$1" '{
        byte = 0
        for (i = 1; i <= 8; i++) byte = byte * 2 + ($i > 128)
        printf "\\%o", (NR > flip && NR <= flip + 100 ? 0 : byte)
    }' >escapes
    # shellcheck disable=SC2059
    printf "$(cat escapes)" >samples
    size=$(wc -c <samples)
    # shellcheck disable=SC2059
    printf "ZXTape!\\32\\1\\24\\25\\117\\0\\0\\0\\10\\$(printf %o $((size % 256)))\\$(printf %o $((size / 256)))\\0" |
        cat - samples >direct.tzx
}

direct_recording() {
    heard_in_pulses 0
    zxtap --list direct.tzx | grep -qF '10 PRINT "PULSES"'
    zxtap direct.tzx -o back.tap
    cmp a.tap back.tap
    zxtap --extract direct.tzx -o parts
    contains parts/02.bas PULSES
    zxtap parts -o - | cmp - direct.tzx
    heard_in_pulses 47500
    exits 1 zxtap --info direct.tzx
    contains err ', in line 10'
}
check "a program in a direct recording" direct_recording
