/*
 * What stands between the hardware and a program: our XL operating system, the addresses that Atari
 * documents for every such system, and two services that the player gives from outside the machine.
 * They are fast disk access (siov.c) and the loading of a bare program (loader.c).
 */
#ifndef PLAYER_MACHINES_ATARI_FIRMWARE_FIRMWARE_H
#define PLAYER_MACHINES_ATARI_FIRMWARE_FIRMWARE_H

#include "common/disk/image.h"
#include "player/machines/atari/hardware/board.h"

/* The ROM image for $C000-$FFFF, assembled from os/. */
extern const unsigned char player_atari_os_rom[];

/* The same, but it scrolls and opens the screen in Atari's time; see os/timing.s. */
extern const unsigned char player_atari_os_for_basic[];

/*
 * Where rom.cfg puts the list of the addresses to which a program may JSR or JMP. One that goes
 * anywhere else relies on Atari's own ROM. The filler after the list is no ROM address.
 */
#define ATARI_OS_ENTRIES 0xD600

enum os_address {
    OS_BOOTED = 0x09,
    OS_DOSVEC = 0x0A,
    OS_DOSINI = 0x0C,
    OS_STATUS = 0x30,
    OS_CRITIC = 0x42,
    OS_OLDCHR = 0x5D,
    OS_VBREAK = 0x0206,
    OS_VKEYBD = 0x0208,
    OS_VIMIRQ = 0x0216,
    OS_SRTIMR = 0x022B,
    OS_COLDST = 0x0244,
    OS_WINDOW_OLDCHR = 0x0299,
    OS_INVFLG = 0x02B6,
    OS_SHFLOK = 0x02BE,
    OS_MEMLO = 0x02E7,
    OS_KEYDEL = 0x02F1,
    OS_CH1 = 0x02F2,
    OS_CH = 0x02FC,

    /* The device control block. */
    OS_DDEVIC = 0x0300,
    OS_DUNIT = 0x0301,
    OS_DCOMND = 0x0302,
    OS_DSTATS = 0x0303,
    OS_DBUF = 0x0304,
    OS_DBYT = 0x0308,
    OS_DAUX = 0x030A,

    /* The first of the channels' blocks, which is the editor's. */
    OS_ICSTA = 0x0343,
    OS_ICBAL = 0x0344,
    OS_ICAX1 = 0x034A,
    OS_IOCB_SIZE = 16,
    OS_CHANNELS = 8,

    /* What the OS leaves to programs. */
    PROGRAM_ZERO_PAGE = 0x80,
    PROGRAM_MEMORY = 0x0400,

    /* The tables hold each routine's address less one. */
    OS_EDITOR_GET = 0xE404,
    OS_EDITOR_PUT = 0xE406,
    OS_KEYBOARD_GET = 0xE424,
    OS_SIOV = 0xE459,
    OS_COLDSV = 0xE477,
};

/* Does the work of SIOV at once, without the serial port. The caller then returns from it. */
void siov_serve(struct atari *atari);

/*
 * Loads a bare program as DOS would, but from outside the machine, so that it can go anywhere. It
 * takes over from the OS's boot once our DOS is there to be D:, or at once if the program needs
 * the DOS's memory.
 */
struct xex_loader {
    uint32_t first, next, end; /* the segments, in the machine; all 0 without a bare program */
    uint32_t broken_at;        /* the offset of bytes that are no segment, after them; or 0 */
    uint16_t start;            /* for a program that sets neither RUNAD nor INITAD; else 0 */
    uint16_t takeover;         /* the routine of the boot disk's at which it takes over */
    bool booted, has_run_code;
    char fault[100]; /* what the last xex_loader_arrive() found wrong with the program, or "" */
};

enum xex_loader_event {
    LOADER_ELSEWHERE, /* the CPU is at none of the loader's addresses */
    LOADER_BUSY,
    LOADER_STARTS_PROGRAM,
    LOADER_PROGRAM_ENDED,
};

/* Makes a disk with our DOS, the program and its files. Free `disk` whatever the result. */
bool atari_make_disk(struct disk *disk, const struct machine_setup *setup, struct diag *diag);

/* Makes the boot disk, and appends the segments. Free `disk` whatever the result. */
bool xex_loader_prepare(struct xex_loader *loader, const struct machine_setup *setup,
                        struct disk *disk, struct buf *segments, struct diag *diag);

/* Call this at each cold start. */
void xex_loader_power_on(struct xex_loader *loader, struct atari *atari);

/* Call this whenever the CPU has stopped. */
enum xex_loader_event xex_loader_arrive(struct xex_loader *loader, struct atari *atari);

/* Counts the code from the boot area up to `end` as firmware, and not as the program's. */
void atari_mark_resident(struct atari *atari, unsigned end);

#endif
