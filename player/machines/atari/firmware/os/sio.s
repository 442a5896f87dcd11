; The serial bus, at 19,200 baud: a command frame, the device's answers, and a data frame.
; The player serves SIOV itself. This is what runs on other emulators and on real machines.

.include "player/machines/atari/firmware/os/rom.inc"

.import end_interrupt
.export sio, sio_init, start_sending, serial_received, serial_ready, serial_done

COMMAND_TRIES  = 14
DEVICE_TRIES   = 2
FRAME_SIZE     = 4
ANSWER_FRAMES  = 3              ; a device acknowledges within 16 ms
COMMAND_LOW    = $34            ; PBCTL
COMMAND_HIGH   = $3C
BAUD_DIVISOR   = 40
SERIAL_CLOCKS  = $28            ; AUDCTL: voices 3 and 4 joined, at 1.79 MHz
SKCTL_KEYBOARD = $03
SKCTL_RECEIVE  = $10
SKCTL_SEND     = $20
SKSTAT_FRAMING = $80            ; 0 = it happened
SKSTAT_OVERRUN = $20
SERIAL_IRQS    = IRQ_RECEIVED|IRQ_SEND_READY|IRQ_SEND_DONE
SILENT         = $A0
AUDIBLE        = $A8

        .segment "SERIAL"

sio_init:
        entry
        lda #COMMAND_HIGH
        sta PACTL
        sta PBCTL
        lda #SKCTL_KEYBOARD
        sta SSKCTL
        sta SKCTL
        sta SOUNDR
        rts

; SIOV: carries out the device block. The status is in Y, N and DSTATS.
sio:    entry
        tsx
        stx STACKP
        lda #1
        sta CRITIC
        cli
        lda #DEVICE_TRIES
        sta DRETRY
@again: lda #COMMAND_TRIES
        sta CRETRY
:       jsr send_request
        bpl :+
        dec CRETRY
        bne :-
        beq finish
:       jsr await_result
        bpl finish
        dec DRETRY
        bne @again

finish: lda #COMMAND_HIGH
        sta PBCTL
        lda #0
        jsr enable_serial_irqs
        ldx #0
        ldy #0
        jsr set_timeout
        lda #0
        sta AUDC1
        sta AUDC2
        sta AUDC3
        sta AUDC4
        sta CRITIC
        ldy STATUS
        sty DSTATS
        rts

; Sends the command and any data. N is set unless the device took both.
send_request:
        clc
        lda DDEVIC
        adc DUNIT
        sec
        sbc #1
        sta CDEVIC
        copy_word CDEVIC+2, DAUX1
        lda DCOMND
        sta CDEVIC+1
        store_word BUFRLO, CDEVIC
        store_word BFENLO, CDEVIC+FRAME_SIZE
        lda #COMMAND_LOW
        sta PBCTL
        jsr send_frame
        jsr await_acknowledge
        bmi @done
        bit DSTATS
        bpl @done
        jsr use_callers_buffer
        jsr send_frame
        jsr await_acknowledge
@done:  lda STATUS
        rts

; A device that reports an error still sends its data frame.
await_result:
        lda DTIMLO
        lsr a
        lsr a
        tax
        lda DTIMLO
        ror a
        ror a
        ror a
        and #$C0
        ora #ANSWER_FRAMES
        tay
        jsr receive_answer
        sta TSTAT
        cmp #STATUS_DEVICE_ERROR
        beq :+
        tay
        bmi @done
:       bit DSTATS
        bvc @done
        jsr use_callers_buffer
        lda #0
        jsr receive_frame
        bmi @done
        lda TSTAT
        sta STATUS
@done:  lda STATUS
        rts

await_acknowledge:
        ldx #0
        ldy #ANSWER_FRAMES

; Waits X (high) and Y frames for a one-byte answer, and makes it a status in A, N and STATUS.
receive_answer:
        jsr set_timeout
        store_word BUFRLO, TEMP
        store_word BFENLO, TEMP+1
        lda #$FF
        jsr receive_frame
        bmi @done
        ldx TEMP
        cpx #'A'
        beq @done
        cpx #'C'
        beq @done
        lda #STATUS_DEVICE_ERROR
        cpx #'E'
        beq :+
        lda #STATUS_REFUSED
:       sta STATUS
@done:  lda STATUS
        rts

