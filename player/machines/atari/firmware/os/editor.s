; E:, the screen editor: writing text, the cursor, and reading a line back from the screen.
; With a text window, the window's cursor and memory are swapped in for the length of a call.

.include "player/machines/atari/firmware/os/rom.inc"

.import check_cursor, find_cell, read_cell, get_cell, put_cell, open_text, remember_point
.import is_marked, line_top, line_bottom, scroll, extend_line
.import find_control, run_control, buzz, fixed_keyboard_get
.export editor_get, editor_put, swap_window, hide_cursor, show_cursor
.export write_text, new_line, next_text_cell, wait_while_paused, logical_column

SWAPPED_SIZE   = OLDADR+2-ROWCRS
WARNING_COLUMN = 113            ; typing here buzzes, as the line is nearly full

start_row    = BUFSTR
start_column = BUFSTR+1

        .segment "DISPLAY"

editor_put:
        sta ATACHR
        jsr enter
        bmi leave_hidden
        jsr hide_cursor
        jsr edit
.ifdef FOR_BASIC
        .import pace_editor
        jsr pace_editor
.else
        pace 350
.endif
        ldy #STATUS_OK
leave:  tya
        pha
        jsr show_cursor
        pla
        tay
leave_hidden:
        tya
        pha
        jsr swap_window
        pla
        tay
        lda ATACHR
        cpy #0
        rts

; Readies the text screen. The status is in Y and N.
enter:  jsr swap_window
        lda DINDEX
        beq :+
        lda SWPFLG
        bne :+
        jsr open_text           ; a full-screen picture gives way to text
        bmi @done
:       jmp check_cursor
@done:  rts

swap_window:
        lda BOTSCR
        cmp #TEXT_ROWS
        beq @done
        ldx #SWAPPED_SIZE-1
:       lda ROWCRS,x
        ldy TXTROW,x
        sta TXTROW,x
        sty ROWCRS,x
        dex
        bpl :-
        lda SWPFLG
        eor #$FF
        sta SWPFLG
@done:  rts

hide_cursor:
        ldy #0
        lda OLDCHR
        sta (OLDADR),y
        rts

show_cursor:
        jsr find_cell
        lda (OLDADR),y
        sta OLDCHR
        lda CRSINH
        ora DINDEX
        bne :+
        lda OLDCHR
        eor #CURSOR
        sta (OLDADR),y
:       rts

; The cursor's place in its line, counting 40 to a row, into A and LOGCOL. Between the calls of
; this, LOGCOL only counts characters, so after a POSITION it is out of date. That decides whether
; text that reaches the margin pushes the rows below it down.
logical_column:
        jsr line_top
        lda COLCRS
:       cpy ROWCRS
        bcs :+
        adc #TEXT_COLUMNS
        iny
        bne :-
:       sta LOGCOL
        rts

; Writes or obeys ATACHR.
edit:   lda ATACHR
        cmp #EOL
        bne :+
        lda #0
        sta ESCFLG
        beq new_line
:       jsr find_control
        bne @plain
        ldy DSPFLG
        bne @plain
        ldy ESCFLG
        bne @plain
        jmp run_control
@plain: ldy #0
        sty ESCFLG

; Stores A and moves on. Past the margin the line grows by a row, if it may.
write_text:
        jsr wait_while_paused
        jsr put_cell
        jsr remember_point
        inc LOGCOL
        lda COLCRS
        cmp RMARGN
        bcs :+
        inc COLCRS
        rts
:       lda LOGCOL
        cmp #THIRD_ROW+1
        bcs new_line
        ldy ROWCRS
        iny
        jsr is_marked
        bcc new_line
        jsr extend_line

new_line:
        lda LMARGN
        sta COLCRS
        inc ROWCRS
        lda ROWCRS
        cmp BOTSCR
        bne :+
        jsr scroll
:       jmp logical_column

; Moves on without changing the screen.
next_text_cell:
        lda COLCRS
        inc COLCRS
        cmp RMARGN
        bcc :+
        lda LMARGN
        sta COLCRS
        inc ROWCRS
:       rts

; CONTROL-1 holds the output. Keeps A.
wait_while_paused:
        ldx SSFLAG
        bne wait_while_paused
        rts

; The first call lets the user edit until RETURN. That and later calls each take a character
; from the screen, and BUFCNT counts those left, with the end of line.
editor_get:
        jsr enter
        bpl :+
        jmp leave_hidden
:       lda BUFCNT
        bne @next
        jsr hide_cursor
        jsr take_keys
        bmi @abandon
        jsr measure_input

@next:  dec BUFCNT
        beq @end
        jsr get_cell
        sta ATACHR
        jsr next_text_cell
        lda ROWCRS
        cmp BOTSCR
        bcc :+
        dec ROWCRS
:       ldy #STATUS_OK
        jmp leave_hidden

@abandon:
        jsr go_to_start
        jmp :+
@end:   ldy #STATUS_OK
:       tya
        pha
        jsr new_line
        pla
        tay
        lda #EOL
        sta ATACHR
        jmp leave

; Returns at RETURN, or with N set and a status in Y.
take_keys:
        lda ROWCRS
        sta start_row
        lda COLCRS
        sta start_column
@key:   jsr show_cursor
        jsr swap_window
        jsr fixed_keyboard_get
        sta ATACHR
        tya
        pha
        jsr swap_window
        jsr hide_cursor
        pla
        tay
        bmi @done
        lda ATACHR
        cmp #EOL
        beq @done
        jsr edit
        lda LOGCOL
        cmp #WARNING_COLUMN
        bne @key
        jsr buzz
        jmp @key
@done:  rts

; Counts from the start of the input to the last character of that line that is not blank.
measure_input:
        jsr go_to_start
        jsr line_bottom
        sty TMPROW
        lda #1
        sta BUFCNT
        sta COUNTR
:       inc COUNTR
        jsr read_cell
        beq :+
        lda COUNTR
        sta BUFCNT
:       jsr next_text_cell
        lda TMPROW
        cmp ROWCRS
        bcs :--

go_to_start:
        lda start_row
        sta ROWCRS
        lda start_column
        sta COLCRS
        rts
