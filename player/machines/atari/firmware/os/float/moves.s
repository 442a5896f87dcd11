; Loading and storing numbers. X (low) and Y, or else FLPTR, say where.

.include "player/machines/atari/firmware/os/float/float.inc"

        .segment "FLOAT_MOVES"
        origin FLD0R

        entry
        sty FLPTR+1
        stx FLPTR
        entry_at FLD0P
        ldy #FLOAT_SIZE-1
:       lda (FLPTR),y
        sta FR0,y
        dey
        bpl :-
        rts

        entry_at FLD1R
        sty FLPTR+1
        stx FLPTR
        entry_at FLD1P
        ldy #FLOAT_SIZE-1
:       lda (FLPTR),y
        sta FR1,y
        dey
        bpl :-
        rts

        entry_at FST0R
        sty FLPTR+1
        stx FLPTR
        entry_at FST0P
        ldy #FLOAT_SIZE-1
:       lda FR0,y
        sta (FLPTR),y
        dey
        bpl :-
        rts

        entry_at FMOVE
        ldx #FLOAT_SIZE-1
:       lda FR0,x
        sta FR1,x
        dex
        bpl :-
        rts
