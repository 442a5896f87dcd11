; Add, subtract, multiply and divide: FR0 with FR1, into FR0. Loads and stores follow.

.include "player/machines/atari/firmware/os/float/float.inc"

.export skip_blanks, peek_digit, shift_digit_left

SMALLEST = BIAS-49              ; 1E-98
LARGEST  = BIAS+48              ; 9.999999999E+97

gap      = ZTEMP4
head     = EEXP                 ; the result's sign and exponent
count    = ZTEMP1
pair     = FRX
tenfold  = FR2                  ; FR1's digits times ten

        .segment "FLOAT_ARITHMETIC"
        origin ZFR0

        entry
        ldx #FR0
        entry_at ZF1
        ldy #FLOAT_SIZE
        entry_at $DA48          ; clears Y bytes from X; BASIC calls it
        lda #0
:       inx
        sta $FF,x               ; X-1, as page zero wraps
        dey
        bne :-
        rts

        entry_at INTLBF
        lda #>LBUFF
        sta INBUFF+1
        lda #<LBUFF
        sta INBUFF
        rts

; Doubles the word at ZTEMP4, whose high byte comes first. Assemblers call it.
        entry_at $DA5A
        asl ZTEMP4+1
        rol ZTEMP4
        rts

        entry_at FSUB
        lda #SIGN
        eor FR1
        sta FR1

        entry_at FADD
        lda #<~SIGN
        and FR1
        sta gap
        lda #<~SIGN
        and FR0
        sec
        sbc gap
        beq @aligned
        bcc @exchange
        cmp #PAIRS
        bcs @done               ; FR1 is too small to matter
        jsr align
@aligned:
        sed
        ldx #PAIRS
        lda FR0
        eor FR1
        bmi @subtract
        clc
:       lda FR1,x
        adc FR0,x
        sta FR0,x
        dex
        bne :-
        bcc @done
        jsr shift_pair_right
        inc FR0+1
        inc FR0
@done:  jmp NORMALIZE

@subtract:
        sec
:       lda FR0,x
        sbc FR1,x
        sta FR0,x
        dex
        bne :-
        bcs @done
        jsr negate
        jmp NORMALIZE

@exchange:
        ldx #FLOAT_SIZE-1
:       ldy FR0,x
        lda FR1,x
        sty FR1,x
        sta FR0,x
        dex
        bpl :-
        bmi FADD

; The multiplier waits in FRE, and leaves pair by pair as the product's low half comes in.
        entry_at FMUL
        clc
        lda FR0
        beq @done
        lda FR1
        bne :+
        jmp zero
:       and #<~SIGN
        sta head
        lda FR0
        and #<~SIGN
        adc head
        sec
        sbc #BIAS-1
        cmp #SIGN
        bcs @done
        jsr start_long_sum
        ldx #PAIRS
:       lda FR0,x
        sta FRE,x
        dex
        bne :-
        jsr ZFR0
        jsr multiply_pairs
        jmp end_long_sum
@done:  rts

; Long division. FR0 is the remainder, and six pairs of the quotient gather in FRE.
        entry_at FDIV
        sec
        lda FR1
        beq @done
        and #<~SIGN
        sta head
        clc
        lda FR0
        beq @done
        and #<~SIGN
        adc #BIAS
        sec
        sbc head
        cmp #SIGN
        bcs @done
        ldx FR1+1               ; minus zero would go into the remainder for ever
        bne :+
        jmp zero
:       jsr start_long_sum
        pace 1225
        pace 1225
        stx count
@pair:  lda #0
        sta pair
        lda #$10
        ldy #tenfold
        jsr count_times
        lda #$01
        ldy #FR1
        jsr count_times
        jsr shift_pair_left
        ldx count
        lda pair
        sta FRE,x
        inc count
        cpx #FLOAT_SIZE-1
        bne @pair
        ldx #<-FLOAT_SIZE
:       lda FRE+FLOAT_SIZE,x
        sta FRE+1,x
        inx
        bne :-
        jmp end_long_sum
@done:  rts

; BASIC calls these two.
        entry_at $DBA1
skip_blanks:
        lda #' '
        ldy CIX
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

; Multiplies the five pairs that follow X by ten. The digit that falls out is left in A.
shift_digit_left:
        lda #$10                ; its bit reaches the carry after four shifts
:       asl PAIRS,x
        .repeat PAIRS-1, byte
        rol PAIRS-1-byte,x
        .endrepeat
        rol a
        bcc :-
        rts

