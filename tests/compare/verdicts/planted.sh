#!/bin/sh
# Plants each kind of fault in each file that passes `player check`, and counts those that are then
# reported. A file is media, or an ACTION! source. KEEP=FOLDER keeps the faults that passed, and
# KINDS names fewer of the kinds in plant.c.
# Usage: planted.sh BUILD FILE...
set -u
build=$1
shift
PATH=$build/bin:$build/compare:$PATH
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

check() {
    player check --artifacts "$work/scripts" "$@" >/dev/null 2>&1
}

# What 20 seconds with no input come to. A fault that changes none of it has not been met.
outcome() {
    rm -f "$work/stats" "$work/screen.png"
    player run --for 20s --stats "$work/stats" --screen "$work/screen.png" "$1" </dev/null >/dev/null 2>&1
    echo $? "$(cat "$work/stats" "$work/screen.png" 2>/dev/null | cksum)"
}

# One of the distinct rows of standard input.
choose() {
    sort -u | awk -v seed="$seed" '{ rows[NR] = $0 } END { if (NR > 0) print rows[seed % NR + 1] }'
}

# record KIND STATUS
record() {
    echo "$1 $2" >>"$work/log"
    [ "$2" -ne 0 ] || echo "passed: $1 in $file"
    [ "$2" -ne 0 ] || [ -z "${KEEP:-}" ] || cp "$bad" "$KEEP/$1-${file##*/}"
}

plant_in_media() {
    bad=$work/bad.${file##*.}
    : >"$work/trace"
    case $file in
    *.tap | *.o | *.bas) check --trace "$work/trace" "$file" || return ;;
    *) check "$file" || return ;;
    esac
    line=$(sed -n 's/^line \([0-9]*\):1$/\1/p' "$work/trace" | choose)
    if [ -n "$line" ] && plant line "$line" "$file" "$bad"; then
        check --trace "$work/trace" "$bad"
        status=$?
        ! grep -q "^line $line:1\$" "$work/trace" || record line $status
    fi
    good=$(outcome "$file")
    for kind in ${KINDS:-cut block code data boot}; do
        if plant "$kind" "$seed" "$file" "$bad" && [ "$(outcome "$bad")" != "$good" ]; then
            check "$bad"
            record "$kind-${file##*.}" $?
        fi
    done
}

# The fault is a call that fails at run time, put before a statement that ran.
plant_in_source() {
    bad=$work/bad.act
    actionc --clean "$file" >"$work/good.act" 2>/dev/null &&
        actionc -g "$work/good.act" 2>/dev/null && check --trace "$work/trace" "$work/good.xex" || return
    place=$(awk -F: '!seen[$0]++ { print $2 ":" $3 }' "$work/trace" | choose)
    LC_ALL=C awk -v row="${place%:*}" -v column="${place#*:}" '
        NR == row { $0 = substr($0, 1, column - 1) "Sound(9,0,0,0) " substr($0, column) } 1' \
        "$work/good.act" >"$bad"
    actionc -g "$bad" 2>/dev/null || return
    check --trace "$work/trace" "$work/bad.xex"
    status=$?
    ! grep -q "bad\.act:$place:" "$work/trace" || record line-act $status
}

: >"$work/log"
for file; do
    seed=$(cksum <"$file" | cut -d' ' -f1)
    case $file in
    *.act | *.ACT) plant_in_source ;;
    *) plant_in_media ;;
    esac
done
awk '{ all[$1]++; failed[$1] += $2 == 1; beyond[$1] += $2 == 3 }
    END { for (k in all) printf "%-10s %4d planted, %4d failed, %3d not judged, %3d passed\n",
        k, all[k], failed[k], beyond[k], all[k] - failed[k] - beyond[k] }' "$work/log" | sort
