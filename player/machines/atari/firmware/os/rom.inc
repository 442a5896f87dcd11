; What every part of the ROM includes.

.include "common/atari/hardware.inc"
.include "common/atari/os.inc"

JAM = $02               ; fills unused ROM, so that a stray jump stops the processor

CLOSED       = $FF      ; in ICHID
CURSOR       = $80      ; flips this bit of its cell
TEXT_COLUMNS = 40
TEXT_ROWS    = 24
THIRD_ROW    = 2*TEXT_COLUMNS ; in LOGCOL: a line that has come this far grows no more
WINDOW_ROWS  = 4
WINDOW_SIZE  = WINDOW_ROWS*TEXT_COLUMNS
SPEAKER_REST = $08      ; in CONSOL
STATUS_SIZE  = 4        ; of a serial device's answer to SIO_STATUS

; Declares that programs may jump to this place. firmware.h leads the player to the list.
.macro entry
        .local here
here:
        .pushseg
        .segment "ENTRIES"
        .word here
        .popseg
.endmacro

; `origin` says where a segment is linked. `at` then pads it out to a fixed address.
.feature org_per_seg

.macro origin address
        .assert * = address, lderror, "the segment is misplaced"
        .org address
.endmacro

.macro at address
        .res address - *, JAM
.endmacro

.macro entry_at address
        at address
        entry
.endmacro

.macro store_word place, value
        lda #<(value)
        sta place
        lda #>(value)
        sta place+1
.endmacro

.macro jump address, target
        entry_at address
        jmp target
.endmacro

; The source may be indexed: copy_word place, {table,x}.
.macro copy_word place, source
        lda source
        sta place
        lda 1+source
        sta place+1
.endmacro

; A label in these two would end the scope of the caller's @ labels.
.macro increment_word place
        inc place
        bne *+4+(place > $FF)
        inc place+1
.endmacro

; Changes A.
.macro decrement_word place
        lda place
        bne *+4+(place > $FF)
        dec place+1
        dec place
.endmacro

; Waits about this many cycles, up to 1,280, where Atari's routine is slower than ours. Programs
; with no clock but their own code are paced by such calls. Changes X, and keeps the carry.
.macro pace cycles
        ldx #<((cycles)/5)
        dex
        bne *-1
.endmacro
