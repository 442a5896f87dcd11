; A folder read as text, in DOS 2's layout: "* NAME    EXT 012", and last "695 FREE SECTORS".

        .include "common/disk/dos/dos.inc"

PATTERN  = 32                   ; its offset in the channel's buffer, after the line
LARGEST  = 999
finished = dirty                ; the last line has been made

        .bss
number: .res 2

        .code
free_text:
        .byte "FREE SECTORS", 0

open_listing:
        ldy #PATTERN + NAME_SIZE - 1
:       lda name-PATTERN,y
        sta (buffer),y
        dey
        cpy #PATTERN
        bcs :-
        ldy #0
        sty position
        sty finished
        dey
        sty slot
        rts

get_listing_byte:
        lda position
        bne :+
        jsr make_line
:       ldy position
        lda (buffer),y
        sta data_byte
        iny
        cmp #EOL
        bne :+
        ldy #0
:       sty position
        jmp succeed

make_line:
        lda finished
        beq :+
        FAIL STATUS_END_OF_FILE
:       ldy #PATTERN + NAME_SIZE - 1
:       lda (buffer),y
        sta name-PATTERN,y
        dey
        cpy #PATTERN
        bcs :-
        jsr find_next
        bcs free_line

        ldy #0
        and #FLAG_LOCKED
        beq :+
        lda #'*' - ' '
:       ora #' '
        jsr append
        lda system+ENTRY_FLAGS,x
        and #FLAG_FOLDER
        beq :+
        lda #':' - ' '
:       ora #' '
        jsr append
        lda system+ENTRY_COUNT,x
        sta number
        lda system+ENTRY_COUNT+1,x
        sta number+1
:       lda system+ENTRY_NAME,x
        jsr append
        inx
        cpy #2 + NAME_SIZE
        bne :-
        lda #' '
        jsr append
        jsr append_number
end_line:
        lda #EOL
append: sta (buffer),y
        iny
        rts

free_line:
        inc finished
        jsr count_free
        sta number
        stx number+1
        ldy #0
        jsr is_too_large
        lda #' '
        bcc :+
        lda #'+'
:       pha
        jsr append_number
        pla
        ldx #0
:       jsr append
        inx
        lda free_text-1,x
        bne :-
        beq end_line

is_too_large:
        lda number
        cmp #<(LARGEST + 1)
        lda number+1
        sbc #>(LARGEST + 1)
        rts

append_number:
        jsr is_too_large
        bcc :+
        lda #<LARGEST
        sta number
        lda #>LARGEST
        sta number+1
:       lda #100
        jsr append_digit
        lda #10
        jsr append_digit
        lda #1
; Takes as many times A as it can out of `number`.
append_digit:
        sta (buffer),y
        ldx #'0'
@again: sec
        lda number
        sbc (buffer),y
        bcs :+
        dec number+1
        bmi @done
:       sta number
        inx
        bne @again
@done:  inc number+1
        txa
        bne append
