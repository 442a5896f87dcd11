; Printing strings, characters and numbers. D takes a channel first; E ends the line.

        .include "actionc/runtime/runtime.inc"

; Moves the word in A and X to X and Y, and puts the default channel before it.
routine OnDevice
        stx ARG+2
        tax
        ldy ARG+2
        lda DEVICE
        rts

routine PrintE, $A46C
        jsr OnDevice
continued PrintDE, $A473
        jsr SelectString
        beq @empty
        ldy #CIO_PUT_LINE
        jmp Command
@empty: lda #EOL
        ldy #CIO_PUT_BYTES
        jmp Command

routine PutE, $A4CC
        lda #EOL
continued Put, $A4CE
        tax
        lda DEVICE
continued PutD, $A4D1
        stx ARG+1
        jsr SelectChannel
        lda ARG+1
        ldy #CIO_PUT_BYTES
        jmp ByteCommand

routine PrintBE, $A4EC
        ldx #0
continued PrintCE, $A4EE
        jsr OnDevice
        jmp PrintCDE

routine PrintBDE, $A508
        ldy #0
continued PrintCDE, $A50A
        pha
        jsr PrintCD
        pla
continued PutDE, $A4DA
        ldx #EOL
        jmp PutD

routine PrintIE, $A536
        jsr OnDevice
continued PrintIDE, $A53C
        pha
        jsr PrintID
        pla
        jmp PutDE

routine PrintI, $A512
        jsr OnDevice
continued PrintID, $A519
        pha
        jsr UseDigits
        jsr StrI
        jmp PrintDigits

routine PrintB, $A4E4
        ldx #0
continued PrintC, $A4E6
        jsr OnDevice
        jmp PrintCD

routine PrintBD, $A4F4
        ldy #0
continued PrintCD, $A4F6
        pha
        jsr UseDigits
        jsr StrC
; The channel is on the stack.
continued PrintDigits
        pla
        ldx Digits
        ldy Digits+1
        jmp PrintD

; Turns the number in X and Y into the arguments that write it to Digits.
routine UseDigits
        lda Digits+1
        sta ARG+3
        txa
        sty ARG+1
        ldx ARG+1
        ldy Digits
        rts

routine Digits
        .addr @text
@text:  .res 7

routine Print, $A47F
        jsr OnDevice
continued PrintD, $A486
        jsr SelectString
        beq @empty
        ldy #CIO_PUT_BYTES
        jmp Command
@empty: rts
