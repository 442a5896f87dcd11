; Between numbers and the unsigned word at FR0.

.include "player/atari/os/float/float.inc"

word = ZTEMP4

        .segment "FLOAT_INTEGER"
        origin IFP

        entry
        copy_word word, FR0
        jsr ZFR0
        ldy #16
        sed
@bit:   asl word
        rol word+1
        ldx #3
:       lda FR0,x
        adc FR0,x
        sta FR0,x
        dex
        bne :-
        dey
        bne @bit
        lda #BIAS+2
        sta FR0
        jmp NORMALIZE

; Rounds to the nearest.
        entry_at FPI
        lda #0
        sta word
        sta word+1
        lda FR0
        cmp #BIAS+3
        bcs @done
        sbc #BIAS-2
        bcc @store
        sta ZTEMP1+1            ; how many pairs come before the point
        ldx #0
@pair:  lda FR0+1,x
        cpx ZTEMP1+1
        beq @round
        lsr a
        lsr a
        lsr a
        lsr a
        jsr append_digit
        bcs @done
        lda FR0+1,x
        and #$0F
        jsr append_digit
        bcs @done
        inx
        bne @pair

@round: cmp #$50
        bcc @store
        inc word
        bne @store
        inc word+1
        beq @done
@store: copy_word FR0, word
        clc
@done:  rts

; Makes the word ten times itself plus A. Carry is set if that does not fit.
append_digit:
        sta ZTEMP3
        lda #0
        sta ZTEMP3+1
        ldy #10
        clc
:       lda ZTEMP3
        adc word
        sta ZTEMP3
        lda ZTEMP3+1
        adc word+1
        sta ZTEMP3+1
        bcs :+
        dey
        bne :-
        sta word+1
        lda ZTEMP3
        sta word
:       rts
