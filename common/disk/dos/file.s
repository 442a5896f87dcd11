; Open, close, get and put.

        .include "common/disk/dos/dos.inc"

OPEN_UPDATE = OPEN_READ | OPEN_WRITE
OPEN_MODES  = OPEN_UPDATE | OPEN_DIRECTORY | OPEN_APPEND

        .code
open_file:
        lda #0
        sta mode
        jsr parse_path
        lda ICAX1Z
        and #OPEN_MODES
        cmp #OPEN_READ
        beq open_to_read
        cmp #OPEN_WRITE
        beq create
        cmp #OPEN_UPDATE
        beq open_to_update
        cmp #OPEN_WRITE | OPEN_APPEND
        beq open_to_append
        and #<~OPEN_APPEND
        cmp #OPEN_READ | OPEN_DIRECTORY
        beq :+
        FAIL STATUS_BAD_SPECIAL
:       jsr open_listing
        jmp opened

open_to_read:
        jsr find_file
        and #FLAG_FOLDER
        beq open_found
        FAIL STATUS_NOT_FOUND

open_to_update:
        jsr find_file
        jsr refuse_locked
open_found:
        jsr open_chain
opened: lda ICAX1Z
        and #OPEN_MODES
        sta mode
        jmp succeed

open_to_append:
        jsr find_file
        jsr refuse_locked
        jsr open_chain
        lda sector_count
        beq replace
:       jsr has_link
        beq :+
        jsr next_sector
        jmp :-
:       jsr bytes_used
        sta position
        jmp opened

create: jsr find_taken
        bcs @new
        jsr refuse_locked
        jsr release_chain
        jmp replace
@new:   ldy #NAME_SIZE - 1
        lda #'?'
:       cmp name,y
        bne :+
        jmp bad_name
:       dey
        bpl :--
        lda free_slot
        bpl :+
        FAIL STATUS_DIRECTORY_FULL
:       sta slot
        jsr store_name
replace:
        jsr start_chain
; The entry goes to the disk now, so that no other file takes its slot.
        jsr load_entry
        lda sector
        sta system+ENTRY_START,x
        lda sector+1
        sta system+ENTRY_START+1,x
        lda flags
        ora #FLAG_IN_USE | FLAG_OPEN
        jsr store_entry
        jsr flush_system
        jmp opened

; Stores the flags in A and the sector count in the entry at X.
store_entry:
        sta system+ENTRY_FLAGS,x
        lda sector_count
        sta system+ENTRY_COUNT,x
        lda sector_count+1
        sta system+ENTRY_COUNT+1,x
        jmp touch_system

close_file:
        lda mode
        ldx #0
        stx mode
        cmp #OPEN_WRITE
        bcc @done
        pha
        jsr flush_sector
        pla
        cmp #OPEN_UPDATE
        beq @done
        jsr commit_vtoc
        jsr load_entry
        lda flags
        jsr store_entry
        jsr flush_system
@done:  jmp succeed

get_byte:
        lda mode
        beq not_open
        and #OPEN_READ | OPEN_DIRECTORY
        cmp #OPEN_READ
        beq :++
        bcs :+
        FAIL STATUS_WRITE_ONLY
:       jmp get_listing_byte
:       jsr reach_byte
        ldy position
        lda (buffer),y
        sta data_byte
        inc position
        jsr bytes_used
        cmp position
        bne @more
        jsr has_link
        bne @more
        ldy #STATUS_LAST_BYTE
        jmp finish
@more:  jmp succeed

not_open:
        FAIL STATUS_NOT_OPEN

put_byte:
        lda mode
        beq not_open
        cmp #OPEN_WRITE
        bcs :+
        FAIL STATUS_READ_ONLY
:       cmp #OPEN_UPDATE
        bne @lengthen
        jsr reach_byte
        jmp @store
@lengthen:
        lda position
        cmp payload
        bne :+
        jsr extend_chain
:       jsr bytes_used
        clc
        adc #1
        sta (buffer),y
@store: ldy position
        lda data_byte
        sta (buffer),y
        inc position
        lda #1
        sta dirty
        jmp succeed
