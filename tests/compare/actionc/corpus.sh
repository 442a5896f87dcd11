#!/bin/sh
# corpus.sh ACTION.ROM PROGRAM...: compiles each file with both compilers, runs both for 20 seconds,
# and looks for the cartridge's last picture among ours. Our tools must be on PATH. Files beside a
# program that it names after D: go on its disk. ACTIONC_FLAGS adds options.
set -u
ROM=$1
shift
# shellcheck source=tests/compare/actionc/cartridge.sh
. "$(dirname "$0")/cartridge.sh"
export LC_ALL=C

rows() {
    tr -d '\r' <"$1" | tr '\233' '\n'
}

# The cartridge leaves its monitor on the screen, before and after; a new last routine avoids both.
stage() {
    rm -rf "$WORK/disk"
    mkdir "$WORK/disk"
    main=$(rows "$1" | sed 's/;.*//' | grep -aioE '\b(PROC|FUNC) +[a-z0-9_]+' | tail -n 1)
    {
        rows "$1"
        # shellcheck disable=SC2016 # an ACTION! number
        printf '\nMODULE PROC Zy=*() [$60]\nPROC Zz() Graphics(0) %s() DO OD\n' "${main##* }"
    } | tr '\n\t' '\233 ' >"$WORK/disk/P.ACT"
    for _ in 1 2 3; do
        cat "$WORK"/disk/* | grep -aoE '"(D[0-9]?:)?[A-Z0-9]+\.[A-Z0-9]+"' | tr -d '"' |
            while read -r name; do
                [ ! -f "$(dirname "$1")/${name#*:}" ] || cp "$(dirname "$1")/${name#*:}" "$WORK/disk"
            done
    done
}

takes_arguments() {
    rows "$1" | sed 's/;.*//' | tr '\n' ' ' | grep -aioE '\b(PROC|FUNC) +[^(]*\( *.' | tail -n 1 |
        grep -aqv ')$'
}

judge() {
    stage "$1"
    rm -f "$WORK/picture.png"
    atrtool create "$WORK/cartridge.atr" --format dos2d --dos builtin "$WORK"/disk/*
    theirs=$(on_cartridge cartridge.atr 'run 20s' 'expect no text "Error: " within 0f' \
        'save picture.png')
    # shellcheck disable=SC2086 # several options
    ours=$(compile_ours "$WORK/disk/P.ACT" ${ACTIONC_FLAGS:-})
    if [ -n "$theirs" ]; then
        [ -n "$ours" ] && echo "refused by both" || echo "REFUSED BY THE CARTRIDGE ONLY"
    elif [ -n "$ours" ]; then
        echo "REFUSED BY US ONLY"
    elif takes_arguments "$1"; then
        echo "compiled; a library, whose last routine needs arguments"
    elif [ ! -f "$WORK/picture.png" ]; then
        echo "compiled; stops with an error on the cartridge"
    elif atrtool create "$WORK/ours.atr" --format dos2d --dos builtin --boot "$WORK/p.xex" \
        "$WORK"/disk/* && on_ours ours.atr 'run 10s' 'expect screen picture.png within 20s'; then
        echo "same picture"
    elif cat "$WORK"/disk/* | grep -aqiE 'Rand *\(|53770|D20A'; then
        echo "compiled; the picture depends on chance"
    else
        echo "DIFFERENT PICTURE"
    fi
}

for program; do
    printf '%s\t%s\n' "$(judge "$program")" "$program"
done | tee "$WORK/verdicts"
cut -f 1 "$WORK/verdicts" | sort | uniq -c
