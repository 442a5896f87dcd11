; The 6502's share of our BASIC: whatever the OS, the chips or a program's machine code can notice.
; The interpreter sets the registers and starts a routine, whose TRAP hands control back to it.
; The rest of the ROM stops the processor, since a jump there relies on Atari's own code.

.include "player/machines/atari/firmware/os/rom.inc"

TRAP = $12              ; another opcode that jams

SOURCE = $99
TARGET = $9B

        origin $A000

        .byte TRAP      ; the cold start
        at $A04D
        .byte TRAP      ; the warm start

; Programs tell the revisions apart by PEEK(43234).
        at $A8E2
        .byte 234

        at $BF00
        .byte TRAP      ; for a step that only takes time
statement:
        .byte TRAP
        jmp statement

        at $BF08
        lda (SOURCE),y
        .byte TRAP

        at $BF0C
        sta (TARGET),y
        .byte TRAP

        at $BF10
        lda RANDOM
        ldx RANDOM
        .byte TRAP

        at $BF18
        jsr CIOV
        .byte TRAP

; USR's return address is under its arguments.
        at $BF1C
        jmp (FR0)
        cld
        .byte TRAP

        at $BF24
        jmp (DOSVEC)
        jmp BLKBDV

; Puts Y to the channel in X. Like Atari's, it goes straight to the handler.
        at $BF30
        jsr put
        .byte TRAP
put:    copy_word ICAX1Z, {ICAX1,x}
        lda ICPTH,x
        pha
        lda ICPTL,x
        pha
        tya
        ldy #STATUS_UNSUPPORTED ; for a handler that only returns
init:   rts

; Copies upwards, from Y to the end of X pages.
        at $BF50
copy:   lda (SOURCE),y
        sta (TARGET),y
        iny
        bne copy
        inc SOURCE+1
        inc TARGET+1
        dex
        bne copy
        .byte TRAP

        at $BF80
        .byte "S:", EOL, "P:", EOL, "C:", EOL

        at CARTCS
        .word $A000
        .byte 0, 5      ; a cartridge is here; boot the disk, and then start it
        .word init
