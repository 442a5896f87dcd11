#!/bin/sh
# Playing as a person does: a terminal under tmux, and a window under Xvfb.
. "$ROOT/tests/e2e/lib.sh"
. "$ROOT/tests/e2e/player/programs.sh"

term() {
    tmux -u -S "$PWD/socket" "$@"
}

shows() {
    term capture-pane -p >pane
    grep -qF -e "$1" pane
}

# Leaves the terminal's modes before and after, and the player's status, in files.
in_terminal() {
    need_command tmux
    trap 'term kill-server 2>/dev/null || true' EXIT
    printf 'echo $$ >pid; exec player %s 2>said\n' "$*" >start.sh
    LC_ALL=C.UTF-8 term -f /dev/null new-session -d -x 100 -y 30 \
        "stty -g >before; env -u DISPLAY -u WAYLAND_DISPLAY sh start.sh; echo \$? >code; stty -g >after; sleep 60"
}

has_left_cleanly() {
    eventually test -s after
    echo 0 | holds code
    cmp before after
    [ "$(term display-message -p '#{alternate_on}#{cursor_flag}')" = 01 ]
}

terminal_game() {
    media=$(doubler "$1")
    in_terminal --record-script game.play "$media"
    eventually shows 'N?'
    term send-keys 2 9 BSpace 1 Enter
    eventually shows 'TWICE 42'
    term send-keys F1
    eventually shows 'F6 rewind'
    term send-keys C-c
    has_left_cleanly
    contains game.screen 'TWICE 42'
    contains game.play 'type "1\n"'
    exits 0 player test game.play
}
for machine in zx80 spectrum atari; do
    check "$machine: with no display it plays in the terminal, and records a script" \
        terminal_game "$machine"
done

stick_program() {
    atari sticks <<'END'
BYTE console=53279
PROC Main()
  PrintE("READY")
  DO UNTIL Stick(0)=11 OD PrintE("ZERO LEFT")
  DO UNTIL Stick(1)=14 OD PrintE("ONE UP")
  DO UNTIL console=6 OD PrintE("STARTED")
RETURN
END
}

terminal_sticks() {
    stick_program
    in_terminal --terminal sticks.xex
    eventually shows READY
    term send-keys Left
    eventually shows 'ZERO LEFT'
    term send-keys w
    eventually shows 'ONE UP'
    term send-keys F4
    eventually shows STARTED
    kill -TERM "$(cat pid)"
    has_left_cleanly
}
check "both joysticks and START work in the terminal, and a signal restores it" terminal_sticks

saves_and_reloads() {
    printf '10 PRINT "FIRST"\n20 SAVE "x" CODE 0,2\n30 PRINT "KEPT"\n' | spectrum game
    cp game.tap original
    in_terminal --watch game.tap
    eventually shows 'Start tape'
    term send-keys Enter
    eventually test -s game-saved.tap
    cmp original game.tap
    echo '10 PRINT "SECOND"' | spectrum game
    eventually shows SECOND
    term send-keys C-c
    has_left_cleanly
    contains said 'what the program saved is in game-saved.tap'
}
check "a save goes to a new file, and --watch loads a rebuild" saves_and_reloads

no_terminal() {
    media=$(doubler zx80)
    exits 3 env -u DISPLAY -u WAYLAND_DISPLAY player "$media"
    contains err 'playing needs a window or a terminal'
}
check "with neither a window nor a terminal, it says so" no_terminal

with_display() {
    need_command Xvfb
    need_command xdotool
    grep -q WITH_SDL "$BUILD/obj/sdl.flags" || skip "built without SDL2"
    Xvfb -displayfd 3 -nolisten tcp -noreset -screen 0 800x600x24 3>display 2>/dev/null &
    server=$!
    trap 'kill "$server" 2>/dev/null || true' EXIT
    eventually test -s display
    # SDL and the X libraries keep memory to the end.
    DISPLAY=:$(cat display) SDL_AUDIODRIVER=dummy ASAN_OPTIONS=detect_leaks=0:exitcode=99
    export DISPLAY SDL_AUDIODRIVER ASAN_OPTIONS
    unset WAYLAND_DISPLAY
}

in_window() {
    with_display
    setxkbmap gb
    player "$@" 2>said &
    game=$!
    eventually xdotool search --name ' - typein' windowfocus --sync
}

window_typing() {
    printf '10 INPUT LINE a$\n20 PRINT a$: SAVE "x" CODE 0,2\n' | spectrum echo
    in_window --record-script game.play echo.tap
    sleep 1
    xdotool type --delay 5 'Say "hi" £5'
    xdotool key Return Return
    eventually test -s echo-saved.tap
    xdotool key F10 ctrl+q
    wait "$game"
    contains game.screen 'Say "hi" £5'
    [ -s echo-screen.png ]
    exits 0 player test game.play
}
check "in the window the keyboard just types" window_typing

window_holds_keys() {
    spectrum hold <<'END'
10 IF INKEY$<>"p" THEN GO TO 10
20 FOR i=1 TO 40: IF INKEY$<>"p" THEN GO TO 10
30 NEXT i: PRINT "HELD": SAVE "x" CODE 0,2
END
    in_window --record-script game.play hold.tap
    xdotool keydown p
    eventually test -s hold-saved.tap
    xdotool keyup p key ctrl+q
    wait "$game"
    contains game.play 'P'
    exits 0 player test game.play
}
check "a key that is held stays down for INKEY\$" window_holds_keys

# The commonest wavelength, in samples. A gap in the sound, on a busy host, does not move it.
window_sound() {
    echo 'PROC Main() Sound(0,100,10,8) DO OD' | atari tone
    with_display
    SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILE=sound.raw player tone.xex 2>said &
    game=$!
    eventually sh -c "[ \$(wc -c <sound.raw) -gt 200000 ]"
    kill -INT "$game"
    wait "$game"
    od -An -v -td2 -w2 sound.raw | awk '
        $1 - last > 1000 && NR - edge > 9 { seen[NR - edge]++; edge = NR }
        { last = $1 }
        END { for (size in seen) if (seen[size] > seen[best]) best = size; print best }' >wavelength
    # 316.6 Hz at 44,100 samples a second.
    echo 139 | holds wavelength
}
check "the window's sound has the true pitch" window_sound

shows_a_script() {
    with_display
    media=$(doubler zx80)
    printf 'load %s\ntype "4\\n"\nexpect text "TWICE 8"\n' "$media" >game.play
    player test --show game.play >out &
    eventually xdotool search --name 'double.o - typein'
    wait $!
    contains out '1 passed, 0 failed'
}
check "player test --show plays a script in a window" shows_a_script
