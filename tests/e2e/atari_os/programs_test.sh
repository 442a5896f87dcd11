#!/bin/sh
# Whole programs on our Atari OS: boot disks, cartridges, private entries, and cc65's library.
# shellcheck disable=SC2016 # `$` starts a hexadecimal number in ca65
. "$ROOT/tests/e2e/lib.sh"

# assemble OUTPUT: standard input, with the OS's names and `say "TEXT"`, which prints a line.
assemble() {
    {
        cat <<'END'
.include "common/atari/os.inc"
.macro say text
        .local line, over
        ldx #<line
        ldy #>line
        jsr $C642
        jmp over
line:   .byte text, EOL
over:
.endmacro
END
        cat
    } >source.s
    ca65 -I "$ROOT" source.s -o source.o
    ld65 -t none source.o -o "$1"
}

executable() {
    {
        echo '.word $FFFF, first, last-1'
        echo '.org $2000'
        echo 'first:'
        cat
        echo 'last: .word RUNAD, RUNAD+1, first'
    } | assemble test.xex
}

# A disk of four sectors, of which three boot. Standard input is the code at `init`.
boot_disk() {
    {
        cat <<END
        .word \$0296, 4*128/16, 128, 0, 0, 0, 0, 0
        .org \$3040
first:  .byte 0, 3
        .word first, init
        say "LOADER"
        $1
        rts
        .res first+256-*
init:
END
        cat
        echo '.res first+512-*'
    } | assemble test.atr
}

a_disk_boots_in_order() {
    boot_disk clc <<'END'
        say "INIT"
        lda #<run
        sta DOSVEC
        lda #>run
        sta DOSVEC+1
        rts
run:    lda BOOTQ
        ora COLDST
        cmp #1
        bne :+
        say "BOOTED"
:       jmp BLKBDV
END
    exits 0 player run test.atr
    printf 'LOADER\nINIT\nBOOTED\n' | holds out
}

reset_calls_the_dos_again_without_loading() {
    boot_disk clc <<'END'
        lda WARMST
        beq :+
        say "WARM"
:       lda #<run
        sta DOSVEC
        lda #>run
        sta DOSVEC+1
        rts
run:    jmp run
END
    cat >test.play <<'END'
load test.atr
expect text "LOADER"
press RESET
expect text "WARM" at 0,2
expect no text "LOADER" within 0f
END
    exits 0 player test test.play
}

a_loader_that_fails_is_tried_again() {
    boot_disk sec </dev/null
    exits 1 player run --for 1f --screen - test.atr
    tr -d ' \n' <out >words
    contains words 'LOADERBOOTERRORLOADER'
}

a_blank_disk_is_a_boot_error() {
    printf '.word $0296, 128/16, 128\n.res 10+128\n' | assemble test.atr
    exits 1 player run --for 1f test.atr
    contains err 'BOOT ERROR'
}

# cartridge FLAGS OUTPUT: with a disk in the drive.
cartridge() {
    boot_disk clc <<'END'
        rts
END
    assemble test.rom <<END
        .org \$A000
start:  lda RAMTOP
        cmp #\$A0
        bne :+
        say "CARTRIDGE"
:       jmp BLKBDV
init:   rts
        .res CARTCS-*
        .word start
        .byte 0, $1
        .word init
END
    exits 0 player run --cart test.rom test.atr
    printf '%b' "$2" | holds out
}

private_entries_read_and_print() {
    executable <<'END'
        jsr $F2FD
        jsr $F2B0
        jsr $F6E2
        jsr $F6A4
        jsr $F24A
        pha
        jsr $F63E
        pla
        jsr $F2B0
        lda #EOL
        jmp $F2B0
END
    echo 'ABC' | exits 0 player run test.xex
    echo 'ABC' | holds out
}

private_entries_draw() {
    executable <<'END'
        lda #1
        jsr $EF9C
        lda #'A'
        jsr $F1A4
        inc ATACHR
        jsr $F1D8
        lda #4
        sta COLCRS
        inc ATACHR
        jsr $F9C2
        lda #1
        sta COLCRS
        jsr $F18F
        inc ROWCRS
        jmp $F1A4
END
    exits 0 player run --screen - test.xex
    grep . out >rows
    printf 'ABCCC\n B\n' | holds rows
}

