; AFP: reads the number at INBUFF+CIX into FR0, and leaves CIX after it.
; If there is none, FR0 stays as it was and CIX is after the character at fault.

.include "player/machines/atari/firmware/os/float/float.inc"

.import skip_blanks, peek_digit, shift_digit_left

KEPT_DIGITS = 9

power       = EEXP              ; signed: the number is its kept digits times 10^power
sign        = NSIGN
after_point = DIGRT             ; 0 or -1
room        = FCHRFLG           ; for this many more digits
digit       = FRE
mark        = FRX

        .segment "FLOAT_PARSE"
        origin AFP

        entry
        jsr skip_blanks
        jsr read_sign
        sta sign
        lda #0
        sta power
        sta after_point
        jsr next_digit
        bcc :+
        inc CIX
        rts

:       pha
        jsr ZFR0
        lda #KEPT_DIGITS
        sta room
        pla
:       jsr take_digit
        inc CIX
        jsr next_digit
        bcc :-

        jsr read_exponent
        lda power
        eor #SIGN               ; adds twice the bias
        lsr a
        php
        clc
        adc #PAIRS-1
        sta FR0
        plp
        bcc :+
        jsr times_ten
:       jsr NORMALIZE
        bcs :+
        lda FR0
        ora sign
        sta FR0
:       rts

; As peek_digit, but it steps over the first point.
next_digit:
        jsr peek_digit
        bcc @done
        eor #<('.'-'0')
        ora after_point
        bne @done
        dec after_point
        inc CIX
        jmp peek_digit
@done:  rts

; Returns SIGN or 0 in A.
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
        rts

take_digit:
        sta digit
        ldx room
        bne :+
        inc power
        jmp @count
:       cpx #KEPT_DIGITS
        bne :+
        tax
        beq @count              ; a leading zero
:       dec room
        jsr times_ten
        lda digit
        ora FR0+PAIRS
        sta FR0+PAIRS
@count: lda after_point

add_to_power:
        clc
        adc power
        sta power
        rts

times_ten:
        ldx #FR0
        jmp shift_digit_left

        .segment "FLOAT_SHARED"

; An E without digits is not part of the number. Nor, on an Atari, is one that comes to 0 with the
; whole digits that were dropped: 1E0 and 1234567890E-1 both end before the E.
read_exponent:
        ldy CIX
        lda (INBUFF),y
        cmp #'E'
        bne @done
        sty mark
        inc CIX
        jsr read_sign
        sta ESIGN
        jsr peek_digit
        bcc :+
@none:  lda mark
        sta CIX
@done:  rts

:       sta digit
        inc CIX
        jsr peek_digit
        bcs :+
        inc CIX
        ldx #10
@ten:   adc digit
        dex
        bne @ten
        sta digit
:       lda digit
        bit ESIGN
        bpl :+
        lda #0
        sec
        sbc digit
:       ldx power               ; above 0, it counts the dropped digits
        tay
        jsr add_to_power
        cpx #SIGN
        bcc :+
        tya
:       tax
        beq @none
        rts
