#!/bin/sh
# The built-in DOS: programs use D:, and atrtool checks the disk that they leave.
. "$ROOT/tests/e2e/atrtool/lib.sh"

# build CREATE-ARGUMENT...: d.atr starts a Main with the statements on standard input.
build() {
    { cat "$ROOT/tests/e2e/atrtool/dos.act" && echo "PROC Main()" && cat && echo RETURN; } >p.act
    actionc p.act
    atrtool create d.atr --dos builtin --boot p.xex "$@"
}

# prints TEXT: what the program shows. d.atr becomes the disk that it leaves, which must be sound.
prints() {
    printf '%s\n' "load d.atr" "expect stop within 120s" "expect text \"$1\" within 0f" \
        "save after.atr" "save screen.txt" >t.play
    player test t.play
    mv after.atr d.atr
    atrtool check d.atr
}

# The filler takes the new files past sector 719, or past MyDOS's first map sector.
writes() {
    filled "$1" FILLER
    shift
    filled 6000 IN
    : >EMPTY
    build "$@" FILLER IN EMPTY <<'END'
Copy("D:IN",8,"D:GONE") Copy("D1:IN",8,"D:out") Copy("D:IN",9,"D:OUT")
Copy("D:EMPTY",8,"D:NEW") Copy("D:IN",9,"D:EMPTY") Xi(33,"D:G*") Copy("D:OUT",8,"D:IN")
END
    cat IN IN >twice
    prints "136 136 136 136 136 1 136"
    on_disk OUT twice
    on_disk IN twice
    on_disk NEW EMPTY
    on_disk EMPTY IN
    on_disk FILLER FILLER
    exits 1 atrtool ls d.atr GONE
}

fills_the_disk() {
    filled "$1" FILLER
    shift
    build "$@" FILLER <<'END'
Copy("D:FILLER",8,"D:OUT") Try(8,"D:MORE") Cat(6,"D:NONE")
END
    prints "162 162 000 FREE SECTORS"
    atrtool get d.atr OUT
    [ -s OUT ] || fail "nothing was written"
    head -c "$(wc -c <OUT)" FILLER | cmp - OUT
}

lists() {
    filled 13000 A.DAT
    filled 1 LOCKED.DAT
    build --lock "$@" LOCKED.DAT A.DAT=SUB/INNER A.DAT <<'END'
Xi(36,"D:A.*") PutE() Cat(6,"D:*.DAT") Cat(6,"D:S*") Cat(6,"D:SUB>*.*")
END
    prints "FREE SECTORS"
    grep . screen.txt | sed 's/█//' | grep '[^ ]' >shown
    holds shown <<'END'
  1
  * LOCKED  DAT 001
    A       DAT 052
  999+FREE SECTORS
   :SUB         008
  999+FREE SECTORS
  * INNER       052
  999+FREE SECTORS
END
}

errors() {
    echo x >A
    build --text A A=B <<'END'
Try(4,"D:NONE") Try(9,"D:NONE") Try(8,"D:.X") Try(8,"D:Q*") Try(4,"D2:A") Xi(254,"D:") PutE()
Xi(35,"D:A") Xi(13,"D:A") Try(8,"D:A") Try(12,"D:A") Xi(33,"D:A") Xi(32,"D:A,C") PutE()
Xi(36,"D:A") Xi(13,"D:A") Xi(32,"D:A,B") Xi(32,"D:A,C.TXT") Xi(32,"D:C.*,*.BAK") PutE()
Open(1,"D:C.BAK",4,0) Show(Call(1,7,0,line,1)) Show(Call(1,7,0,line,1)) Show(Call(1,7,0,line,1))
END
    prints "170 170 165 165 138 168"
    contains screen.txt "1 167 167 167 167 167"
    contains screen.txt "1 1 172 1 1"
    contains screen.txt "1 3 136"
}

