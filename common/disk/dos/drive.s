; Sectors to and from the drive, and what kind of disk is in it.

        .include "common/disk/dos/dos.inc"

DOUBLE_DENSITY = $20            ; in the drive's status
TRAILER_SIZE   = 3
TIMEOUT        = 7
DOS2_TYPE      = 2
DOS25_TOTAL    = 1010
FIXED_SECTORS  = 11             ; the boot sectors and the root folder

        .bss
system_sector:  .res 2          ; 0 when `system` holds none
system_dirty:   .res 1

        .code
; Looks at the disk afresh, since it may have been changed.
mount:  lda iocb
        bne :+
        FAIL STATUS_TOO_MANY_OPEN
:       jsr forget_system
        lda ICDNOZ
        sta unit
        sta DUNIT
        lda #SIO_STATUS
        sta DCOMND
        jsr DSKINV
        jsr check_status
        ldx #128 - TRAILER_SIZE
        lda DVSTAT
        and #DOUBLE_DENSITY
        beq :+
        ldx #256 - TRAILER_SIZE
:       stx payload

        lda #<VTOC_SECTOR
        ldx #>VTOC_SECTOR
        jsr load_system
        lda #0
        sta enhanced
        lda #FLAG_IN_USE | FLAG_DOS2
        sta flags
        lda system+VTOC_TYPE
        sec
        sbc #DOS2_TYPE
        bcs :+
        FAIL STATUS_BAD_DISK
:       beq @one_map

        ; MyDOS counts its map in pages.
        ldx #FLAG_IN_USE | FLAG_DOS2 | FLAG_LONG_LINKS
        stx flags
        bit payload
        bmi @add
        asl
        bne @add

@one_map:
        lda #1
        bit payload
        bmi @add
        ldx system+VTOC_TOTAL
        cpx #<DOS25_TOTAL
        bcc @add
        ldx system+VTOC_TOTAL+1
        cpx #>DOS25_TOTAL
        bne @add
        dec enhanced
        lda #<(HIGH_VTOC_SECTOR - 1)
        sta last_sector
        stx last_sector+1
        rts

; A: the sectors of the map.
@add:   clc
        adc #FIXED_SECTORS
        adc system+VTOC_TOTAL
        sta last_sector
        lda #0
        adc system+VTOC_TOTAL+1
        sta last_sector+1
        rts

; Makes `system` hold sector X:A.
load_system:
        cmp system_sector
        bne @other
        cpx system_sector+1
        beq done
@other: pha
        txa
        pha
        jsr forget_system
        pla
        sta DAUX2
        pla
        sta DAUX1
        lda #>system
        jsr read
        lda DAUX1
        sta system_sector
        lda DAUX2
        sta system_sector+1
done:   rts

; Call after changing `system`. Keeps X and Y.
touch_system:
        lda #$FF
        sta system_dirty
        rts

forget_system:
        jsr flush_system
        lda #0
        sta system_sector
        sta system_sector+1
        rts

flush_system:
        bit system_dirty
        bpl done
        inc system_dirty        ; a write that fails is not tried again on another disk
        lda system_sector
        sta DAUX1
        lda system_sector+1
        sta DAUX2
        lda #>system
        bne write

read_buffer:
        jsr aim_at_buffer
; Sector DAUX to or from a buffer. A is its high byte; all have the same low byte.
read:   ldx #SIO_READ
        ldy #SIO_RECEIVE
        bne transfer

write_buffer:
        jsr aim_at_buffer
write:  ldx #SIO_WRITE
        ldy #SIO_SEND
transfer:
        sta DBUFHI
        stx DCOMND
        sty DSTATS
        lda #SIO_DISK
        sta DDEVIC
        lda unit
        sta DUNIT
        lda #TIMEOUT
        sta DTIMLO
        lda payload
        clc
        adc #TRAILER_SIZE
        sta DBYTLO
        lda #0
        rol
        sta DBYTHI
        lda #<system
        sta DBUFLO
        jsr SIOV
check_status:
        ldy DSTATS
        bpl done
        jmp finish

aim_at_buffer:
        lda sector
        sta DAUX1
        lda sector+1
        sta DAUX2
        lda buffer+1
        rts
