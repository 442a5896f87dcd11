#!/bin/sh
# player run: the console, its exit statuses, and errors at the source.
. "$ROOT/tests/e2e/lib.sh"
. "$ROOT/tests/e2e/player/programs.sh"

types_and_prints() {
    media=$(doubler "$1")
    printf '21\r\n' | exits 0 player run "$media" --stats stats.json
    printf 'N?\nTWICE 42\n' | holds out
    holds err </dev/null
    contains stats.json '"program_cycles":'
    exits 0 player run "$media" --screen -
    contains out 'N?'
    lacks out TWICE
}
for machine in zx80 spectrum atari; do
    check "$machine: input is typed, output is printed, and no more input ends the run" \
        types_and_prints "$machine"
done

time_limits() {
    echo '10 GO TO 10' | zx80 loop
    exits 0 player run loop.o --for 70f --stats stats.json --screen screen.png
    contains stats.json '"frames":70,'
    head -c 4 screen.png | tail -c 3 | grep -qx PNG
    exits 1 player run loop.o --timeout 2s --screen screen.txt
    contains err 'timeout: the program has not ended after 2s'
    contains err 'loop.bas:1:'
    [ "$(wc -l <screen.txt)" -eq 24 ]
}
check "--for ends well and --timeout badly; both write the screen" time_limits

basic_error() {
    menu_program
    echo 3 | exits 1 player run menu.o
    contains err 'menu.bas:9:'
    contains err 'report 2 at line 110'
    contains err '110 PRINT Q'
    contains err 'B$ = "HI"'
    contains err '| PICK'
    rm menu.o.map
    echo 3 | exits 1 player run menu.o
    contains err 'menu.o: error: the program stopped with report 2 at line 110'
}
check "a BASIC report is shown at its row, with the variables and the screen" basic_error

statement_column() {
    echo '10 LET a=7: PRINT b' | spectrum second
    exits 1 player run second.tap --diagnostics=github
    contains err '::error file=second.bas,line=1,col=13::'
    contains err 'Variable not found'
}
check "the column is that of the statement" statement_column

chain_of_calls() {
    atari deep <<'END'
INT level=[7]
PROC Inner(BYTE voice)
  Sound(voice,1,10,8)
RETURN
PROC Main()
  level=-3
  Inner(4)
RETURN
END
    exits 1 player run deep.xex
    contains err 'deep.act:3:3: error: the program stopped with report 100'
    contains err 'deep.act:7:3: note: called from Main'
    contains err 'Inner.voice = 4'
    contains err 'level = -3'
}
check "an ACTION! error has its chain of calls and its variables" chain_of_calls

into_nowhere() {
    atari lost <<'END'
BYTE n
PROC Main()
  n=1
  [$4C $00 $70]
RETURN
END
    exits 1 player run lost.xex
    contains err 'lost.act:4:4: error: the program crashed'
}
check "a jump into nowhere is reported where it was made" into_nowhere

stale_map() {
    menu_program
    echo '10 PRINT Z' >other.bas
    zx80tok other.bas -o menu.o
    exits 1 player run menu.o
    contains err '[-Wstale-map]'
    lacks err menu.bas
}
check "a map from another build is not believed" stale_map

packed_media() {
    need_command zip
    media=$(doubler zx80)
    gzip -c "$media" >game.o.gz
    zip -q one.zip "$media" double.bas
    zip -q two.zip "$media" game.o.gz
    for packed in game.o.gz one.zip two.zip/game.o.gz; do
        echo 4 | exits 0 player run "$packed"
        contains out 'TWICE 8'
    done
    exits 2 player run two.zip
    contains err "name one, as in 'two.zip/double.o'"
    head -c 60 one.zip >cut.zip
    exits 1 player run cut.zip
    contains err 'cut short'
}
check "media may be gzipped or zipped" packed_media

other_zips() {
    need_command zip
    echo '10 PRINT "ZIPPED"' | zxtap - -o a.tap
    zip -q -fz wide.zip a.tap
    player run wide.zip </dev/null | grep -qx ZIPPED
    cp a.tap "$(printf 'caf\202.tap')"
    LC_ALL=C zip -q dos.zip caf*.tap
    player run dos.zip/café.tap </dev/null | grep -qx ZIPPED
    mkdir many
    (cd many && seq 66000 | xargs touch)
    zip -q -0 -r many.zip many a.tap
    player run many.zip </dev/null | grep -qx ZIPPED
}
check "zip64, a name in code page 437, and over 65,535 members" other_zips

bad_input() {
    media=$(doubler zx80)
    exits 3 player run missing.o
    exits 2 player run "$media" --for soon
    exits 2 player run "$media" --machine c64
    exits 1 player run "$media" --machine 48k
    contains err 'this is for the ZX80'
    echo 'é' | exits 1 player run "$media"
    contains err "line 1: the ZX80 has no character 'é'"
    cp "$media" before
    exits 2 player run "$media" --screen "$media"
    cmp before "$media"
}
check "bad input gets a message and the right status" bad_input

wrong_kind() {
    printf '%b' "$2" >"$1"
    exits 1 player run "$1"
    contains err "$1: error: this is $3"
}
check "a snapshot is named, even if it starts like a XEX" \
    wrong_kind game.z80 '\0377\0377\1\2' 'a Spectrum snapshot'
check "a PDF is named, whatever its ending" wrong_kind game.tap '%PDF-1.4\n' 'a PDF document'
check "a saved Atari BASIC program is named" wrong_kind GAME.BAS '\0\0\0\1\2' 'an Atari BASIC program'
check "a listing named as media gets advice" \
    wrong_kind game.tap '10 PRINT 1\r\n' 'text; if it is a listing, give it a name'
check "a script gets advice" wrong_kind game.play 'load\n' "a script; run it with 'player test'"
check "an empty file is named" wrong_kind game.atr '' 'an empty file'
check "anything else gets the list of formats" wrong_kind game.bin '\1\2\3' 'in no format that is known'

missing_rom() {
    media=$(doubler spectrum)
    exits 3 env TYPEIN_OPENSE=none.rom player run "$media"
    contains err 'apt-get install opense-basic'
}
check "a missing OpenSE ROM says how to get it" missing_rom

closed_pipe() {
    echo 'PROC Main() DO PrintE("A ROW OF TEXT") OD' | atari talk
    { timeout 120 player run talk.xex --for 999999s 2>err || echo $? >status; } | head -n 1 >out
    echo 3 | holds status
}
check "a closed pipe ends the run" closed_pipe
