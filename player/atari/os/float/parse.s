; AFP: reads the number at INBUFF+CIX into FR0, and leaves CIX after it.

.include "player/atari/os/float/float.inc"

.import skip_blanks, peek_digit, clear_extension, shift_digit_right, pack

KEPT_DIGITS = 10

power       = ZTEMP4            ; a signed word: the number is 0.digits * 10^power
digit_count = DIGRT
after_point = NSIGN
no_digits   = FCHRFLG

        .segment "FLOAT_PARSE"
        origin AFP

        entry
        jsr ZFR0
        jsr clear_extension
        sta power
        sta power+1
        sta digit_count
        sta after_point
        jsr skip_blanks
        jsr read_sign
        sta result_sign
        sty no_digits

@next:  jsr peek_digit
        bcs :+
        jsr take_digit
        inc CIX
        bne @next
:       cmp #<('.'-'0')
        bne @end
        lda after_point
        bne @end
        dec after_point
        inc CIX
        bne @next

@end:   lda no_digits
        beq :+
        sec
        rts
:       jsr read_exponent
        lda power
        lsr a
        bcc :+
        jsr shift_digit_right
        lda #1
        jsr add_to_power
:       lda #2*(BIAS-1)
        jsr add_to_power
        lsr power+1
        ror power
        lda power
        ldx power+1
        beq :+
        lda #0                  ; far out of range, one way or the other
        cpx #$40
        bcs :+
        lda #$FF
:       jmp pack

; Returns SIGN or 0 in A, and leaves Y non-zero.
read_sign:
        ldy CIX
        lda (INBUFF),y
        ldx #SIGN
        cmp #'-'
        beq :+
        ldx #0
        cmp #'+'
        bne :++
:       inc CIX
:       txa
        ldy #1
        rts

        .segment "FLOAT_SHARED"

take_digit:
        ldx #0
        stx no_digits
        ldx digit_count
        bne :+
        tay
        bne :+
        lda after_point         ; a leading zero: -1 after the point
        jmp add_to_power

:       cpx #KEPT_DIGITS
        bcs @count
        tay
        txa
        lsr a
        tax
        tya
        bcs :+
        asl a
        asl a
        asl a
        asl a
:       ora FR0+1,x
        sta FR0+1,x
        inc digit_count
@count: ldx after_point
        inx
        txa

; A is signed.
add_to_power:
        ora #0
        bpl :+
        dec power+1
:       clc
        adc power
        sta power
        bcc :+
        inc power+1
:       rts

; An E without digits is not part of the number. Nor, on an Atari, is E0.
read_exponent:
        ldy CIX
        lda (INBUFF),y
        cmp #'E'
        bne @done
        sty ZTEMP1
        inc CIX
        jsr read_sign
        sta ESIGN
        jsr peek_digit
        bcc :+
@none:  lda ZTEMP1
        sta CIX
@done:  rts

:       sta EEXP
        inc CIX
        jsr peek_digit
        bcs :+
        inc CIX
        sta ZTEMP1+1
        lda EEXP
        asl a
        asl a
        adc EEXP
        asl a
        adc ZTEMP1+1
        sta EEXP
:       lda EEXP
        beq @none
        bit ESIGN
        bpl add_to_power
        lda #0
        sec
        sbc EEXP
        jmp add_to_power
