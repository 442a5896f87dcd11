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

# stage PROGRAM FILTER [PRELUDE]. The cartridge leaves its monitor on the screen, before and after
# a run; a new last routine avoids both. Zy ends a program that has no last RETURN.
stage() {
    rm -rf "$WORK/disk"
    mkdir "$WORK/disk"
    main=$(last_header "$1" | sed -E 's/^[^ ]* +//; s/ *[=(].*//')
    {
        cat "${3:-/dev/null}"
        rows "$1" | "$2"
        # shellcheck disable=SC2016 # an ACTION! number
        printf '\nMODULE PROC Zy=*() [$60]\nPROC Zz() Graphics(0) %s() DO OD\n' "$main"
    } | tr '\n\t' '\233 ' >"$WORK/disk/P.ACT"
    for _ in 1 2 3; do
        cat "$WORK"/disk/* | grep -aoE '["[:upper:]0-9]?[":][A-Z0-9]+\.[A-Z0-9]+"' | tr -d '"' |
            while read -r name; do
                file=$(dirname "$1")/${name#*:}
                case $file in *.ACT | *.INC) filter=$2 ;; *) filter='cat' ;; esac
                [ ! -f "$file" ] || "$filter" <"$file" >"$WORK/disk/${name#*:}"
            done
    done
    atrtool create "$WORK/cartridge.atr" --format dos2d --dos builtin "$WORK"/disk/*
}

# picture_on_cartridge LINE...: true if the program ran through the lines with no error.
picture_on_cartridge() {
    rm -f "$WORK/picture.png"
    theirs=$(on_cartridge cartridge.atr "$@" 'run 20s' 'expect no text "Error: " within 0f' \
        'save picture.png')
    [ -f "$WORK/picture.png" ]
}

# compare NAME LINE...: looks for that picture among ours.
compare() {
    name=${1##*/}
    shift
    atrtool create "$WORK/ours.atr" --format dos2d --dos builtin --boot "$WORK/p.xex" "$WORK"/disk/*
    rm -f "$WORK/ours.png"
    if on_ours ours.atr "$@" 'run 5s' 'save ours.png' 'expect screen picture.png within 25s'; then
        echo same
        return
    fi
    echo DIFFERENT
    [ -n "${KEEP:-}" ] || return 0
    cp "$WORK/picture.png" "$KEEP/$name.cartridge.png"
    cp "$WORK/ours.log" "$KEEP/$name.log"
    [ ! -f "$WORK/ours.png" ] || cp "$WORK/ours.png" "$KEEP/$name.png"
}

compile() {
    # shellcheck disable=SC2086 # several options
    compile_ours "$WORK/disk/P.ACT" ${ACTIONC_FLAGS:-}
}

judge_steady() {
    stage "$1" steady "$HERE/steady.act"
    [ -z "$(compile)" ] || { echo 'cannot be made' && return; }
    for answers in '1\n2\n3\nY\n5\n' '2\n3\n' '3\n' ''; do
        lines=$(printf 'set timeout 4s\n%s' "${answers:+type \"$answers\"}")
        picture_on_cartridge "$lines" && compare "$1.steady" "$lines" && return
    done
    echo 'error on the cartridge'
}

judge() {
    stage "$1" cat
    picture_on_cartridge
    ours=$(compile)
    if [ -n "$theirs" ]; then
        [ -n "$ours" ] && echo 'refused by both' || echo 'REFUSED BY THE CARTRIDGE ONLY'
    elif [ -n "$ours" ]; then
        echo 'REFUSED BY US ONLY'
    elif last_header "$1" | grep -aqv '( *)$'; then
        echo 'compiled; the last routine needs arguments'
    elif [ ! -f "$WORK/picture.png" ]; then
        echo 'compiled; stops with an error on the cartridge'
    else
        echo "as it is: $(compare "$1"); steady: $(judge_steady "$1")"
    fi
}

for program; do
    printf '%s\t%s\n' "$(judge "$program")" "$program"
done | tee "$WORK/verdicts"
cut -f 1 "$WORK/verdicts" | sort | uniq -c
