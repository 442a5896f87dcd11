; The first steps of an NMI or IRQ, up to its vector in page 2; then the vertical blank.

.include "player/machines/atari/firmware/os/rom.inc"

.import key_interrupt, break_interrupt, repeat_key
.import serial_received, serial_ready, serial_done
.export nmi, irq, interrupts_init, set_interrupt_vectors, end_interrupt
.export vblank, end_vblank, set_vblank

BREAK_FLAG = $10

        .segment "INTERRUPTS"

interrupts_init:
        entry
        lda #NMI_VBLANK
        sta NMIEN
        rts

set_interrupt_vectors:
        ldx #first_vectors_size-1
:       lda first_vectors,x
        sta VDSLST,x
        dex
        bpl :-
        store_word VVBLKI, vblank
        store_word VVBLKD, end_vblank
        store_word BRKKY, break_interrupt
        rts

first_vectors:
        .word ignore                                            ; VDSLST
        .word end_interrupt, end_interrupt, end_interrupt       ; VPRCED, VINTER, VBREAK
        .word key_interrupt
        .word serial_received, serial_ready, serial_done
        .word end_interrupt, end_interrupt, end_interrupt       ; the three timers
        .word find_source                                       ; VIMIRQ
first_vectors_size = * - first_vectors

; Display list interrupts count on these 11 cycles to reach their code.
nmi:    entry
        bit NMIST
        bpl :+
        jmp (VDSLST)
:       sta NMIRES
        pha
        txa
        pha
        tya
        pha
        cld
        jmp (VVBLKI)

irq:    entry
        cld
        jmp (VIMIRQ)

; Goes through `vector` if POKEY's interrupt `source` is pending, and acknowledges it.
.macro poll source, vector
        .local next
        lda #source
        .if source = IRQ_SEND_DONE
        and POKMSK              ; this one shows in IRQST even while it is masked
        beq next
        .endif
        bit IRQST
        bne next
        lda #<~source
        sta IRQEN
        lda POKMSK
        sta IRQEN
        jmp (vector)
next:
.endmacro

; Every handler starts with A pushed. The serial port comes first, as it cannot wait.
find_source:
        entry
        pha
        poll IRQ_RECEIVED, VSERIN
        poll IRQ_SEND_READY, VSEROR
        poll IRQ_SEND_DONE, VSEROC
        poll IRQ_TIMER1, VTIMR1
        poll IRQ_TIMER2, VTIMR2
        poll IRQ_TIMER4, VTIMR4
        poll IRQ_KEY, VKEYBD
        poll IRQ_BREAK, BRKKY
        lda PACTL
        bpl :+
        lda PORTA
        jmp (VPRCED)
:       lda PBCTL
        bpl :+
        lda PORTB
        jmp (VINTER)

:       txa
        pha
        tsx
        lda $0103,x
        and #BREAK_FLAG
        cmp #BREAK_FLAG
        pla
        tax
        bcc end_interrupt
        jmp (VBREAK)

end_interrupt:
        entry
        pla
ignore: entry
        rti

; The vertical blank: the clock, timers, shadow registers and controllers.

INTERRUPT_FLAG = $04
FULL_BRIGHT    = $FE
DIMMED         = $F6
COLOUR_COUNT   = 9
LAST_LINE_PAIR = 123            ; of VCOUNT, before the blank

        .segment "VBLANK"

; Stage 1, which always runs.
vblank: entry
        inc RTCLOK+2
        bne :+
        inc ATRACT
        inc RTCLOK+1
        bne :+
        inc RTCLOK

:       lda #FULL_BRIGHT
        ldx #0
        bit ATRACT
        bpl :+
        sta ATRACT              ; holds it short of wrapping round
        lda #DIMMED
        ldx RTCLOK+1
:       sta DRKMSK
        stx COLRSH

        ldx #CDTMV1-CDTMV1
        jsr count_down
        bcc :+
        jsr call_timer1

:       lda CRITIC
        bne end_vblank
        tsx
        lda $0104,x
        and #INTERRUPT_FLAG
        beq stage2

end_vblank:
        entry
        pla
        tay
        pla
        tax
        pla
        rti

stage2: cli
        jsr copy_shadows
        ldx #CDTMV2-CDTMV1
        jsr count_down
        bcc :+
        jsr call_timer2
:       ldx #CDTMV5-CDTMV1
@flag:  jsr count_down
        bcc :+
        lda #0
        sta CDTMF3-(CDTMV3-CDTMV1),x
:       dex
        dex
        cpx #CDTMV2-CDTMV1
        bne @flag
        jsr repeat_key
        jsr read_controllers
        jmp (VVBLKD)

call_timer1:
        jmp (CDTMA1)

call_timer2:
        jmp (CDTMA2)

; Steps the timer at CDTMV1+X if it is running. Carry is set when that ends it.
count_down:
        clc
        lda CDTMV1,x
        bne :+
        lda CDTMV1+1,x
        beq @done
        dec CDTMV1+1,x
:       dec CDTMV1,x
        bne @done
        lda CDTMV1+1,x
        bne @done
        sec
@done:  rts

copy_shadows:
        copy_word DLISTL, SDLSTL
        lda SDMCTL
        sta DMACTL
        lda GPRIOR
        sta PRIOR
        lda CHBAS
        sta CHBASE
        lda CHACT
        sta CHACTL
        lda #SPEAKER_REST
        sta CONSOL
        ldx #COLOUR_COUNT-1
:       lda PCOLR0,x
        eor COLRSH
        and DRKMSK
        sta COLPM0,x
        dex
        bpl :-
        rts

; An XL has two ports. The variables of the other two repeat them.
read_controllers:
        copy_word LPENH, PENH
        lda PORTA
        tay
        and #$0F
        sta STICK0
        sta STICK0+2
        tya
        lsr a
        lsr a
        lsr a
        lsr a
        sta STICK0+1
        sta STICK0+3
        .repeat 4, paddle
        lda POT0+paddle
        sta PADDL0+paddle
        sta PADDL0+4+paddle
        .endrepeat
        sta POTGO
        .repeat 2, port
        lda TRIG0+port
        sta STRIG0+port
        sta STRIG0+2+port
        lda STICK0+port         ; a paddle's button is its stick's left or right switch
        lsr a
        lsr a
        tay
        and #1
        sta PTRIG0+2*port
        sta PTRIG0+4+2*port
        tya
        lsr a
        sta PTRIG0+1+2*port
        sta PTRIG0+5+2*port
        .endrepeat
        rts

; SETVBV: sets timer A (1-5), VVBLKI (6) or VVBLKD (7) to X (high) and Y.
; NMIEN cannot be read back, so it is left alone. Instead the two stores stay two lines ahead of
; the blank, or come late enough for it to have begun.
set_vblank:
        entry
        php
        sei
        pha
        txa
        pha
:       lda VCOUNT
        cmp #LAST_LINE_PAIR
        beq :-
        tsx
        lda $0102,x
        asl a
        tax
        pla
        sta CDTMV1-1,x
        tya
        sta CDTMV1-2,x
        pla
        tya
        plp
        rts