set_timeout:
        store_word CDTMA1, time_out
        lda #1
        jsr SETVBV
        lda #1
        sta TIMFLG
        rts

time_out:
        entry
        lda #0
        sta TIMFLG
        rts

use_callers_buffer:
        copy_word BUFRLO, DBUFLO
        clc
        lda DBYTLO
        adc BUFRLO
        sta BFENLO
        lda DBYTHI
        adc BUFRHI
        sta BFENHI
        rts

send_frame:
        ldx #0                  ; devices need a millisecond to start listening
:       nop
        dex
        bne :-
        stx CHKSNT
        stx XMTDON
        sei
        jsr start_sending
        ldy #0
        lda (BUFRLO),y
        sta CHKSUM
        sta SEROUT
        cli
:       jsr check_break
        lda XMTDON
        beq :-
        rts

; Fills the buffer; A is 0 if a checksum follows. The status is in A, N and STATUS.
receive_frame:
        sta NOCKSM
        lda #0
        sta CHKSUM
        sta BUFRFL
        sta RECVDN
        lda #STATUS_OK
        sta STATUS
        lda #SKCTL_RECEIVE
        ldx #IRQ_RECEIVED
        jsr start_port
        lda #COMMAND_HIGH       ; the device answers as this rises
        sta PBCTL
:       jsr check_break
        lda RECVDN
        bne :+
        lda TIMFLG
        bne :-
        lda #STATUS_TIMEOUT
        sta STATUS
:       lda STATUS
        rts

; BREAK abandons the whole call.
check_break:
        lda BRKKEY
        beq :+
        rts
:       lda #STATUS_BREAK
        sta STATUS
        sta BRKKEY
        ldx STACKP
        txs
        jmp finish

start_sending:
        entry
        lda #SKCTL_SEND
        ldx #IRQ_SEND_READY

; A is the direction for SKCTL, and X the interrupt that it needs.
start_port:
        eor SSKCTL
        and #$F8
        eor SSKCTL
        sta SSKCTL
        sta SKCTL
        sta SKRES
        lda #SERIAL_CLOCKS
        sta AUDCTL
        lda #BAUD_DIVISOR
        sta AUDF3
        lda #0
        sta AUDF4
        lda #SILENT
        sta AUDC1
        sta AUDC2
        sta AUDC3
        ldy SOUNDR
        beq :+
        lda #AUDIBLE
:       sta AUDC4
        txa

; Enables the serial interrupts in A, and masks the others.
enable_serial_irqs:
        eor POKMSK
        and #SERIAL_IRQS
        eor POKMSK
        sta POKMSK
        sta IRQEN
        rts

serial_ready:
        entry
        tya
        pha
        lda CHKSNT
        bne @drain
        jsr step_buffer
        bcs @checksum
        ldy #0
        lda (BUFRLO),y
        sta SEROUT
        jsr add_to_checksum
        jmp restore_y
@checksum:
        lda CHKSUM
        sta SEROUT
        dec CHKSNT
        bne restore_y
@drain: lda #IRQ_SEND_DONE
        jsr enable_serial_irqs
restore_y:
        pla
        tay
        jmp end_interrupt

serial_done:
        entry
        lda #$FF
        sta XMTDON
        lda #0
        jsr enable_serial_irqs
        jmp end_interrupt

serial_received:
        entry
        tya
        pha
        lda RECVDN
        bne restore_y
        lda SKSTAT
        sta SKRES
        ldy #STATUS_FRAMING
        .assert SKSTAT_FRAMING = $80, error
        ora #0
        bpl :+
        ldy #STATUS_OVERRUN
        and #SKSTAT_OVERRUN
        bne :++
:       sty STATUS

:       lda SERIN
        ldy BUFRFL
        bne @checksum
        sta (BUFRLO),y
        jsr add_to_checksum
        jsr step_buffer
        bcc restore_y
        dec BUFRFL
        lda NOCKSM
        beq restore_y
        bne @done
@checksum:
        cmp CHKSUM
        beq @done
        lda #STATUS_CHECKSUM
        sta STATUS
@done:  dec RECVDN
        jmp restore_y

add_to_checksum:
        clc
        adc CHKSUM
        adc #0
        sta CHKSUM
        rts

; Carry is set at the buffer's end.
step_buffer:
        increment_word BUFRLO
        lda BUFRLO
        cmp BFENLO
        lda BUFRHI
        sbc BFENHI
        rts