; The two pair shifts leave the byte that they empty 0.
shift_pair_left:
        ldx #<-PAIRS
:       lda FR0+PAIRS+1,x
        sta FR0+PAIRS,x
        inx
        bne :-
        stx FR0+PAIRS
        rts

shift_pair_right:
        ldx #PAIRS-1
:       lda FR0,x
        sta FR0+1,x
        dex
        bne :-
        stx FR0+1
        rts

; Drops leading zeros and checks the range. What is too small becomes 0.
        entry_at NORMALIZE
        lda #0
        sta FRE
pack:   cld
        clc
        lda FR0
        beq @done
        ldy #PAIRS
@next:  lda FR0+1
        bne @range
        dey
        beq zero
        dec FR0
        ldx #<-PAIRS
:       lda FRE+1,x
        sta FRE,x
        inx
        bne :-
        stx FRE
        beq @next

@range: lda FR0
        and #<~SIGN
        cmp #SMALLEST
        bcc zero
        cmp #LARGEST+1
@done:  rts

zero:   clc
        jmp ZFR0

; Shifts FR1's digits right by A pairs.
align:  tay
        clc
        adc FR1
        sta FR1
@pair:  ldx #PAIRS-1
:       lda FR1,x
        sta FR1+1,x
        dex
        bne :-
        stx FR1+1
        dey
        bne @pair
        rts

; A difference went below zero. Needs decimal mode.
negate: lda #SIGN
        eor FR0
        sta FR0
        ldx #PAIRS
        sec
:       lda #0
        sbc FR0,x
        sta FR0,x
        dex
        bne :-
        rts

; Readies a product or quotient whose exponent is A. Each first byte becomes an overflow pair.
start_long_sum:
        sta head
        lda FR0
        eor FR1
        and #SIGN
        ora head
        sta head
        ldx #PAIRS
:       lda FR1,x
        sta tenfold,x
        dex
        bne :-
        stx FR0
        stx FR1
        ldx #tenfold
        jsr shift_digit_left
        sta tenfold
        sed
        rts

end_long_sum:
        lda head
        sta FR0
        jmp pack

multiply_pairs:
        lda #PAIRS
        sta count
@pair:  lda FRE+PAIRS
        and #$0F
        ldy #FR1
        jsr add_times
        lda FRE+PAIRS
        lsr a
        lsr a
        lsr a
        lsr a
        ldy #tenfold
        jsr add_times
        ldx #2*FLOAT_SIZE-1
:       lda FR0-1,x
        sta FR0,x
        dex
        bne :-
        stx FR0
        dec count
        bne @pair
        rts

; Adds the six bytes at Y to FR0, A times.
add_times:
        sta pair
        tax
        beq @done
:       jsr add_digits
        pace 100
        dec pair
        bne :-
@done:  rts

; Takes the six bytes at Y from FR0 as often as they go, and adds A to `pair` for each time.
count_times:
        sta gap
@again: sec
        .repeat FLOAT_SIZE, byte
        lda FR0+PAIRS-byte
        sbc PAIRS-byte,y
        sta FR0+PAIRS-byte
        .endrepeat
        bcc add_digits
        clc
        lda pair
        adc gap
        sta pair
        pace 45
        beq @again

add_digits:
        clc
        .repeat FLOAT_SIZE, byte
        lda FR0+PAIRS-byte
        adc PAIRS-byte,y
        sta FR0+PAIRS-byte
        .endrepeat
        rts

; Loading and storing numbers. X (low) and Y, or else FLPTR, say where.

        .segment "FLOAT_MOVES"
        origin FLD0R

        entry
        sty FLPTR+1
        stx FLPTR
        entry_at FLD0P
        ldy #FLOAT_SIZE-1
:       lda (FLPTR),y
        sta FR0,y
        dey
        bpl :-
        rts

        entry_at FLD1R
        sty FLPTR+1
        stx FLPTR
        entry_at FLD1P
        ldy #FLOAT_SIZE-1
:       lda (FLPTR),y
        sta FR1,y
        dey
        bpl :-
        rts

        entry_at FST0R
        sty FLPTR+1
        stx FLPTR
        entry_at FST0P
        ldy #FLOAT_SIZE-1
:       lda FR0,y
        sta (FLPTR),y
        dey
        bpl :-
        rts

        entry_at FMOVE
        ldx #FLOAT_SIZE-1
:       lda FR0,x
        sta FR1,x
        dex
        bpl :-
        rts
