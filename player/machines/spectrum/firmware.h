/* The firmwares, and the places in each where the player watches or steps in. */
#ifndef PLAYER_MACHINES_SPECTRUM_FIRMWARE_H
#define PLAYER_MACHINES_SPECTRUM_FIRMWARE_H

#include "player/machine/machine.h"

struct spectrum;

/* Sinclair's ROM has only bytes of FFh from the one to the other. */
#define ROM_SPARE 0x386E
#define ROM_GLYPHS 0x3D00

enum firmware_kind {
    FIRMWARE_SINCLAIR, /* and any other 16K ROM that passes probe.c's trials */
    FIRMWARE_OPENSE,
    FIRMWARE_TIMEX,
};

enum place {
    PLACE_NONE,

    /* The CPU stops at these. */
    PLACE_RESET,
    PLACE_NEW,        /* a reset or NEW is about to clear memory */
    PLACE_RESTART,    /* and then to set up BASIC afresh */
    PLACE_STATEMENT,  /* A is its keyword */
    PLACE_REPORT,     /* the program is over, and no ON ERR has taken the error */
    PLACE_SAY_REPORT, /* later; machine code may come straight here, with the report in A */
    PLACE_PRINT,      /* A goes to the screen or the printer; never a control code's operand */
    PLACE_SCROLL_ASK,
    PLACE_SCROLL_DONE,
    PLACE_WAIT_KEY,    /* each turn of the loop that waits for the current channel */
    PLACE_TAKE_KEY,    /* later in that turn; with carry, A is a key */
    PLACE_WAIT_SCROLL, /* OpenSE's own loop at "scroll?" */
    PLACE_PAUSE,       /* its HALT; BC is the frames left, or 0 */
    PLACE_KEY_SCAN,
    PLACE_KEY_INPUT, /* the keyboard channel looks for a new key */
    PLACE_IN,        /* BASIC's function, with the port in BC */
    PLACE_PEEK,      /* likewise */
    PLACE_USR,       /* likewise */
    PLACE_LOAD, /* waits for a block: A' is the flag, carry' says load or verify, IX, DE where */
    PLACE_SAVE, /* A is the flag */
    PLACE_SAVE_GAP,  /* B frames of silence follow a header */
    PLACE_WAIT_TAPE, /* the 2068's own loop at "Start tape" */
    PLACE_UNRUN,     /* any address of RAM that has not run yet */
    PLACE_LOADED,    /* or not since it was loaded from tape */
    PLACE_STOP_COUNT,

    /* These are only jumped to, or looked for on the stack. */
    PLACE_TAPE_EXIT = PLACE_STOP_COUNT,
    PLACE_IN_EDITOR, /* where the wait for a key returns to */
    PLACE_IN_SCROLL,
    PLACE_IN_SAVE,
    PLACE_IN_INTERRUPT, /* where the key scan returns to */
    PLACE_AFTER_RUN,    /* where a program returns to, with or without an error */
    PLACE_COUNT,
};

/* Each address has a mark: whose code is there, and the place that it is, if any. */
enum {
    MARK_PLACE = 0x3F, /* from PLACE_STOP_COUNT up, one of OpenSE's mends */
    MARK_FIRMWARE = 0x40,
    MARK_PROGRAM = 0x80,
};

/* Tells the firmware by its contents, and puts it in the machine. */
bool firmware_install(struct spectrum *zx, const struct machine_setup *setup, struct diag *diag);

/* Whether the ROM is, apart from its font, one whose places were measured. */
bool firmware_is_known(struct bytes rom);

/* Whether the address is in the font, or in the spare part of Sinclair's ROM. */
bool firmware_has_no_code_at(const struct spectrum *zx, uint16_t address);

/* Marks the places of the ROMs that are paged in, and no others. */
void firmware_mark_places(struct spectrum *zx);

uint16_t firmware_address(const struct spectrum *zx, enum place place);

#endif
