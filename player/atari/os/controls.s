; What the editor's control characters do.

.include "player/atari/os/rom.inc"

.import clear_screen, read_cell, write_cell, buzz, new_line, next_text_cell, logical_column
.import starts_line, line_top, line_bottom, find_bit
.import delete_row, insert_row, extend_line, row_is_blank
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

; Once the cursor has left the line with the prompt, RETURN takes a whole line.
go_to_row:
        sty ROWCRS
        jsr line_bottom
        cpy BUFSTR
        bcc take_whole_line
        jsr line_top
        dey
        bmi :+
        cpy BUFSTR
        bcs take_whole_line
:       rts

take_whole_line:
        jsr line_top
        sty BUFSTR
        lda LMARGN
        sta BUFSTR+1
        rts

left:   ldx COLCRS
        cpx LMARGN
        beq :+
        bcs :++
:       ldx RMARGN
        inx
:       dex
        stx COLCRS
        rts

right:  ldx COLCRS
        cpx RMARGN
        inx
        bcc :+
        ldx LMARGN
:       stx COLCRS
        rts

rub_out:
        lda LMARGN
        cmp COLCRS
        bcc @blank
        ldy ROWCRS
        jsr starts_line
        bcs done
        jsr drop_blank_end
        ldy ROWCRS
        dey
        jsr go_to_row
@blank: jsr left
        lda #0
        jmp write_cell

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
tab:    lda COLCRS
        cmp RMARGN
        bcc :+
        jsr new_line
        ldy ROWCRS
        jsr starts_line
        bcc :++
        jmp go_to_row
:       inc COLCRS
:       jsr find_tab
        and TABMAP,x
        beq tab
done:   rts

find_tab:
        jsr logical_column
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
        jmp take_whole_line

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
        cpy ROWCRS
        beq :+
        jmp drop_if_blank
:       rts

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
        jsr extend_line
        bcs @done
        lda INSDAT
        ldy LMARGN
        sta (ADRESS),y
@done:  rts

start_walk:
        lda ROWCRS
        sta TMPROW
        lda COLCRS
        sta TMPCOL
        rts

; Carry is set when the cursor has left the line.
walk:   jsr next_text_cell
        bcc :+
        ldy ROWCRS
        jmp starts_line
:       rts

end_walk:
        lda TMPROW
        sta ROWCRS
        lda TMPCOL
        sta COLCRS
        rts
