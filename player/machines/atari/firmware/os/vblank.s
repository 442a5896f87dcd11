; The vertical blank: the clock, timers, shadow registers and controllers.

.include "player/machines/atari/firmware/os/rom.inc"

.import repeat_key
.export vblank, end_vblank, set_vblank

INTERRUPT_FLAG = $04
FULL_BRIGHT    = $FE
DIMMED         = $F6
COLOUR_COUNT   = 9
LAST_LINE_PAIR = 123            ; of VCOUNT, before the blank

        .segment "VBLANK"

; Stage 1, which always runs.
vblank: entry
        inc RTCLOK+2
        bne :+
        inc ATRACT
        inc RTCLOK+1
        bne :+
        inc RTCLOK

:       lda #FULL_BRIGHT
        ldx #0
        bit ATRACT
        bpl :+
        sta ATRACT              ; holds it short of wrapping round
        lda #DIMMED
        ldx RTCLOK+1
:       sta DRKMSK
        stx COLRSH

        ldx #CDTMV1-CDTMV1
        jsr count_down
        bcc :+
        jsr call_timer1

:       lda CRITIC
        bne end_vblank
        tsx
        lda $0104,x
        and #INTERRUPT_FLAG
        beq stage2

end_vblank:
        entry
        pla
        tay
        pla
        tax
        pla
        rti

stage2: cli
        jsr copy_shadows
        ldx #CDTMV2-CDTMV1
        jsr count_down
        bcc :+
        jsr call_timer2
:       ldx #CDTMV5-CDTMV1
@flag:  jsr count_down
        bcc :+
        lda #0
        sta CDTMF3-(CDTMV3-CDTMV1),x
:       dex
        dex
        cpx #CDTMV2-CDTMV1
        bne @flag
        jsr repeat_key
        jsr read_controllers
        jmp (VVBLKD)

call_timer1:
        jmp (CDTMA1)

call_timer2:
        jmp (CDTMA2)

; Steps the timer at CDTMV1+X if it is running. Carry is set when that ends it.
count_down:
        clc
        lda CDTMV1,x
        bne :+
        lda CDTMV1+1,x
        beq @done
        dec CDTMV1+1,x
:       dec CDTMV1,x
        bne @done
        lda CDTMV1+1,x
        bne @done
        sec
@done:  rts

copy_shadows:
        copy_word DLISTL, SDLSTL
        lda SDMCTL
        sta DMACTL
        lda GPRIOR
        sta PRIOR
        lda CHBAS
        sta CHBASE
        lda CHACT
        sta CHACTL
        lda #SPEAKER_REST
        sta CONSOL
        ldx #COLOUR_COUNT-1
:       lda PCOLR0,x
        eor COLRSH
        and DRKMSK
        sta COLPM0,x
        dex
        bpl :-
        rts

; An XL has two ports. The variables of the other two repeat them.
read_controllers:
        copy_word LPENH, PENH
        lda PORTA
        tay
        and #$0F
        sta STICK0
        sta STICK0+2
        tya
        lsr a
        lsr a
        lsr a
        lsr a
        sta STICK0+1
        sta STICK0+3
        .repeat 4, paddle
        lda POT0+paddle
        sta PADDL0+paddle
        sta PADDL0+4+paddle
        .endrepeat
        sta POTGO
        .repeat 2, port
        lda TRIG0+port
        sta STRIG0+port
        sta STRIG0+2+port
        lda STICK0+port         ; a paddle's button is its stick's left or right switch
        lsr a
        lsr a
        tay
        and #1
        sta PTRIG0+2*port
        sta PTRIG0+4+2*port
        tya
        lsr a
        sta PTRIG0+1+2*port
        sta PTRIG0+5+2*port
        .endrepeat
        rts

; SETVBV: sets timer A (1-5), VVBLKI (6) or VVBLKD (7) to X (high) and Y.
; NMIEN cannot be read back, so it is left alone. Instead the two stores stay two lines ahead of
; the blank, or come late enough for it to have begun.
set_vblank:
        entry
        php
        sei
        pha
        txa
        pha
:       lda VCOUNT
        cmp #LAST_LINE_PAIR
        beq :-
        tsx
        lda $0102,x
        asl a
        tax
        pla
        sta CDTMV1-1,x
        tya
        sta CDTMV1-2,x
        pla
        tya
        plp
        rts
