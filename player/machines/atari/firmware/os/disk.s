; Sector calls to a disk drive, and booting from drive 1.

.include "player/machines/atari/firmware/os/rom.inc"

.import call_dosini
.export disk_init, disk_call, boot_disk, print_line

BOOT_BUFFER    = CASBUF+3
SECTOR_SIZE    = 128
BOOT_HEADER    = 6              ; flags, sector count, load address, init address
SECTOR_TIMEOUT = 7              ; in units of 64 frames
FORMAT_TIMEOUT = 160

        .segment "DISK"

disk_init:
        entry
        store_word DSCTLN, SECTOR_SIZE
        lda #FORMAT_TIMEOUT
        sta DSKTIM
        rts

; DSKINV: completes the device block for DCOMND and sends it. The status is in Y.
disk_call:
        entry
        lda #SIO_DISK
        sta DDEVIC
        copy_word DBYTLO, DSCTLN
        lda #SECTOR_TIMEOUT
        sta DTIMLO
        ldy #SIO_RECEIVE
        lda DCOMND
        cmp #SIO_STATUS
        beq drive_status
        cmp #SIO_FORMAT
        beq format
        cmp #SIO_FORMAT_ED
        beq format
        cmp #SIO_WRITE
        beq :+
        cmp #SIO_PUT
        bne send
:       ldy #SIO_SEND
send:   sty DSTATS
        jmp SIOV

drive_status:
        store_word DBUFLO, DVSTAT
        store_word DBYTLO, STATUS_SIZE
        jsr send
        bmi :+
        lda DVSTAT+2
        sta DSKTIM
:       ldy DSTATS
        rts

; The drive answers with its bad sectors, ended by $FFFF. DBYTLO becomes the size of that list.
format: lda DSKTIM
        sta DTIMLO
        jsr send
        bmi @done
        copy_word BUFADR, DBUFLO
        ldy #0
:       lda (BUFADR),y
        iny
        and (BUFADR),y
        iny
        cmp #$FF
        beq :+
        cpy DSCTLN
        bne :-
:       dey
        dey
        sty DBYTLO
        lda #0
        sta DBYTHI
@done:  ldy DSTATS
        rts

; Returns at once if no drive answers. Loaders go on from the device block as this leaves it.
boot_disk:
        lda #1
        sta DUNIT
        lda #SIO_STATUS
        sta DCOMND
        jsr DSKINV
        bpl @try
        rts

@fail:  ldx #<boot_error
        ldy #>boot_error
        jsr print_line
@try:   jsr load_boot_sectors
        bmi @fail
        jsr enter_loader
        bcs @fail
        jsr call_dosini
        inc BOOTQ
        rts

; N is set on failure.
load_boot_sectors:
        store_word DAUX1, 1
        store_word DBUFLO, BOOT_BUFFER
        lda #SIO_READ
        sta DCOMND
        jsr DSKINV
        bmi @done
        lda BOOT_BUFFER+2       ; a blank disk would load over these very variables
        ora BOOT_BUFFER+3
        bne :+
        ldy #STATUS_DEVICE_ERROR
        rts
:       copy_word DOSINI, BOOT_BUFFER+4
        copy_word DFLAGS, BOOT_BUFFER
        .repeat 2, byte
        lda BOOT_BUFFER+2+byte
        sta RAMLO+byte
        sta BOOTAD+byte
        .endrepeat

@move:  ldy #SECTOR_SIZE-1
:       lda BOOT_BUFFER,y
        sta (RAMLO),y
        dey
        bpl :-
        lda RAMLO
        eor #SECTOR_SIZE
        sta RAMLO
        bmi :+
        inc RAMLO+1
:       dec DBSECT
        beq @done
        increment_word DAUX1
        jsr DSKINV
        bpl @move
@done:  rts

enter_loader:
        lda #<BOOT_HEADER
        clc
        adc BOOTAD
        sta RAMLO
        lda #>BOOT_HEADER
        adc BOOTAD+1
        sta RAMLO+1
        jmp (RAMLO)

; Prints the line at X (low) and Y on channel 0.
print_line:
        stx ICBAL
        sty ICBAH
        ldx #0
        stx ICBLH
        lda #$FF
        sta ICBLL
        lda #CIO_PUT_LINE
        sta ICCOM
        jmp CIOV

boot_error:
        .byte "BOOT ERROR", EOL
