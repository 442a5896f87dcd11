; S:, which reads and writes single cells. Its only controls are clear and end of line.

.include "player/atari/os/rom.inc"

.import check_cursor, get_cell, put_cell, next_column, clear_screen
.import hide_cursor, show_cursor, write_text, new_line, next_text_cell, wait_while_paused
.export screen_get, screen_put, remember_point

; Games are paced by what PLOT and LOCATE cost, so these wait out the difference from Atari's
; routines, in steps of five cycles.
GET_PADDING = 20
PUT_PADDING = 20

        .segment "DISPLAY"

screen_get:
        entry
        jsr check_cursor
        bmi done
        lda DINDEX
        beq @text
        jsr get_cell
        sta ATACHR
        jsr advance
        ldx #GET_PADDING
        bne pad

@text:  jsr hide_cursor
        jsr get_cell
        sta ATACHR
        jsr next_text_cell
        jmp end_text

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
        jsr put_cell
        jsr remember_point
        jsr advance
        ldx #PUT_PADDING
pad:    dex
        bne pad
succeed:
        lda ATACHR
        ldy #STATUS_OK
done:   rts

clear:  jsr clear_screen
        lda DINDEX
        bne succeed
        beq end_text

put_text:
        jsr hide_cursor
        lda ATACHR
        cmp #EOL
        bne :+
        jsr new_line
        jmp end_text
:       jsr write_text
end_text:
        jsr show_cursor
        jmp succeed

advance:
        jsr next_column
        bcc :+
        inc ROWCRS
:       rts

; The next line is drawn from here.
remember_point:
        lda ROWCRS
        sta OLDROW
        copy_word OLDCOL, COLCRS
        rts