# As the smallest programs do: each call uses the registers that the last one left.
private_entries_leave_ataris_registers() {
    executable <<'END'
        lda #2
        jsr $EF90
        stx COLCRS
        sty ROWCRS
        jsr $F5AC
        lda #'A' & $9F
        ldx #'A' >> 5
        ora $FB49,x
        sta (ADRESS),y
        lda #'B'
        sta ATACHR
        lda #3
        sta OLDROW
        jsr $F9C4
        lda #1
        jsr $FDFC
        lda ATACHR
        jmp $F1A4
END
    echo C | exits 0 player run --screen - test.xex
    grep . out >rows
    printf '  A\n BC\n' | holds rows
}

# As DOS 2's does, this handler checks who called it and moves many bytes in one call.
a_handler_can_take_over_a_transfer() {
    executable <<'END'
        ldx #'Z'
        lda #>table
        ldy #<table
        jsr PHENTV
        ldx #$10
        lda #<name
        sta ICBAL,x
        lda #>name
        sta ICBAH,x
        lda #OPEN_WRITE
        sta ICAX1,x
        lda #CIO_OPEN
        sta ICCOM,x
        jsr CIOV
        lda #CIO_PUT_BYTES
        sta ICCOM,x
        lda #4
        sta ICBLL,x
        jsr CIOV
        lda ICBLL,x
        ora #'0'
        jsr $F2B0
        lda #EOL
        jmp $F2B0

put:    jsr $F2B0
        tsx
        lda $0102,x
        cmp #$DF
        bcc open
        inc ICBALZ
        dec ICBLLZ
open:   ldy #STATUS_OK
        rts
table:  .word open-1, open-1, open-1, put-1
name:   .byte "Z:AB"
END
    exits 0 player run test.xex
    echo ZA4 | holds out
}

a_jump_elsewhere_asks_for_the_real_rom() {
    for address in C000 C700 DA70 E600 F000 FC40; do
        echo "jsr \$$address" | executable
        exits 3 player run test.xex
        contains err "\$$address"
        contains err --rom
    done
}

cc65_programs_run() {
    need_command cl65
    cat >test.c <<'END'
#include <conio.h>
#include <stdio.h>
#include <time.h>

int main(void)
{
    int a, b;
    clock_t start = clock();

    printf("Two numbers?\n");
    scanf("%d %d", &a, &b);
    printf("%d\n", a * b);
    while (clock() - start < 10)
        ;
    cputsxy(10, 5, "Key: ");
    cputc(cgetc());
    return 0;
}
END
    cl65 -t atari test.c -o test.xex
    printf '6 -7\nq\n' | exits 0 player run --screen screen.txt test.xex
    printf 'Two numbers?\n-42\n' | holds out
    contains screen.txt '          Key: q'
}

check 'a disk boots: loader, DOSINI, DOSVEC' a_disk_boots_in_order
check 'RESET calls the DOS again without loading' reset_calls_the_dos_again_without_loading
check 'a loader that fails is tried again' a_loader_that_fails_is_tried_again
check 'a blank disk is a boot error' a_blank_disk_is_a_boot_error
check 'a cartridge starts alone' cartridge 4 'CARTRIDGE\n'
check 'a cartridge starts after the disk that it asks for' cartridge 5 'LOADER\nCARTRIDGE\n'
check 'a cartridge can leave the machine to the disk' cartridge 1 'LOADER\n'
check 'private entries read and print' private_entries_read_and_print
check 'private entries draw' private_entries_draw
check "private entries leave Atari's registers" private_entries_leave_ataris_registers
check 'a handler can take over a transfer' a_handler_can_take_over_a_transfer
check 'a jump elsewhere in the ROM asks for the real one' a_jump_elsewhere_asks_for_the_real_rom
check "cc65's programs run" cc65_programs_run
