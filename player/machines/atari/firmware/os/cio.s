; Central input and output: eight channels, each open on a device handler.
; Handlers work on a copy of the channel at ZIOCB, and a DOS moves its buffer and length there.

.include "player/machines/atari/firmware/os/rom.inc"

.export cio, cio_init, add_handler

COPIED_SIZE = 12                ; the last four bytes are the handler's own
BYTES_BIT   = $02               ; in a get or put command: not a line
HATABS_LAST = HATABS_SIZE-3
table       = ICSPRZ

; DOS 2 looks at its return address, and takes a call from below this for one of BASIC's.
LOWEST_CALLER = $DF00

        .segment "CIO"
        .assert * >= LOWEST_CALLER, lderror, "CIO is too low for DOS 2"

cio_init:
        entry
        ldx #7*IOCB_SIZE
:       lda #CLOSED
        sta ICHID,x
        lda #<(not_open-1)
        sta ICPTL,x
        lda #>(not_open-1)
        sta ICPTH,x
        txa
        sec
        sbc #IOCB_SIZE
        tax
        bcs :-
        rts

not_open:
        entry
        ldy #STATUS_NOT_OPEN
        rts

; CIOV: X is 16 * the channel. Returns the last byte moved in A and the status in Y and N.
cio:    entry
        sta CIOCHR
        stx ICIDNO
        txa
        and #$8F
        beq :+
        ldy #STATUS_BAD_CHANNEL
        rts

:       ldy #0
:       lda IOCB,x
        sta ZIOCB,y
        inx
        iny
        cpy #COPIED_SIZE
        bne :-

        jsr run_command
        sty ICSTAZ

        ldx ICIDNO
        copy_word ICBALZ, {ICBAL,x}
        ldy #0
:       lda ZIOCB,y
        sta IOCB,x
        inx
        iny
        cpy #COPIED_SIZE
        bne :-
        ldx ICIDNO
        lda CIOCHR
        ldy ICSTAZ
        rts

run_command:
        ldy #STATUS_BAD_COMMAND
        lda ICCOMZ
        cmp #CIO_OPEN
        bcc return
        beq open
        cmp #CIO_CLOSE
        beq close
        bcs status_or_special
        jmp transfer

; A channel whose handler refuses to open stays taken until it is closed.
open:   ldy #STATUS_ALREADY_OPEN
        lda ICHIDZ
        cmp #CLOSED
        bne return
        jsr find_device
        bmi return
        ldy #HANDLER_OPEN
        jsr call_handler
        jsr find_table
        ldy #HANDLER_PUT
        lda (table),y
        sta ICPTLZ
        iny
        lda (table),y
        sta ICPTHZ
        ldy ICSTAZ
return: rts

close:  ldy #STATUS_OK
        bit ICHIDZ
        bmi :+
        ldy #HANDLER_CLOSE
        jsr call_handler
:       lda #CLOSED
        sta ICHIDZ
        store_word ICPTLZ, not_open-1
        rts

; On a closed channel these take the device from the buffer, and leave the channel closed.
status_or_special:
        bit ICHIDZ
        bpl :+
        jsr find_device
        bmi return
:       ldy #HANDLER_STATUS
        lda ICCOMZ
        cmp #CIO_STATUS
        beq :+
        ldy #HANDLER_SPECIAL
:       jsr call_handler
        ldx ICIDNO
        lda ICHID,x
        sta ICHIDZ
        rts

; Sets ICHIDZ and ICDNOZ from the name in the buffer, or sets N. The newest handler wins.
find_device:
        ldy #1
        lda (ICBALZ),y
        sec
        sbc #'1'
        cmp #9
        bcc :+
        lda #0
:       tax
        inx
        stx ICDNOZ
        dey
        lda (ICBALZ),y
        beq @none
        ldx #HATABS_LAST
:       cmp HATABS,x
        beq @found
        dex
        dex
        dex
        bpl :-
