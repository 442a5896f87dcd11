; Numbers to text and back. The OS's floating point is not used.

        .include "actionc/runtime/runtime.inc"

NUMBER = ARG
STRING = ARG+2
LENGTH = ARG+4
MINUS  = ARG+5

routine StrI, $A55B
        cpx #$80
        bcs @negative
        jmp StrC
@negative:
        sty STRING
        jsr Negate
        pha
        ldy #1
        lda #'-'
        sta (STRING),y
        pla
        jmp AppendDigits

routine StrB, $A544
        sty STRING+1
        stx STRING
        ldy STRING
        ldx #0
continued StrC, $A54C
        sty STRING
        ldy #0
; Writes the number in A and X after the Y characters that STRING has so far.
continued AppendDigits
        sta NUMBER
        stx NUMBER+1
        lda #0                  ; the digits come last first, and wait on the stack above this
        pha
@digit: lda #0
        ldx #16
@bit:   asl NUMBER
        rol NUMBER+1
        rol a
        cmp #10
        bcc @next
        sbc #10
        inc NUMBER
@next:  dex
        bne @bit
        ora #'0'
        pha
        lda NUMBER
        ora NUMBER+1
        bne @digit
        pla
@write: iny
        sta (STRING),y
        pla
        bne @write
        tya
        sta (STRING,x)          ; X is 0
        rts

; Also ValB and ValI.
routine ValC, $A59A
        sta STRING
        stx STRING+1
        ldy #0
        sty NUMBER
        sty NUMBER+1
        sty MINUS
        lda (STRING),y
        sta LENGTH
@blank: jsr @read
        cmp #' '
        beq @blank
        cmp #'-'
        bne @digit
        dec MINUS
@more:  jsr @read
@digit: eor #'0'
        cmp #10
        bcs @end
        pha
        lda NUMBER              ; times four, plus itself, times two
        ldx NUMBER+1
        jsr @double
        jsr @double
        jsr @add
        txa
        clc
        adc NUMBER+1
        sta NUMBER+1
        jsr @double
        pla
        jsr @add
        jmp @more

@end:   lda NUMBER
        bit MINUS
        bpl @done
        ldx NUMBER+1
        jsr Negate
        sta NUMBER
        stx NUMBER+1
@done:  rts

@read:  lda #EOL
        cpy LENGTH
        beq @done
        iny
        lda (STRING),y
        rts

@double:
        asl NUMBER
        rol NUMBER+1
        rts

@add:   clc
        adc NUMBER
        sta NUMBER
        bcc @done
        inc NUMBER+1
        rts
