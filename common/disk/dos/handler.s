; Installation, the entries that CIO calls, and each channel's state.

        .include "common/disk/dos/dos.inc"
        .import __BSS_RUN__, __BSS_SIZE__

        .bss
context:
mode:           .res 1          ; ICAX1, or 0 when closed
unit:           .res 1
payload:        .res 1          ; data bytes in a sector; the link follows them
enhanced:       .res 1          ; bit 7: a DOS 2.5 disk
last_sector:    .res 2
flags:          .res 1          ; what the file's entry will hold once it is closed
folder:         .res 2          ; its first sector
slot:           .res 1
sector:         .res 2          ; the one in the buffer
position:       .res 1
sector_count:   .res 2
dirty:          .res 1
        .assert * - context = IOCB_SIZE, error, "X indexes contexts as it does IOCBs"

contexts:       .res CHANNELS * IOCB_SIZE
iocb:           .res 1
caller_stack:   .res 1

        .segment "BUFFERS"
system:         .res 256        ; a directory or VTOC sector, for all channels
buffers:        .res (CHANNELS - 1) * 256
        .assert * = DOS_END, lderror, "layout.inc and dos.cfg disagree"

        .segment "ENTRY"
        .assert * = DOS_START, lderror, "layout.inc and dos.cfg disagree"
        lda #<initialise
        sta DOSINI
        lda #>initialise
        sta DOSINI+1

; RESET comes here again, after the OS has closed every channel and emptied HATABS.
initialise:
        lda #<DOS_END
        sta MEMLO
        lda #>DOS_END
        sta MEMLO+1
        lda #0
        ldx #<__BSS_SIZE__
        .assert __BSS_SIZE__ < 256, lderror, "one loop clears the variables"
:       sta __BSS_RUN__-1,x
        dex
        bne :-

@search:
        lda HATABS,x
        beq @add
        cmp #'D'
        beq @add
        inx
        inx
        inx
        cpx #HATABS_SIZE - 3
        bcc @search
@add:   lda #'D'
        sta HATABS,x
        lda #<table
        sta HATABS+1,x
        lda #>table
        sta HATABS+2,x
        rts

        .code
table:  .addr open-1, close-1, get-1, put-1, status-1, command-1
        jmp initialise

open:   jsr enter
        jmp open_file
close:  jsr enter
        jmp close_file
get:    jsr enter
        jmp get_byte
put:    jsr enter
        jmp put_byte
status: jsr enter
        jmp file_status
command:
        jsr enter
        jmp special

; Brings in the state of the channel in X. BASIC calls `put` without CIO, so ZIOCB is no guide.
enter:  sta data_byte
        stx next_iocb
        tsx
        inx
        inx
        stx caller_stack
        ldx next_iocb
        cpx iocb
        beq @ready

        ; The system sector always belongs to the drive of the channel in use.
        lda contexts+mode-context,x
        beq @other_drive
        lda contexts+unit-context,x
        cmp unit
        beq @swap
@other_drive:
        jsr forget_system

@swap:  ldx iocb
        ldy #0
:       lda context,y
        sta contexts,x
        inx
        iny
        cpy #IOCB_SIZE
        bne :-
        ldx next_iocb
        stx iocb
        ldy #0
:       lda contexts,x
        sta context,y
        inx
        iny
        cpy #IOCB_SIZE
        bne :-

@ready: lda iocb
        lsr
        lsr
        lsr
        lsr
        clc
        adc #>(buffers - 256)
        sta buffer+1
        lda #<buffers
        sta buffer
        rts

; Sets the carry if a channel is writing the file in `slot`. A file that was left open is not.
is_being_written:
        ldy #(CHANNELS - 1) * IOCB_SIZE
@next:  lda contexts+slot-context,y
        eor slot
        bne :+
        lda contexts+mode-context,y
        cmp #OPEN_WRITE
        bcs @done
:       tya
        sec
        sbc #IOCB_SIZE
        tay
        bcs @next
@done:  rts

succeed:
        ldy #STATUS_OK
; Returns to CIO with the status in Y.
finish: ldx caller_stack
        txs
        ldx next_iocb
        lda data_byte
        cpy #0
        rts
