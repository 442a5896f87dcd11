; The keyboard: its interrupts, repeating, and K:, which turns key codes into ATASCII.

.include "player/machines/atari/firmware/os/rom.inc"

.import end_interrupt, find_control, take_break
.export keyboard_init, keyboard_get, key_interrupt, break_interrupt, repeat_key, buzz, click

SHIFT          = $40
CONTROL        = $80
KEY_HELP       = $11
KEY_PAUSE      = CONTROL|$1F
SKSTAT_KEY_UP  = $04
BOUNCE_FRAMES  = 3
CLICK_SWINGS   = 16
BUZZ_SWINGS    = 0              ; 256
BUZZ_ROUNDS    = 2
FORCED_READ    = $01            ; in ICAX1Z: every key is RETURN, so that E: reads its own screen

; In the key table, keys that are not characters.
NONE           = $80
INVERSE        = $81
CAPS           = $82
CAPS_LOCK      = $83
CONTROL_LOCK   = $84
END_OF_FILE    = $85
LAST_ACTION    = $91

        .segment "KERNEL"

keyboard_init:
        lda #NO_KEY
        sta CH
        sta BRKKEY
        lda #SHIFT
        sta SHFLOK
        store_word KEYDEF, key_table
        ldx PALNTS
        lda first_repeat,x
        sta KRPDEL
        lda later_repeats,x
        sta KEYREP
        lda POKMSK
        ora #IRQ_KEY|IRQ_BREAK
        sta POKMSK
        sta IRQEN
        rts

; In frames, for NTSC and PAL.
first_repeat:
        .byte 48, 40
later_repeats:
        .byte 6, 5

key_interrupt:
        entry
        lda KBCODE
        cmp CH1
        bne :+
        lda KEYDEL
        bne @bounce
        lda CH1
:       cmp #KEY_PAUSE
        bne :+
        lda SSFLAG
        eor #$FF
        sta SSFLAG
        jmp @taken
:       and #<~(SHIFT|CONTROL)
        cmp #KEY_HELP
        bne :+
        lda KBCODE
        sta HELPFG
        bne @taken
:       lda KBCODE
        sta CH
        sta CH1
@taken: lda #BOUNCE_FRAMES
        sta KEYDEL
        lda #0
        sta ATRACT
@bounce:
        lda KRPDEL
        sta SRTIMR
        jmp end_interrupt

break_interrupt:
        entry
        lda #0
        sta BRKKEY
        sta SSFLAG
        sta CRSINH
        sta ATRACT
        jmp end_interrupt

; Once a frame.
repeat_key:
        lda SKSTAT
        and #SKSTAT_KEY_UP
        beq @held
        lda #0
        sta SRTIMR
        lda KEYDEL
        beq @done
        dec KEYDEL
@done:  rts

@held:  lda SRTIMR
        beq @done
        dec SRTIMR
        bne @done
        lda KEYREP
        sta SRTIMR
        ldx KBCODE
        cpx #KEY_PAUSE
        beq @done
        txa
        and #<~(SHIFT|CONTROL)
        cmp #KEY_HELP
        beq @done
        stx CH
        rts

; Waits for a character, and returns it in A and ATACHR.
keyboard_get:
        lda ICAX1Z
        and #FORCED_READ
        beq @wait
        lda #EOL
        bne @give
@wait:  jsr take_break
        bmi @fail
        ldy CH
        cpy #NO_KEY
        beq @wait
        lda #NO_KEY
        sta CH
        sty HOLDCH
        lda NOCLIK
        bne :+
        jsr click
:       cpy #SHIFT|CONTROL
        bcs keyboard_get

        lda (KEYDEF),y
        cmp #NONE
        bcc @character
        cmp #LAST_ACTION+1
        bcs @character
        cmp #END_OF_FILE
        beq @end
        jsr change_locks
        jmp keyboard_get

@end:   ldy #STATUS_END_OF_FILE
@fail:  lda #EOL
        sta ATACHR
        cpy #0
        rts

@character:
        cpy #SHIFT
        bcs :+
        cmp #'a'
        bcc :+
        cmp #'z'+1
        bcs :+
        tya
        ora SHFLOK
        tay
        lda (KEYDEF),y
