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
        sta ARG+4
        and #OPEN_WINDOW|OPEN_NO_CLEAR
        eor #OPEN_UPDATE|OPEN_WINDOW
        sta ARG+3
        lda #SCREEN
        ldx ScreenName
        ldy ScreenName+1
        jmp Open
@editor:
        .addr @name
@name:  .byte 2, "E:"

routine ScreenName
        .addr @name
@name:  .byte 2, "S:", EOL

routine Position, $A6AE
        sta OLDCOL
        stx OLDCOL+1
        sty OLDROW
continued MoveCursor
        sta COLCRS
        stx COLCRS+1
        sty ROWCRS
        rts

routine Locate, $A6BB
        jsr Position
        lda #SCREEN
        jmp GetD

routine Plot, $A6C3
        jsr MoveCursor
        lda #SCREEN
        ldx COLOR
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
        sta ARG
        tya
        and #$0F
        sta ARG+2
        txa
        asl a
        asl a
        asl a
        asl a
        ora ARG+2
        ldx ARG
        sta COLOR0,x
        sta COLPF0,x
@done:  rts
