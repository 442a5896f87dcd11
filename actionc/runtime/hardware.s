; Sound, controllers and chance. These go to the chips, not to the OS's shadows.

        .include "actionc/runtime/runtime.inc"

VOICES       = 4
VOICE_ERROR  = 100
SERIAL_CLOCK = $10              ; left on by the disk, it silences voices 2 and 3

routine Sound, $A704
        sty ARG+2
        asl a
        cmp #2*VOICES-1
        bmi @play               ; as on the cartridge, this lets some wild voices through
        ldy #VOICE_ERROR
        jmp ERROR
@play:  tay
        txa
        sta AUDF1,y
        lda ARG+2
        asl a
        asl a
        asl a
        asl a
        ora ARG+3
        sta AUDC1,y
        rts

routine SndRst, $A721
        lda SSKCTL
        and #<~SERIAL_CLOCK
        sta SSKCTL
        sta SKCTL
        lda #0
        ldx #2*VOICES           ; AUDCTL comes after the voices
@clear: sta AUDF1,x
        dex
        bpl @clear
        rts

routine Stick, $A74E
        ldx #0
        cmp #2
        bcc @port
        inx
@port:  lsr a
        lda PORTA,x
        bcc @low
        lsr a
        lsr a
        lsr a
        lsr a
@low:   and #$0F
        sta RESULT
        rts

routine STrig, $AD2F
        tax
        lda TRIG0,x
        sta RESULT
        rts

routine Paddle, $AD37
        tax
        lda PADDL0,x
        sta RESULT
        rts

routine PTrig, $A737
        ldx #0
        cmp #4
        bcc @port
        inx
@port:  and #3
        tay
        lda PORTA,x
        and @masks,y
        sta RESULT
        rts
@masks: .byte $04, $08, $40, $80

routine Rand, $A6F1
        ldx RANDOM
        stx RESULT
        tay
        beq @done
        stx RIGHT
        ldx #0
        stx RIGHT+1
        jsr Multiply
        stx RESULT
@done:  txa
        rts