:       jsr find_control
        beq @give
        eor INVFLG
@give:  sta ATACHR
        ldy #STATUS_OK
        rts

change_locks:
        cmp #INVERSE
        bne :+
        lda INVFLG
        eor #$80
        sta INVFLG
        rts
:       ldx #CONTROL
        cmp #CONTROL_LOCK
        beq @set
        ldx #SHIFT
        cmp #CAPS_LOCK
        beq @set
        cmp #CAPS
        bne @done
        lda SHFLOK
        beq @set
        ldx #0
@set:   stx SHFLOK
@done:  rts

buzz:   ldy #BUZZ_ROUNDS
:       ldx #BUZZ_SWINGS
        jsr swing_speaker
        dey
        bne :-
        rts

click:  ldx #CLICK_SWINGS

; Moves the speaker X times, eight scan lines apart, and leaves it at rest. Keeps Y.
swing_speaker:
        txa
        lsr a
        lda #0
        bcc :+
        lda #SPEAKER_REST
:       sta CONSOL
        .repeat 8
        sta WSYNC
        .endrepeat
        dex
        bne swing_speaker
        rts

; Programs also read this table at the address that it has in Atari's ROM.
        .segment "KEY_TABLES"

key_table:
        .byte 'l', 'j', ';', NONE, NONE, 'k', '+', '*'
        .byte 'o', NONE, 'p', 'u', EOL, 'i', '-', '='
        .byte 'v', NONE, 'c', NONE, NONE, 'b', 'x', 'z'
        .byte '4', NONE, '3', '6', ATASCII_ESCAPE, '5', '2', '1'
        .byte ',', ' ', '.', 'n', NONE, 'm', '/', INVERSE
        .byte 'r', NONE, 'e', 'y', ATASCII_TAB, 't', 'w', 'q'
        .byte '9', NONE, '0', '7', ATASCII_RUB_OUT, '8', '<', '>'
        .byte 'f', 'h', 'd', NONE, CAPS, 'g', 's', 'a'

        ; With SHIFT
        .byte 'L', 'J', ':', NONE, NONE, 'K', '\', '^'
        .byte 'O', NONE, 'P', 'U', EOL, 'I', '_', '|'
        .byte 'V', NONE, 'C', NONE, NONE, 'B', 'X', 'Z'
        .byte '$', NONE, '#', '&', ATASCII_ESCAPE, '%', '"', '!'
        .byte '[', ' ', ']', 'N', NONE, 'M', '?', INVERSE
        .byte 'R', NONE, 'E', 'Y', ATASCII_SET_TAB, 'T', 'W', 'Q'
        .byte '(', NONE, ')', $27, ATASCII_DELETE_LINE, '@', ATASCII_CLEAR, ATASCII_INSERT_LINE
        .byte 'F', 'H', 'D', NONE, CAPS_LOCK, 'G', 'S', 'A'

        ; With CONTROL, a letter is the graphic whose code is its place in the alphabet.
HEART   = $00
DIAMOND = $60
SPADE   = $7B
        .byte 'L'-'@', 'J'-'@', SPADE, NONE, NONE, 'K'-'@', ATASCII_LEFT, ATASCII_RIGHT
        .byte 'O'-'@', NONE, 'P'-'@', 'U'-'@', EOL, 'I'-'@', ATASCII_UP, ATASCII_DOWN
        .byte 'V'-'@', NONE, 'C'-'@', NONE, NONE, 'B'-'@', 'X'-'@', 'Z'-'@'
        .byte NONE, NONE, END_OF_FILE, NONE, ATASCII_ESCAPE, NONE, ATASCII_BELL, NONE
        .byte HEART, ' ', DIAMOND, 'N'-'@', NONE, 'M'-'@', NONE, INVERSE
        .byte 'R'-'@', NONE, 'E'-'@', 'Y'-'@', ATASCII_CLEAR_TAB, 'T'-'@', 'W'-'@', 'Q'-'@'
        .byte NONE, NONE, NONE, NONE, ATASCII_DELETE, NONE, ATASCII_CLEAR, ATASCII_INSERT
        .byte 'F'-'@', 'H'-'@', 'D'-'@', NONE, CONTROL_LOCK, 'G'-'@', 'S'-'@', 'A'-'@'
