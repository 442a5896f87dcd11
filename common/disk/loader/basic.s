; An executable that starts a BASIC program, which BASIC will not do by itself. It switches an XL's
; built-in BASIC on, and puts a routine of its own in the place of the editor's get routine. That
; gives BASIC the commands as if they were typed, and then takes itself out again.
;
; It lies in the cassette's buffer and BASIC's own, so the program finds all other memory untouched.

        .include "common/atari/hardware.inc"
        .include "common/atari/os.inc"
        .include "common/atari/signals.inc"

BASIC_START   = $A000
TABLE_SIZE    = 12
COMMANDS_SIZE = 48              ; as in basic_starter.c
editor        = FR0

; This part must last while BASIC reads, so it keeps below BASIC's buffers.
        .segment "RESIDENT"
commands:
        .res COMMANDS_SIZE      ; ended by a 0
        jmp start

table:  .res TABLE_SIZE
old_table:
        .res 2
entry:  .res 1                  ; the editor's, in HATABS
next:   .byte 0

get:    ldy next
        inc next
        lda commands+1,y
        bne :+
        ldx entry
        lda old_table
        sta HATABS+1,x
        lda old_table+1
        sta HATABS+2,x
:       lda commands,y
        ldy #STATUS_OK
        rts

        .code
start:  bit SIGNAL_BASIC
        lda #>BASIC_START
        cmp RAMTOP
        bcs switch_on
        sta RAMTOP              ; the screen must leave before the ROM covers it
        sta RAMSIZ
        jsr open_editor
        lda RTCLOK+2
:       cmp RTCLOK+2
        beq :-

switch_on:
        lda PORTB
        and #<~PORTB_BASIC_OFF
        sta PORTB
        lda CART                ; a cartridge has a 0 here, which no write can change
        bne no_basic
        inc CART
        lda CART
        bne no_basic

        sta BASICF              ; RESET leaves it on
        sta WARMST              ; BASIC starts afresh
        sta COLDST              ; the OS would set this and the next two if the boot returned
        lda #1
        sta BOOTQ
        sta TRAMSZ

        ldx ICHID
        stx entry
        lda HATABS+1,x
        sta editor
        sta old_table
        lda HATABS+2,x
        sta editor+1
        sta old_table+1
        ldy #TABLE_SIZE - 1
:       lda (editor),y
        sta table,y
        dey
        bpl :-
        lda #<(get - 1)
        sta table+HANDLER_GET
        lda #>(get - 1)
        sta table+HANDLER_GET+1
        lda #<table
        sta HATABS+1,x
        lda #>table
        sta HATABS+2,x

        jsr init_cartridge
        jmp (CARTCS)

init_cartridge:
        jmp (CARTAD)

open_editor:
        lda #OPEN_READ | OPEN_WRITE
        sta ICAX1Z
        lda EDITRV+HANDLER_OPEN+1
        pha
        lda EDITRV+HANDLER_OPEN
        pha
        rts

; A 400, an 800 or a 1200XL with an empty slot. A DOS's menu would only wipe the message out.
no_basic:
        ldx #0
        lda #CIO_PUT_LINE
        sta ICCOM
        lda #<message
        sta ICBAL
        lda #>message
        sta ICBAH
        stx ICBLH
        lda #$FF
        sta ICBLL
        jsr CIOV
:       jmp :-

message:
        .byte "THIS DISK NEEDS THE BASIC CARTRIDGE", EOL
