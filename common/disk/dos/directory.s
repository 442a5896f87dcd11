; File names, and finding them in a folder.

        .include "common/disk/dos/dos.inc"

        .bss
name:           .res NAME_SIZE  ; "?" matches anything
name_end:       .res 1          ; the offset of the character after it, in the caller's text

        .code
; Mounts the disk and reads "D:FOLDER>NAME.EXT" into `folder` and `name`.
parse_path:
        jsr mount
        lda #<ROOT_SECTOR
        sta folder
        lda #>ROOT_SECTOR
        sta folder+1
        ldy #1
        lda (ICBALZ),y
        cmp #':'
        beq @part
        iny
        lda (ICBALZ),y
        cmp #':'
        bne bad_name
@part:  jsr parse_name
        lda (ICBALZ),y
        cmp #'>'
        beq @descend
        cmp #':'
        beq @descend
        rts
@descend:
        jsr find_file
        and #FLAG_FOLDER
        bne :+
        FAIL STATUS_NOT_FOUND
:       lda system+ENTRY_START,x
        sta folder
        lda system+ENTRY_START+1,x
        sta folder+1
        ldy name_end
        bne @part

bad_name:
        FAIL STATUS_BAD_NAME

; Reads the name after offset Y. As in DOS 2.5, what does not fit is dropped.
parse_name:
        ldx #NAME_SIZE
        lda #' '
:       sta name-1,x
        dex
        bne :-
        lda #BASE_SIZE
        sta field_end
@next:  iny
        beq bad_name
        lda (ICBALZ),y
        cmp #'.'
        beq @dot
        cmp #'*'
        beq @star
        cmp #'_'
        beq @store
        cmp #'0'
        bcc @end
        cmp #'9' + 1
        bcc @store
        cmp #'?'
        bcc @end
        cmp #'Z' + 1
        bcc @store
        cmp #'a'
        bcc @end
        cmp #'z' + 1
        bcs @end
        and #<~('a' - 'A')
@store: cpx field_end
        bcs @next
        sta name,x
        inx
        bne @next

@star:  lda #'?'
        cpx field_end
        bcs @next
        sta name,x
        inx
        bne @star

@dot:   lda #NAME_SIZE
        cmp field_end
        beq @end
        sta field_end
        ldx #BASE_SIZE
        bne @next

@end:   sty name_end
        lda name
        cmp #' '
        beq bad_name
        rts

; Copies `name` into the entry of `slot`.
store_name:
        jsr load_entry
        ldy #0
:       lda name,y
        sta system+ENTRY_NAME,x
        inx
        iny
        cpy #NAME_SIZE
        bne :-
        jmp touch_system

; Gives the offset of `slot`'s entry in X, and its flags in A.
load_entry:
        lda slot
        lsr
        lsr
        lsr
        clc
        adc folder
        ldx folder+1
        bcc :+
        inx
:       jsr load_system
        lda slot
        and #7
        asl
        asl
        asl
        asl
        tax
        lda system+ENTRY_FLAGS,x
        rts

; Each gives a match for `name` as load_entry does, or else sets the carry.
; find_taken is for a name that is about to be given to a file.
find_taken:
        sec
        bcs :+
find_first:
        clc
:       ror sees_open
        lda #$FF
        sta slot
        sta free_slot
find_next:
        inc slot
        lda slot
        cmp #SLOTS
        bcs @done
        jsr load_entry
        beq @vacant
        bmi @vacant
        and #FLAG_IN_USE | FLAG_OPEN
        cmp #FLAG_IN_USE | FLAG_OPEN
        bne @closed
        bit sees_open
        bpl find_next
        jsr is_being_written
        bcc find_next
@closed:
        ldy #0
@compare:
        lda name,y
        cmp #'?'
        beq :+
        cmp system+ENTRY_NAME,x
        bne find_next
:       inx
        iny
        cpy #NAME_SIZE
        bne @compare
        jsr load_entry
        clc
@done:  rts

@vacant:
        bit free_slot
        bpl :+
        ldy slot
        sty free_slot
:       cmp #0
        bne find_next
        rts

find_file:
        jsr find_first
        bcs :+
        rts
:       FAIL STATUS_NOT_FOUND

; A folder counts as locked, and so does a file that is being written, so that nothing replaces them.
refuse_locked:
        lda system+ENTRY_FLAGS,x
        and #FLAG_LOCKED | FLAG_FOLDER | FLAG_IN_USE | FLAG_OPEN
        cmp #FLAG_IN_USE | FLAG_OPEN
        beq :+
        and #FLAG_LOCKED | FLAG_FOLDER
        bne :+
        rts
:       FAIL STATUS_LOCKED
