# shellcheck shell=sh
# Shared by the player's tests. The first three build NAME from standard input, with a map.

zx80() {
    cat >"$1.bas"
    zx80tok -g "$1.bas"
}

spectrum() {
    cat >"$1.bas"
    zxtap -g "$1.bas"
}

atari() {
    cat >"$1.act"
    actionc -g "$1.act"
}

# Asks for a number from 1 to 5. Choice 3 has a typo, and anything over 5 is out of range.
menu_program() {
    zx80 menu <<'END'
10 DIM A(5)
20 PRINT "PICK"
30 INPUT N
40 LET A(N)=1
50 IF N=3 THEN GO SUB 100
60 PRINT "OK ";N
70 STOP
100 LET B$="HI"
110 PRINT Q
120 RETURN
END
}

# One program on each machine: it asks for a number and prints its double.
doubler() {
    case $1 in
    zx80) printf '10 PRINT "N?"\n20 INPUT N\n30 PRINT "TWICE ";N*2\n' | zx80 double ;;
    spectrum) printf '10 PRINT "N?"\n20 INPUT n\n30 PRINT "TWICE ";n*2\n' | spectrum double ;;
    atari) echo 'CARD n PROC Main() PrintE("N?") n=InputC() PrintF("TWICE %U%E",n*2) RETURN' | atari double ;;
    esac
    for file in double.o double.tap double.xex; do
        [ ! -f "$file" ] || echo "$file"
    done
}

# eventually COMMAND...: where real time passes, everything is waited for, and nothing is timed.
eventually() {
    tries=0
    until "$@" >/dev/null 2>&1; do
        tries=$((tries + 1))
        [ $tries -lt 900 ] || fail "gave up waiting for: $*
$(cat pane said 2>/dev/null)"
        sleep 0.1
    done
}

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

# Says HELD once P has been down for 40 turns of a loop, and FREE once it is up.
hold_program() {
    spectrum hold <<'END'
10 PRINT "READY"
20 FOR i=1 TO 40: IF INKEY$<>"p" THEN GO TO 20
30 NEXT i: PRINT "HELD"
40 IF INKEY$="p" THEN GO TO 40
50 PRINT "FREE"
END
}
