; The rows of the text screen, and the logical lines of up to three rows that they make.
; LOGMAP has a bit for each row, set where a line starts.

.include "player/machines/atari/firmware/os/rom.inc"

.import find_row
.export reset_lines, starts_line, is_marked, line_top, line_bottom, find_bit
.export delete_row, insert_row, scroll, extend_line, row_is_blank

row = HOLD1

        .segment "DISPLAY"

reset_lines:
        lda #$FF
        .repeat 4, byte
        sta LOGMAP+byte
        .endrepeat
        lda #0
        sta BUFSTR
        lda LMARGN
        sta BUFSTR+1
        rts

; For bit number A of a map: its byte's index in X, and its mask in A. Keeps Y.
find_bit:
        pha
        and #7
        tax
        lda bits,x
        sta BITMSK
        pla
        lsr a
        lsr a
        lsr a
        tax
        lda BITMSK
        rts

bits:   .byte $80, $40, $20, $10, $08, $04, $02, $01

; Carry is set if row Y, which is kept, starts a line. The top row and any past the bottom do.
starts_line:
        cpy BOTSCR
        bcs :+

; The same by the map alone. That goes on below a text window, with the rows that were pushed out.
is_marked:
        sec
        tya
        beq :+
        jsr find_bit
        and LOGMAP,x
        cmp #1
:       rts

; Makes row Y, which is kept, start a line if carry is set.
mark_row:
        php
        tya
        jsr find_bit
        ora LOGMAP,x
        plp
        bcs :+
        eor BITMSK
:       sta LOGMAP,x
        rts

; The first row of the cursor's line, in Y.
line_top:
        ldy ROWCRS
        iny
:       dey
        jsr starts_line
        bcc :-
        rts

; The last row of the cursor's line, in Y.
line_bottom:
        ldy ROWCRS
:       iny
        jsr starts_line
        bcc :-
        dey
        rts

; Z is set if row Y has nothing between the margins.
row_is_blank:
        tya
        jsr find_row
        ldy LMARGN
:       lda (ADRESS),y
        bne :+
        cpy RMARGN
        iny
        bcc :-
        lda #0
:       rts

; Copies row A over `row`, which then becomes A.
pull_row:
        pha
        tay
        jsr starts_line
        ldy row
        jsr mark_row
        copy_word TOADR, ADRESS
        pla
        sta row
        jsr find_row
        ldy #TEXT_COLUMNS-1
:       .repeat 2
        lda (ADRESS),y
        sta (TOADR),y
        dey
        .endrepeat
        bpl :-
        rts

; Removes row Y. Those below move up.
delete_row:
        sty row
        tya
        jsr find_row
:       ldy row
        iny
        cpy BOTSCR
        bcs :+
        tya
        jsr pull_row
        jmp :-

:       jsr is_marked
        ldy row
        jsr mark_row
        lda #0
        ldy #TEXT_COLUMNS-1
:       sta (ADRESS),y
        dey
        bpl :-
        jsr is_window
        bne :+
        lda LOGMAP
        asl a
        ora #1
        jmp keep_below
:       rts

; Makes row Y one that is blank between the margins, and starts a line if carry is set.
; The bottom row is lost.
insert_row:
        php
        sty HOLD3
        jsr is_window
        bne :+
        lda LOGMAP
        lsr a
        jsr keep_below
:       ldy BOTSCR
        dey
        sty row
        tya
        jsr find_row
:       ldy row
        cpy HOLD3
        beq :+
        bcc :+
        dey
        tya
        jsr pull_row
        jmp :-
:       plp
        ldy row
        jsr mark_row
        lda #0
        ldy LMARGN
:       sta (ADRESS),y
        cpy RMARGN
        iny
        bcc :-
        rts

; Z is set if so.
is_window:
        lda BOTSCR
        cmp #WINDOW_ROWS
        rts

; Takes the marks of the four rows below a text window from A.
keep_below:
        eor LOGMAP
        and #$FF >> WINDOW_ROWS
        eor LOGMAP
        sta LOGMAP
        rts

; Removes the whole top line. The cursor and the start of the input move with their text.
scroll: ldy #1
        jsr starts_line
        php
        dey
.ifdef FOR_BASIC
        .import delete_top_row
        jsr delete_top_row
.else
        jsr delete_row
.endif
        inc SCRFLG
        lda ROWCRS
        beq :+
        dec ROWCRS
:       lda BUFSTR
        beq :+
        dec BUFSTR
:       plp
        bcc scroll
        rts

; Adds a row to the cursor's line, and leaves ADRESS at it.
extend_line:
        jsr line_bottom
        iny
        cpy BOTSCR
        bcc :+
        jsr scroll
        jsr line_bottom
        iny
:       clc
        jmp insert_row
