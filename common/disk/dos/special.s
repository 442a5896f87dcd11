; Status, and the XIO commands: rename, delete, lock, unlock, point and note.

        .include "common/disk/dos/dos.inc"

        .bss
old_name:       .res NAME_SIZE
new_name:       .res NAME_SIZE

        .code
file_status:
        lda mode
        bne :+
        jsr parse_path
        jsr find_file
        jsr refuse_locked
:       jmp succeed

note:   lda sector
        sta ICAX3,x
        lda sector+1
        sta ICAX4,x
        lda position
        sta ICAX5,x
        jmp succeed

point:  lda mode
        and #OPEN_READ | OPEN_DIRECTORY
        cmp #OPEN_READ
        bne @refuse
        jsr flush_sector
        ldx iocb
        lda ICAX3,x
        sta sector
        lda ICAX4,x
        sta sector+1
        lda #0                  ; the watch for loops starts afresh
        sta sector_count+1
        jsr read_sector
        jsr bytes_used
        ldx iocb
        cmp ICAX5,x
        bcc @refuse
        lda ICAX5,x
        sta position
        jmp succeed
@refuse:
        FAIL STATUS_BAD_POINT

special:
        ldx iocb
        lda ICCOMZ
        cmp #CIO_NOTE
        beq note
        cmp #CIO_POINT
        beq point
        ldy mode                ; the rest need the channel's buffer
        beq :+
        FAIL STATUS_ALREADY_OPEN
:       cmp #CIO_RENAME
        beq rename
        cmp #CIO_DELETE
        beq delete
        cmp #CIO_LOCK
        beq lock
        cmp #CIO_UNLOCK
        beq lock
        FAIL STATUS_BAD_SPECIAL

; The map is whole after each file, since the next one may be locked.
delete: jsr parse_path
        jsr find_file
:       jsr refuse_locked
        jsr release_chain
        jsr commit_vtoc
        jsr find_next
        bcc :-
        jmp succeed

lock:   jsr parse_path
        jsr find_file
@next:  ora #FLAG_LOCKED
        ldy ICCOMZ
        cpy #CIO_LOCK
        beq :+
        eor #FLAG_LOCKED
:       sta system+ENTRY_FLAGS,x
        jsr touch_system
        jsr flush_system
        jsr find_next
        bcc @next
        jmp succeed

; "D:OLD,NEW". A "?" in the new name keeps the old character.
rename: jsr parse_path
        ldx #NAME_SIZE - 1
:       lda name,x
        sta old_name,x
        dex
        bpl :-
        jsr parse_name
        ldx #NAME_SIZE - 1
:       lda name,x
        sta new_name,x
        dex
        bpl :-
        jsr seek_old_name
        jsr find_file
@next:  jsr refuse_locked
        lda slot
        pha
        ldy #0
@make:  lda new_name,y
        cmp #'?'
        bne :+
        lda system+ENTRY_NAME,x
:       sta name,y
        inx
        iny
        cpy #NAME_SIZE
        bne @make
        jsr find_taken          ; each file's new name is looked for, as two may come out the same
        pla
        bcs @free
        cmp slot
        beq @free
        FAIL STATUS_NAME_TAKEN
@free:  sta slot
        jsr store_name
        jsr flush_system
        jsr seek_old_name
        jsr find_next
        bcc @next
        jmp succeed

seek_old_name:
        ldx #NAME_SIZE - 1
:       lda old_name,x
        sta name,x
        dex
        bpl :-
        rts
