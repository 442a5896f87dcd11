; Between numbers and the unsigned word at FR0.

.include "player/machines/atari/firmware/os/float/float.inc"

.import shift_digit_left

word   = ZTEMP4
double = ZTEMP3
digits = ZTEMP1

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

; Rounds to the nearest. As in Atari's, the first digit decides for all that is below 1, so 0.005
; gives 1; and 65535.5 gives 0.
        entry_at FPI
        lda FR0
        cmp #BIAS+3
        bcs @done
        ldx #0
        stx word
        stx word+1
        sbc #BIAS-2             ; leaves how many pairs come before the point
        bcc @round
        asl a
        beq @round
        sta digits
:       jsr append_digit
        bcs @done
        pace 70
        dec digits
        bne :-

@round: jsr take_digit
        cmp #5
        lda word
        adc #0
        sta FR0
        lda word+1
        adc #0
        sta FR0+1
        pace 50
        clc
@done:  rts

take_digit:
        ldx #FR0
        jmp shift_digit_left

        .segment "FLOAT_SHARED"

; Makes the word ten times itself plus FR0's next digit. Carry is set if that does not fit.
append_digit:
        lda word
        cmp #<($FFFF/10+1)
        lda word+1
        sbc #>($FFFF/10+1)
        bcs @done
        asl word
        rol word+1
        copy_word double, word
        .repeat 2
        asl word
        rol word+1
        .endrepeat
        jsr take_digit
        clc
        adc double
        tax
        lda double+1
        adc #0
        sta double+1
        txa
        adc word
        sta word
        lda double+1
        adc word+1
        sta word+1
@done:  rts
