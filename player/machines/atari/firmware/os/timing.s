; What makes printing and GRAPHICS take Atari's time, which sets the pace of many BASIC games. Only
; the ROM for BASIC programs has it, since the scripts of other programs count frames without it.

.ifdef FOR_BASIC

.include "player/machines/atari/firmware/os/rom.inc"

.import delete_row, mode_rows
.export delete_top_row, wait_to_open, pace_editor, pace_cursor

MOVED = (TEXT_ROWS-1)*TEXT_COLUMNS

; In VCOUNT. Atari's waits for the blank, and has a little less left to do after it.
OPENING_LINE = 112

        .segment "KERNEL"

; As delete_row with a Y of 0. A whole screen moves as one block.
delete_top_row:
        lda BOTSCR
        cmp #TEXT_ROWS
        beq :+
        jmp delete_row
:       lda LOGMAP+3
        asl a
        .repeat 3, byte
        rol LOGMAP+2-byte
        .endrepeat

        ; The pointers start early, so that Y ends each of the pages at 0.
        ldy #<-MOVED
        sec
        lda SAVMSC
        sbc #<-MOVED
        sta TOADR
        lda SAVMSC+1
        sbc #0
        sta TOADR+1
        clc
        lda TOADR
        adc #TEXT_COLUMNS
        sta ADRESS
        lda TOADR+1
        adc #0
        sta ADRESS+1
        ldx #>(MOVED+$FF)
:       lda (ADRESS),y
        sta (TOADR),y
        iny
        bne :-
        inc ADRESS+1
        inc TOADR+1
        dex
        bne :-

        pace 400
        txa
        ldy #TEXT_COLUMNS-1
:       sta (TOADR),y
        dey
        bpl :-
        rts

; Atari's takes a time for each row of mode X, and changes the picture only between two frames.
wait_to_open:
        ldy mode_rows,x
:       pace 65
        dey
        bne :-
        lda #OPENING_LINE
:       cmp VCOUNT
        bne :-
        rts

; After each character. Atari's is slower in a text window, and quicker with the cursor hidden.
pace_editor:
        pace 80
        lda ATACHR
        cmp #ATASCII_SET_TAB+1
        bcc :+
        pace 130                ; ours knows sooner that an inverse character is no control
:       lda SWPFLG
        beq pace_cursor
        pace 115
pace_cursor:
        lda CRSINH
        bne :+
        pace 235
:       rts

.endif
