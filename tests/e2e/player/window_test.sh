#!/bin/sh
# Playing in a real window, under Xvfb, with real key events.
. "$ROOT/tests/e2e/lib.sh"
. "$ROOT/tests/e2e/player/programs.sh"

with_display() {
    need_command Xvfb
    need_command xdotool
    need_command xclip
    grep -q WITH_SDL "$BUILD/obj/sdl.flags" || skip "built without SDL2"
    # No auto-repeat: on a busy host, a key can stay down for long.
    Xvfb -displayfd 3 -nolisten tcp -noreset -r -screen 0 800x600x24 3>display 2>/dev/null &
    server=$!
    trap 'kill "$server" 2>/dev/null || true' EXIT
    eventually test -s display
    # SDL and the X libraries keep memory to the end.
    DISPLAY=:$(cat display) SDL_AUDIODRIVER=dummy ASAN_OPTIONS=detect_leaks=0:exitcode=99
    export LC_ALL=C.UTF-8 DISPLAY SDL_AUDIODRIVER ASAN_OPTIONS
    unset WAYLAND_DISPLAY
}

in_window() {
    with_display
    setxkbmap gb
    player "$@" 2>said &
    game=$!
    eventually xdotool search --name ' - typein' windowfocus --sync
}

# Reads the screen as a person can: by copying it.
shows() {
    xdotool key ctrl+c
    timeout 20 xclip -o -selection clipboard >pane
    grep -qF -e "$1" pane
}

quit() {
    xdotool key ctrl+q
    wait "$game"
}

typing() {
    case $1 in
    zx80) printf '10 PRINT "READY"\n20 INPUT A$\n30 PRINT "<";A$;">"\n' | zx80 echo ;;
    spectrum) printf '10 PRINT "READY": INPUT LINE a$\n20 PRINT "<";a$;">"\n' | spectrum echo ;;
    atari) echo 'BYTE ARRAY s(40) PROC Main() PrintE("READY") InputS(s) PrintF("<%S>",s) RETURN' | atari echo ;;
    esac
    in_window --record-script game.play "$2"
    eventually shows READY
    xdotool type --delay 5 "$3"
    xdotool key Return
    eventually shows "<$3>"
    quit
    contains game.screen "<$3>"
    exits 0 player test game.play
}
check "zx80: the keyboard just types" typing zx80 echo.o '(£5) A+B=C?'
check "spectrum: the keyboard just types" typing spectrum echo.tap 'Say "hi" £5 [@]'
check "atari: the keyboard just types" typing atari echo.xex 'Say "hi" a\n|#'

pasting() {
    printf '10 INPUT "ASKED";a: INPUT LINE b$\n20 PRINT a;b$\n' | spectrum two
    in_window two.tap
    eventually shows ASKED
    printf '12\r\n“all” £\n' | xclip -selection clipboard >/dev/null 2>&1
    eventually sh -c 'xclip -o -selection clipboard | grep all'
    xdotool key ctrl+v
    # Copying would take the clipboard away, so first make sure that the paste has been read.
    xdotool key F10
    eventually test -s two-screen.png
    eventually shows '12"all" £'
    quit
}
check "paste types its lines, and F10 takes a screenshot" pasting

holds_keys() {
    hold_program
    in_window --record-script game.play hold.tap
    eventually shows READY
    xdotool keydown p
    eventually shows HELD
    lacks pane FREE
    xdotool keyup p
    eventually shows FREE
    quit
    contains game.play 'press P for'
    exits 0 player test game.play
}
check "a key that is held stays down for INKEY\$" holds_keys

two_players() {
    atari both <<'END'
BYTE console=53279
PROC Main()
  PrintE("READY")
  DO UNTIL Stick(0)=10 AND STrig(0)=0 AND Stick(1)=7 AND STrig(1)=0 OD PrintE("BOTH")
  DO UNTIL console=0 OD PrintE("CONSOLE")
RETURN
END
    in_window --record-script game.play both.xex
    eventually shows READY
    xdotool keydown Up keydown Left keydown Control_R keydown d keydown Tab
    eventually shows BOTH
    xdotool keyup Up keyup Left keyup Control_R keyup d keyup Tab keydown F2 keydown F3 keydown F4
    eventually shows CONSOLE
    quit
    exits 0 player test game.play
}
check "two people steer and fire at once, and the console keys work" two_players

# Paused, the machine cannot move on from where a rewind leaves it.
rewind_and_reset() {
    in_window --record-script game.play "$(doubler zx80)"
    eventually shows 'N?'
    xdotool key 3 Return
    eventually shows 'TWICE 6'
    xdotool key F5
    eventually not_shown TWICE
    xdotool key 4 Return
    eventually shows 'TWICE 8'
    xdotool key F9
    eventually rewind_past TWICE
    xdotool key F6 F9 BackSpace 5 Return
    eventually shows 'TWICE 10'
    quit
    lacks game.play '3\n'
    exits 0 player test game.play
}

not_shown() {
    ! shows "$1" && [ -s pane ]
}

rewind_past() {
    xdotool key F6
    not_shown "$1"
}
check "F5 resets, F6 rewinds, and the script follows the game as it ended up" rewind_and_reset

# The commonest wavelength of 16-bit sound, in samples. A gap, on a busy host, does not move it.
wavelength() {
    od -An -v -td2 -w2 | awk '
        $1 - last > 1000 && NR - edge > 9 { seen[NR - edge]++; edge = NR }
        { last = $1 }
        END { for (size in seen) if (seen[size] > seen[best]) best = size; print best }' >found
    echo "$1" | holds found
}

records() {
    printf '10 PRINT "READY": INPUT n: BEEP .2,9: PRINT "DONE"\n' | spectrum beep
    in_window beep.tap
    eventually shows READY
    xdotool key F12 1 Return
    eventually shows DONE
    xdotool key F12
    quit
    contains said 'the recording is in beep-recording.gif'
    [ "$(head -c 6 beep-recording.gif)" = GIF89a ]
    # The A above middle C: 440 Hz at 44,100 samples a second.
    tail -c +45 beep-recording.wav | wavelength 100
}
check "F12 records the picture, and sound of the true pitch" records

window_sound() {
    echo 'PROC Main() Sound(0,100,10,8) DO OD' | atari tone
    with_display
    SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILE=sound.raw player tone.xex 2>said &
    game=$!
    eventually sh -c "[ \$(wc -c <sound.raw) -gt 200000 ]"
    kill -INT "$game"
    wait "$game"
    # 316.6 Hz.
    wavelength 139 <sound.raw
}
check "the window's sound has the true pitch" window_sound

shows_a_script() {
    with_display
    printf 'load %s\ntype "4\\n"\nrun 2000s\nexpect text "TWICE 8"\n' "$(doubler zx80)" >game.play
    player test --show game.play >out &
    eventually xdotool search --name 'double.o - typein' windowfocus --sync
    xdotool key ctrl+q
    wait $!
    contains out '1 passed, 0 failed'
}
check "player test --show plays in a window; closed, the script ends at full speed" shows_a_script
