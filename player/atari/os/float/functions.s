; Powers and logarithms of FR0. The coefficients are least-squares fits.

.include "player/atari/os/float/float.inc"

negative = FCHRFLG
whole    = DIGRT                ; a power of ten

        .segment "FLOAT_FUNCTIONS"
        origin EXP

        entry
        with FLD1R, log10_of_e
        jsr FMUL
        bcs done

; 10^x is 10^whole times the square of 10^(fraction/2).
        entry_at EXP10
        lda FR0
        sta negative
        and #<~SIGN
        sta FR0
        cmp #BIAS+1
        bcs out_of_range
        ldx #0
        cmp #BIAS
        bcc :+
        lda FR0+1
        stx FR0+1
        jsr from_bcd
        pha
        jsr NORMALIZE
        pla
        tax
:       stx whole
        lda #root_terms
        with PLYEVL, root_of_power
        jsr FMOVE
        jsr FMUL
        with FLD1R, one
        lda whole
        lsr a
        bcc :+
        ldx #$10
        stx FR1+1
:       clc
        adc #BIAS
        sta FR1
        jsr FMUL
        bcs out_of_range
        bit negative
        bpl done
        jsr FMOVE
        with FLD0R, one
        jmp FDIV

out_of_range:
        bit negative
        bpl done
        jsr ZFR0
        clc
done:   rts

; Each ten was counted as sixteen.
from_bcd:
        sta ZTEMP1
        and #$F0
        lsr a
        lsr a
        sta ZTEMP1+1
        lsr a
        adc ZTEMP1+1
        eor #$FF
        sec
        adc ZTEMP1
        rts

one:    real "+1.000000000", 0

; 10^(x/2) for x from 0 to 1. It starts just under 1, as programs expect of Atari's.
root_of_power:
        real "+1.359283850", -4
        real "+4.123916610", -4
        real "+3.357027360", -3
        real "+1.678456630", -2
        real "+7.322694580", -2
        real "+2.543306654", -1
        real "+6.627375952", -1
        real "+1.151292540", 0
        real "+9.999999999", -1
root_terms = (* - root_of_power)/FLOAT_SIZE

; BASIC uses the constants and the routine at the unnamed addresses from here on.
        at $DE89
log10_of_e:
        real "+4.342944819", -1

; FR0 becomes (FR0-c)/(FR0+c), for the c at X (low) and Y.
        entry_at $DE95
ratio:  stx FPTR2
        sty FPTR2+1
        with FST0R, PLYARG
        jsr @load
        jsr FADD
        with FST0R, FPSCR
        with FLD0R, PLYARG
        jsr @load
        jsr FSUB
        with FLD1R, FPSCR
        jmp FDIV
@load:  ldx FPTR2
        ldy FPTR2+1
        jmp FLD1R

        entry_at LOG
        jmp natural_log

; x is 10^whole times an m between 0.31 and 3.2, so that a logarithm near 0 keeps its digits.
        entry_at LOG10
        sec
        lda FR0
        beq @done
        bmi @done
        jsr split_power
        with ratio, one
        with FST0R, FPSCR
        jsr FMOVE
        jsr FMUL
        lda #log_terms
        with PLYEVL, log_of_ratio
        with FLD1R, FPSCR
        jsr FMUL
        jsr FMOVE
        lda #0
        sta FR0+1
        sec
        sbc whole
        bmi :+
        sta FR0
        jsr IFP
        lda FR0
        ora #SIGN
        sta FR0
        jmp FADD
:       lda whole
        sta FR0
        jsr IFP
        jmp FADD
@done:  rts

natural_log:
        jsr LOG10
        bcs :+
        with FLD1R, log10_of_e
        jmp FDIV
:       rts

        at $DF6C
        real "+5.000000000", -1

; log10((1+z)/(1-z))/z, in powers of z^2 up to 0.2725.
log_of_ratio:
        real "+1.725206788", -1
        real "-1.772041280", -2
        real "+8.954983390", -2
        real "+7.516734570", -2
        real "+9.686986860", -2
        real "+1.240656524", -1
        real "+1.737182366", -1
        real "+2.895296514", -1
        real "+8.685889638", -1
log_terms = (* - log_of_ratio)/FLOAT_SIZE

; atan(z)/z, in powers of z^2 up to 1. Then pi/4.
        at $DFAE
        real "+1.098758045", -3
        real "-7.241057654", -3
        real "+2.237196300", -2
        real "-4.448586220", -2
        real "+6.726496440", -2
        real "-8.804103880", -2
        real "+1.105622496", -1
        real "-1.427949660", -1
        real "+1.999964110", -1
        real "-3.333332576", -1
        real "+9.999999999", -1
        real "+7.853981634", -1

        .segment "FLOAT_SHARED"

; Takes the exponent in A.
split_power:
        sec
        sbc #BIAS
        asl a
        sta whole
        lda #BIAS
        sta FR0
@next:  lda FR0+1
        cmp #$03
        bcc @done
        bne @tenth
        lda FR0+2
        cmp #$17
        bcc @done
@tenth: inc whole
        with FLD1R, a_tenth
        jsr FMUL
        lda FR0
        cmp #BIAS
        beq @next
@done:  rts

a_tenth:
        real "+1.000000000", -1
