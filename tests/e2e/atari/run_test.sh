#!/bin/sh
# Bare programs on the Atari: loading, printing, input, and each way to end.
# shellcheck disable=SC2016 # a dollar sign starts a hexadecimal number
. "$ROOT/tests/e2e/lib.sh"
. "$ROOT/tests/e2e/atari/lib.sh"

loads_at() {
    assemble a.xex "$1" <<'END'
        say "A line that is longer than the screen is wide."
        rts
END
    exits 0 player run a.xex
    echo "A line that is longer than the screen is wide." | holds out
}
check "a program prints and returns" loads_at 0x2000
check "a program loads over the DOS" loads_at 0x1000
check "a program loads over the boot sectors" loads_at 0x0700
check "a program loads in page 6" loads_at 0x0600

calls_initad() {
    printf 'say "init"\nrts\n' | assemble init.xex
    printf 'say "main"\njmp (DOSVEC)\n' | assemble main.xex
    { cat init.xex && printf '\342\002\343\002\000\040' && cat main.xex; } >both.xex
    exits 0 player run both.xex
    printf 'init\nmain\n' | holds out

    size=$(wc -c <init.xex)
    head -c $((size - 6)) init.xex >plain.xex
    { cat plain.xex && printf '\342\002\343\002\000\040'; } >init-only.xex
    for program in plain.xex init-only.xex; do
        exits 0 player run $program
        echo init | holds out
    done
}
check "INITAD runs between segments, and RUNAD may be missing" calls_initad

echo_lines() {
    assemble a.xex <<'END'
again:  cio 0, CIO_GET_LINE, $4000, 120
        cio 0, CIO_PUT_LINE, $4000, 120
        jmp again
END
    printf '%s\n' 'Hello, World 1100!' '' 'aA\{INV:bB}♥♣[x]' >input
    exits 0 player run a.xex <input
    holds out <input
}
check "input is typed as it is spelled, and not echoed" echo_lines

runs_on_copy_of_rom() {
    assemble a.xex <<'END'
        sei
        lda #0
        sta NMIEN
        sta $80
        tay
        ldx #$C0
page:   stx $81
byte:   lda ($80),y
        dec PORTB
        sta ($80),y
        inc PORTB
        iny
        bne byte
skip:   inx
        beq copied
        cpx #$D0
        bcc page
        cpx #$D8
        bcc skip
        bcs page
copied: dec PORTB
        lda #NMI_VBLANK
        sta NMIEN
        cli
        cio 0, CIO_GET_LINE, $4000, 120
        cio 0, CIO_PUT_LINE, $4000, 120
        rts
END
    echo "In RAM" | exits 0 player run a.xex
    echo "In RAM" | holds out
}
check "input and output work with the OS copied to RAM" runs_on_copy_of_rom

types_every_code() {
    assemble a.xex <<'END'
        cio 1, CIO_OPEN, name, 2, OPEN_READ
again:  cio 1, CIO_GET_BYTES, 0, 0
        show
        jmp again
name:   .byte "K:", EOL
END
    awk 'BEGIN { for (i = 0; i < 256; i++) if (i != 155) printf "\\{$%02X}", i; print "" }' >input
    exits 0 player run a.xex <input
    awk 'BEGIN { for (i = 0; i < 256; i++) if (i != 155) printf "%02X\n", i; print "9B" }' |
        holds out
}
check "every code can be typed" types_every_code

polls_for_keys() {
    assemble a.xex <<'END'
again:  lda CH
        cmp #$FF
        beq again
        ldx #$FF
        stx CH
        show
        jmp again
END
    echo AL | exits 0 player run --timeout 5s a.xex
    printf '3F\n00\n0C\n' | holds out
}
check "a loop that only watches CH is waiting for a key" polls_for_keys

polls_while_busy() {
    assemble a.xex <<END
        lda #0
        sta RTCLOK + 2
again:  $2
        lda CH
        lda RTCLOK + 2
        cmp #$1
        bne again
        say "done"
        rts
END
    exits 0 player run a.xex
    echo "done" | holds out
}
check "a short pause that also watches CH is not" polls_while_busy 100 nop
check "nor is a long one that changes memory" polls_while_busy 250 'sta $600'

