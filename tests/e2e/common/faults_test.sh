#!/bin/sh
# A full disk, a closed pipe or a kill leaves the old output whole, whatever its kind.
. "$ROOT/tests/e2e/lib.sh"
. "$ROOT/tests/e2e/common/inputs.sh"

mkdir "$SCRATCH/inputs"
(
    cd "$SCRATCH/inputs" || exit
    make_inputs
    for line in 'save new.png' 'record new.gif' 'record new.wav' 'expect screen new.txt'; do
        printf 'load game.o\n%s\nrun 2f\n' "$line" >"${line##*.}.play"
    done
    printf '10 SAVE "x"\n' | zxtap - -o saver.tap
    printf 'load saver.tap\nexpect input\npress ENTER\nexpect stop\nsave new.tap\n' >tap.play
)

# survives OUTPUT COMMAND...
survives() {
    output=$1
    shift
    cp "$SCRATCH"/inputs/* .
    mkdir -p "$(dirname "$output")"
    [ -e "$output" ] || echo old >"$output"
    cp "$output" before

    # A limit on the size of files stands in for a full disk.
    (ulimit -f 0 && "$@" </dev/null 2>&1 || echo "status $?") | cat >said
    contains said 'status 3'
    contains said 'cannot write'
    cmp before "$output"
    [ -z "$(find . -name '*.tmp')" ] || fail "a temporary file is left"

    # The old file is never written to, so there is no moment at which a kill could harm it.
    ln "$output" second-name
    exits 0 "$@" </dev/null
    cmp before second-name
    if cmp -s before "$output"; then
        fail "$output was not replaced"
    fi
}

while read -r output command; do
    # shellcheck disable=SC2086 # a command line
    check "the old $output survives: $command" survives "$output" $command
done <<'END'
new.o zx80tok game.bas -o new.o
new.wav zx80tok game.bas -o new.wav
new.o.map zx80tok -g game.bas -o new.o
new.bas zx80tok --force --list game.o -o new.bas
new.errata zx80tok game.bas --force --suggest new.errata
new.png zx80tok game.bas --sheet new.png
new.tap zxtap game.bas -o new.tap
new.tzx zxtap game.bas -o new.tzx
new.wav zxtap game.bas -o new.wav
new.d zxtap game.bas -MF new.d
new.bas zxtap --force --list game.tap -o new.bas
new.xex actionc game.act -o new.xex
new.lst actionc game.act --listing new.lst
new.json actionc game.act --stats new.json
new.atr atrtool create new.atr --boot game.xex
new.xfd atrtool convert game.atr -o new.xfd
game.atr atrtool put game.atr game.bas
game.atr atrtool rm game.atr GAME.XEX
game.atr atrtool mv game.atr GAME.XEX OTHER
new.xex atrtool get game.atr GAME.XEX --force -o new.xex
files/GAME.XEX atrtool extract game.atr --force -o files
new.png player run game.o --screen new.png
new.json player run game.o --stats new.json
new.info player run game.o --coverage new.info
new.txt player run game.o --profile new.txt
new.txt player run game.o --trace new.txt
new.xml player test game.play --junit new.xml
new.xml player check game.o --junit new.xml
new.png player test png.play
new.gif player test gif.play
new.wav player test wav.play
new.tap player test tap.play
new.txt player test --update txt.play
END

closed_pipe() {
    cp "$SCRATCH"/inputs/* .
    mkfifo pipe
    : <pipe &
    exec 3>pipe
    wait
    status=0
    "$@" </dev/null >&3 2>err || status=$?
    [ "$status" -eq 3 ] || fail "status $status: $(cat err)"
    contains err 'cannot write to standard output'
}

while read -r command; do
    # shellcheck disable=SC2086 # a command line
    check "a closed pipe is reported: $command" closed_pipe $command
done <<'END'
zx80tok --list game.o
zxtap game.bas -o -
zxtap --help
actionc --clean game.act
atrtool ls game.atr
atrtool get game.atr GAME.XEX -o -
player run game.o
player test game.play
END

closed_streams() {
    cp "$SCRATCH"/inputs/* .
    cp game.atr before
    status=0
    atrtool rm game.atr MISSING 2>&- || status=$?
    [ "$status" -eq 1 ]
    cmp before game.atr
    status=0
    atrtool ls game.atr >&- 2>err || status=$?
    [ "$status" -eq 3 ]
}
check "with standard error closed, no message goes into the disk being edited" closed_streams

special_outputs() {
    cp "$SCRATCH"/inputs/* .
    echo old >real.xex
    chmod 640 real.xex
    ln -s real.xex link.xex
    actionc game.act -o link.xex
    [ -h link.xex ]
    cmp game.xex real.xex
    [ -n "$(find real.xex -perm 640)" ]

    echo earlier >log
    zx80tok --list game.o -o /dev/stdout >>log
    { echo earlier && zx80tok --list game.o; } | holds log
}
check "a link stays a link, a file keeps its mode, and a log is added to" special_outputs
