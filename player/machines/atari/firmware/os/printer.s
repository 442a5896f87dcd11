; P:, which sends 40 characters at a time to a printer on the serial bus.

.include "player/machines/atari/firmware/os/rom.inc"

.export printer_init, printer_open, printer_close, printer_put, printer_status

RECORD_SIZE  = 40
TIMEOUT      = 30
NORMAL_WIDTH = 'N'

        .segment "KERNEL"

printer_init:
        lda #TIMEOUT
        sta PTIMOT
        rts

printer_open:
        entry
        lda #0
        sta PBPNT
printer_status:
        entry
        store_word DBUFLO, DVSTAT
        lda #SIO_STATUS
        ldx #STATUS_SIZE
        ldy #SIO_RECEIVE
        bne send

printer_close:
        entry
        lda PBPNT
        beq succeed
        lda #EOL
printer_put:
        entry
        ldx PBPNT
        sta PRNBUF,x
        inx
        stx PBPNT
        cpx #RECORD_SIZE
        beq flush
        cmp #EOL
        beq pad
succeed:
        ldy #STATUS_OK
        rts

pad:    lda #' '
:       sta PRNBUF,x
        inx
        cpx #RECORD_SIZE
        bne :-
flush:  lda #0
        sta PBPNT
        store_word DBUFLO, PRNBUF
        lda #SIO_WRITE
        ldy #SIO_SEND

; Command A moves X bytes in direction Y.
send:   sta DCOMND
        stx DBYTLO
        sty DSTATS
        lda #0
        sta DBYTHI
        lda #SIO_PRINTER
        sta DDEVIC
        lda #1
        sta DUNIT
        lda #NORMAL_WIDTH
        sta DAUX1
        lda PTIMOT
        sta DTIMLO
        jmp SIOV
