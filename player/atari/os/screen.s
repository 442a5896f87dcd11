; S:, which reads and writes single cells. Its only controls are clear and end of line.

.include "player/atari/os/rom.inc"

.import check_cursor, get_cell, put_cell, next_column, clear_screen
.import hide_cursor, show_cursor, write_text, new_line, next_text_cell, wait_while_paused
.export screen_get, screen_put, plot, remember_point, lift_cursor

; Games are paced by what PLOT costs, so a put waits out its lead over Atari's.
PUT_PADDING = 36                ; in steps of five cycles

        .segment "DISPLAY"

screen_get:
        entry
        jsr check_cursor
        bmi done
        jsr get_cell
        sta ATACHR
        jmp advance

screen_put:
        entry
        sta ATACHR
        cmp #ATASCII_CLEAR
        beq clear
        jsr check_cursor
        bmi done
        lda DINDEX
        beq put_text
        lda ATACHR
        cmp #EOL
        bne :+
        lda #0
        sta COLCRS
        sta COLCRS+1
        inc ROWCRS
        bne succeed

:       jsr wait_while_paused
        jsr plot
        ldx #PUT_PADDING
:       dex
        bne :-

advance:
        lda DINDEX
        bne :+
        jsr next_text_cell
        jmp succeed
:       jsr next_column
        bcc succeed
        inc ROWCRS
succeed:
        lda ATACHR
        ldy #STATUS_OK
done:   rts

clear:  jsr clear_screen
        jmp end_text

put_text:
        jsr lift_cursor
        lda ATACHR
        cmp #EOL
        bne :+
        jsr new_line
        jmp end_text
:       jsr write_text
end_text:
        jsr show_cursor
        jmp succeed

; Takes the text cursor away, unless the program has since written over it.
lift_cursor:
        ldy #0
        lda (OLDADR),y
        eor OLDCHR
        cmp #CURSOR
        bne done
        lda DINDEX
        bne done
        jmp hide_cursor

plot:   lda ATACHR
        jsr put_cell

; The next line is drawn from here.
remember_point:
        lda ROWCRS
        sta OLDROW
        copy_word OLDCOL, COLCRS
        rts
