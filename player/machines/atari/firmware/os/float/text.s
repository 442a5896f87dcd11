; Reading and writing numbers as text.

.include "player/machines/atari/firmware/os/float/float.inc"

.import skip_blanks, peek_digit, shift_digit_left

; AFP: reads the number at INBUFF+CIX into FR0, and leaves CIX after it.
; If there is none, FR0 stays as it was and CIX is after the character at fault.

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

; FASC: writes FR0 as text, with bit 7 set on the last character, and points INBUFF at it.
; From 0.01 to 9999999999 the form is plain. Otherwise it has an exponent.
;
; All ten digits and the point go to LBUFF, after a 0, and the text is then cut out of them.
; Assemblers pad their line numbers with the zeros that are left in front.
;
;       123 is  0 0123.000000  and its text starts at LBUFF+1.

LAST = $80

text  = LBUFF-1                 ; Y counts from here
point = ZTEMP4                  ; how many of the ten digits come before it

        .segment "FLOAT_PRINT"
        origin FASC

        entry
        jsr INTLBF
        ldy #0
        lda #'0'
        jsr write
        ldx FR0
        bne :+
        lda #'0'|LAST
        jmp write

:       txa
        and #<~SIGN
        sec
        sbc #BIAS-1
        asl a
        cmp #2*PAIRS+1
        bcs scientific
        sta point
        jsr write_digits

finish: lda text,y
        ora #LAST
        sta text,y
        lda point
        bne :+
        dec INBUFF              ; to the 0 before the point
        bne @sign
:       lda FR0+1
        cmp #$10
        bcs @sign
        inc INBUFF
@sign:  bit FR0
        bpl :+
        dec INBUFF
        ldy #0
        lda #'-'
        sta (INBUFF),y
:       rts

; A is the power of ten of the first pair, plus 2. The whole of that pair is always written.
scientific:
        ldx #1
        ldy FR0+1
        cpy #$10
        bcs :+
        inx
:       stx point
        sec
        sbc point
        sta power
        jsr write_digits
        cpy #1
        bne :+
        ldy #3
:       iny
        lda #'E'
        sty CIX
        jsr write
        lda #'+'
        ldx power
        bpl :+
        sec
        lda #0
        sbc power
        tax
        lda #'-'
:       jsr write
        txa
        ldx #'0'-1
        sec
:       inx
        sbc #10
        bcs :-
        adc #'0'+10
        sta text+1,y
        txa
        jsr write
        bne finish

        .segment "FLOAT_SHARED"

; Leaves Y at the last character that is not a zero or the point at the end.
write_digits:
        ldy #1
        ldx #<-PAIRS
        jsr write_any_point
:       lda FR0+FLOAT_SIZE,x
        lsr a
        lsr a
        lsr a
        lsr a
        jsr write_digit
        lda FR0+FLOAT_SIZE,x
        and #$0F
        jsr write_digit
        inx
        bne :-

:       dey
        lda text,y
        cmp #'0'
        beq :-
        cmp #'.'
        bne :+
        dey
:       rts

write_digit:
        ora #'0'
        jsr write
write_any_point:
        dey
        cpy point
        beq :+
        iny
        rts
:       iny
        lda #'.'
write:  sta text,y
        iny
        rts
