; Addresses inside Atari's ROMs that were never published, but that programs call all the same.

.include "player/atari/os/rom.inc"

.import editor_get, editor_put, keyboard_get, editor_open, screen_open, open_mode
.export fixed_editor_get, fixed_editor_put, fixed_keyboard_get

        .segment "PRIVATE"
        origin $EF8E

        entry_at $EF8E
        jmp screen_open
        entry_at $EF94
        jmp editor_open
        entry_at $EF9C
        jmp open_mode

; The handler tables name these three, so that whatever watches a table sees direct calls too.
        entry_at $F24A
fixed_editor_get:
        jmp editor_get
        entry_at $F2B0
fixed_editor_put:
        jmp editor_put
        entry_at $F2FD
fixed_keyboard_get:
        jmp keyboard_get
        entry_at $F302
        jmp fixed_keyboard_get

; The same three in the 400 and 800.
        entry_at $F63E
        jmp fixed_editor_get
        entry_at $F6A4
        jmp fixed_editor_put
        entry_at $F6E2
        jmp fixed_keyboard_get
