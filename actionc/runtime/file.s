; Opening and closing channels, and the special commands.

        .include "actionc/runtime/runtime.inc"

NAME_LIMIT = 127

routine Open, $A444
        pha
        jsr SelectString
        pla
        tay
        lda #0
        sta EOF,y
        cmp ICBLL,x
        bne @named
        rts
@named: lda ARG+3
        sta ICAX1,x
        lda ARG+4
        sta ICAX2,x
        lda #CIO_OPEN
; Command A, on a name that SelectString has set. DOS reads on to a line end, and a string has
; none, so it gets a copy that has.
continued NamedCommand
        pha
        ldy ICBLL,x
        bpl @fits
        ldy #NAME_LIMIT
@fits:  lda #EOL
@copy:  sta NAME,y
        lda (ARG+1),y
        dey
        bpl @copy
        lda #<NAME
        sta ICBAL,x
        lda #>NAME
        sta ICBAH,x
        pla
        tay
        jmp Command

routine Close, $A479
        jsr SelectChannel
        ldy #CIO_CLOSE
        jmp Command

routine XIO, $A4DE
        sty ARG
        ldx ARG+5
        ldy ARG+6
        jsr SelectString
        beq @done
        lda ARG+3
        beq @command
        sta ICAX1,x
        lda ARG+4
        sta ICAX2,x
@command:
        lda ARG
        cmp #CIO_OPEN
        beq @named
        cmp #CIO_CLOSE
        bcs @named
        tay                     ; the string is data
        jmp Command
@named: jmp NamedCommand
@done:  rts

routine Note, $A60D
        stx ARG+1
        sty ARG+2
        jsr SelectChannel
        ldy #3
@save:  lda ARG+1,y
        pha
        dey
        bpl @save
        ldy #CIO_NOTE
        jsr Command
        ldy #0
@restore:
        pla
        sta ARG+1,y
        iny
        cpy #4
        bne @restore
        ldy #0
        lda ICAX5,x
        sta (ARG+3),y
        lda ICAX3,x
        sta (ARG+1),y
        iny
        lda ICAX4,x
        sta (ARG+1),y
        rts

routine Point, $A634
        stx ARG+1
        jsr SelectChannel
        lda ARG+1
        sta ICAX3,x
        tya
        sta ICAX4,x
        lda ARG+3
        sta ICAX5,x
        ldy #CIO_POINT
        jmp Command
