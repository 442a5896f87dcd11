; What the editor's control characters do.

.include "player/machines/atari/firmware/os/rom.inc"

.import clear_screen, read_cell, write_cell, buzz, new_line, next_text_cell, logical_column
.import starts_line, line_top, line_bottom, find_bit
.import remember_point, delete_row, insert_row, extend_line, row_is_blank
.export find_control, run_control

        .segment "DISPLAY"

.macro control code, routine
        .byte code
        .word routine-1
.endmacro

controls:
        control ATASCII_ESCAPE, escape
        control ATASCII_UP, up
        control ATASCII_DOWN, down
        control ATASCII_LEFT, left
        control ATASCII_RIGHT, right
        control ATASCII_CLEAR, clear_screen
        control ATASCII_RUB_OUT, rub_out
        control ATASCII_TAB, tab
        control EOL, new_line
        control ATASCII_DELETE_LINE, delete_line
        control ATASCII_INSERT_LINE, insert_line
        control ATASCII_CLEAR_TAB, clear_tab
        control ATASCII_SET_TAB, set_tab
        control ATASCII_BELL, buzz
        control ATASCII_DELETE, delete_character
        control ATASCII_INSERT, insert_character
controls_size = * - controls

; Z is set if A, which is kept, is a control. X is then ready for run_control.
find_control:
        ldx #controls_size-3
:       cmp controls,x
        beq :+
        bcs :+                  ; the table is in order
        dex
        dex
        dex
        bpl :-
:       rts

run_control:
        lda controls+2,x
        pha
        lda controls+1,x
        pha
        rts

escape: lda #$80
        sta ESCFLG
        rts

up:     ldy ROWCRS
        bne :+
        ldy BOTSCR
:       dey
        jmp go_to_row

down:   ldy ROWCRS
        iny
        cpy BOTSCR
        bcc go_to_row
        ldy #0

; Once the cursor has changed rows, RETURN takes its whole line, with any prompt.
go_to_row:
        sty ROWCRS
        jsr line_top
        sty BUFSTR
        lda LMARGN
        sta BUFSTR+1
        jmp logical_column

left:   ldx COLCRS
        cpx LMARGN
        beq :+
        bcs :++
:       ldx RMARGN
        inx
:       dex
        stx COLCRS
        jmp logical_column

right:  ldx COLCRS
        cpx RMARGN
        inx
        bcc :+
        ldx LMARGN
:       stx COLCRS
        jmp logical_column

rub_out:
        lda LMARGN
        cmp LOGCOL
        bne :+
        jmp logical_column
:       cmp COLCRS
        bne :+
        jsr drop_blank_end
:       jsr left
        lda COLCRS
        cmp RMARGN
        bne :+
        ldy ROWCRS
        beq :+
        dey
        jsr go_to_row
:       lda #0
        jsr write_cell
        jmp remember_point

; Removes the last row of the cursor's line, if it is blank and is the cursor's.
drop_blank_end:
        jsr line_bottom
        cpy ROWCRS
        bne done

; Removes row Y if it is blank.
drop_if_blank:
        sty TMPROW
        jsr row_is_blank
        bne done
        ldy TMPROW
        jmp delete_row

; Past the line's last stop, it goes to the next line.
tab:    jsr right
        lda COLCRS
        cmp LMARGN
        bne :+
        jsr new_line
        ldy ROWCRS
        jsr starts_line
        bcs done
:       jsr find_tab
        and TABMAP,x
        beq tab
done:   rts

find_tab:
        lda LOGCOL
        jmp find_bit

set_tab:
        jsr find_tab
        ora TABMAP,x
        sta TABMAP,x
        rts

clear_tab:
        jsr find_tab
        eor #$FF
        and TABMAP,x
        sta TABMAP,x
        rts

delete_line:
        jsr line_top
        sty ROWCRS
:       ldy ROWCRS
        iny
        jsr starts_line
        php
        dey
        jsr delete_row
        plp
        bcc :-
        bcs to_margin

insert_line:
        ldy ROWCRS
        sec
        jsr insert_row
to_margin:
        lda LMARGN
        sta COLCRS
        jmp logical_column

; These two walk the cursor along the rest of the line, and then put it back.
delete_character:
        jsr start_walk
@next:  jsr read_cell
        copy_word TOADR, ADRESS
        jsr walk
        lda #0
        bcs :+
        jsr read_cell
        clc
:       ldy #0
        sta (TOADR),y
        bcc @next
        jsr end_walk
        jsr line_bottom
        jsr starts_line
        bcs :+
        jsr drop_if_blank
:       jmp logical_column

insert_character:
        jsr start_walk
        lda #0
        sta INSDAT
:       jsr read_cell
        pha
        lda INSDAT
        sta (ADRESS),y
        pla
        sta INSDAT
        jsr walk
        bcc :-
        jsr end_walk
        lda INSDAT
        beq @done
        lda LOGCOL
        cmp #THIRD_ROW+1
        bcs @done
        jsr extend_line
        lda INSDAT
        ldy LMARGN
        sta (ADRESS),y
@done:  jmp logical_column

start_walk:
        lda ROWCRS
        sta TMPROW
        lda COLCRS
        sta TMPCOL
        rts

; Carry is set when the cursor has left the line.
walk:   inc LOGCOL
        jsr next_text_cell
        bcc :+
        lda LOGCOL
        cmp #THIRD_ROW+1
        bcs :+
        ldy ROWCRS
        jsr starts_line
        bcs :+
        jsr logical_column
        clc
:       rts

end_walk:
        lda TMPROW
        sta ROWCRS
        lda TMPCOL
        sta COLCRS
        rts
