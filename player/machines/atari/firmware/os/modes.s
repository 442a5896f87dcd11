; The sixteen GRAPHICS modes, and opening the screen in one of them.

.include "player/machines/atari/firmware/os/rom.inc"

.import clear_screen, show_cursor
.export screen_init, screen_open, editor_open, open_mode, open_text
.export mode_rows, mode_columns_low, mode_columns_high, mode_row_shift, mode_packing

BLANK_LINES    = $70
LOAD_ADDRESS   = $40
JUMP_WAIT      = $41
ANTIC_TEXT     = 2
NORMAL_DMA     = $22
ROWS_IN_4K     = 94             ; of the 8K modes, before ANTIC's counter would wrap
TAB_MAP_SIZE   = 15
HUES_MODE      = 11             ; its pixels take their brightness from the background
HUES_LUMINANCE = 6

list  = TOADR
flags = HOLD1

        .segment "DISPLAY"

; One byte of a mode's row below: the one that `column` names.
.macro mode column, antic, prior, columns, rows, bits, screen, full, window
        .if .xmatch(column, mode_antic)
        .byte antic
        .elseif .xmatch(column, mode_prior)
        .byte prior
        .elseif .xmatch(column, mode_columns_low)
        .byte <columns
        .elseif .xmatch(column, mode_columns_high)
        .byte >columns
        .elseif .xmatch(column, mode_rows)
        .byte rows
        .elseif .xmatch(column, mode_rows_above_window)
        .byte rows*(TEXT_ROWS-WINDOW_ROWS)/TEXT_ROWS
        .elseif .xmatch(column, mode_row_shift)         ; a row is 5 << this many bytes
        .byte 1+(columns*bits >= 160)+(columns*bits >= 320)
        .elseif .xmatch(column, mode_packing)           ; a byte is 1 << this many cells
        .byte (bits <= 4)+(bits <= 2)+(bits <= 1)
        .elseif .xmatch(column, mode_screen_low)
        .byte <screen
        .elseif .xmatch(column, mode_screen_high)
        .byte >screen
        .elseif .xmatch(column, mode_full_low)
        .byte <full
        .elseif .xmatch(column, mode_window_low)
        .byte <window
        .else
        .assert window = 0 || >window = >full, error
        .byte >full
        .endif
.endmacro

; Addresses are for a RAMTOP of $C0, and move with it. Programs rely on every one of them.
; A window's list of 0 means that the mode has no window.
.macro table name
name:
        ;          ANTIC PRIOR columns rows bits screen  list: full, window
        mode name, $2,   $00,  40,     24,  8,   $BC40,  $BC20, 0
        mode name, $6,   $00,  20,     24,  8,   $BD80,  $BD60, $BD5E
        mode name, $7,   $00,  20,     12,  8,   $BE70,  $BE5C, $BE58
        mode name, $8,   $00,  40,     24,  2,   $BE70,  $BE50, $BE4E
        mode name, $9,   $00,  80,     48,  1,   $BD80,  $BD48, $BD4A
        mode name, $A,   $00,  80,     48,  2,   $BBA0,  $BB68, $BB6A
        mode name, $B,   $00,  160,    96,  1,   $B7E0,  $B778, $B782
        mode name, $D,   $00,  160,    96,  2,   $B060,  $AF98, $AFA2
        mode name, $F,   $00,  320,    192, 1,   $A150,  $A036, $A050
        mode name, $F,   $40,  80,     192, 4,   $A150,  $A036, 0
        mode name, $F,   $80,  80,     192, 4,   $A150,  $A036, 0
        mode name, $F,   $C0,  80,     192, 4,   $A150,  $A036, 0
        mode name, $4,   $00,  40,     24,  8,   $BBA0,  $BB80, $BB7E
        mode name, $5,   $00,  40,     12,  8,   $BD80,  $BD6C, $BD68
        mode name, $C,   $00,  160,    192, 1,   $B060,  $AF38, $AF52
        mode name, $E,   $00,  160,    192, 2,   $A150,  $A036, $A050
.endmacro

        table mode_antic
        table mode_columns_low
        table mode_columns_high
        table mode_rows
        table mode_rows_above_window
        table mode_row_shift
        table mode_packing
        table mode_screen_low
        table mode_screen_high
        table mode_full_low
        table mode_window_low
        table mode_list_high
        table mode_prior

TABLES_RAMTOP = $C0

screen_init:
        lda RAMSIZ
        sta RAMTOP
        lda #>ICSORG
        sta CHSALT
        rts

editor_open:
        entry
open_text:
        lda #0
        beq open_mode

screen_open:
        entry
        lda ICAX2Z

; Opens mode A, with the window and no-clear flags of ICAX1Z. The status is in Y.
open_mode:
        and #$0F
        tax
        bne :+
        lda ICAX1Z              ; text has neither
        and #$0F
        sta ICAX1Z
