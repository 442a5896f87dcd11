; A number is six bytes: a sign bit with a power of 100 biased by 64, then five pairs of BCD digits.
; Work is done in FR0, whose digits run on into FRE. Results are cut, not rounded.
; Every routine returns with carry set for an error, and may change FR1.
;
; Results are those of Atari's package to the last digit, its faults included, since BASIC corrects
; for some of them. BASIC also keeps values of its own in the package's variables across a call, so
; a routine may use only the variables that Atari's uses.

.include "player/machines/atari/firmware/os/rom.inc"

FLOAT_SIZE = 6
PAIRS      = 5
BIAS       = 64
SIGN       = $80

NORMALIZE = $DC00

; A constant: real "+1.250000000", -3. An even power leaves no room for the last digit.
.macro real text, power
        .local odd
        odd = power & 1
        .assert odd || .strat(text, 11) = '0', error, "too many digits"
        .byte (.strat(text, 0) = '-')*SIGN + BIAS + (power-odd)/2
        .if odd
        .byte (.strat(text, 1)-'0')*16 + .strat(text, 3)-'0'
        .else
        .byte .strat(text, 1)-'0'
        .endif
        .repeat PAIRS-1, pair
        .byte (.strat(text, 3+odd+2*pair)-'0')*16 + .strat(text, 4+odd+2*pair)-'0'
        .endrepeat
.endmacro

; Calls a routine that takes an address in X (low) and Y.
.macro with routine, address
        ldy #>(address)
        ldx #<(address)
        jsr routine
.endmacro
