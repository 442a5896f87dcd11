; Printing by a format.

        .include "actionc/runtime/runtime.inc"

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
        cmp #'%'
        beq @put
        cmp #'E'
        bne @value
        lda #EOL
@put:   jsr Put
        jmp @next
@value: jsr @print_value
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
