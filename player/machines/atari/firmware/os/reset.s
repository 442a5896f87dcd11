; Power-on and RESET: the chips, memory and variables, then the cartridge or the DOS.

.include "player/machines/atari/firmware/os/rom.inc"
.include "common/atari/signals.inc"

.import boot_disk, interrupts_init, set_interrupt_vectors
.export reset, warm_start, cold_start, idle, call_dosini

CART_BOOTS_DISK = $01
CART_STARTS     = $04
PIA_DIRECTION   = $38
PIA_DATA        = $3C
BASIC_START     = $A000
RAM_LIMIT       = $C0
FIRST_FREE      = $0700
KEPT_BY_RESET   = $03ED         ; from here up

        .segment "KERNEL"

; RESET and power-on are the same signal. Only a mark left in memory tells them apart.
reset:  entry
        sei
        lda COLDST
        bne cold_start
        lda TRIG3
        cmp GINTLK
        bne cold_start
        ldx #2
:       lda PUPBT1,x
        cmp power_mark,x
        bne cold_start
        dex
        bpl :-

warm_start:
        entry
        lda #$FF
        bne start

cold_start:
        entry
        lda #0
start:  sei
        cld
        ldx #0
        stx NMIEN
        sta WARMST
        dex
        txs
        jsr quiet_chips
        jsr choose_basic
        jsr measure_ram
        jsr has_cartridge
        bne :+
        bit CARTFG
        bpl :+
        jmp (CARTAD)            ; a diagnostic cartridge takes the bare machine

:       jsr clear_memory
        jsr set_variables
        jsr set_interrupt_vectors
        jsr init_devices
        cli
        jsr has_cartridge
        bne :+
        inc TRAMSZ
        jsr init_cartridge
:       jsr open_editor
        jsr start_dos
        lda #0
        sta COLDST
        lda TRAMSZ
        beq :+
        lda CARTFG
        and #CART_STARTS
        beq :+
        clc
        jmp (CARTCS)
:       clc
        jmp (DOSVEC)

; Where DOSVEC leads when there is no DOS. The screen stays as the program left it.
idle:   entry
        bit SIGNAL_ENDED
:       jmp :-

init_cartridge:
        jmp (CARTAD)

start_dos:
        lda WARMST
        bne @warm
        lda TRAMSZ
        beq :+
        lda CARTFG
        and #CART_BOOTS_DISK
        beq done
:       jmp boot_disk

@warm:  lda BOOTQ
        and #2
        beq :+
        jsr call_casini
:       lda BOOTQ
        lsr a
        bcc done
call_dosini:
        jmp (DOSINI)

call_casini:
        jmp (CASINI)

; Z is set if there is one.
has_cartridge:
        ldx CART
        bne done
        inc CART
        lda CART
        stx CART
        cmp #0
done:   rts

quiet_chips:
        lda #0
        ldx #$1F
:       sta HPOSP0,x
        sta AUDF1,x
        sta DMACTL,x
        dex
        bpl :-
        ; Port B's value comes before its direction, or this ROM would vanish for a moment.
        ldx #PIA_DATA
        ldy #PIA_DIRECTION
        sty PACTL
        sta PORTA
        stx PACTL
        lda #$FF
        stx PBCTL
        sta PORTB
        sty PBCTL
        sta PORTB
        stx PBCTL
        lda PORTA               ; reading drops any interrupt that this raised
        lda PORTB
        rts

; Built-in BASIC is on unless OPTION is held, it was off before RESET, or there is none.
choose_basic:
        lda WARMST
        beq :+
        lda BASICF
        beq @on
        rts
:       lda CONSOL
        and #CONSOL_OPTION
        beq done
@on:    lda #<~PORTB_BASIC_OFF
        sta PORTB
        lda #>BASIC_START
        jsr is_ram
        bne done
        lda #$FF
        sta PORTB
        rts

; Z is set if page A is RAM, which keeps its contents. The page is left in RAMLO+1.
is_ram: sta RAMLO+1
        ldy #0
        sty RAMLO
        lda (RAMLO),y
        tax
        eor #$FF
        sta (RAMLO),y
        cmp (RAMLO),y
        php
        txa
        sta (RAMLO),y
        plp
        rts

; Leaves the first page above RAM in TRAMSZ.
measure_ram:
        lda #$10
:       sta TRAMSZ
        cmp #RAM_LIMIT
        beq :+
        jsr is_ram
        bne :+
        lda TRAMSZ
        clc
        adc #$10
        bne :-
:       rts

clear_memory:
        lda WARMST
        beq clear_all
        lda #0
        tax
:       sta $0200,x
        sta KEPT_BY_RESET-$100,x
        inx
        bne :-
        ldx #POKMSK
:       sta 0,x
        inx
        bpl :-
        rts

clear_all:
        ldx #WARMST
:       sta 0,x
        inx
        bne :-
        tsx
:       sta $0100,x
        dex
        bne :-
        sta $0100
        sta RAMLO
        tay
        ldx #2
@page:  stx RAMLO+1
:       .repeat 8
        sta (RAMLO),y
        iny
        .endrepeat
        bne :-
        inx
        cpx TRAMSZ
        bne @page

        dec COLDST
        store_word DOSVEC, idle
        lda PORTB
        and #PORTB_BASIC_OFF
        lsr a
        sta BASICF
        rts

set_variables:
        ldx #2
:       lda power_mark,x
        sta PUPBT1,x
        dex
        bpl :-
        ldx #device_table_size-1
:       lda device_table,x
        sta HATABS,x
        dex
        bpl :-
        lda TRAMSZ
        sta RAMSIZ
        sta MEMTOP+1
        store_word MEMLO, FIRST_FREE
        lda #0
        sta TRAMSZ
        lda TRIG3
        sta GINTLK
        lda PAL
        and #$0E
        bne :+
        inc PALNTS
:       lda #2
        sta LMARGN
        lda #TEXT_COLUMNS-1
        sta RMARGN
        rts

init_devices:
        jsr EDITRV+HANDLER_INIT
        jsr KEYBDV+HANDLER_INIT
        jsr PRINTV+HANDLER_INIT
        jsr CIOINV
        jsr SIOINV
        jsr DISKIV
        jmp interrupts_init

open_editor:
        ldx #0
        lda #CIO_OPEN
        sta ICCOM
        store_word ICBAL, editor_name
        lda #OPEN_READ|OPEN_WRITE
        sta ICAX1
        jsr CIOV
        ; Let a blank pass, so that the chips hold the screen before any program meddles.
        lda RTCLOK+2
:       cmp RTCLOK+2
        beq :-
        rts

power_mark:
        .byte $5C, $93, $25

editor_name:
        .byte "E:", EOL

; atari800 looks for this at Atari's address, to add its host devices.
        .segment "DEVICE_TABLE"

device_table:
        .byte 'P', <PRINTV, >PRINTV
        .byte 'C', <CASETV, >CASETV
        .byte 'E', <EDITRV, >EDITRV
        .byte 'S', <SCRENV, >SCRENV
        .byte 'K', <KEYBDV, >KEYBDV
device_table_size = * - device_table
