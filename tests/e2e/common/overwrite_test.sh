#!/bin/sh
# No tool replaces what a person wrote or edited, and none asks for a flag to replace its own work.
. "$ROOT/tests/e2e/lib.sh"

sources() {
    printf '10 PRINT "HELLO"\n20 GO TO 11\n' >a.bas
    printf '10 PRINT "OTHER"\n20 GO TO 12\n30 STOP\n' >b.bas
    printf 'PROC M() PrintE("HELLO") RETURN\n' >a.act
    zxtap a.bas 2>/dev/null
    zxtap b.bas 2>/dev/null
    zx80tok a.bas 2>/dev/null
    zx80tok b.bas 2>/dev/null
}

need_marks() {
    zxtap --list a.tap -o probe.bas
    zxtap --list b.tap -o probe.bas || skip "this file system has no extended attributes"
}

# editable FILE COMMAND: COMMAND writes FILE from the input called $name.
editable() {
    sources
    need_marks
    name=a sh -c "$2"
    name=b sh -c "$2"
    echo '# my edit' >>"$1"
    cp "$1" edited
    exits 1 env name=a sh -c "$2"
    contains err '--force replaces it'
    cmp edited "$1"
    name=a sh -c "$2 --force"
    lacks "$1" 'my edit'
}
# shellcheck disable=SC2016
for command in 'zxtap $name.bas --suggest f.txt' 'zx80tok $name.bas --suggest f.txt' \
    'zxtap --list $name.tap -o f.txt' 'zx80tok --list $name.o -o f.txt'; do
    check "an edit survives: $command" editable f.txt "$command"
done
# shellcheck disable=SC2016
check "an edited manifest survives" editable parts/tape.txt 'zxtap --extract $name.tap -o parts'

extract_is_all_or_nothing() {
    sources
    zxtap --extract a.tap -o parts
    echo '30 REM MINE' >>parts/01.bas
    rm parts/tape.txt
    exits 1 zxtap --extract a.tap -o parts
    contains parts/01.bas MINE
    absent parts/tape.txt
}
check "--extract writes nothing if one part is edited" extract_is_all_or_nothing

copy_that_is_the_same() {
    sources
    zxtap --list a.tap >copy.bas
    zxtap --list a.tap -o copy.bas
}
check "a file with no mark is replaced by the same bytes" copy_that_is_the_same

extract_follows_no_link() {
    sources
    mkdir parts
    : >elsewhere
    ln -s ../elsewhere parts/01.bas
    exits 1 zxtap --extract a.tap -o parts --force
    contains err 'symbolic link'
    [ ! -s elsewhere ]
}
check "--extract does not write through a link" extract_follows_no_link

# kept KIND CONTENTS NAME COMMAND...
kept() {
    sources
    # shellcheck disable=SC2059
    printf "$2" >"$3"
    cp "$3" before
    kind=$1 name=$3
    shift 3
    exits 2 "$@" "$name"
    contains err "this is $kind"
    cmp before "$name"
}
check "a tape keeps off a listing" kept 'a listing' '10 PRINT 1\n' mine.txt zxtap a.bas -o
check "even with --force" kept 'a listing' '10 PRINT 1\n' mine zx80tok a.bas --force -o
check "a report keeps off a source" kept 'a listing' 'PROC A()\r\n' mine.txt actionc a.act --stats
check "a depfile keeps off errata" kept 'an errata file' 'line 1\n- A\n+ B\n' fix zxtap a.bas -MF
check "a screen keeps off a script" kept 'a script' 'load a.tap\nexpect stop\n' t.txt player run b.tap --screen
check "a proof sheet keeps off a scan" kept 'a scan' '\211PNG\r\n\032\n\0\0\0\rIHDR\0\0\11\0' \
    page.png zxtap a.bas --sheet
check "a WAV keeps off a recording" kept 'a recording' 'RIFF\0\0\0\0WAVEfmt \20\0\0\0\1\0\2\0' \
    side-a.wav zxtap a.bas -o

rebuilt_without_marks() {
    sources
    zxtap a.bas -o first.wav --sheet first.png
    cat first.wav >x.wav
    cat first.png >x.png
    echo stale >x.txt
    zxtap b.bas -o x.wav --sheet x.png -MF x.txt
    ! cmp -s first.wav x.wav && ! cmp -s first.png x.png && contains x.txt b.bas
}
check "copies of earlier outputs are rebuilt with no flag" rebuilt_without_marks

refused() {
    sources
    message=$1
    shift
    exits 2 "$@"
    contains err "$message"
    [ -z "$(find . -name 'new*')" ] || fail "a file was written"
}
check "zxtap writes no .sna" refused 'a Spectrum snapshot' zxtap a.bas -o new.SNA
check "zx80tok writes no .tap" refused 'use .o, .80 or .wav' zx80tok a.bas -o new.tap
check "actionc writes no .car" refused 'a cartridge' actionc a.act -o new.car
check "-r writes no tape" refused 'a bare program' zxtap -r a.bas -o new.tap
check "--list writes no tape" refused 'would be a listing' zxtap --list a.tap -o new.tzx
check "--sheet writes no JPEG" refused 'use .png' zxtap a.bas --check --sheet new.jpg
check "--list takes no --autostart" refused '--autostart does not apply' zxtap --list a.tap --autostart 1
check "--list takes no --ram" refused '--ram does not apply' zx80tok --list a.o --ram 1k
check "--extract takes no -g" refused '-g does not apply' zxtap --extract a.tap -o new -g
check "-MP needs -MF" refused 'without -MF' actionc a.act -o new.xex -MP
check "--clean takes no -o" refused 'with --clean' zxtap --clean a.bas -o new.txt
check "-s needs -l" refused 'without -l' zxtap a.bas -s 5 -o new.tap
check "-r has no header to name" refused 'with -r' zxtap -r a.bas -n x -o new.bin
check "--screen writes no JPEG" refused 'which --screen does not' player run b.tap --screen new.jpg
check "atrtool writes no ATX" refused 'use .atr or .xfd' atrtool create new.atx
check "zx80tok's --code takes no program" refused 'not bare code' zx80tok a.bas --code b.o -o new.o

edited_script() {
    sources
    echo '# my test' >game.play
    exits 1 player --terminal --record-script game.play b.tap
    contains err '--force replaces it'
    contains game.play 'my test'
}
check "--record-script refuses before the game is played" edited_script
