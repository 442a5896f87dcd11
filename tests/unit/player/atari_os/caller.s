; An executable that calls whatever the test asks for. rig.c knows the mailbox's layout.

.include "common/atari/os.inc"

        .word $FFFF, pending, last
        .org $0600

pending: .byte 0
reg_a:  .byte 0
reg_x:  .byte 0
reg_y:  .byte 0
reg_p:  .byte 0
target: .word 0

start:  lda #<wait              ; so that RESET comes back here
        sta DOSVEC
        lda #>wait
        sta DOSVEC+1
wait:   lda pending
        beq wait
        lda reg_a
        ldx reg_x
        ldy reg_y
        jsr call
        php
        sta reg_a
        stx reg_x
        sty reg_y
        pla
        sta reg_p
        dec pending
        beq wait
call:   jmp (target)

; Three routines to hang on the OS's vectors, each counting its calls.
        .res $0680-*
        inc $06F0               ; a timer's
        rts
        .res $0690-*
        inc $06F1               ; a deferred blank's
        jmp XITVBV
        .res $06A0-*
        inc $06F2               ; an IRQ's
        pla
last:   rti

        .word RUNAD, RUNAD+1, start