ends() {
    printf 'say "before"\n%s\n' "$3" | assemble a.xex
    exits "$1" player run --timeout 1s a.xex
    echo before | holds out
    contains err "$2"
}
check "a jam is a crash" ends 1 'jammed on opcode $02' '.byte 2'
check "a jump into zeros is a crash" ends 1 'empty memory at $6000' 'jmp $6000'
check "in the cartridge's place, it suggests one" ends 1 'may need a cartridge' 'jmp $A47F'
check "a jump into the chips is a crash" ends 1 'hardware registers' 'jmp $D400'
check "a cold start is a crash" ends 1 'reset the machine' 'jmp COLDSV'
check "a private ROM address asks for --rom" ends 3 '--rom' 'jsr CIOV + 1'
check "a loop times out" ends 1 'timeout' 'jmp *'
check "an error's message is not output" ends 1 '141' 'lda #141
bit SIGNAL_ERROR
say "Error"
jmp *'
check "an error is reported with its cause" ends 1 'the channel is not open' 'lda #133
bit SIGNAL_ERROR
jmp *'

ignores_other_reads() {
    printf 'lda SIGNAL_ERROR\nldx SIGNAL_ENDED\nsay "on"\nrts\n' | assemble a.xex
    exits 0 player run a.xex
    echo on | holds out
}
check "only BIT sends a signal" ignores_other_reads

counts_cycles() {
    assemble a.xex <<'END'
        ldy #100
:       ldx #0
:       dex
        bne :-
        sta WSYNC
        dey
        bne :--
        rts
END
    exits 0 player run --stats stats.json a.xex
    contains stats.json "\"program_cycles\":$((2 + 100 * (2 + 256 * 5 - 1 + 4 + 5) - 1 + 6))}"
}
check "program_cycles leaves out DMA, WSYNC and the OS" counts_cycles

seeds() {
    printf 'lda RANDOM\nshow\nlda RANDOM\nshow\nlda PAL\nshow\nrts\n' | assemble a.xex
    player run --seed 1 a.xex >one
    player run --seed 1 a.xex | holds one
    player run --seed 2 --video pal a.xex >two
    [ "$(head -n 2 one)" != "$(head -n 2 two)" ] || fail "two seeds gave the same numbers"
    [ "$(tail -n 1 one) $(tail -n 1 two)" = "0F 01" ] || fail "the PAL register is wrong"
}
check "--seed sets RANDOM, and --video the PAL register" seeds

reads_controls() {
    assemble a.xex <<'END'
again:  lda CONSOL
        sta $600
        lda KBCODE
        sta $601
        lda TRIG1
        sta $602
        jmp again
END
    cat >a.play <<'END'
load a.xex
expect mem $600 == 7
hold OPTION
hold joy 1 up+left+fire
hold joy 0 right
expect mem $600 == 3 $FF 0 within 2f
expect mem $278 == 7 10 within 2f
press SHIFT+CONTROL+A
expect mem $601 == $FF within 0f
press SHIFT+1
expect mem $2FC == $5F within 0f
press LEFT
expect mem $601 == $86 within 0f
press BREAK
expect mem $11 == 0 within 0f
press RESET
expect stop
END
    exits 0 player test a.play
}
check "sticks, console keys and chords reach the chips" reads_controls

shows_text_rows() {
    assemble a.xex <<'END'
        lda #2
        sta ICAX2 + $60
        cio 6, CIO_OPEN, name, 2, 28
        cio 6, CIO_PUT_LINE, big, 20
        say "small"
        rts
name:   .byte "S:", EOL
big:    .byte "BIG one", EOL
END
    exits 0 player run --screen - a.xex
    printf 'BIG ONE\n\n\n\n\n\n\n\n\n\n  small\n\n\n\n' | holds out
}
check "screen text follows the display list" shows_text_rows

refuses() {
    printf 'rts\n' | assemble a.xex
    head -c 20 a.xex >short.xex
    { printf 'CART\0\0\0\143' && head -c 8200 /dev/zero; } >odd.car
    wanted=$1 message=$2
    shift 2
    exits "$wanted" player run "$@"
    contains err "$message"
}
check "a cut-off program is refused" refuses 1 short.xex short.xex
check "a ROM of the wrong size is refused" refuses 1 16384 --rom a.xex a.xex
check "an unknown cartridge type is not emulated" refuses 3 'type 99' --cart odd.car
check "a size of RAM that no model had is refused" refuses 2 '64K or 128K' --ram 32k a.xex

polls_the_chip() {
    assemble a.xex <<'END'
down:   lda SKSTAT
        and #4
        bne down
        lda KBCODE
        show
up:     lda SKSTAT
        and #4
        beq up
        bne down
END
    echo AL | exits 0 player run --timeout 9s a.xex
    printf '3F\n00\n0C\n' | holds out
}
check "a loop that only watches POKEY's keyboard is waiting for a key" polls_the_chip
