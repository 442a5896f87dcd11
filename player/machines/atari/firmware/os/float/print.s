; FASC: writes FR0 as text, with bit 7 set on the last character, and points INBUFF at it.
; From 0.01 to 9999999999 the form is plain. Otherwise it has an exponent.
;
; All ten digits and the point go to LBUFF, after a 0, and the text is then cut out of them.
; Assemblers pad their line numbers with the zeros that are left in front.
;
;       123 is  0 0123.000000  and its text starts at LBUFF+1.

.include "player/machines/atari/firmware/os/float/float.inc"

LAST = $80

text  = LBUFF-1                 ; Y counts from here
point = ZTEMP4                  ; how many of the ten digits come before it
power = EEXP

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
