# shellcheck shell=sh
# Runs one program under the ACTION! cartridge and as our XEX, both in the player. The scripts that
# source this set ROM, and work in a folder of their own.

case $ROM in /*) ;; *) ROM=$PWD/$ROM ;; esac
WORK=$(mktemp -d)
trap 'rm -rf "$WORK"' EXIT

# cartridge_verdict DISK LINE...: compiles D:P.ACT, starts to type the command that runs it, and
# goes on with these script lines. Prints the number of a compile error, "hang", or nothing.
cartridge_verdict() {
    on_disk=$1
    shift
    rm -f "$WORK/compiled.txt"
    printf '%s\n' "set cart \"$ROM\"" 'set timeout 60s' "load \"$on_disk\"" \
        'expect text "\{INV:ACTION!}"' 'run 10f' 'press CONTROL+SHIFT+M' \
        'type "C \"D:P.ACT\"\nR "' 'save compiled.txt' "$@" >"$WORK/cartridge.play"
    player test "$WORK/cartridge.play" >"$WORK/cartridge.log" 2>&1
    if [ -f "$WORK/compiled.txt" ]; then
        sed -n 's/.*Error: *\([0-9]*\).*/\1/p' "$WORK/compiled.txt"
    else
        echo hang
    fi
}

# on_cartridge DISK LINE...: the same, but a program that compiles is run before the lines.
on_cartridge() {
    on_disk=$1
    shift
    cartridge_verdict "$on_disk" 'expect no text "Error:" within 0f' 'type "\n"' "$@"
}

# on_ours DISK LINE...: boots the disk and goes on with these script lines.
on_ours() {
    on_disk=$1
    shift
    printf '%s\n' "load \"$on_disk\"" "$@" >"$WORK/ours.play"
    player test "$WORK/ours.play" >"$WORK/ours.log" 2>&1
}

# compile_ours SOURCE [OPTION]...: makes p.xex. Prints the number of the first error, or nothing.
compile_ours() {
    actionc --strict "$@" -o "$WORK/p.xex" 2>"$WORK/errors" ||
        sed -n '/: error: /{s/.*(cartridge error \([0-9]*\))$/\1/; s/.*: error: .*/other/; p; q;}' \
            "$WORK/errors"
}
