#!/bin/sh
# The Atari's drives, through SIOV and on the wire, and a bare program's D: drive.
# shellcheck disable=SC2016 # a dollar sign starts a hexadecimal number
. "$ROOT/tests/e2e/lib.sh"
. "$ROOT/tests/e2e/atari/lib.sh"

copy_program() {
    assemble a.xex "${1:-0x2000}" <<'END'
        cio 1, CIO_OPEN, from, 20, OPEN_READ
        tya
        show
        cio 1, CIO_GET_LINE, $4000, 100
        cio 2, CIO_OPEN, to, 20, OPEN_WRITE
        cio 2, CIO_PUT_LINE, $4000, 100
        cio 2, CIO_CLOSE, 0, 0
        rts
from:   .byte "D:NOTE.TXT", EOL
to:     .byte "D:COPY.TXT", EOL
END
    mkdir files
    printf 'kept\233' >files/note.txt
}

has_a_drive() {
    copy_program
    exits 0 player run a.xex
    echo AA | holds out
    printf 'set folder files\nload a.xex\nexpect stop\nsave after.atr\n' >a.play
    exits 0 player test a.play
    atrtool extract after.atr -o after
    cmp files/note.txt after/COPY.TXT
    absent files/COPY.TXT
}
check "a bare program has D:, filled from a folder" has_a_drive

reaches_no_other_host_file() {
    assemble a.xex <<'END'
        .macro try mode, text
        .local name, after
        jmp after
name:   .byte text, EOL
after:  cio 1, CIO_OPEN, name, 40, mode
        tya
        show
        cio 1, CIO_CLOSE, 0, 0
        .endmacro
        try OPEN_READ, "D:INSIDE"
        try OPEN_READ, "D:LINK"
        try OPEN_READ, "D:UP>OUTSIDE"
        try OPEN_READ, "D:../OUTSIDE"
        try OPEN_READ, "D:OUTSIDE"
        try OPEN_READ, "H:OUTSIDE"
        try OPEN_WRITE, "D:INSIDE"
        try OPEN_WRITE, "D:LINK"
        rts
END
    mkdir files
    echo kept | tee OUTSIDE >files/INSIDE
    ln -s ../OUTSIDE files/LINK
    ln -s .. files/UP
    ln -s nowhere files/DANGLING
    mkfifo files/PIPE
    exits 0 player run --folder files a.xex
    printf '%s\n' 01 AA AA A5 AA 82 01 01 | holds out
    contains err "files/LINK: warning: left off the D: drive, since it is a symbolic link"
    echo kept | holds OUTSIDE
    echo kept | holds files/INSIDE
}
check "a program reads only the folder's own files, and writes none" reaches_no_other_host_file

names_clash() {
    copy_program
    touch files/longname1.txt files/longname2.txt
    exits 1 player run --folder files a.xex
    contains err "longname2.txt: error:"
    contains err "both it and files/longname1.txt would be LONGNAME.TXT"
}
check "two files of the folder that would get one name are an error" names_clash

low_program_has_none() {
    copy_program 0x0900
    exits 0 player run a.xex
    echo 82 | holds out
    exits 1 player run --folder files a.xex
    contains err "loads over the DOS"
}
check "a program that needs the DOS's memory runs without D:" low_program_has_none

disk_has_no_extras() {
    copy_program
    atrtool create a.atr --boot a.xex
    exits 0 player run a.atr
    echo 82 | holds out
    exits 2 player run --folder files a.atr
}
check "a disk gets only what is on it" disk_has_no_extras

# `through_wire` goes to the routine behind SIOV, which works the serial port.
sio_program() {
    assemble a.xex <<END
        .macro sio unit, command, direction, sector, length
        .local block
        ldx #11
:       lda block,x
        sta DDEVIC,x
        dex
        bpl :-
        jsr $1
        tya
        show
        jmp block + 12
block:  .byte SIO_DISK, unit, command, direction
        .word \$4000, 7, length, sector
        .endmacro
        lda #\$C3
        sta \$4000
        sta \$40FF
        sio 2, SIO_WRITE, SIO_SEND, 700, 256
        inc \$40FF
        sio 2, SIO_READ, SIO_RECEIVE, 700, 256
        lda \$40FF
        show
        sio 2, SIO_STATUS, SIO_RECEIVE, 0, 4
        lda \$4000
        show
        sio 3, SIO_GEOMETRY, SIO_RECEIVE, 0, 12
        lda \$4003
        show
        sio 2, SIO_READ, SIO_RECEIVE, 721, 256
        sio 2, SIO_READ, SIO_RECEIVE, 700, 128
        sio 4, SIO_STATUS, SIO_RECEIVE, 0, 4
        sio 2, SIO_FORMAT, SIO_RECEIVE, 0, 256
        sio 2, SIO_READ, SIO_RECEIVE, 700, 256
        lda \$40FF
        show
        rts
through_wire:
        jmp (SIOV + 1)
END
}

serves() {
    sio_program "$1"
    atrtool create double.atr --format dos2d
    atrtool create enhanced.atr --format dos25
    cp double.atr before.atr
    exits 0 player run --drive double.atr --drive enhanced.atr a.xex
    printf '%s\n' 01 01 C3 01 30 01 1A 8B 8F 8A 01 01 00 | holds out
    cmp before.atr double.atr
}
check "drives answer calls of SIOV" serves SIOV
check "drives give the same answers on the wire" serves through_wire

runs_cartridge() {
    cat >cart.s <<'END'
        .include "common/atari/hardware.inc"
        .org $A000
start:  lda TRIG3
        sta $600
        lda $6A
        sta $601
        jmp *
init:   rts
        .res $BFFA - *
        .word start, $0400, init
END
    ca65 -I "$ROOT" cart.s
    ld65 -t none cart.o -o cart.rom
    printf 'set cart cart.rom\nload\nexpect mem $600 == 1 $A0 within 1f\n' >a.play
    exits 0 player test a.play
}
check "a cartridge starts with no disk" runs_cartridge
