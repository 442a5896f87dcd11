; A small DOS: the D: handler for DOS 2, DOS 2.5 and MyDOS disks in drives 1 to 8.
; It does not format disks, make or remove folders, or load programs, and it has no menu.
; Channel 0, the editor's, has no buffer and cannot open a file.

        .include "common/atari/os.inc"
        .include "common/disk/layout.inc"

CHANNELS = 8

VTOC_SECTOR      = 360
VTOC_TYPE        = 0
VTOC_TOTAL       = 1
VTOC_FREE        = 3
VTOC_BITMAP      = 10
HIGH_VTOC_SECTOR = 1024         ; DOS 2.5's second map
HIGH_VTOC_FREE   = 122
HIGH_FIRST       = 720          ; the first sector that only the second map covers
HIGH_SKIPPED     = 6            ; bytes of the bitmap that it does not repeat
HIGH_REPEATED    = 84

ROOT_SECTOR = 361
SLOTS       = 64
ENTRY_FLAGS = 0
ENTRY_COUNT = 1
ENTRY_START = 3
ENTRY_NAME  = 5
BASE_SIZE   = 8
NAME_SIZE   = 11

FLAG_OPEN       = $01
FLAG_DOS2       = $02
FLAG_LONG_LINKS = $04
FLAG_FOLDER     = $10
FLAG_LOCKED     = $20
FLAG_IN_USE     = $40
FLAG_DELETED    = $80

STATUS_BAD_DISK   = 163
STATUS_NAME_TAKEN = 172

; The OS leaves seven bytes of page 0 to the DOS. None of these has to last from one call to the next.
buffer    = FMSZPG              ; points at the channel's own sector
next_iocb = FMSZPG + 2
data_byte = FMSZPG + 3
field_end = FMSZPG + 4
free_slot = FMSZPG + 5          ; the first that the search has passed; negative if none
sees_open = FMSZPG + 6          ; bit 7: the search also finds files that are being written

; handler.s. The state of the channel in use is always at these fixed addresses.
        .global mode, unit, payload, enhanced, last_sector, flags, folder, slot
        .global sector, position, sector_count, dirty
        .global iocb, system, is_being_written, succeed, finish

; drive.s
        .global mount, read_buffer, write_buffer
        .global load_system, touch_system, flush_system, forget_system

; vtoc.s
        .global probe, allocate, release, commit_vtoc, count_free

; directory.s
        .global name, name_end, parse_path, parse_name, store_name, bad_name
        .global find_taken, find_first, find_next, find_file, load_entry, refuse_locked

; chain.s
        .global open_chain, read_sector, flush_sector, next_sector, reach_byte, bytes_used
        .global has_link, start_chain, extend_chain, release_chain

; file.s, listing.s and special.s
        .global open_file, close_file, get_byte, put_byte
        .global open_listing, get_listing_byte, file_status, special

; Ends the call, from any depth.
.macro FAIL status
        ldy #status
        jmp finish
.endmacro
