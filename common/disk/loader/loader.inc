; The boot loader: three sectors that load an executable as DOS would. It keeps nothing in page 0
; or page 6, where programs load, so its variables are operands of its own instructions.
; dos2.s and sparta.s supply `get_byte`, and expand these macros round it.

        .include "common/atari/hardware.inc"
        .include "common/atari/os.inc"
        .include "common/atari/signals.inc"
        .include "common/disk/layout.inc"

BASIC_START = $A000
RAM_END     = $C000

NO_ROOM_TEXT_SIZE = 6
NO_MEMORY   = 147               ; the OS's error number

; boot.c fills in the fields that are 0 here, and knows where each one is.
        .segment "SETTINGS"
loaded: bit SIGNAL_STARTING
        jsr call_init
        jmp (RUNAD)             ; or to boot_error, for a file that is broken after this point
request:
        .byte SIO_DISK, 1, SIO_READ, SIO_RECEIVE
        .addr LOADER_BUFFER
        .byte 7                 ; timeout
top_page:       .byte 0         ; the last that the program loads into; SIO ignores this byte
sector_size:    .word 0
sector:         .word 0         ; the next to read: at first the DOS's, if there is one
program:        .word 0         ; its first sector, or 0
segments_left:  .word 0         ; negative
default_run:    .addr return    ; replaced for a program with neither RUNAD nor INITAD
link_mask:      .byte 0         ; the bits of a link's first byte that are not the file's number
        .byte "TYPE1"

        .code

.macro BOOT_HEADER
        .byte 0, 3
        .addr LOADER_START, set_memlo
        jmp boot
.endmacro

.macro READ_SECTOR
read_sector:
        ldx #DAUX2 - DDEVIC
:       lda request,x
        sta DDEVIC,x
        dex
        bpl :-
        jsr SIOV
        bpl return
boot_error:
boot_stack = * + 1
        ldx #0
        txs
        sec
return: rts

set_memlo:
        lda #<LOADER_END
        sta MEMLO
        lda #>LOADER_END
        sta MEMLO+1
        rts
.endmacro

.macro START_BOOT
        tsx
        stx boot_stack
        lda #<finished
        sta DOSVEC
        lda #>finished
        sta DOSVEC+1
        jsr set_memlo
.endmacro

.macro RUN_PROGRAM
        ; The OS would set these two if the loader returned.
        ldx #0
        stx COLDST
        inx
        stx BOOTQ

        stx BASICF
        lda PORTB
        ora #PORTB_BASIC_OFF
        sta PORTB
        lda BASIC_START         ; a real cartridge stays, and so does the screen below it
        inc BASIC_START
        cmp BASIC_START
        beq set_run
        sta BASIC_START
        lda #>RAM_END
        cmp RAMTOP
        beq set_run
        sta RAMTOP
        sta RAMSIZ
        jsr open_editor
        lda RTCLOK+2            ; ANTIC leaves the old screen at the next blank
:       cmp RTCLOK+2
        beq :-

set_run:
        lda top_page
        cmp RAMTOP
        bcs no_room
        lda default_run
        sta RUNAD
        lda default_run+1
        sta RUNAD+1
        jsr next_segment        ; so that an INITAD routine can give up with PLA, PLA, RTS

; There is no menu to return to. RESET comes here too, and starts the disk again.
finished:
        lda WARMST
        beq ended
        jmp COLDSV

no_room:
        ldy #NO_ROOM_TEXT_SIZE - 1
:       lda no_room_text,y
        sta (SAVMSC),y
        dey
        bpl :-
        lda #NO_MEMORY
        bit SIGNAL_ERROR
ended:  bit SIGNAL_ENDED
:       jmp :-

call_init:
        jmp (INITAD)

load_segment:
        jsr get_byte
        sta target
        jsr get_byte
        sta target+1
        and target
        cmp #$FF
        beq load_segment
        jsr get_byte
        sta last_low
        jsr get_byte
        sta last_high
        lda #<return
        sta INITAD
        lda #>return
        sta INITAD+1
copy:   jsr get_byte
target = * + 1
        sta a:0
        lda target
last_low = * + 1
        cmp #0
        lda target+1
last_high = * + 1
        sbc #0
        inc target
        bne :+
        inc target+1
:       bcc copy
        rts

; This comes last, as it runs on into `loaded`.
        .segment "LAST"
init_and_go_on:
        jsr call_init
next_segment:
        jsr load_segment
        inc segments_left
        bne init_and_go_on
        inc segments_left+1
        bne init_and_go_on
        .assert * = loaded, lderror, "the settings must follow at once"
.endmacro

; These go wherever a loader has room.
.macro SCREEN_PARTS
open_editor:
        lda #OPEN_READ | OPEN_WRITE
        sta ICAX1Z
        lda EDITRV+HANDLER_OPEN+1
        pha
        lda EDITRV+HANDLER_OPEN
        pha
        rts

no_room_text:
        .byte 'N' - ' ', 'O' - ' ', 0, 'R' - ' ', 'A' - ' ', 'M' - ' '
.endmacro
