; The special commands of S:, which draw a line from the last point to the cursor.
; Fill also paints to the right of each point, as far as the next cell that is not background.

.include "player/machines/atari/firmware/os/rom.inc"

.import check_cursor, read_cell, put_cell, next_column, plot, remember_point
.export screen_special, draw_to_cursor

row_step    = ROWINC
column_step = COLINC
length      = ENDPT

        .segment "DISPLAY"

screen_special:
        entry
        ldy #STATUS_BAD_COMMAND
        lda ICCOMZ
        sec
        sbc #CIO_DRAW
        cmp #CIO_FILL-CIO_DRAW+1
        bcc :+
        rts
:       sta FILFLG

draw_to_cursor:
        jsr measure_line

; A line that leaves the screen is drawn as far as the edge.
draw_line:
        ldy #STATUS_OK
        lda COUNTR
        ora COUNTR+1
        beq @done
        decrement_word COUNTR
        jsr step
        jsr check_cursor
        bmi @done
        jsr plot
        lda FILFLG
        beq draw_line
        jsr fill_right
        jmp draw_line
@done:  lda ATACHR
        cpy #0
        rts

; Finds the line's extent and direction, and moves the cursor back to its start.
measure_line:
        ldx #1
        sec
        lda ROWCRS
        sbc OLDROW
        bcs :+
        ldx #<-1
        eor #$FF
        adc #1
:       sta DELTAR
        stx row_step

        ldx #1
        sec
        lda COLCRS
        sbc OLDCOL
        tay
        lda COLCRS+1
        sbc OLDCOL+1
        bcs :+
        ldx #<-1
        sec
        lda OLDCOL
        sbc COLCRS
        tay
        lda OLDCOL+1
        sbc COLCRS+1
:       sty DELTAC
        sta DELTAC+1
        stx column_step

        tax
        bne :+
        cpy DELTAR
        bcs :+
        ldy DELTAR
:       sty length
        sta length+1
        sty COUNTR
        sta COUNTR+1
        lsr a                   ; starting half way rounds each point to the nearest cell
        sta ROWAC+1
        sta COLAC+1
        tya
        ror a
        sta ROWAC
        sta COLAC

        lda OLDROW
        sta ROWCRS
        copy_word COLCRS, OLDCOL
        rts

step:   lda DELTAR
        ldy #0
        ldx #ROWAC
        jsr accumulate
        bcc :+
        clc
        lda ROWCRS
        adc row_step
        sta ROWCRS
:       lda DELTAC
        ldy DELTAC+1
        ldx #COLAC
        jsr accumulate
        bcc @done
        bit column_step
        bmi :+
        increment_word COLCRS
        rts
:       decrement_word COLCRS
@done:  rts

; Adds A and Y (high) to the word at X, modulo the length. Carry is set if it went round.
accumulate:
        clc
        adc 0,x
        sta 0,x
        tya
        adc 1,x
        sta 1,x
        sec
        lda 0,x
        sbc length
        tay
        lda 1,x
        sbc length+1
        bcc :+
        sty 0,x
        sta 1,x
:       rts

; It wraps round the edge, and ends at the line itself if nothing else is in the row.
; The last cell painted is where the next line will start.
fill_right:
        copy_word TMPCOL, COLCRS
@next:  jsr next_column
        jsr read_cell
        bne @done
        lda FILDAT
        jsr put_cell
        jsr remember_point
.ifdef FOR_BASIC
        pace 60                 ; as Atari's, which never ends a fill of an empty row with colour 0
        beq @next
.else
        lda COLCRS
        cmp TMPCOL
        bne @next
        lda COLCRS+1
        cmp TMPCOL+1
        bne @next
.endif
@done:  copy_word COLCRS, TMPCOL
        rts