:       lda ICAX1Z
        and #OPEN_WINDOW|OPEN_NO_CLEAR
        ldy mode_window_low,x
        bne :+
        and #<~OPEN_WINDOW
:       sta flags
        jsr place_list
        bcs @fits
        txa
        beq :+
        jsr open_text
:       ldy #STATUS_NO_MEMORY
        rts

@fits:  stx DINDEX
.ifdef FOR_BASIC
        .import wait_to_open
        jsr wait_to_open
.endif
        lda SDMCTL              ; no picture while the list is half made
        and #<~NORMAL_DMA
        sta SDMCTL
        sta DMACTL
        jsr set_defaults
        jsr place_screen
        jsr build_list
        lda flags
        and #OPEN_NO_CLEAR
        bne :+
        jsr clear_screen
        jsr home_window
:       jsr show_cursor
        lda #NORMAL_DMA
        sta SDMCTL
        ldx DINDEX              ; the smallest programs count on all three registers
        lda ATACHR
        ldy #STATUS_OK
        sec
        rts

; Turns a page of the tables above into a page below RAMTOP.
relocate:
        sec
        sbc #TABLES_RAMTOP
        clc
        adc RAMTOP
        rts

; Sets `list` for mode X. Carry is clear if the program's memory reaches it.
place_list:
        lda mode_list_high,x
        jsr relocate
        bcc @done
        sta list+1
        ldy mode_full_low,x
        lda flags
        and #OPEN_WINDOW
        beq :+
        ldy mode_window_low,x
:       sty list
        dey
        cpy APPMHI
        lda list+1
        sbc APPMHI+1
@done:  rts

place_screen:
        ldx DINDEX
        lda mode_screen_low,x
        sta SAVMSC
        lda mode_screen_high,x
        jsr relocate
        sta SAVMSC+1
        lda #<-WINDOW_SIZE
        sta TXTMSC
        ldy RAMTOP
        dey
        sty TXTMSC+1
        copy_word SDLSTL, list
        copy_word MEMTOP, list
        dec MEMTOP              ; no list starts on a page boundary
        lda GPRIOR
        and #$3F
        ora mode_prior,x
        sta GPRIOR
        rts

set_defaults:
        ldx #4
:       lda default_colours,x
        sta COLOR0,x
        dex
        bpl :-
        lda DINDEX
        cmp #HUES_MODE
        bne :+
        lda #HUES_LUMINANCE
        sta COLOR4
:       lda #1                  ; a tab stop in every eighth column
        ldx #TAB_MAP_SIZE-1
:       sta TABMAP,x
        dex
        bpl :-
        lda #>DCSORG
        sta CHBAS
        lda #2
        sta CHACT
        lda #0
        sta CRSINH
        sta SWPFLG
        sta TINDEX
        sta BUFCNT
        lda POKMSK
        ora #IRQ_KEY|IRQ_BREAK
        sta POKMSK
        sta IRQEN
        rts

default_colours:
        .byte $28, $CA, $94, $46, $00

build_list:
        ldy #0
        lda #BLANK_LINES
        jsr emit
        jsr emit
        jsr emit
        ldx DINDEX
        lda mode_rows,x
        sta COUNTR
        lda #TEXT_ROWS
        sta BOTSCR
        lda flags
        and #OPEN_WINDOW
        beq :+
        lda mode_rows_above_window,x
        sta COUNTR
        lda #WINDOW_ROWS
        sta BOTSCR
:       copy_word ADRESS, SAVMSC
        lda mode_antic,x
        cmp #$E
        bcc :+
        lda COUNTR
        sbc #ROWS_IN_4K
        sta COUNTR
        lda mode_antic,x
        ldx #ROWS_IN_4K
        jsr emit_rows
        ldx #0
        stx ADRESS
        pha
        lda #TABLES_RAMTOP-$10
        jsr relocate
        sta ADRESS+1
        pla
:       ldx COUNTR
        jsr emit_rows

        ldx BOTSCR
        cpx #WINDOW_ROWS
        bne :+
        copy_word ADRESS, TXTMSC
        lda #ANTIC_TEXT
        jsr emit_rows
:       copy_word ADRESS, list
        lda #JUMP_WAIT

emit_with_address:
        jsr emit
        lda ADRESS
        jsr emit
        lda ADRESS+1
emit:   sta (list),y
        iny
        rts

; X rows of ANTIC mode A, which is kept, showing ADRESS.
emit_rows:
        pha
        ora #LOAD_ADDRESS
        jsr emit_with_address
        pla
        dex
:       jsr emit
        dex
        bne :-
        rts

; The window's cursor does not show until something is printed there.
home_window:
        lda #0
        sta TXTROW
        sta TXTCOL+1
        sta TXTOLD+OLDCHR-OLDROW
        copy_word TXTOLD+OLDADR-OLDROW, TXTMSC
        lda LMARGN
        sta TXTCOL
        rts