@none:  ldy #STATUS_NO_DEVICE
        rts
@found: stx ICHIDZ
        rts

find_table:
        ldx ICHIDZ
        copy_word table, {HATABS+1,x}
        rts

; Calls the routine at offset Y of the handler's table. Its status is in Y, N and ICSTAZ.
call_handler:
        jsr @call
        sty ICSTAZ
        cpy #0
        rts

@call:  jsr find_table
        iny
        lda (table),y
        pha
        dey
        lda (table),y
        pha
        lda CIOCHR
        ldx ICIDNO
        ldy #STATUS_UNSUPPORTED
        rts

; The read and write bits of a command are those of the open mode. The mode is checked first, so a
; closed channel is "not open" only if its last mode would allow the command.
transfer:
        and #OPEN_READ|OPEN_WRITE
        ldy #STATUS_WRITE_ONLY
        cmp #OPEN_WRITE
        bcc :+
        ldy #STATUS_READ_ONLY
:       and ICAX1Z
        beq @done
        ldy #STATUS_NOT_OPEN
        bit ICHIDZ
        bmi @done
        bcs put
        bcc get
@done:  rts

get:    lda ICBLLZ
        ora ICBLHZ
        beq get_byte
@next:  jsr get_byte
        bmi count_moved
        ldy #0
        sta (ICBALZ),y
        jsr step_buffer
        jsr check_end
        bcs count_moved
        bne @next

        ; The line is longer than the buffer: drop the rest, and end what fitted.
:       jsr get_byte
        bmi :+
        cmp #EOL
        bne :-
        lda #STATUS_TRUNCATED
        sta ICSTAZ
:       decrement_word ICBALZ
        lda #EOL
        ldy #0
        sta (ICBALZ),y

count_moved:
        ldx ICIDNO
        sec
        lda ICBLL,x
        sbc ICBLLZ
        sta ICBLLZ
        lda ICBLH,x
        sbc ICBLHZ
        sta ICBLHZ
        ldy ICSTAZ
        rts

get_byte:
        ldy #HANDLER_GET
        jsr call_handler
        sta CIOCHR
        rts

put:    lda ICBLLZ
        ora ICBLHZ
        bne @next
        inc ICBLLZ              ; a length of 0 sends A
        bne @send
@next:  ldy #0
        lda (ICBALZ),y
        sta CIOCHR
@send:  ldy #HANDLER_PUT
        jsr call_handler
        jsr step_buffer
        tya
        bmi count_moved
        jsr check_end
        bcs count_moved
        bne @next
        lda #EOL
        sta CIOCHR
        ldy #HANDLER_PUT
        jsr call_handler
        jmp count_moved

step_buffer:
        increment_word ICBALZ
        decrement_word ICBLLZ
        rts

; Carry is set if the transfer is complete. If not, Z is set when a line has used up the buffer.
check_end:
        lda ICCOMZ
        and #BYTES_BIT
        bne @bytes
        lda CIOCHR
        cmp #EOL
        beq @done
        clc
        lda ICBLLZ
        ora ICBLHZ
        rts
@bytes: sec
        lda ICBLLZ
        ora ICBLHZ
        beq @done
        clc
@done:  rts

        .segment "KERNEL"

; PHENTV: adds device X, whose table is at A (high) and Y. Carry is clear if it was added.
; Otherwise N says that HATABS is full, or else X is the offset of the device's table address.
add_handler:
        entry
        pha
        txa
        ldx #0
:       cmp HATABS,x
        beq @known
        inx
        inx
        inx
        cpx #HATABS_LAST
        bcc :-

        sta TEMP
        ldx #0
:       lda HATABS,x
        beq @free
        inx
        inx
        inx
        cpx #HATABS_LAST
        bcc :-
        pla
        ldy #$FF
        rts

@known: pla
        inx
        rts

@free:  lda TEMP
        sta HATABS,x
        tya
        sta HATABS+1,x
        pla
        sta HATABS+2,x
        clc
        rts
