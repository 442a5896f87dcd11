/* Follows what BASIC is doing, from the places that it passes in the firmware. */
#ifndef PLAYER_MACHINES_SPECTRUM_WATCH_H
#define PLAYER_MACHINES_SPECTRUM_WATCH_H

#include "player/machine/machine.h"

struct spectrum;

struct watch {
    enum activity activity;
    bool started; /* the firmware has come up */
    bool editing; /* in INPUT or at the command prompt, from the first wait to the next statement */
    bool wants_number;
    bool prompting; /* the firmware is asking "scroll?" */
    bool in_wait;   /* between PLACE_WAIT_KEY and PLACE_TAKE_KEY */
    bool in_machine_code;
    bool has_run; /* something has, apart from the commands that start the media */

    /* The last statement to start. */
    uint16_t line; /* DIRECT_LINE for a command */
    uint8_t statement;
    uint8_t keyword;
    uint16_t text; /* its address */
    bool in_usr;   /* it has run machine code */
    int32_t usr;   /* at this address; -1 if it was started some other way */
    bool untraced;
    unsigned statement_frames;
    unsigned mute_frames; /* spent in the firmware with no statement, machine code or output */

    /* Once the program is over. That shows only when the report is whole on the screen. */
    bool reporting;
    bool may_be_meant; /* the crash is a restart that the program called for */
    bool stopped;      /* by the player; that stands, whatever runs on, until a command is typed */
    int report;        /* 0 is OK and 10 is A; -1 for none */
    int32_t address;   /* of a crash, or -1 */
    char detail[208];  /* the cause */
    char note[160];    /* and more about it */

    bool has_called_rom; /* with USR */
    uint16_t font;       /* the last other than the ROM's to be printed with, as CHARS; or 0 */
};

/* Each is for the place of its name. The first returns whether a statement really runs. */
bool watch_statement(struct spectrum *zx);
void watch_report(struct spectrum *zx);
void watch_say_report(struct spectrum *zx);
void watch_scroll_ask(struct spectrum *zx);
void watch_scroll_done(struct spectrum *zx);
void watch_wait_key(struct spectrum *zx);
void watch_take_key(struct spectrum *zx);
void watch_wait_scroll(struct spectrum *zx);
void watch_wait_tape(struct spectrum *zx);
void watch_pause(struct spectrum *zx);

void watch_end_frame(struct spectrum *zx);

/* Whether the last statement to start is LOAD, VERIFY or MERGE. */
bool watch_reads_tape(const struct watch *watch);

/* Ends the program for a reason of the player's, unless it is over already. */
PRINTF_LIKE(4, 5)
void watch_stop(struct spectrum *zx, enum activity activity, int report, const char *format, ...);

#endif
