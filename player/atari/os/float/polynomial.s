; PLYEVL: a polynomial in FR0. Its A coefficients are at X (low) and Y, top power first.

.include "player/atari/os/float/float.inc"

terms = ESIGN

        .segment "FLOAT_POLYNOMIAL"
        origin PLYEVL

        entry
        stx FPTR2
        sty FPTR2+1
        sta terms
        with FST0R, PLYARG
        jsr ZFR0
        beq @add
@term:  with FLD1R, PLYARG
        jsr FMUL
        bcs @done
@add:   ldx FPTR2
        ldy FPTR2+1
        jsr FLD1R
        clc
        lda FPTR2
        adc #FLOAT_SIZE
        sta FPTR2
        bcc :+
        inc FPTR2+1
:       jsr FADD
        bcs @done
        dec terms
        bne @term
@done:  rts
