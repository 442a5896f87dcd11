; A file's linked sectors. Each ends with a link, high byte first, and a count of bytes. Unless
; the file has long links, the top six bits of the link are its slot.

        .include "common/disk/dos/dos.inc"

SHORT_LINK_LIMIT = 1023

        .code
; Reads the first sector of the file whose entry is at X.
open_chain:
        lda system+ENTRY_FLAGS,x
        sta flags
        and #FLAG_LONG_LINKS
        bne :+
        lda #>SHORT_LINK_LIMIT
        cmp last_sector+1
        bcs :+
        sta last_sector+1
        lda #<SHORT_LINK_LIMIT
        sta last_sector
:       lda #0
        sta dirty
        sta sector_count
        sta sector_count+1
        lda system+ENTRY_START,x
        sta sector
        lda system+ENTRY_START+1,x
        sta sector+1
        ora sector
        beq clear_buffer        ; some tools give an empty file no sector
        bne count_and_read

; The buffer must have a link.
next_sector:
        jsr flush_sector
        jsr has_link
        sta sector
        stx sector+1
count_and_read:
        inc sector_count
        bne read_sector
        inc sector_count+1
        beq bad_link            ; no disk is this long, so the chain loops
read_sector:
        jsr read_buffer
        lda #0
        sta position
        jsr bytes_used
        cmp payload
        beq :+
        bcs bad_link
:       jsr slot_bits
        bcs :+
        ldy payload
        eor (buffer),y
        and #<~>SHORT_LINK_LIMIT
        bne bad_link
:       rts

bad_link:
        jsr clear_buffer
        FAIL STATUS_BAD_LINK

; An empty last sector.
clear_buffer:
        lda #0
        sta position
        tay
:       sta (buffer),y
        iny
        bne :-
        jsr slot_bits
        ldy payload
        sta (buffer),y
        rts

; Gives the slot as a link holds it; for long links, 0 with the carry set.
slot_bits:
        lda flags
        and #FLAG_LONG_LINKS
        cmp #FLAG_LONG_LINKS
        lda #0
        bcs :+
        lda slot
        asl
        asl
:       rts

; Gives the count in A, and its offset in Y.
bytes_used:
        ldy payload
        iny
        iny
        lda (buffer),y
        rts

; Gives the link in X:A. Z is set if there is none.
has_link:
        jsr slot_bits
        ldy payload
        eor (buffer),y
        tax
        iny
        lda (buffer),y
        bne :+
        cpx #0
:       rts

flush_sector:
        lsr dirty
        bcc :+
        jmp write_buffer
:       rts

; Moves on until there is a byte at `position`.
reach_byte:
        jsr bytes_used
        cmp position
        bne @done
        jsr has_link
        beq @end
        jsr next_sector
        jmp reach_byte
@end:   FAIL STATUS_END_OF_FILE
@done:  rts

start_chain:
        lda #0
        sta sector_count
        sta sector_count+1
        sta sector+1
        lda #3
        sta sector
        jsr allocate
        jmp enter_new

; If the disk is full, the buffer is left as it was, so that closing the file keeps all of it.
extend_chain:
        jsr allocate
        jsr slot_bits
        ora probe+1
        ldy payload
        sta (buffer),y
        iny
        lda probe
        sta (buffer),y
        jsr write_buffer
enter_new:
        lda probe
        sta sector
        lda probe+1
        sta sector+1
        inc sector_count
        bne :+
        inc sector_count+1
:       lda #1
        sta dirty
        jmp clear_buffer

; Frees the sectors of the file whose entry is at X, and marks the entry as deleted.
release_chain:
        lda flags               ; these three describe the disk, and open_chain changes them
        pha
        lda last_sector
        pha
        lda last_sector+1
        pha
        jsr open_chain
        jsr load_entry
        lda #FLAG_DELETED
        sta system+ENTRY_FLAGS,x
        jsr touch_system
        lda sector_count
        beq @done
@next:  jsr release
        bcs @done
        jsr has_link
        beq @done
        jsr next_sector
        jmp @next
@done:  pla
        sta last_sector+1
        pla
        sta last_sector
        pla
        sta flags
        rts
