#!/bin/sh
# What all five programs have in common: help, statuses, diagnostics, depfiles and standard streams.
. "$ROOT/tests/e2e/lib.sh"
. "$ROOT/tests/e2e/common/inputs.sh"

ESCAPE=$(printf '\033')

# command_line COMMAND...
command_line() {
    exits 0 "$@" --version
    contains out "$1 (typein) "
    exits 0 "$@" --help
    [ "$(wc -l <out)" -le 24 ] || fail "the help is more than a screen"
    awk 'length > 80 { print; wide = 1 } END { exit wide }' out
    grep -qi '^example' out
    exits 2 "$@" --no-such-flag x
    exits 2 "$@" -Wno-such-warning x
    exits 2 "$@" --diagnostics=xml x
    holds out </dev/null
}
for command in zx80tok zxtap actionc ataritok player 'player run' 'player test' 'player check' atrtool; do
    # shellcheck disable=SC2086 # a command line
    check "$command has help, a version and usage errors" command_line $command
done
for command in create ls info check get extract put rm mv mkdir lock unlock convert; do
    check "atrtool $command has help, a version and usage errors" command_line atrtool "$command"
done

# diagnostics COMMAND...: it takes one input.
diagnostics() {
    exits 2 "$@"
    exits 3 "$@" missing.x
    grep -q '^missing.x: error: ' err
    lacks err "$ESCAPE"
    echo '10 ) (' >bad.x
    exits 1 "$@" bad.x
    exits 3 "$@" missing.x --diagnostics=json
    grep -q '^{"severity":"error","file":"missing.x",.*}$' err
    exits 3 "$@" --diagnostics github missing.x
    contains err '::error file=missing.x::'
    exits 3 "$@" --color missing.x
    contains err "${ESCAPE}[1;31merror"
}
for command in zx80tok 'zx80tok --list' zxtap 'zxtap --info' actionc ataritok 'ataritok --list' \
    'atrtool ls' 'atrtool check' 'player run' 'player check'; do
    # shellcheck disable=SC2086 # a command line
    check "$command gives statuses 1 to 3, and each form of diagnostic" diagnostics $command
done

no_color() {
    need_command tmux
    for setting in NO_COLOR= NO_COLOR=1; do
        tmux -S socket -f /dev/null new-session -d \
            "env $setting TERM=xterm $BUILD/bin/zxtap missing; echo ended; cat"
        for _ in $(seq 60); do
            tmux -S socket capture-pane -e -p >"$setting"
            ! grep -q ended "$setting" || break
            sleep 1
        done
        tmux -S socket kill-server
        rm -f socket
    done
    contains NO_COLOR= "$ESCAPE"
    contains NO_COLOR=1 'missing: error: '
    lacks NO_COLOR=1 "$ESCAPE"
}
check "a terminal gets colour, unless NO_COLOR is set" no_color

# warnings NAME COMMAND...
warnings() {
    name=$1
    shift
    make_inputs
    echo 'BYTE i PROC M() FOR i=1 TO 255 DO OD RETURN' >loop.act
    cp game.bas a-long-name.text
    zx80tok game.bas --code game.xex 2>/dev/null
    exits 0 "$@" </dev/null
    grep -q "warning: .* \[-W$name]\$" err
    rm -f new
    exits 1 "$@" -Werror </dev/null
    absent new
    exits 0 "$@" -Werror "-Wno-$name" </dev/null
    holds err </dev/null
}
check "zx80tok's warnings" warnings missing-line zx80tok game.bas -o new
check "zxtap's warnings" warnings missing-line zxtap game.bas -o new
check "actionc's warnings" warnings endless-loop actionc loop.act -o new
check "atrtool's warnings" warnings short-name atrtool create new a-long-name.text
check "the player's warnings" warnings stale-map player run game.o

source_for() {
    if [ "$1" = actionc ]; then
        echo 'PROC Main() PrintE("HI") RETURN'
    else
        echo '10 PRINT "HI"'
    fi
}

builder() {
    source_for "$1" >'my game.txt'
    printf -- '- HI\n+ HO\n' >fix.errata
    exits 0 "$1" 'my game.txt' --errata fix.errata -o "out$2" -MF out.d -MP
    cat out err >said
    holds said </dev/null
    printf 'out%s: my\\ game.txt fix.errata\nfix.errata:\n' "$2" | holds out.d

    exits 0 "$1" --check -g -MF check.d 'my game.txt'
    absent "my game$2"
    absent "my game$2.map"
    absent check.d
    exits 0 "$1" 'my game.txt' -MF out.d -MT target
    [ -s "my game$2" ]
    printf 'target: my\\ game.txt\n' | holds out.d
    source_for "$1" | exits 0 "$1" - -o -
    [ -s out ]
}

refusals() {
    source_for "$1" >game.txt
    echo old >"game$2"
    printf '10 ) (\n' >bad.txt
    exits 1 "$1" bad.txt -o "game$2" --diagnostics=json
    contains err '"file":"bad.txt","line":1,'
    echo old | holds "game$2"
    exits 2 "$1" game.txt -o game.txt
    source_for "$1" | holds game.txt
    exits 3 "$1" game.txt -o no/such/folder
}

for tool in zx80tok:.o zxtap:.tap actionc:.xex; do
    check "${tool%:*} names its output, and writes a depfile" builder "${tool%:*}" "${tool#*:}"
    check "${tool%:*} replaces nothing after an error" refusals "${tool%:*}" "${tool#*:}"
done

disk_builder() {
    make_inputs
    exits 0 atrtool create new.atr --boot game.xex game.bas -MF new.d -MP
    cat out err >said
    holds said </dev/null
    contains new.d 'new.atr: game.xex'
    contains new.d 'game.bas:'
    contains new.atr.map 'file game.act'
    exits 0 atrtool create --check other.atr game.bas
    absent other.atr
    atrtool create - game.xex | cmp - game.atr
    atrtool get - GAME.XEX -o - <game.atr | cmp - game.xex
}
check "atrtool writes a depfile and a map, and uses the standard streams" disk_builder

same_bytes() {
    for place in first 'second/place'; do
        mkdir -p "$place"
        (
            cd "$place"
            if [ "$place" != first ]; then
                export TZ=UTC-13 LC_ALL=C.UTF-8
                sleep 1
            fi
            make_inputs
            actionc -g "$PWD/game.act" --listing game.lst -o "$PWD/game.xex"
            zxtap -g "$PWD/game.bas" -o game.tzx 2>/dev/null
            atrtool create sparta.atr --format sparta --boot "$PWD/game.xex" game.bas
            player run game.o --screen game.png --stats game.json --coverage game.info </dev/null
        )
    done
    diff -r first second/place
}
check "another folder, time and locale give the same bytes" same_bytes
