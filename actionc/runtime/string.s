; Comparing and copying strings: a length byte, then the text. Nothing checks sizes.

        .include "actionc/runtime/runtime.inc"

TARGET = ARG
SOURCE = ARG+2
FIRST  = ARG+4
LAST   = ARG+5

; 0 if they are equal, -1 if the first sorts first, and 255 if the second does.
routine SCompare, $A864
        sty SOURCE
        stx TARGET+1
        sta TARGET
        ldy #0
        lda (SOURCE),y
        cmp (TARGET),y
        bcc @shorter
        lda (TARGET),y
@shorter:
        tax
        beq @lengths
@next:  iny
        lda (TARGET),y
        cmp (SOURCE),y
        bne @differ
        dex
        bne @next
@lengths:
        lda (TARGET,x)          ; X is 0
        cmp (SOURCE,x)
        bne @differ
        stx RESULT+1
        stx RESULT
        txa
        rts
@differ:
        lda #$FF
        sta RESULT
        adc #0                  ; the carry is set if the second sorts first
        sta RESULT+1
        lda RESULT
        rts

; Stores the two addresses, and returns the source's length with Y at 0.
routine TakeStrings
        sta TARGET
        stx TARGET+1
        sty SOURCE
        ldy #0
        lda (SOURCE),y
        rts

; The part ends at LAST or with the source, and is as long as that less the characters skipped.
routine SCopyS, $A8AF
        jsr TakeStrings
        dec FIRST               ; from here on, the number of characters before the part
        cmp LAST
        bcc @end
        lda LAST
@end:   sec
        sbc FIRST
        bcc @empty
        tax
        lda FIRST
        clc
        adc SOURCE
        sta SOURCE
        txa
        bcc @store
        inc SOURCE+1
@store: jmp StoreString
@empty: tya
        sta (TARGET),y
        rts

; The part that changes ends at LAST or where the source runs out. The target grows to that end.
routine SAssign, $A8D8
        jsr TakeStrings
        beq @done
        dec FIRST
        clc
        adc FIRST
        bcs @cut
        cmp LAST
        bcc @end
@cut:   lda LAST
@end:   cmp FIRST
        beq @done
        bcc @done
        cmp (TARGET),y
        bcc @count
        sta (TARGET),y
@count: sec
        sbc FIRST
        tax
        lda FIRST
        clc
        adc TARGET
        sta TARGET
        txa
        bcc @copy
        inc TARGET+1
@copy:  jmp CopyText
@done:  rts

routine SCopy, $A898
        jsr TakeStrings
; Gives the target the length A and that much text. Y is 0.
continued StoreString
        sta (TARGET),y
; Copies A characters, the last one first.
continued CopyText
        tay
        beq @done
@next:  lda (SOURCE),y
        sta (TARGET),y
        dey
        bne @next
@done:  rts
