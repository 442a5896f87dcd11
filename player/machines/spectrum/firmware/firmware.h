/*
 * The ROMs that a Spectrum may run: Sinclair's, the 2068's, and OpenSE 3.2.1, which is adapted to
 * behave as either does. This folder knows where things are in each, so that the monitor can
 * follow all of them by the same `enum spectrum_place`.
 */
#ifndef PLAYER_MACHINES_SPECTRUM_FIRMWARE_FIRMWARE_H
#define PLAYER_MACHINES_SPECTRUM_FIRMWARE_FIRMWARE_H

#include "player/machines/spectrum/firmware/basic.h"

enum {
    ROM_ERROR = 0x08,
    ROM_INTERRUPT = 0x38,
    ROM_SPARE = 0x386E, /* Sinclair's ROM has only bytes of FFh from here to the glyphs */
    ROM_GLYPHS = 0x3D00,
    ROM_FONT = 0x3C00, /* as CHARS holds it: where the glyph of code 0 would be */

    /* The 2068 copies its paging routines to RAM, between its stack and its channels. */
    TIMEX_ROUTINES = 0x6200,
    TIMEX_ROUTINES_SIZE = 0x640,
};

enum spectrum_rom {
    FIRMWARE_SINCLAIR, /* and any other 16K ROM that passes the probes in start.c */
    FIRMWARE_OPENSE,
    FIRMWARE_TIMEX,
    FIRMWARE_OPENSE_2068, /* in place of Timex's ROMs, with the places of FIRMWARE_OPENSE */
};

/* The ways in which a program relies on the original's bytes, the gravest last. */
enum opense_reliance {
    RELIES_NOT,
    RELIES_BY_READ,
    RELIES_BY_CALL,
};

struct spectrum_firmware {
    enum spectrum_rom kind;

    /* The gravest use so far of a part of OpenSE that is not known to be like the original. */
    enum opense_reliance reliance;
    uint16_t relied_on;

    uint8_t entries[ROM_GLYPHS / 8]; /* FIRMWARE_OPENSE_2068: a bit for each way in */
};

enum spectrum_place {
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
    PLACE_AFTER_USR, /* only on FIRMWARE_OPENSE_2068 */
    PLACE_CHANNEL,   /* likewise; its routine, at HL, is about to run */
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
    MARK_PLACE = 0x3F, /* from PLACE_STOP_COUNT up, one of OpenSE's hooks */
    MARK_FIRMWARE = 0x40,
    MARK_PROGRAM = 0x80,
};

/* rom.c */

/* Tells the firmware by its contents, and puts it on the board. */
bool spectrum_install_rom(struct spectrum_board *board, struct spectrum_firmware *firmware,
                          struct named_bytes rom, bool wants_timex, struct diag *diag);

/* Whether it is the version that can be adapted. */
bool spectrum_rom_is_opense(struct bytes rom);

/* Whether the ROM is, apart from its font, one whose places were measured. */
bool spectrum_rom_is_known(struct bytes rom);

/* Whether the address is in the font, or in the spare part of Sinclair's ROM. */
bool spectrum_rom_has_no_code_at(const struct spectrum_board *board, enum spectrum_rom kind,
                                 uint16_t address);

/* Marks the places of the ROMs that are paged in, and no others. */
void spectrum_mark_places(struct spectrum_board *board, enum spectrum_rom kind);
uint16_t spectrum_place_address(enum spectrum_rom kind, enum spectrum_place place);

/* opense_patches.c */

struct opense_patch {
    uint16_t address;
    uint8_t size; /* 0 ends the table */
    uint8_t code[24];
};

extern const struct opense_patch opense_patches[];

/* Applies the patches, and marks the hooks. */
void opense_adapt(struct spectrum_board *board);

/* The CPU has stopped at an address whose mark is PLACE_STOP_COUNT + `number`. */
void opense_run_hook(struct spectrum_board *board, unsigned number);

/*
 * opense_addresses.c. A program calls or reads an address of Sinclair's ROM, or an interrupt is
 * about to go to `target`. Each returns the address to use in this firmware, whichever it is.
 */
uint16_t opense_entry(const struct spectrum_board *board, struct spectrum_firmware *firmware,
                      uint16_t address, bool is_from_register);
uint16_t opense_read(struct spectrum_firmware *firmware, uint16_t address);
uint16_t opense_interrupt(const struct z80 *cpu, enum spectrum_rom kind, uint16_t target);

void opense_rely(struct spectrum_firmware *firmware, enum opense_reliance reliance,
                 uint16_t address);

/* Whether the program has relied on what OpenSE may lack; and on what, with what to do. */
bool opense_doubt(const struct spectrum_firmware *firmware, char *text, size_t size);

/* timex_patches.c. The functions are for FIRMWARE_OPENSE_2068 alone. */

extern const struct opense_patch timex_patches[];

/* At PLACE_REPORT. Returns whether ON ERR has taken the error, and the program goes on. */
bool timex_take_error(struct spectrum_board *board);

/* At PLACE_AFTER_USR. Returns whether the code has left H'L' as BASIC needs it. */
bool timex_end_usr(struct spectrum_board *board);

/* opense_entries.c, likewise. */

/* Sets `entries`, once OpenSE is adapted. */
void opense_find_entries(const struct spectrum_board *board, struct spectrum_firmware *firmware);

/* Whether OpenSE itself may have put this address on the stack. */
bool opense_is_own_return(const struct spectrum_board *board, uint16_t address);

/* timex_addresses.c, likewise. */

/* Where OpenSE has the routine at this address of the ROM that is paged in; or -1. */
int32_t timex_entry(const struct spectrum_board *board, const struct spectrum_firmware *firmware,
                    uint16_t address);

/* The address in Timex's home ROM of the dispatcher's service with this number; or -1. */
int32_t timex_find_service(unsigned number);

/* Where OpenSE goes for this address in the current channel, if it is a usual one; or -1. */
int32_t timex_channel_entry(const struct spectrum_board *board, uint16_t address);

/* Where OpenSE has the byte at this address of the home ROM; or -1. The second makes do. */
int32_t timex_find_data(uint16_t address);
uint16_t timex_read(struct spectrum_firmware *firmware, uint16_t address);

#endif
