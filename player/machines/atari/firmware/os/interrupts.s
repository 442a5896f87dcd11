; The first steps of an NMI or IRQ, up to its vector in page 2.

.include "player/machines/atari/firmware/os/rom.inc"

.import vblank, end_vblank, key_interrupt, break_interrupt
.import serial_received, serial_ready, serial_done
.export nmi, irq, interrupts_init, set_interrupt_vectors, end_interrupt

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
