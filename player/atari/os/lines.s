; The rows of the text screen, and the logical lines of up to three rows that they make.
; LOGMAP has a bit for each row, set where a line starts.

.include "player/atari/os/rom.inc"

.import find_row
.export reset_lines, starts_line, line_top, line_bottom, find_bit
.export delete_row, insert_row, scroll, extend_line, row_is_blank

ROWS_IN_LINE = 3

row = HOLD1

        .segment "DISPLAY"

reset_lines:
        lda #$FF
        sta LOGMAP
        sta LOGMAP+1
        sta LOGMAP+2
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
        bcs blank_row
        tya
        jsr pull_row
        jmp :-

; Makes row Y a blank one, which starts a line if carry is set. The bottom row is lost.
insert_row:
        php
        sty HOLD3
        ldy BOTSCR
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

; Blanks `row`, which is at ADRESS. Carry is as for mark_row.
blank_row:
        ldy row
        jsr mark_row
        lda #0
        ldy #TEXT_COLUMNS-1
:       sta (ADRESS),y
        dey
        bpl :-
        rts

; Removes the whole top line. The cursor and the start of the input move with their text.
scroll: ldy #1
        jsr starts_line
        php
        dey
        jsr delete_row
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

; Adds a row to the cursor's line, and returns it in Y. Carry is set if the line is full.
extend_line:
        jsr line_top
        sty HOLD3
        jsr line_bottom
        tya
        sec
        sbc HOLD3
        cmp #ROWS_IN_LINE-1
        bcs @done
        iny
        cpy BOTSCR
        bcc :+
        jsr scroll
        jsr line_bottom
        iny
:       clc
        jsr insert_row
        ldy row
        clc
@done:  rts
