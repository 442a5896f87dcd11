; Drawing, all of it through the OS's screen handler on channel 6.

        .include "actionc/runtime/runtime.inc"

COLOR_REGISTERS = 5

routine Graphics, $A654
        pha
        lda #0
        jsr Close
        lda #OPEN_UPDATE
        sta ARG+3
        lda #0
        sta ARG+4
        ldx @editor
        ldy @editor+1
        jsr Open
        lda #SCREEN
        jsr Close
        pla
        tax
        and #OPEN_WINDOW|OPEN_NO_CLEAR
        eor #OPEN_UPDATE|OPEN_WINDOW
        sta ARG+3
        stx ARG+4
        ldy ScreenName+1
        ldx ScreenName
        lda #SCREEN
        jmp Open
@editor:
        .addr @name
@name:  .byte 2, "E:"

routine ScreenName
        .addr @name
@name:  .byte 2, "S:", EOL

routine Position, $A6AE
        sty OLDROW
        sta OLDCOL
        stx OLDCOL+1
continued MoveCursor
        sty ROWCRS
        sta COLCRS
        stx COLCRS+1
        rts

routine Locate, $A6BB
        jsr Position
        lda #SCREEN
        jmp GetD

routine Plot, $A6C3
        jsr MoveCursor
        ldx COLOR
        lda #SCREEN
        jmp PutD

routine DrawTo, $A68C
        jsr PrepareLine
        ldy #CIO_DRAW
        jmp Command

routine Fill, $A6E9
        jsr PrepareLine
        ldy #CIO_FILL
        jmp Command

routine PrepareLine
        jsr MoveCursor
        lda COLOR
        sta ATACHR
        lda #SCREEN
        ldx ScreenName
        ldy ScreenName+1
        jmp SelectString

routine SetColor, $A6CE
        cmp #COLOR_REGISTERS
        bcs @done
        sty ARG+2
        tay
        txa
    .repeat 4
        asl a
    .endrepeat
        eor ARG+2               ; keep the hue's four bits, and take the luminance's others
        and #$F0
        eor ARG+2
        sta COLOR0,y
        sta COLPF0,y
@done:  rts
