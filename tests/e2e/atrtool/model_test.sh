#!/bin/sh
# Seeded random edits of a disk, beside the same edits of a host folder. The disks keep filling up.
. "$ROOT/tests/e2e/atrtool/lib.sh"

EDITS=${DISK_EDITS:-40}

# below LIMIT: sets `chosen`.
below() {
    seed=$(((seed * 25173 + 13849) % 65536))
    chosen=$((seed * $1 / 65536))
}

# any_folder and any_file set `path`, which may or may not be there.
any_folder() {
    below 3
    case $chosen in
    0) path=P ;;
    1) path=Q ;;
    2) path=P/Q ;;
    esac
}

any_file() {
    below $((has_folders + 1))
    path=
    [ "$chosen" = 0 ] || { any_folder && path=$path/; }
    below 6
    path=${path}F$chosen.DAT
}

# edit ALLOWED COMMAND...: true if it was made. What is allowed may fail only for want of room.
edit() {
    allowed=$1
    shift
    echo "$*" >last
    cp d.atr before
    if atrtool "$@" 2>err; then
        [ "$allowed" = yes ] || fail "that should have been refused"
        return 0
    fi
    cmp d.atr before || fail "a refused edit changed the image"
    if [ "$allowed" = yes ]; then
        contains err "the disk is full"
        free=$(atrtool ls d.atr | sed -n 's/.* free (\([0-9]*\) bytes)/\1/p')
        [ "$free" -lt $((size + size / 32 + 5000)) ] || fail "$free bytes were free"
        times_full=$((times_full + 1))
    fi
    return 1
}

verdict() {
    if "$@"; then echo yes; else echo no; fi
}

put() {
    any_file
    below 8
    case $chosen in
    0) size=0 ;;
    1 | 2) below 9 && size=$((chosen * payload)) ;;
    *) below $((capacity * 3 / 4)) && size=$chosen ;;
    esac
    tail -c +$((seed % 999 + 1)) stock | head -c "$size" >new
    if edit yes put --force d.atr "new=$path"; then
        mkdir -p "$(dirname "model/$path")"
        cp new "model/$path"
    fi
}

# remove CHOOSER
remove() {
    $1
    if edit "$(verdict test -e "model/$path")" rm -r d.atr "$path"; then
        rm -r "model/$path"
    fi
}

may_move() {
    [ -e "model/$1" ] && [ ! -e "model/$2" ] && [ -d "$(dirname "model/$2")" ] &&
        [ "${2#"$1"/}" = "$2" ]
}

# move CHOOSER
move() {
    $1
    from=$path
    $1
    # A move into a folder that is there would make a name that is not in the list.
    [ "$from" != "$path" ] && [ ! -d "model/$path" ] || return 0
    if edit "$(verdict may_move "$from" "$path")" mv d.atr "$from" "$path"; then
        mv "model/$from" "model/$path"
    fi
}

# agrees HAS_FOLDERS PAYLOAD CREATE-OPTION...
agrees() {
    has_folders=$1 payload=$2 seed=$(($1 + $2 + $#)) times_full=0
    shift 2
    atrtool create d.atr "$@"
    capacity=$(wc -c <d.atr)
    filled "$capacity" stock
    mkdir model
    for round in $(seq $((4 * EDITS))); do
        [ "$round" -le "$EDITS" ] || [ "$times_full" = 0 ] || break
        size=0
        below $((7 + 2 * has_folders))
        case $chosen in
        0 | 1 | 2 | 3) put ;;
        4) remove any_file ;;
        5 | 6) move any_file ;;
        7) move any_folder ;;
        8) below 3 && if [ "$chosen" = 0 ]; then remove any_folder; else put; fi ;;
        esac
        rm -rf disk
        atrtool extract -Werror d.atr -o disk || fail "after: $(cat last)"
        diff -r model disk || fail "after: $(cat last)"
    done
    atrtool check d.atr
    [ "$times_full" -gt 0 ] || fail "the disk was never full"
}

check "DOS 2.0S agrees with the model" agrees 0 125
check "DOS 2.5 agrees with the model" agrees 0 125 --format dos25
check "DOS 2.0D agrees with the model" agrees 0 253 --format dos2d
check "MyDOS agrees with the model" agrees 1 253 --format mydos
check "MyDOS with long links agrees with the model" agrees 1 125 --sectors 1100 --sector-size 128
check "SpartaDOS agrees with the model" agrees 1 128 --format sparta --sector-size 128
check "SpartaDOS with large sectors agrees with the model" agrees 1 512 --sectors 300 --sector-size 512
