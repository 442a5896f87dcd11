; A cell is a character or a pixel. These routines reach the one at the cursor, in the mode that
; DINDEX names and the memory that SAVMSC names; programs change both to draw on their own screens.

.include "player/machines/atari/firmware/os/rom.inc"

.import mode_rows, mode_columns_low, mode_columns_high, mode_row_shift, mode_packing
.import reset_lines
.export check_cursor, take_break, find_row, find_cell, read_cell, write_cell, get_cell, put_cell
.export next_column, clear_screen, home

RUN_BITS = $60                  ; of a character: which run of 32 it is in

        .segment "DISPLAY"

; Into X.
.macro current_mode
        lda DINDEX
        and #$0F
        tax
.endmacro

; The status is in Y and N. A cursor that is off the screen goes home.
check_cursor:
        lda #TEXT_COLUMNS-1
        cmp RMARGN
        bcs :+
        sta RMARGN
:       current_mode
        lda ROWCRS
        cmp mode_rows,x
        bcs :+
        jsr compare_column
        bcc take_break
:       jsr home
        ldy #STATUS_OFF_SCREEN
        rts

; Reports a press of BREAK, once, in Y and N.
take_break:
        ldy BRKKEY
        beq :+
        ldy #STATUS_OK
        rts
:       ldy #STATUS_BREAK
        sty BRKKEY
        rts

; Carry is set if the cursor is past the last column of mode X.
compare_column:
        lda COLCRS
        cmp mode_columns_low,x
        lda COLCRS+1
        sbc mode_columns_high,x
        rts

; Moves right. Past the last column it goes to column 0 and sets carry.
next_column:
        inc LOGCOL
        increment_word COLCRS
        current_mode
        jsr compare_column
        bcc :+
        lda #0
        sta COLCRS
        sta COLCRS+1
        sta LOGCOL
:       rts

; Points ADRESS at row A, and leaves the mode in X.
find_row:
        pha
        current_mode
        lda #0
        sta ADRESS+1
        pla
        sta ADRESS
        asl a
        rol ADRESS+1
        asl a
        rol ADRESS+1
        adc ADRESS
        bcc :+
        inc ADRESS+1
:       ldy mode_row_shift,x
:       asl a
        rol ADRESS+1
        dey
        bne :-
        adc SAVMSC
        sta ADRESS
        lda ADRESS+1
        adc SAVMSC+1
        sta ADRESS+1
        rts

; Sets ADRESS, DMASK and SHFAMT to the byte and bits at the cursor. Returns the mask, and Y = 0.
; It sets OLDADR too, so after a PLOT or LOCATE the next E: call takes that cell for its cursor's
; and overwrites it, as on an Atari.
find_cell:
        lda ROWCRS
        jsr find_row
        lda COLCRS+1
        sta TMPCHR
        lda COLCRS
        ldy mode_packing,x
        beq :++
:       lsr TMPCHR
        ror a
        dey
        bne :-
:       clc
        adc ADRESS
        sta ADRESS
        sta OLDADR
        lda ADRESS+1
        adc #0
        sta ADRESS+1
        sta OLDADR+1
        ldy mode_packing,x
        lda COLCRS
        and last_in_byte,y
        clc
        adc last_in_byte,y
        tay
        lda shifts,y
        sta SHFAMT
        lda masks,y
        sta DMASK
        ldy #0
        rts

; By packing. It is also where that packing starts in the next two tables.
last_in_byte:
        .byte 0, 1, 3, 7
masks:  .byte $FF,  $F0, $0F,  $C0, $30, $0C, $03,  $80, $40, $20, $10, $08, $04, $02, $01
shifts: .byte 0,    4, 0,      6, 4, 2, 0,          7, 6, 5, 4, 3, 2, 1, 0

; The cell's stored bits, into A and Z.
read_cell:
        jsr find_cell
        lda (ADRESS),y
        and DMASK
        ldx SHFAMT
        beq :++
:       lsr a
        dex
        bne :-
:       tax
        rts

; The cell as a program sees it: ATASCII in a text mode.
get_cell:
        jsr read_cell
        ldx DMASK
        inx
        bne :+
        ldy #to_atascii-run_orders
        jmp reorder_code
:       rts

; Stores ATASCII A. The change of code leaves the low bits, which are all that a pixel keeps.
put_cell:
        ldy #to_screen-run_orders
        jsr reorder_code
write_cell:
        sta CHAR
        jsr find_cell
        lda CHAR
        ldx SHFAMT
        beq :++
:       asl a
        dex
        bne :-
:       eor (ADRESS),y
        and DMASK
        eor (ADRESS),y
        sta (ADRESS),y
        rts

; The font has the four runs of 32 characters in another order than ATASCII. Y picks the direction.
reorder_code:
        sty TMPCHR
        pha
        rol a
        rol a
        rol a
        rol a
        and #3
        ora TMPCHR
        tay
        pla
        and #<~RUN_BITS
        ora run_orders,y
        rts

; Programs read these two tables at the address that they have in Atari's ROM.
        .segment "RUN_ORDERS"
        origin $FB49
run_orders:
to_screen:
        .byte $40, $00, $20, $60
to_atascii:
        .byte $20, $40, $00, $60

        .segment "DISPLAY"

; Clears all from SAVMSC up to RAMTOP, and so from S: any text window too. Programs move the two to
; clear other memory.
clear_screen:
        lda #0
        sta ADRESS
        ldy SAVMSC
        ldx SAVMSC+1
@page:  cpx RAMTOP
        bcs @done
        stx ADRESS+1
:       sta (ADRESS),y
        iny
        bne :-
        inx
        bne @page
@done:  jsr reset_lines

home:   lda #0
        sta ROWCRS
        sta COLCRS+1
        ldx DINDEX
        bne :+
        lda LMARGN
:       sta COLCRS
        sta LOGCOL
        rts
