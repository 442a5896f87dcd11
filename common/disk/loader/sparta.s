; The loader for SpartaDOS disks. There is no room here to follow sector maps, so the program is
; stored in consecutive sectors.

        .include "common/disk/loader/loader.inc"

VOLUME_HEADER_END = $30
SIGNATURE_ENTRY   = $80         ; SpartaDOS knows its disks by this low byte in the JMP

start:  BOOT_HEADER
        .res VOLUME_HEADER_END - (* - start)
        READ_SECTOR

get_byte:
position = * + 1
        ldx #0
        cpx sector_size
        bne :++
        jsr read_sector
        inc sector
        bne :+
        inc sector+1
:       ldx #0
:       lda LOADER_BUFFER,x
        inx
        stx position
        rts

        SCREEN_PARTS
        .assert boot_error = $0740, lderror, "boot.c has this address"

        .res SIGNATURE_ENTRY - (* - start)
boot:   START_BOOT
        lda sector_size
        sta position
        lda sector
        ora sector+1
        beq boot_error
        RUN_PROGRAM
