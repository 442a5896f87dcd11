# shellcheck shell=sh
# Small Atari programs for the tests of this folder.

# assemble OUTPUT [ADDRESS]: standard input as an executable that starts at its first byte.
# `say "TEXT"` prints a line, `show` prints A in hex, and `cio CHANNEL, COMMAND, BUFFER, LENGTH,
# AUX` calls CIO.
assemble() {
    {
        cat <<'END'
        .include "common/atari/hardware.inc"
        .include "common/atari/os.inc"
        .include "common/atari/signals.inc"
        .macro cio channel, command, buffer, length, aux
        ldx #channel * 16
        lda #command
        sta ICCOM,x
        lda #<buffer
        sta ICBAL,x
        lda #>buffer
        sta ICBAH,x
        lda #length
        sta ICBLL,x
        lda #0
        sta ICBLH,x
        .ifnblank aux
        lda #aux
        sta ICAX1,x
        .endif
        jsr CIOV
        .endmacro
        .macro say text
        .local string, after
        jmp after
string: .byte text, EOL
after:  cio 0, CIO_PUT_LINE, string, 255
        .endmacro
        .macro show
        jsr show_a
        .endmacro
        .word $FFFF, first, last - 1
        .org ORIGIN
first:
END
        cat
        cat <<'END'
show_a: pha
        .repeat 4
        lsr
        .endrepeat
        tax
        lda digits,x
        sta shown
        pla
        and #15
        tax
        lda digits,x
        sta shown+1
        cio 0, CIO_PUT_LINE, shown, 3
        rts
digits: .byte "0123456789ABCDEF"
shown:  .byte 0, 0, EOL
last:   .word RUNAD, RUNAD + 1, first
END
    } >program.s
    ca65 -I "$ROOT" -D "ORIGIN=${2:-0x2000}" program.s
    ld65 -t none program.o -o "$1"
}
