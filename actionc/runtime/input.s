; Reading lines, numbers and characters.

        .include "actionc/runtime/runtime.inc"

NUMBER_LINE_BYTES = 19

routine InputS, $A48C
        jsr OnDevice
continued InputSD, $A493
        pha
        lda #255
        sta ARG+3
        pla
continued InputMD, $A499
        jsr SelectString
        lda ARG+3
        sta ICBLL,x
        lda ARG+1
        pha
        lda ARG+2
        pha
        ldy #CIO_GET_LINE
        jsr Command
        pla
        sta ARG+2
        pla
        sta ARG+1
        ldy ICBLL,x
        beq @store
        dey                     ; the line end stays, but is not counted
@store: tya
        ldy #0
        sta (ARG+1),y
        rts

; Also InputB and InputI.
routine InputC, $A588
        lda DEVICE
continued InputCD, $A58A
        ldx #NUMBER_LINE_BYTES
        stx ARG+3
        ldx @address
        ldy @address+1
        jsr InputMD
        lda @address
        ldx @address+1
        jmp ValC
@address:
        .addr @line
@line:  .res 1+NUMBER_LINE_BYTES

routine GetD, $A4AD
        jsr SelectChannel
        ldy #CIO_GET_BYTES
        jsr ByteCommand
        sta RESULT
        rts
