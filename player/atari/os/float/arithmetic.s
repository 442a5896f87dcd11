; Add, subtract, multiply and divide: FR0 with FR1, into FR0.

.include "player/atari/os/float/float.inc"

.export skip_blanks, peek_digit, clear_extension, shift_digit_right, pack

SMALLEST = BIAS-49              ; 1E-98
LARGEST  = BIAS+48              ; 9.999999999E+97

exponent = EEXP
count    = ZTEMP1

        .segment "FLOAT_ARITHMETIC"
        origin ZFR0

        entry
        ldx #FR0
        entry_at ZF1
        ldy #FLOAT_SIZE
        entry_at $DA48          ; clears Y bytes from X; BASIC calls it
        lda #0
:       sta 0,x
        inx
        dey
        bne :-
        rts

        entry_at INTLBF
        store_word INBUFF, LBUFF
        rts

        entry_at FSUB
        lda FR1
        eor #SIGN
        sta FR1

        entry_at FADD
        jsr order_by_size
        lda FR0
        eor FR1
        php
        jsr align
        jsr unpack
        sta exponent
        plp
        sed
        bmi :+
        jsr add_digits
        jmp carry_and_pack
:       jsr subtract_digits
        lda exponent
        jmp pack

; Exchanges the two if FR1 has the greater magnitude.
order_by_size:
        lda FR0
        asl a
        sta count
        lda FR1
        asl a
        cmp count
        bne @known
        ldx #<-PAIRS
:       lda FR1+FLOAT_SIZE,x
        cmp FR0+FLOAT_SIZE,x
        bne @known
        inx
        bne :-
@known: bcc @done
        ldx #FLOAT_SIZE-1
:       lda FR0,x
        ldy FR1,x
        sta FR1,x
        sty FR0,x
        dex
        bpl :-
@done:  rts

; The multiplier waits in FRE, and leaves digit by digit as the product's low half comes in.
        entry_at FMUL
        jsr unpack_both
        clc
        adc FR1
        sec
        sbc #BIAS-1
        bcs :+
        lda #0
:       sta exponent
        ldx #PAIRS-1
:       lda FR0+1,x
        sta FRE,x
        dex
        bpl :-
        jsr ZFR0
        lda #2*PAIRS
        sta count
        sed
@digit: lda FRE+PAIRS-1
        and #$0F
        beq :++
        tay
:       jsr add_digits
        dey
        bne :-
:       jsr shift_digit_right
        dec count
        bne @digit
        lda exponent
        jmp pack

; Long division. FR0 is the remainder, and twelve digits gather in FR2.
        entry_at FDIV
        sec
        lda FR1+1
        beq @done
        jsr unpack_both
        clc
        adc #BIAS
        sec
        sbc FR1
        bcs :+
        lda #0
:       sta exponent
        jsr shift_digit_right
        lda #2*FLOAT_SIZE
        sta count
        sed
@digit: ldx #FR2+FLOAT_SIZE-1
        jsr shift_digit_left
        dec FR2+FLOAT_SIZE-1
:       inc FR2+FLOAT_SIZE-1
        jsr subtract_digits
        bcs :-
        jsr add_digits
        ldx #FR0+FLOAT_SIZE-1
        jsr shift_digit_left
        lda FRE                 ; the one digit that there is to bring down
        lsr a
        lsr a
        lsr a
        lsr a
        ora FR0+PAIRS
        sta FR0+PAIRS
        lda #0
        sta FRE
        dec count
        bne @digit
        ldx #FLOAT_SIZE-1
:       lda FR2,x
        sta FR0+1,x
        dex
        bpl :-
        lda exponent
        jmp pack
@done:  rts

; BASIC calls these two.
        entry_at $DBA1
skip_blanks:
        ldy CIX
        lda #' '
:       cmp (INBUFF),y
        bne :+
        iny
        bne :-
:       sty CIX
        rts

; The character at CIX less '0', into A. Carry is set unless it is a digit.
        entry_at $DBAF
peek_digit:
        ldy CIX
        lda (INBUFF),y
        sec
        sbc #'0'
        cmp #10
        rts

; Multiplies the six bytes that end at X by ten.
shift_digit_left:
        ldy #4
:       asl 0,x
        .repeat FLOAT_SIZE-1, byte
        rol <(-1-byte),x
        .endrepeat
        dey
        bne :-
        rts

; Once unpacked, FR0's first byte is an overflow pair.
shift_digit_right:
        ldy #4
:       lsr FR0
        .repeat 2*PAIRS, byte
        ror FR0+1+byte
        .endrepeat
        dey
        bne :-
        rts

        entry_at NORMALIZE
        jsr unpack

; Makes a number of the digits in FR0 and FRE, the exponent in A, and result_sign.
pack:   cld
        tay
        lda #FLOAT_SIZE
        sta count
@shift: lda FR0+1
        bne @range
        dec count
        beq @zero
        tya
        beq @zero
        dey
        ldx #<-FLOAT_SIZE
:       lda FRE+2,x
        sta FRE+1,x
        inx
        bne :-
        beq @shift

@range: cpy #SMALLEST
        bcc @zero
        tya
        ora result_sign
        sta FR0
        cpy #LARGEST+1
        rts
@zero:  jsr ZFR0
        clc
        rts

carry_and_pack:
        lda FR0
        beq :+
        jsr shift_digit_right
        jsr shift_digit_right
        inc exponent
:       lda exponent
        jmp pack

; Leaves only magnitudes, and the sign of a product. A is FR0's exponent.
unpack_both:
        lda FR1
        and #SIGN
        eor FR0
        sta FR0
        asl FR1
        lsr FR1

; Takes the sign and exponent (into A) off FR0.
unpack: jsr clear_extension
        ldx FR0
        sta FR0
        txa
        and #SIGN
        sta result_sign
        txa
        and #<~SIGN
        rts

clear_extension:
        ldx #FRE
        jmp ZF1

; Shifts FR1's digits right until its exponent would be FR0's.
align:  sec
        lda FR0
        sbc FR1
        and #<~SIGN
        beq @done
        cmp #PAIRS
        bcc :+
        lda #PAIRS
:       tay
@pair:  ldx #PAIRS-1
:       lda FR1,x
        sta FR1+1,x
        dex
        bne :-
        stx FR1+1
        dey
        bne @pair
@done:  rts

; These two need decimal mode, and keep Y.
add_digits:
        clc
        ldx #PAIRS
:       lda FR0,x
        adc FR1,x
        sta FR0,x
        dex
        bne :-
        txa
        adc FR0
        sta FR0
        rts

subtract_digits:
        sec
        ldx #PAIRS
:       lda FR0,x
        sbc FR1,x
        sta FR0,x
        dex
        bne :-
        lda FR0
        sbc #0
        sta FR0
        rts
