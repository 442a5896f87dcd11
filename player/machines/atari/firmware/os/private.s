; Addresses inside Atari's ROMs that were never published, but that programs call all the same.

.include "player/machines/atari/firmware/os/rom.inc"

.import end_vblank, reset, print_line, editor_get, editor_put, editor_open, keyboard_get
.import find_cell, logical_column, open_mode, screen_get, screen_put, get_cell, plot, draw_to_cursor
.import clear_screen, buzz, click
.export fixed_editor_get, fixed_editor_put, fixed_keyboard_get

        .segment "PRIVATE_C28A"
        origin $C28A

        jump $C28A, end_vblank
        jump $C2AA, reset

        .segment "PRIVATE_C642"
        origin $C642

        jump $C642, print_line

        .segment "PRIVATE_EF8E"
        origin $EF8E

        entry
        lda ICAX2Z
        jump $EF90, open_mode
        jump $EF94, editor_open
        jump $EF9C, open_mode
        jump $F180, screen_get
        jump $F18F, get_cell
        jump $F1A4, screen_put
        jump $F1D8, plot

; The handler tables name these three, so that whatever watches a table sees direct calls too.
        at $F24A
fixed_editor_get:
        jump $F24A, editor_get
        at $F2B0
fixed_editor_put:
        jump $F2B0, editor_put
        jump $F2F8, fixed_keyboard_get
        at $F2FD
fixed_keyboard_get:
        jump $F2FD, keyboard_get
        jump $F302, fixed_keyboard_get

        jump $F385, print_line                  ; in the 400 and 800
        jump $F3FC, logical_column
        jump $F420, clear_screen
        jump $F556, buzz
        jump $F5AC, find_cell
        jump $F63E, fixed_editor_get            ; these three too
        jump $F6A4, fixed_editor_put
        jump $F6E2, fixed_keyboard_get

        .segment "PRIVATE_F983"
        origin $F983

        jump $F983, click
        entry_at $F9C2
        lda ROWCRS
        entry_at $F9C4
        sta ROWCRS
        jmp draw_to_cursor

        .segment "PRIVATE_FDFC"
        origin $FDFC

; The prompt for a tape: A beeps, and then it waits for a key.
        entry
:       pha
        jsr buzz
        pla
        tax
        dex
        txa
        bne :-
        jmp fixed_keyboard_get
