/* The addresses that the machine needs to know: the chips', and those that Atari documents. */
#ifndef PLAYER_MACHINES_ATARI_ADDRESSES_H
#define PLAYER_MACHINES_ATARI_ADDRESSES_H

#include "common/base/util.h"

#define ROM_SIZE 0x4000

enum atari_address {
    OS_BOOTED = 0x09,
    OS_DOSVEC = 0x0A,
    OS_STATUS = 0x30,
    OS_CRITIC = 0x42,
    OS_OLDCHR = 0x5D,
    OS_VBREAK = 0x0206,
    OS_VIMIRQ = 0x0216,
    OS_COLDST = 0x0244,
    OS_WINDOW_OLDCHR = 0x0299,
    OS_INVFLG = 0x02B6,
    OS_SHFLOK = 0x02BE,
    OS_MEMLO = 0x02E7,
    OS_CH = 0x02FC,

    /* The device control block. */
    OS_DDEVIC = 0x0300,
    OS_DUNIT = 0x0301,
    OS_DCOMND = 0x0302,
    OS_DSTATS = 0x0303,
    OS_DBUF = 0x0304,
    OS_DBYT = 0x0308,
    OS_DAUX = 0x030A,

    /* What the OS leaves to programs. */
    PROGRAM_ZERO_PAGE = 0x80,
    PROGRAM_MEMORY = 0x0400,

    EXTENDED_WINDOW = 0x4000,
    SELF_TEST_WINDOW = 0x5000,
    CARTRIDGE_WINDOW = 0x8000,
    CARTRIDGE_UPPER_HALF = 0xA000, /* all that an 8K one has */
    ROM_START = 0xC000,

    GTIA_BASE = 0xD000,
    POKEY_BASE = 0xD200,
    PIA_BASE = 0xD300,
    ANTIC_BASE = 0xD400,
    CARTRIDGE_CONTROL = 0xD500,
    CHIPS_END = 0xD800,

    /* The tables hold each routine's address less one. */
    OS_EDITOR_GET = 0xE404,
    OS_EDITOR_PUT = 0xE406,
    OS_KEYBOARD_GET = 0xE424,
    OS_SIOV = 0xE459,
    OS_COLDSV = 0xE477,
};

static inline bool is_chip_address(unsigned address)
{
    return address >= GTIA_BASE && address < CHIPS_END;
}

#endif
