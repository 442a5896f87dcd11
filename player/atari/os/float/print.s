; FASC: writes FR0 as text, with bit 7 set on the last character, and points INBUFF at it.
; The first pair of digits has its place at LBUFF, so the text starts up to two bytes from there.
; From 0.01 to 9999999999 the form is plain. Otherwise it has an exponent.

.include "player/atari/os/float/float.inc"

LAST = $80

point = CIX                     ; how many of the ten digits come before it
kept  = ZTEMP4                  ; how many to write

        .segment "FLOAT_PRINT"
        origin FASC

        entry
        jsr INTLBF
        ldy #0
        lda FR0
        beq last_digit
        jsr place_text
        lda FR0
        bpl :+
        lda #'-'
        jsr write
:       ldx #2*PAIRS            ; zeros at the end are dropped
:       stx kept
        dex
        beq :+
        jsr digit
        beq :-

:       lda FR0
        and #<~SIGN
        sec
        sbc #BIAS-1
        asl a
        cmp #2*PAIRS+1
        bcs scientific
        sta point
        tax
        bne :+
        jsr write_digit         ; "0."
        jsr write_digits
        jmp mark_last
:       jsr first_digit
        jsr write_whole_part

mark_last:
        dey
        lda (INBUFF),y
        ora #LAST
        sta (INBUFF),y
        clc
        rts

; A is the power of ten of the first pair, plus 2. The whole of that pair is always written.
scientific:
        sta EEXP
        jsr first_digit
        stx point
        inc point
        sec
        lda EEXP
        sbc point
        sta EEXP
        jsr write_first_pair
        lda #'E'
        jsr write
        lda #'+'
        ldx EEXP
        bpl :+
        sec
        lda #0
        sbc EEXP
        tax
        lda #'-'
:       jsr write
        txa
        ldx #0
        sec
:       sbc #10
        inx
        bcs :-
        adc #10
        pha
        dex
        txa
        jsr write_digit
        pla
last_digit:
        jsr write_digit
        bne mark_last

; Its index, into X.
first_digit:
        ldx #0
        jsr digit
        bne :+
        inx
:       rts

write_digit:
        ora #'0'
write:  sta (INBUFF),y
        iny
        rts

        .segment "FLOAT_SHARED"

; Moves INBUFF back for a sign and for the 0 before a point, and on past a leading zero.
place_text:
        cmp #SIGN
        bcc :+
        dec INBUFF
:       and #<~SIGN
        cmp #BIAS-1
        bne :+
        dec INBUFF
        rts
:       lda FR0+1
        cmp #$10
        bcs :+
        inc INBUFF
:       rts

write_first_pair:
        lda #2
        bne :+
write_whole_part:
        lda point
:       cmp kept
        bcc write_digits
        sta kept

; From digit X on.
write_digits:
        cpx point
        bne :+
        lda #'.'
        jsr write
:       jsr digit
        jsr write_digit
        inx
        cpx kept
        bcc write_digits
        rts

; Digit X of FR0, into A and Z. Keeps X and Y.
digit:  txa
        lsr a
        tax
        lda FR0+1,x
        bcs :+
        and #$F0                ; so that the carry stays clear
        lsr a
        lsr a
        lsr a
        lsr a
:       pha
        txa
        rol a
        tax
        pla
        and #$0F
        rts
