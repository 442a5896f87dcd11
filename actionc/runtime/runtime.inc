; What every file of the run-time library needs.
;
; The linker takes the library apart at each `routine`, and keeps the pieces that a program can
; reach. So a branch stays inside its piece, and an address is always used as a whole word.
;
; Arguments arrive in A, X and Y and then from ARG+3, low bytes first; library.act lists them.
; Results go to RESULT. A program's error handler may change any scratch, and then return.

        .autoimport +

.macro entry name, cartridge, is_continued
        .export name
name:
        .pushseg
        .data
        .addr name
    .ifblank cartridge
        .word 0
    .else
        .word cartridge
    .endif
        .byte is_continued
        .asciiz .string(name)
        .popseg
.endmacro

; Starts a piece. `cartridge` is the address at which programs know it, if they do.
.macro routine name, cartridge
        entry name, cartridge, 0
.endmacro

; The same, for a piece into which the one above runs on.
.macro continued name, cartridge
        entry name, cartridge, 1
.endmacro

; Scratch. Interrupt handlers written in ACTION! save $80-$87, $A0-$AF and $C0-$C7.
LEFT    = $82           ; arithmetic keeps to these four, for expressions are using ARG
RIGHT   = $84
WORK    = $86
SIGN    = $C0
ARG     = $A0
RESULT  = $A0

; The library's variables, where the cartridge has them.
DEVICE  = $B7
COLOR   = $02FD
LIST    = $049A
TRACE   = $04C3
ERROR   = $04CB
NAME    = $0500         ; 128 bytes, for a file's name
EOF     = $05C0

; The OS.
DOSVEC  = $0A
APPMHI  = $0E
BRKKEY  = $11
ROWCRS  = $54
COLCRS  = $55
OLDROW  = $5A
OLDCOL  = $5B
SDMCTL  = $022F
SDLSTH  = $0231
SSKCTL  = $0232
PADDL0  = $0270
COLOR0  = $02C4
MEMTOP  = $02E5
ATACHR  = $02FB
CH      = $02FC
ICHID   = $0340
ICCOM   = $0342
ICBAL   = $0344
ICBAH   = $0345
ICBLL   = $0348
ICBLH   = $0349
ICAX1   = $034A
ICAX2   = $034B
ICAX3   = $034C
ICAX4   = $034D
ICAX5   = $034E
CIOV    = $E456

; The chips.
TRIG0   = $D010
COLPF0  = $D016
AUDF1   = $D200
AUDC1   = $D201
RANDOM  = $D20A
SKCTL   = $D20F
PORTA   = $D300

; CIO's commands.
CIO_OPEN      = 3
CIO_GET_LINE  = 5
CIO_GET       = 7
CIO_PUT_LINE  = 9
CIO_PUT       = 11
CIO_CLOSE     = 12
CIO_DRAW      = 17
CIO_FILL      = 18
CIO_POINT     = 37
CIO_NOTE      = 38

MODE_READ     = 4
MODE_UPDATE   = 12
SCREEN        = 6       ; channels
KEYBOARD      = 7
EOL           = $9B
