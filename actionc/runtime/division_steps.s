; The first and last steps of the cartridge's division. OSS published a replacement for its middle
; that calls these two, and programs carry that patch with them.

        .include "actionc/runtime/runtime.inc"

; Leaves the operands' sizes at LEFT and RIGHT, and 0 in A and WORK+1.
routine StartDivision, $A06C
        stx SIGN
        cpx #$80
        bcc @left
        jsr NegateWork
@left:  sta LEFT
        stx LEFT+1
        lda RIGHT+1
        bpl @done
        tax
        eor SIGN
        sta SIGN
        lda RIGHT
        jsr NegateWork
        sta RIGHT
        stx RIGHT+1
@done:  lda #0
        sta WORK+1
        rts

; Gives the quotient in A and X its sign.
routine EndDivision, $A032
        bit SIGN
        bmi @negative
        rts
@negative:
; It works in the remainder's place, which is why MOD of unequal signs is the quotient's size.
continued NegateWork
        sta WORK
        stx WORK+1
        sec
        lda #0
        sbc WORK
        tay
        lda #0
        sbc WORK+1
        tax
        tya
        rts
