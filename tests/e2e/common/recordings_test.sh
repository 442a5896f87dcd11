#!/bin/sh
# Recordings of cassettes, in the tools that read them.
. "$ROOT/tests/e2e/lib.sh"

# record TOOL NAME: NAME.wav holds a program that prints NAME.
record() {
    printf '10 PRINT "%s"\n20 REM THE SECOND LINE OF IT\n' "$2" >"$2.bas"
    "$1" "$2.bas" -o "$2.wav"
}

# silence IN OUT START SECONDS
silence() {
    sox "$1" head.wav trim 0 "$3" pad 0 "$4"
    sox "$1" tail.wav trim "$3" trim "$4"
    sox head.wav tail.wav "$2"
}

# any_format TOOL ENDING SOX_OPTION...
any_format() {
    need_command sox
    tool=$1 ending=$2
    shift 2
    record "$tool" ONE
    sox -v 0.5 ONE.wav "$@" "side.$ending"
    "$tool" --list "side.$ending" | grep -qF '10 PRINT "ONE"'
    player run "side.$ending" </dev/null | grep -qx ONE
}
for tool in zx80tok zxtap; do
    check "$tool hears floats" any_format $tool wav -e float -b 32 -r 48000
    check "$tool hears 24 bits at 96 kHz" any_format $tool wav -b 24 -r 96000 -c 2
    check "$tool hears FLAC at 11 kHz" any_format $tool flac -b 16 -r 11025
    check "$tool hears AIFF" any_format $tool aiff -b 16
    check "$tool hears Ogg Vorbis" any_format $tool ogg
done

converts() {
    record "$1" ONE
    "$1" ONE.bas -o "true.$2"
    "$1" ONE.wav
    cmp "true.$2" "ONE.$2"
}
check "zx80tok makes a .o of a recording" converts zx80tok o
check "zxtap makes a TAP of a recording" converts zxtap tap

extracts() {
    echo '10 LOAD ""CODE' >a.bas
    seq 100 | tr '\n' '\0' >code.bin
    zxtap a.bas --code code.bin@32768 -o a.wav
    zxtap --extract a.wav -o parts
    cmp code.bin parts/02-code.bin
    zxtap --info a.wav >info
    contains info '  1  header: program "", 9 bytes (0:00.499 to 0:05.5'
}
check "zxtap takes a recording apart" extracts

two_zx80_programs() {
    need_command sox
    record zx80tok ONE
    record zx80tok TWO
    sox ONE.wav TWO.wav both.wav
    exits 1 zx80tok --list both.wav
    contains err '--pick 2: from 0:12.'
    zx80tok --list both.wav --pick 2 | holds TWO.bas
    exits 2 zx80tok --list both.wav --pick 3
    player run both.wav </dev/null | grep -qx ONE
    player run both.wav/2 </dev/null | grep -qx TWO
    sox ONE.wav ONE.wav twice.wav
    zx80tok --list twice.wav | holds ONE.bas
}
check "each ZX80 program can be picked" two_zx80_programs

damaged_first_program() {
    need_command sox
    record zxtap ONE
    record zxtap TWO
    sox ONE.wav TWO.wav both.wav
    silence both.wav worn.wav 8.7 0.05
    exits 1 zxtap --list worn.wav
    contains err 'block 2: at 0:08.'
    contains err ', in line 20'
    contains err '--pick 2 takes only'
    contains out '"TWO"'
    exits 1 zxtap worn.wav -o all.tzx
    absent all.tzx
    exits 1 player run worn.wav
    zxtap worn.wav --pick 2 -o two.tap
    zxtap TWO.bas
    cmp TWO.tap two.tap
    player run worn.wav/2 </dev/null | grep -qx TWO
    zxtap worn.wav --lenient -o all.tzx
    exits 1 zxtap --info all.tzx
    contains out 'direct recording'
}
check "damage to one Spectrum program leaves the other" damaged_first_program

lost_header() {
    need_command sox
    record zxtap ONE
    record zxtap TWO
    sox ONE.wav TWO.wav both.wav
    silence both.wav worn.wav "$1" "$2"
    exits 1 zxtap --list worn.wav
    contains err 'block 1: at 0:05.'
}
check "a header that is gone is noticed" lost_header 5.4 0.3
check "a header whose sync pulses are gone is noticed" lost_header 5.48 0.03

each_channel_mends_the_other() {
    need_command sox
    record zxtap ONE
    silence ONE.wav left.wav 5.52 0.04
    silence ONE.wav right.wav 8.7 0.05
    sox -M left.wav right.wav both.wav
    zxtap --list both.wav | grep -qF '"ONE"'
}
check "each block comes from the channel that has it" each_channel_mends_the_other

other_machine() {
    record zx80tok ONE
    record zxtap TWO
    exits 1 zxtap --list ONE.wav
    contains err 'try zx80tok --list'
    exits 1 zx80tok --list TWO.wav
    contains err 'try zxtap --list'
    head -c 100000 ONE.wav >silent.wav
    exits 1 player run silent.wav
    contains err 'no ZX80, ZX81 or Spectrum tape can be heard'
}
check "a recording of the other machine is named" other_machine

over_the_file_limit() {
    need_command sox
    record zx80tok ONE
    sox ONE.wav -e float -b 64 -r 192000 -c 4 long.wav pad 0 5 2>/dev/null
    [ "$(wc -c <long.wav)" -gt 67108864 ]
    zx80tok --list long.wav | holds ONE.bas
}
check "a recording may be over 64 MiB" over_the_file_limit

listing_like_a_signature() {
    printf '10 PRINTAIFC\n20 REM\n' >a.bas
    printf 'caffeine for the ZX80\n\n10 PRINT 1\n20 STOP\n' >article.txt
    zx80tok a.bas
    zx80tok --article article.txt
}
check "a text with the words of a sound file's signature is still a text" listing_like_a_signature

no_library_at_start() {
    need_command ldd
    ldd "$(command -v zxtap)" "$(command -v zx80tok)" "$(command -v actionc)" >libraries
    lacks libraries sndfile
    lacks libraries minizip
}
check "the builders start without the libraries for sound and zip" no_library_at_start
