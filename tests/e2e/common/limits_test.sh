#!/bin/sh
# Past a limit comes a quick, clear refusal, and loops in files end.
. "$ROOT/tests/e2e/lib.sh"
. "$ROOT/tests/e2e/common/inputs.sh"

# The cap on time is CPU time, far above what is needed, so a busy machine cannot trip it.
# A sanitizer reserves more address space than any cap allows.
# shellcheck disable=SC3045 # every sh in use has both
capped() (
    ulimit -t 20
    [ -n "${SANITIZE:-}" ] || ulimit -v "${MEMORY_KB:-300000}" 2>/dev/null || :
    exec "$@"
)

# refuses MESSAGE COMMAND...
refuses() {
    message=$1
    shift
    exits 1 capped "$@"
    contains err "$message"
}

# zeros FILE MIB
zeros() {
    dd if=/dev/null of="$1" bs=1048576 seek="$2" 2>/dev/null
}

file_size() {
    zeros huge 4000
    for input in huge /dev/zero; do
        for command in zx80tok 'zx80tok --list' zxtap 'zxtap --info' actionc 'atrtool ls' \
            'atrtool info' 'player run'; do
            # shellcheck disable=SC2086 # a command line
            refuses 'limit of 64 MiB' $command "$input"
        done
    done
    refuses 'limit of 64 MiB' atrtool create new.atr huge
}
check "a huge or endless file" file_size

text_size() {
    make_inputs
    repeat 140000 '; A remark that is long enough to fill the file in few rows.\n' >long.txt
    for tool in zx80tok zxtap actionc; do
        refuses '8 MiB' "$tool" long.txt
    done
    refuses '8 MiB' zxtap --errata long.txt game.bas
    exits 2 capped player test long.txt
    contains err '8 MiB'
}
check "a huge text" text_size

unpacked_size() {
    zeros part 1
    gzip part
    for _ in 1 2 3 4 5 6 7 8 9 10 11 12; do
        cat part.gz part.gz >twice.gz
        mv twice.gz part.gz
    done
    mv part.gz bomb.atr.gz
    refuses 'limit of 64 MiB' atrtool ls bomb.atr.gz
    refuses 'limit of 64 MiB' player run bomb.atr.gz
}
check "a gzip file that unpacks to 4 GiB" unpacked_size

zip_size() {
    need_command zip
    zeros game.tap 65
    zip -q -1 bomb.zip game.tap
    refuses 'limit of 64 MiB' player run bomb.zip
}
check "a zip archive that unpacks to too much" zip_size

total_size() {
    zeros big 60
    repeat 1000 'block big\n' >tape.txt
    MEMORY_KB=900000
    refuses 'limit of 512 MiB' zxtap --check .
}
check "one large file that is named again and again" total_size

# nested TOOL START TEXT MESSAGE
nested() {
    { printf '%s' "$2" && repeat 20000 "$3"; } >deep
    refuses "$4" "$1" --check deep
}
for opening in '(' - 'NOT ' 'ABS('; do
    check "zx80tok: $opening 20,000 deep" nested zx80tok '10 PRINT ' "$opening" nested
    check "zxtap: $opening 20,000 deep" nested zxtap '10 PRINT ' "$opening" nested
done
for opening in '(' - 'x('; do
    check "actionc: $opening 20,000 deep" \
        nested actionc 'BYTE ARRAY x PROC M() x(0)=' "$opening" 200
done
for opening in 'DO ' 'IF x THEN '; do
    check "actionc: $opening 20,000 deep" nested actionc 'BYTE x PROC M() ' "$opening" 200
done

includes() {
    echo 'INCLUDE "b.act"' >a.act
    echo 'INCLUDE "a.act"' >b.act
    refuses itself actionc a.act
    for n in $(seq 40); do
        echo "INCLUDE \"$((n + 1))\"" >"$n"
    done
    refuses 'nest more than' actionc 1
}
check "INCLUDEs in a loop, and too deep" includes

defines() {
    echo 'DEFINE a="b", b="a" PROC M() a' >loop.act
    exits 1 capped actionc loop.act
    {
        echo 'DEFINE d0=""'
        for n in $(seq 24); do
            echo "DEFINE d$n=\"$(repeat 4 "d$((n - 1)) ")\""
        done
        echo 'PROC M() d24 RETURN'
    } >bomb.act
    refuses 'too long' actionc bomb.act
}
check "DEFINEs in a loop, and that multiply" defines

folders() {
    deep=$(repeat 40 D/)
    mkdir -p "$deep"
    refuses nest atrtool create deep.atr --format sparta D
    mkdir loop
    ln -s . loop/again
    exits 2 capped player check loop
}
check "folders too deep, and in a loop" folders

# poke FILE OFFSET: writes standard input there.
poke() {
    dd of="$1" bs=1 seek="$2" conv=notrunc 2>/dev/null
}

sector_chain() {
    repeat 300 x >data
    atrtool create loop.atr data
    # The file's second sector, 5, now leads back to its first.
    printf '\004' | poke loop.atr $((16 + 4 * 128 + 126))
    refuses 'sector 5' atrtool check loop.atr
    capped atrtool extract loop.atr 2>err || :
    contains err 'DATA loops back'
}
check "a sector chain that loops" sector_chain

tzx_loops() {
    make_inputs
    zxtap -Wno-missing-line game.bas -o game.tzx
    # A jump to itself; a jump to the block before; a call of itself.
    for blocks in '\043\0\0' '\040\01\0\043\0377\0377' '\046\01\0\0\0'; do
        { cat game.tzx && printf %b "$blocks"; } >loop.tzx
        refuses 'without end' player run loop.tzx
        refuses 'without end' zxtap --info loop.tzx
    done
}
check "TZX jumps and calls that never end" tzx_loops

empty_pulses() {
    printf 'ZXTape!\032\001\024\044\377\377\022\0\0\377\377\045' >long.tzx
    refuses 'too long to play' player run long.tzx
}
check "a loop of four billion pulses that take no time" empty_pulses

tape_blocks() {
    make_inputs
    zeros empty-blocks 60
    cat game.tap empty-blocks game.tap >long.tap
    refuses 'limit of 32767 blocks' player run long.tap
    { printf 'ZXTape!\032\001\024' && repeat 40000 '"'; } >long.tzx
    refuses 'limit of 32767 blocks' zxtap --info long.tzx
}
check "tapes of too many blocks" tape_blocks

map_paths() {
    make_inputs
    { printf 'typein-map 1\nfile ' && repeat 200000 a/; } >deep.map
    exits 0 capped player run --map deep.map game.o
}
check "a map with a path of 200,000 parts" map_paths
