; S:, which reads and writes single cells. Its only controls are clear and end of line.

.include "player/machines/atari/firmware/os/rom.inc"

.import check_cursor, get_cell, put_cell, next_column, clear_screen
.import logical_column, show_cursor, write_text, new_line, next_text_cell, wait_while_paused
.export screen_get, screen_put, plot, remember_point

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
        sta LOGCOL
        inc ROWCRS
        bne succeed

:       jsr wait_while_paused
        jsr plot
        pace 205

advance:
        lda DINDEX
        bne :+
        inc LOGCOL
        jsr next_text_cell
        bcc succeed
        jsr logical_column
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

; Unlike E:, this leaves the old cursor's image where it was.
put_text:
        lda ATACHR
        cmp #EOL
        bne :+
        jsr new_line
        jmp end_text
:       jsr write_text
end_text:
.ifdef FOR_BASIC
        .import pace_cursor
        jsr pace_cursor
.endif
        jsr show_cursor
        jmp succeed

plot:   lda ATACHR
        jsr put_cell

; The next line is drawn from here.
remember_point:
        lda ROWCRS
        sta OLDROW
        copy_word OLDCOL, COLCRS
        rts