no_name_twice() {
    echo x >A
    build A=A.ONE A=A.TWO A=B.ONE A=B.BAK <<'END'
Xi(32,"D:A.*,*.BAK") Xi(32,"D:B.ONE,*.BAK") Xi(32,"D:B.ONE,B.*") PutE()
Open(2,"D:NEW",8,0) Try(8,"D:NEW") Xi(32,"D:B.ONE,NEW") Try(4,"D:NEW") Close(2) Try(8,"D:NEW")
END
    prints "172 172 1"
    contains screen.txt "167 172 170 1"
}
check "no two files get one name" no_name_twice

updates_in_place() {
    filled 1000 A
    build "$@" A <<'END'
CARD sector BYTE offset
Open(1,"D:A",12,0) Call(1,7,0,$8000,370) Note(1,@sector,@offset) Call(1,7,0,$8000,600)
Point(1,sector,offset) PrintD(1,"ACROSS TWO SECTORS") Call(1,7,0,$8000,612)
Show(Call(1,11,0,line,1)) Close(1)
END
    prints "136"
    { head -c 370 A && printf 'ACROSS TWO SECTORS' && tail -c +389 A; } >wanted
    on_disk A wanted
}

seven_files_at_once() {
    build <<'END'
BYTE c, n BYTE ARRAY name="D:F0"
FOR c=1 TO 7 DO Close(c) name(4)='0+c Open(c,name,8,0) OD
FOR n=1 TO 200 DO FOR c=1 TO 7 DO PutD(c,'0+c) OD OD
FOR c=1 TO 7 DO Close(c) OD
FOR n=10 TO 79 DO name(3)='J+n/10 name(4)='0+n MOD 10 c=Named(1,3,8,name) Close(1) OD
Show(c)
END
    prints "169"
    for n in 1 4 7; do
        head -c 200 /dev/zero | tr '\0' $n >wanted
        on_disk F$n wanted
    done
}

a_broken_link() {
    filled 500 A
    build A <<'END'
Open(1,"D:A",4,0) Show(Call(1,7,0,$8000,500))
END
    start=$(atrtool ls --json d.atr A | sed 's/.*"start":\([0-9]*\).*/\1/')
    patch d.atr $((start + 1)) 125 FC
    exits 0 player run d.atr
    contains out 164
}

a_second_drive() {
    filled 3000 A
    atrtool create other.atr --format dos2d A
    build <<'END'
Copy("D2:A",8,"D:B") Copy("D:B",8,"D2:C") Copy("D2:C",9,"D:B")
END
    printf '%s\n' "load d.atr" "expect stop" "save after.atr" >t.play
    player test --drive other.atr t.play
    mv after.atr d.atr
    cat A A >twice
    on_disk B twice
}

a_bare_program() {
    build <<'END'
Open(1,"D:T",8,0) PrintDE(1,"KEPT") Close(1) Cat(4,"D:T")
END
    exits 0 player run p.xex
    echo KEPT | holds out
}

check "writing on DOS 2.0S" writes 30000
check "writing on DOS 2.5" writes 70000 --format dos25
check "writing on DOS 2.0D" writes 70000 --format dos2d
check "writing on MyDOS, 128-byte sectors" writes 235000 --sectors 3000 --sector-size 128
check "writing on MyDOS, 256-byte sectors" writes 480000 --sectors 3000
check "filling DOS 2.0S" fills_the_disk 70000
check "filling DOS 2.5" fills_the_disk 100000 --format dos25
check "filling MyDOS" fills_the_disk 230000 --sectors 2001 --sector-size 128
check "filling a MyDOS disk with DOS 2.5's total" fills_the_disk 230000 --sectors 1022
check "listing folders" lists --sectors 3000
check "errors, locks and renaming" errors
check "note, point and update" updates_in_place
check "seven files at once, then a full directory" seven_files_at_once
check "a broken link" a_broken_link
check "a second drive" a_second_drive
check "a bare program has a D: drive" a_bare_program
