; The map of free sectors.

        .include "common/disk/dos/dos.inc"

FIRST_DATA_SECTOR = 4

        .bss
probe:          .res 2          ; the sector whose bit is wanted
offset:         .res 1
in_high_map:    .res 1          ; bit 7
total:          .res 2

        .code
masks:  .byte $80, $40, $20, $10, $08, $04, $02, $01

; Loads the map sector for `probe`. Gives the byte's offset in X, and the bit in A.
locate: lda probe
        sta offset
        cmp #<HIGH_FIRST
        lda probe+1
        sbc #>HIGH_FIRST
        ror
        and enhanced
        sta in_high_map
        lda probe+1
        .repeat 3
        lsr
        ror offset
        .endrepeat
        tax
        lda offset
        bit in_high_map
        bpl @low_map
        sec
        sbc #HIGH_SKIPPED
        sta offset
        jsr load_high_map
        jmp @found

@low_map:
        clc
        adc #VTOC_BITMAP
        bcc :+
        inx
:       bit payload
        bmi @whole_page
        asl                     ; a page of the map is two small sectors
        pha
        txa
        rol
        tax
        pla
        lsr
@whole_page:
        sta offset
        txa                     ; the map runs downwards, and never as far as sector 255
        eor #$FF
        sec
        adc #<VTOC_SECTOR
        ldx #>VTOC_SECTOR
        jsr load_system

@found: lda probe
        and #7
        tay
        lda masks,y
        ldx offset
        rts

load_high_map:
        lda #<HIGH_VTOC_SECTOR
        ldx #>HIGH_VTOC_SECTOR
        jmp load_system

load_low_map:
        lda #<VTOC_SECTOR
        ldx #>VTOC_SECTOR
        jmp load_system

; Flips the bit that `locate` gave, and gives in X the offset of the free count that covers it.
flip:   eor system,x
        sta system,x
        jsr touch_system
        ldx #HIGH_VTOC_FREE
        bit in_high_map
        bmi :+
        jsr load_low_map
        ldx #VTOC_FREE
:       jmp touch_system

; Carry is set if `probe` is past the end of the disk.
is_past_end:
        clc
        lda probe
        sbc last_sector
        lda probe+1
        sbc last_sector+1
        rts

; Takes a free sector and leaves it in `probe`: after `sector` if it can, else the lowest.
allocate:
        lda sector
        ldx sector+1
        jsr search
        bcc @take
        lda #FIRST_DATA_SECTOR - 1
        ldx #0
        jsr search
        bcc @take
        FAIL STATUS_DISK_FULL
@take:  jsr flip
        lda system,x
        bne :+
        dec system+1,x
:       dec system,x
        bit in_high_map
        bpl :+
        lda #FLAG_DOS2 | FLAG_OPEN ; DOS 2.5 hides such a file from DOS 2.0 this way
        sta flags
:       rts

; Finds the first free sector after X:A, as `locate` gives it. Carry is set if there is none.
search: sta probe
        stx probe+1
@next:  inc probe
        bne :+
        inc probe+1
        sec
        beq @done
:       jsr is_past_end
        bcs @done
        jsr locate
        and system,x
        clc
        bne @done
        lda system,x
        bne @next
        lda probe               ; all eight are taken
        ora #7
        sta probe
        bne @next
@done:  rts

; Frees `sector`. Carry is set if it was not in use, which also ends a chain that loops.
release:
        lda sector
        sta probe
        lda sector+1
        sta probe+1
        jsr is_past_end
        bcs @done
        jsr locate
        and system,x
        sec
        bne @done
        lda masks,y
        jsr flip
        inc system,x
        bne :+
        inc system+1,x
:       clc
@done:  rts

; Writes the map out. The channel's buffer carries the part that DOS 2.5 keeps twice.
commit_vtoc:
        bit enhanced
        bpl @flush
        jsr load_low_map
        ldy #HIGH_REPEATED - 1
:       lda system+VTOC_BITMAP+HIGH_SKIPPED,y
        sta (buffer),y
        dey
        bpl :-
        jsr load_high_map
        ldy #HIGH_REPEATED - 1
:       lda (buffer),y
        sta system,y
        dey
        bpl :-
        jsr touch_system
@flush: jmp flush_system

; Gives the number of free sectors in X:A.
count_free:
        lda #0
        tax
        bit enhanced
        bpl :+
        jsr load_high_map
        lda system+HIGH_VTOC_FREE
        ldx system+HIGH_VTOC_FREE+1
:       sta total
        stx total+1
        jsr load_low_map
        clc
        lda total
        adc system+VTOC_FREE
        pha
        lda total+1
        adc system+VTOC_FREE+1
        tax
        pla
        rts
