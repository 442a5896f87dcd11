; PLYEVL: a polynomial in FR0. Its A coefficients are at X (low) and Y, top power first.

.include "player/machines/atari/firmware/os/float/float.inc"

terms = ESIGN

        .segment "FLOAT_POLYNOMIAL"
        origin PLYEVL

        entry
        sta terms
        sty FPTR2+1
        stx FPTR2
        with FST0R, PLYARG
        ldy FPTR2+1
        ldx FPTR2
        jsr FLD0R
@term:  dec terms
        beq @done
        with FLD1R, PLYARG
        jsr FMUL
        bcs @done
        lda #FLOAT_SIZE
        adc FPTR2
        sta FPTR2
        tax
        bcc :+
        inc FPTR2+1
:       ldy FPTR2+1
        jsr FLD1R
        jsr FADD
        bcc @term
@done:  rts
