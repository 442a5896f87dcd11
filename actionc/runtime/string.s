; Comparing and copying strings: a length byte, then the text. Nothing checks sizes.

        .include "actionc/runtime/runtime.inc"

TARGET = ARG
SOURCE = ARG+2
FIRST  = ARG+4
LAST   = ARG+5
OTHER  = ARG+4
COUNT  = ARG+6

; 0 if they are equal, -1 if the first sorts first, and 255 if the second does.
routine SCompare, $A864
        sta OTHER
        stx OTHER+1
        sty SOURCE
        ldy #0
        sty RESULT
        sty RESULT+1
        lda (OTHER),y
        cmp (SOURCE),y
        bcc @shorter
        lda (SOURCE),y
@shorter:
        tax
        beq @lengths
@next:  iny
        lda (OTHER),y
        cmp (SOURCE),y
        bne @differ
        dex
        bne @next
@lengths:
        lda (OTHER,x)           ; X is 0
        cmp (SOURCE,x)
        beq @done
@differ:
        dec RESULT
        bcs @done
        dec RESULT+1
@done:  lda RESULT
        rts

; Stores the two addresses, and returns the source's length with Y at 0.
routine TakeStrings
        sta TARGET
        stx TARGET+1
        sty SOURCE
        ldy #0
        lda (SOURCE),y
        rts

routine SCopyS, $A8AF
        jsr TakeStrings
        cmp LAST
        bcs @within
        sta LAST
@within:
        dec FIRST
        clc
        lda SOURCE
        adc FIRST
        sta SOURCE
        bcc @count
        inc SOURCE+1
@count: sec
        lda LAST
        sbc FIRST
        bcs @store
        tya
@store: jmp StoreString

routine SAssign, $A8D8
        jsr TakeStrings
        beq @done
        sta COUNT
        dec FIRST
        sec
        lda LAST
        sbc FIRST
        beq @done
        bcc @done
        cmp COUNT
        bcs @fits
        sta COUNT
@fits:  clc
        lda FIRST
        adc COUNT
        cmp (TARGET),y
        bcc @place
        sta (TARGET),y
@place: clc
        lda TARGET
        adc FIRST
        sta TARGET
        bcc @copy
        inc TARGET+1
@copy:  lda COUNT
        jmp CopyText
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
