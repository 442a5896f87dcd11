#!/bin/sh
# corpus.sh ACTION.ROM PROGRAM...: compiles each file with both compilers and compares their
# pictures twice. First the program runs as it is. Then `steady` takes chance and speed out of it,
# and it is given joystick moves and as many answers as it reads. Our tools must be on PATH.
# Files beside a program that it names go on its disk. ACTIONC_FLAGS adds options, and the pictures
# that differ are left in the folder KEEP if that is set.
set -u
ROM=$1
shift
HERE=$(dirname "$0")
# shellcheck source=tests/compare/actionc/cartridge.sh
. "$HERE/cartridge.sh"
export LC_ALL=C

rows() {
    tr -d '\r' <"$1" | tr '\233' '\n'
}

last_header() {
    rows "$1" | sed 's/;.*//' | tr '\n' ' ' |
        grep -aioE '\b(PROC|FUNC) +[a-z0-9_]+ *[=(][^)]*\)' | tail -n 1
}

# stage PROGRAM FILTER [PRELUDE]. The cartridge leaves the source's channel open, and its monitor on
# the screen before and after a run. So a new last routine calls Close(1) and Graphics(0), whose
# names the program may have taken, and never ends. Z_y ends a program that has no last RETURN.
stage() {
    rm -rf "$WORK/disk"
    mkdir "$WORK/disk"
    main=$(last_header "$1" | sed -E 's/^[^ ]* +//; s/ *[=(].*//')
    {
        cat "${3:-/dev/null}"
        rows "$1" | sed -E 's/(INCLUDE *")[DH][0-9]?:(>[A-Z]+>)?/\1D:/' | "$2"
        # shellcheck disable=SC2016 # an ACTION! number
        printf '\nMODULE PROC Z_y=*() [$60]\nPROC Z_z() [$A9 1 $20 $A479 $A9 0 $20 $A654] %s DO OD\n' \
            "${main:+$main()}"
    } | tr '\n\t' '\233 ' >"$WORK/disk/P.ACT"
    for _ in 1 2 3; do
        cat "$WORK"/disk/* | grep -aoE '[":][A-Z0-9]+\.[A-Z0-9]+"' | tr -d '"' |
            while read -r name; do
                file=$(dirname "$1")/${name#*:}
                case $file in *.ACT | *.INC) filter=$2 ;; *) filter='cat' ;; esac
                [ ! -f "$file" ] || "$filter" <"$file" >"$WORK/disk/${name#*:}"
            done
    done
    # shellcheck disable=SC2086 # several options
    ours=$(compile_ours "$WORK/disk/P.ACT" ${ACTIONC_FLAGS:-})
    [ -z "$ours" ] || : >"$WORK/p.xex"
    # Both disks hold the same files, for a program may list them.
    atrtool create "$WORK/cartridge.atr" --format dos2d --dos builtin "$WORK/p.xex" "$WORK"/disk/*
}

# picture_on_cartridge SECONDS [LINES]: true if the program ran so long and did not fall back into
# the monitor, as it does after an error.
picture_on_cartridge() {
    rm -f "$WORK/picture.png"
    theirs=$(on_cartridge cartridge.atr "${2:-}" "run $1s" \
        'expect no text "\{INV:  >}" at 0,0 within 0f' 'save picture.png')
    [ -f "$WORK/picture.png" ]
}

# same_picture NAME SECONDS [LINES]: looks for that picture among ours.
same_picture() {
    atrtool create "$WORK/ours.atr" --format dos2d --dos builtin --boot "$WORK/p.xex" "$WORK"/disk/*
    rm -f "$WORK/ours.png"
    on_ours ours.atr "${3:-}" "run $(($2 - 12))s" 'save ours.png' \
        'expect screen picture.png within 20s' && return
    if [ -n "${KEEP:-}" ]; then
        cp "$WORK/picture.png" "$KEEP/${1##*/}.cartridge.png"
        cp "$WORK/ours.log" "$KEEP/${1##*/}.log"
        [ ! -f "$WORK/ours.png" ] || cp "$WORK/ours.png" "$KEEP/${1##*/}.png"
    fi
    return 1
}

# A program that polls the keyboard gets its keys at other moments, so it is also tried with none,
# and then with time enough for a slow one to come to its standstill.
same_when_steady() {
    stage "$1" steady "$HERE/steady.act"
    [ -z "$ours" ] || return
    for answers in '1\n2\n3\nY\n5\n' '2\n3\n' '3\n'; do
        lines=$(printf 'set timeout 4s\ntype "%s"' "$answers")
        picture_on_cartridge 20 "$lines" || continue
        same_picture "$1.typed" 20 "$lines" && return
        echo "$1: the picture after typing differs" >&2
        break
    done
    for seconds in 20 300; do
        picture_on_cartridge $seconds && same_picture "$1.steady" $seconds && return
    done
    return 1
}

judge() {
    stage "$1" cat
    picture_on_cartridge 20
    if [ -n "$theirs" ]; then
        [ -n "$ours" ] && echo 'refused by both' || echo 'REFUSED BY THE CARTRIDGE ONLY'
    elif [ -n "$ours" ]; then
        echo 'REFUSED BY US ONLY'
    elif last_header "$1" | grep -aqv '( *)$'; then
        echo 'compiled; the last routine needs arguments'
    elif [ ! -f "$WORK/picture.png" ]; then
        echo 'compiled; does not run on the cartridge'
    elif same_picture "$1" 20; then
        same_when_steady "$1" && echo 'same both ways' || echo 'same only as it is'
    else
        same_when_steady "$1" && echo 'same only when steady' || echo 'DIFFERENT'
    fi
}

for program; do
    printf '%s\t%s\n' "$(judge "$program")" "$program"
done | tee "$WORK/verdicts"
cut -f 1 "$WORK/verdicts" | sort | uniq -c
