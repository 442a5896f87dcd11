; Powers and logarithms of FR0. The coefficients and the order of the steps are those that Atari's
; package is seen to hand to FADD and FMUL, since every cut digit shows in the result.

.include "player/machines/atari/firmware/os/float/float.inc"

negative = FCHRFLG
whole    = DIGRT                ; a power of ten

        .segment "FLOAT_FUNCTIONS"
        origin EXP

        entry
        with FLD1R, log10_of_e
        jsr FMUL
        bcs failed

; 10^x is 10^whole times the square of 10^(rest/2), where `whole` is x rounded, or 0 below 1.
        entry_at EXP10
        ldx #0
        stx whole
        lda FR0
        sta negative
        and #<~SIGN
        sta FR0
        cmp #BIAS
        bcc @rest
        cmp #BIAS+4
        bcs failed
        with FST0R, FPSCR
        jsr FPI
        lda FR0+1
        bne failed
        lda FR0
        sta whole
        jsr IFP
        jsr FMOVE
        with FLD0R, FPSCR
        jsr FSUB

@rest:  lda #root_terms
        with PLYEVL, root_of_power
        jsr square
        lda whole
        beq :+
        bmi failed
        jsr load_power
        jsr FMUL
:       bit negative
        bpl done
        jsr FMOVE
        with FLD0R, one
        jmp FDIV

failed: sec
done:   rts

square: jsr FMOVE
        jmp FMUL

; 10^(x/2) for x from -0.5 to 1.
        at $DE4D
root_of_power:
        real "+1.794190000", -5
        real "+5.733050000", -5
        real "+5.547662000", -4
        real "+3.219622700", -3
        real "+1.686030360", -2
        real "+7.320327410", -2
        real "+2.543345675", -1
        real "+6.627373050", -1
        real "+1.151292550", 0
        real "+9.999999999", -1
root_terms = (* - root_of_power)/FLOAT_SIZE

; BASIC uses the constants and the routine at the unnamed addresses from here on.
        at $DE89
log10_of_e:
        real "+4.342944819", -1
one:    real "+1.000000000", 0

; FR0 becomes (FR0-c)/(FR0+c), for the c at X (low) and Y.
        entry_at $DE95
ratio:  sty FPTR2+1
        stx FPTR2
        with FST0R, PLYARG
        jsr @load
        jsr FADD
        with FST0R, FPSCR
        with FLD0R, PLYARG
        jsr @load
        jsr FSUB
        with FLD1R, FPSCR
        jmp FDIV
@load:  ldy FPTR2+1
        ldx FPTR2
        jmp FLD1R

        entry_at LOG
        jmp natural_log

; x is 10^whole times an m from 1 to 10, and log m is 0.5 + log (m/sqrt 10).
        entry_at LOG10
        sec
        lda FR0
        beq @done
        bmi @done
        sbc #BIAS
        ldx FR0+1
        cpx #$10
        rol a
        sta whole
        jsr load_power
        jsr FDIV
        with ratio, root_of_ten
        with FST0R, FPSCR
        jsr square
        lda #log_terms
        with PLYEVL, log_of_ratio
        with FLD1R, FPSCR
        jsr FMUL
        with FLD1R, half
        jsr FADD
        jsr FMOVE
        jsr load_whole
        jmp FADD
@done:  rts

natural_log:
        jsr LOG10
        bcs :+
        with FLD1R, log10_of_e
        jmp FDIV
:       rts

; Into FR0.
load_whole:
        ldx #0
        stx FR0+1
        lda whole
        sta FR0
        bpl :+
        txa
        sec
        sbc whole
        sta FR0
:       jsr IFP
        lda whole
        and #SIGN
        ora FR0
        sta FR0
        rts

        at $DF66
root_of_ten:
        real "+3.162277660", 0
half:   real "+5.000000000", -1

; log10((1+z)/(1-z))/z, in powers of z^2.
log_of_ratio:
        real "+4.915571108", -1
        real "-5.170494708", -1
        real "+3.920576195", -1
        real "-4.396303550", -2
        real "+1.009301264", -1
        real "+9.390804600", -2
        real "+1.242584742", -1
        real "+1.737120608", -1
        real "+2.895297117", -1
        real "+8.685889644", -1
log_terms = (* - log_of_ratio)/FLOAT_SIZE

; atan(z)/z, in powers of z^2 up to 1. Then pi/4.
        at $DFAE
        real "+1.605444900", -3
        real "-9.568384500", -3
        real "+2.687994160", -2
        real "-4.927890800", -2
        real "+7.031520000", -2
        real "-8.922912440", -2
        real "+1.108400911", -1
        real "-1.428315604", -1
        real "+1.999987744", -1
        real "-3.333333113", -1
        real "+9.999999999", -1
        real "+7.853981634", -1

        .segment "FLOAT_SHARED"

; FR1 becomes 10^whole, for a signed `whole`.
load_power:
        with FLD1R, one
        lda whole
        eor #SIGN               ; adds twice the bias
        lsr a
        sta FR1
        bcc :+
        lda #$10
        sta FR1+1
:       rts

; PLYEVL: a polynomial in FR0. Its A coefficients are at X (low) and Y, top power first.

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
