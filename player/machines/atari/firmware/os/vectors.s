; The published handler tables and jumps, the version bytes and the processor's vectors.

.include "player/machines/atari/firmware/os/rom.inc"

.import editor_open, screen_open, screen_get, screen_put, screen_special
.import screen_init, keyboard_init
.import printer_open, printer_close, printer_put, printer_status, printer_init
.import disk_init, disk_call, cio, cio_init, add_handler, sio, sio_init, start_sending
.import set_vblank, vblank, end_vblank, interrupts_init, nmi, irq
.import reset, warm_start, cold_start, idle
.import fixed_editor_get, fixed_editor_put, fixed_keyboard_get

.macro handler open, close, get, put, status, special
        .word open-1, close-1, get-1, put-1, status-1, special-1
.endmacro

        .segment "VECTORS"
        origin EDITRV

        handler editor_open, succeed, fixed_editor_get, fixed_editor_put, succeed, return
        jump EDITRV+HANDLER_INIT, screen_init
        at SCRENV
        handler screen_open, succeed, screen_get, screen_put, succeed, screen_special
        jump SCRENV+HANDLER_INIT, screen_init
        at KEYBDV
        handler succeed, succeed, fixed_keyboard_get, return, succeed, return
        jump KEYBDV+HANDLER_INIT, keyboard_init
        at PRINTV
        handler printer_open, printer_close, return, printer_put, printer_status, return
        jump PRINTV+HANDLER_INIT, printer_init
        at CASETV
        handler cassette_open, succeed, no_cassette, no_cassette, succeed, return
        jump CASETV+HANDLER_INIT, return

        jump DISKIV, disk_init
        jump DSKINV, disk_call
        jump CIOV, cio
        jump SIOV, sio
        jump SETVBV, set_vblank
        jump SYSVBV, vblank
        jump XITVBV, end_vblank
        jump SIOINV, sio_init
        jump SENDEV, start_sending
        jump INTINV, interrupts_init
        jump CIOINV, cio_init
        jump BLKBDV, idle
        jump WARMSV, warm_start
        jump COLDSV, cold_start
        jump RBLOKV, no_cassette
        jump CSOPIV, no_cassette
        jump PUPDIV, idle
        jump SLFTSV, idle
        jump PHENTV, add_handler

; Programs borrow this RTS. In a handler table it leaves the "unsupported" that CIO put in Y.
        entry_at $E4C0
return: rts

succeed:
        entry
        ldy #STATUS_OK
        rts

; A tape is either read or written.
cassette_open:
        entry
        lda ICAX1Z
        and #OPEN_READ|OPEN_WRITE
        beq return
        cmp #OPEN_READ|OPEN_WRITE
        beq return

; There is no tape driver, so C: answers as if no recorder were plugged in.
no_cassette:
        entry
        ldy #STATUS_TIMEOUT
        rts

        .segment "TRAILER"

; Programs read these two to learn that they are on an XL.
        .res 3, 0
        .byte 2                 ; $FFF1: the 600XL and 800XL
        .res 5, 0
        .byte 2                 ; $FFF7: the revision whose interface this is
        .res 2, 0
        .word nmi, reset, irq
