; Reading, writing, filling and copying memory.

        .include "actionc/runtime/runtime.inc"

; Also Peek.
routine PeekC, $A767
        sta ARG+2
        stx ARG+3
        ldy #1
        lda (ARG+2),y
        sta RESULT+1
        dey
        lda (ARG+2),y
        sta RESULT
        rts

routine Poke, $A777
        stx ARG+1
        sta ARG
        tya
        ldy #0
        sta (ARG),y
        rts

routine PokeC, $A781
        jsr Poke
        lda ARG+3
        iny
        sta (ARG),y
        rts

routine Zero, $A78A
        sta ARG
        lda #0
        sta ARG+4
        lda ARG
continued SetBlock, $A790
        sta ARG
        stx ARG+1
        sty ARG+2
        lda ARG+4
        ldy #0
        ldx ARG+3
        beq @rest
@page:  sta (ARG),y
        iny
        bne @page
        inc ARG+1
        dex
        bne @page
@rest:  ldx ARG+2
        beq @done
@byte:  sta (ARG),y
        iny
        dex
        bne @byte
@done:  rts

; Always upwards, for programs use the overlap to repeat a pattern.
routine MoveBlock, $A7B3
        sta ARG
        stx ARG+1
        sty ARG+2
        ldy #0
        ldx ARG+5
        beq @rest
@page:  lda (ARG+2),y
        sta (ARG),y
        iny
        bne @page
        inc ARG+1
        inc ARG+3
        dex
        bne @page
@rest:  ldx ARG+4
        beq @done
@byte:  lda (ARG+2),y
        sta (ARG),y
        iny
        dex
        bne @byte
@done:  rts
