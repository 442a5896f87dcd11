; Printing strings, characters, numbers and formats. D takes a channel first; E ends the line.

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

routine PrintI, $A512
        jsr OnDevice
continued PrintID, $A519
        pha
        jsr UseDigits
        jsr StrI
        jmp PrintDigits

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

VALUE_BYTES = 10

; Printing uses the scratch, so the format and the values are kept here.
routine PrintF, $A3CC
        sta @fetch+1
        stx @fetch+2
        sty ARG+2
        ldx #VALUE_BYTES-1
@keep:  lda ARG+2,x
        sta @values,x
        dex
        bpl @keep
        inx
        stx @used
        stx @position
        jsr @fetch
        sta @length

@next:  jsr @read
        bcs @done
        cmp #'%'
        bne @put
        jsr @read
        bcs @done
        cmp #'E'
        beq @end_line
        cmp #'%'
        beq @put
        jsr @print_value
        jmp @next
@end_line:
        lda #EOL
@put:   jsr Put
        jmp @next

; The format's next character; or carry set, at its end.
@read:  ldx @position
        cpx @length
        bcs @done
        inx
        stx @position
@fetch: lda $FFFF,x
@done:  rts

; Any letter that is not known here prints an unsigned number.
@print_value:
        tay
        ldx @used
        cpx #VALUE_BYTES
        bcs @take               ; there are no more, and what follows them will do
        inc @used
        inc @used
@take:  lda @values,x
        pha
        lda @values+1,x
        tax
        pla
        cpy #'C'
        bne @not_character
        jmp Put
@not_character:
        cpy #'S'
        bne @not_string
        jmp Print
@not_string:
        cpy #'I'
        bne @not_signed
        jmp PrintI
@not_signed:
        cpy #'H'
        beq @hex
        jmp PrintC

@hex:   pha
        txa
        pha
        lda #'$'
        jsr Put
        pla
        jsr @hex_byte
        pla
@hex_byte:
        pha
        lsr a
        lsr a
        lsr a
        lsr a
        jsr @hex_digit
        pla
        and #$0F
@hex_digit:
        cmp #10
        bcc @decimal
        adc #'A'-'9'-2
@decimal:
        adc #'0'
        jmp Put

@values:
        .res VALUE_BYTES
@used:  .res 1
@position:
        .res 1
@length:
        .res 1
