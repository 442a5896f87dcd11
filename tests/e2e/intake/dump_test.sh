#!/bin/sh
# Printed dumps of machine code, given to --code.
# shellcheck disable=SC2016 # hex has dollars
. "$ROOT/tests/e2e/lib.sh"

start() {
    echo '10 STOP' >a.bas
    mkdir bytes
    printf '\041\000\130\076\007\311\006\010\020\376\311\000' >bytes/code
    zxtap a.bas --code bytes/code@60000 -o want.tap
    printf '%s\n' "$@" >code
}

reads() {
    start "$@"
    exits 0 zxtap a.bas --code code@60000
    cmp want.tap a.tap
}
check "hex bytes, with addresses and sums" reads 'EA60  21 00 58 3E 07 C9  = 391' 'EA66  06 08 10 FE C9 00  = 485'
check "runs of hex, with decimal addresses and the sums' low bytes" reads '60000 2100583E07C9 87' '60006 060810FEC900 E5'
check "decimal, with a title" reads 'Listing 2: the code' '' '33 0 88 62 7 201 : 391' '6 8 16 254 201 0 : 485'
check "decimal with addresses" reads '60000 33,0,88,62,7,201' '60006 6,8,16,254,201,0'
check "sums that count the address" reads '60000: 33 0 88 62 7 201 60391' '60006: 6 8 16 254 201 0 60491'
check "bare hex" reads '2100583E07C9060810FEC900'
check "marked hex, from offset 0" reads '0000: $21 $00 $58 $3E $07 $C9' '0006: $06 $08 $10 $FE $C9 $00'

refuses() {
    message=$1
    shift
    start "$@"
    exits 1 zxtap a.bas --code code@60000
    contains err "$message"
    absent a.tap
}
check "a wrong checksum" refuses "code:2:28: error: this checksum is wrong: the row's bytes give 486" \
    'EA60  21 00 58 3E 07 C9  = 391' 'EA66  06 09 10 FE C9 00  = 485'
check "one that is a byte like the others" refuses "code:2:19: error: this checksum is wrong" \
    '21 00 58 3E 07 C9 87' '06 09 10 FE C9 00 E5'
check "a lost row" refuses "code:3:1: error: this row's address should be EA66" \
    'EA60 21 00 58' 'EA63 3E 07 C9' 'EA69 FE C9 00'
check "another load address" refuses 'code:1:1: error: this dump starts elsewhere' '50000 33,0,88' '50003 62,7,201'
check "a misread digit" refuses 'code:1:9: error: expected a byte' 'EA60 21 O0 58' 'EA63 3E 07 C9'
check "a row with hardly a digit left" refuses 'code:2:1: error: expected a byte' '21 00 58 3E' 'O7 CQ OG OB' '10 FE C9 00'
check "bytes in either radix" refuses 'may be hex or decimal' '21 10 58 33'

other_files() {
    start 'Some text for a word processor, 1984.'
    exits 0 zxtap a.bas --code code@60000
    grep -a -q 'word processor' a.tap
    printf '3E 07 C9\n' >code
    printf '\076\007\311' >bytes/code
    exits 0 zx80tok a.bas --code code -o got.o
    exits 0 zx80tok a.bas --code bytes/code -o want.o
    cmp want.o got.o
}
check "other text is stored as it is, and the ZX80 takes dumps too" other_files
