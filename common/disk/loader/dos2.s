; The loader for DOS 2 and MyDOS disks, whose sectors end with a link and a count of bytes.

        .include "common/disk/loader/loader.inc"

        BOOT_HEADER
        READ_SECTOR

next_sector:
        jsr read_sector
        ldx sector_size
        dex
        lda LOADER_BUFFER,x
        sta used
        lda LOADER_BUFFER-1,x
        sta sector
        lda LOADER_BUFFER-2,x
        and link_mask
        sta sector+1
        lda #0
        sta position
get_byte:
position = * + 1
        ldx #0
used = * + 1
        cpx #0
        beq next_sector
        lda LOADER_BUFFER,x
        inc position
        rts

boot:   START_BOOT
        lda sector
        ora sector+1
        sec                     ; with neither a DOS nor a program, the OS says BOOT ERROR
        beq :+
        jsr load_segment
        jsr DOS_START
        clc
:       ldx program
        stx sector
        lda program+1
        sta sector+1
        ora program
        beq return
        lda used
        sta position
        RUN_PROGRAM

        .code
        SCREEN_PARTS
        .assert boot_error = $0719, lderror, "boot.c has this address"
