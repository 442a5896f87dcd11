; The Atari 800XL's chip registers, under the names in Atari's manuals.
; Most addresses are one register to read and another to write.

; GTIA, written
HPOSP0 = $D000          ; players 0-3
HPOSM0 = $D004          ; missiles 0-3
SIZEP0 = $D008
SIZEM  = $D00C
GRAFP0 = $D00D
GRAFM  = $D011
COLPM0 = $D012
COLPF0 = $D016
COLPF1 = $D017
COLPF2 = $D018
COLPF3 = $D019
COLBK  = $D01A
PRIOR  = $D01B
VDELAY = $D01C
GRACTL = $D01D
HITCLR = $D01E
CONSOL = $D01F          ; written: the speaker; read: the console keys, 0 = down

; GTIA, read
M0PF   = $D000
P0PF   = $D004
M0PL   = $D008
P0PL   = $D00C
TRIG0  = $D010
TRIG1  = $D011
TRIG3  = $D013          ; 1 while a cartridge is in
PAL    = $D014          ; bits 3-1 are clear on a PAL machine

CONSOL_START  = $01
CONSOL_SELECT = $02
CONSOL_OPTION = $04

; POKEY, written
AUDF1  = $D200
AUDC1  = $D201
AUDF2  = $D202
AUDC2  = $D203
AUDF3  = $D204
AUDC3  = $D205
AUDF4  = $D206
AUDC4  = $D207
AUDCTL = $D208
STIMER = $D209
SKRES  = $D20A
POTGO  = $D20B
SEROUT = $D20D
IRQEN  = $D20E
SKCTL  = $D20F

; POKEY, read
POT0   = $D200
ALLPOT = $D208
KBCODE = $D209
RANDOM = $D20A
SERIN  = $D20D
IRQST  = $D20E          ; 0 = pending
SKSTAT = $D20F

IRQ_TIMER1      = $01
IRQ_TIMER2      = $02
IRQ_TIMER4      = $04
IRQ_SEND_DONE   = $08
IRQ_SEND_READY  = $10
IRQ_RECEIVED    = $20
IRQ_KEY         = $40
IRQ_BREAK       = $80

; PIA
PORTA  = $D300
PORTB  = $D301
PACTL  = $D302
PBCTL  = $D303

PORTB_OS_ON     = $01
PORTB_BASIC_OFF = $02

; ANTIC
DMACTL = $D400
CHACTL = $D401
DLISTL = $D402
DLISTH = $D403
HSCROL = $D404
VSCROL = $D405
PMBASE = $D407
CHBASE = $D409
WSYNC  = $D40A
VCOUNT = $D40B
PENH   = $D40C
PENV   = $D40D
NMIEN  = $D40E
NMIRES = $D40F
NMIST  = $D40F

NMI_VBLANK = $40
NMI_DLI    = $80
