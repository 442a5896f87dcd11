/*
 * What watches a Spectrum run and judges it: whether the program runs, waits, has ended, has
 * crashed or is for another machine. It also stands in for the user, who types and winds the tape.
 *
 * It learns all this from breakpoints. The CPU stops at the firmware's places, wherever it passes
 * between the firmware and the program's machine code, and the first time that it runs each address
 * of RAM. In between it runs at full speed.
 */
#ifndef PLAYER_MACHINES_SPECTRUM_MONITOR_MONITOR_H
#define PLAYER_MACHINES_SPECTRUM_MONITOR_MONITOR_H

#include "player/machines/spectrum/firmware/firmware.h"

/* What BASIC is doing. */
struct spectrum_watch {
    enum activity activity;
    bool started; /* the firmware has come up */
    bool editing; /* in INPUT or at the command prompt, from the first wait to the next statement */
    bool wants_number;
    bool prompting; /* the firmware is asking "scroll?" */
    bool in_wait;   /* between PLACE_WAIT_KEY and PLACE_TAKE_KEY */
    bool in_machine_code;
    bool has_run; /* anything but the commands that load and start the media */

    /* The last statement to start. */
    uint16_t line; /* DIRECT_LINE for a command */
    uint8_t statement;
    uint8_t keyword;
    uint16_t text; /* its address */
    bool in_usr;   /* it has run machine code */
    int32_t usr;   /* at this address; -1 if it was started some other way */
    bool untraced; /* the tracer has yet to hear of it */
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

/* A LOAD that wrote over the Z80's stack. */
struct overwritten_stack {
    char cause[64];  /* "" unless it is overwritten */
    bool lost;       /* and neither a statement nor machine code has run since */
    bool is_image;   /* the system variables came with it */
    unsigned frames; /* since then */
};

/* Signs that the tape is for another machine. */
struct other_machines {
    char clue[200];        /* or "" */
    uint8_t paging;        /* as last written to the 128K's port */
    unsigned paged_frames; /* that ended with other memory than the 48K's asked for */
    bool basic_has_paged;  /* which only a program for the 128K has reason to do */
    bool has_called_rom;   /* from machine code, and past the restarts */
    bool wants_timex;      /* a sign or clue has been the 2068's */
};

/* A BASIC loop that may only be waiting for a key. */
struct basic_key_wait {
    bool found;
    uint32_t site; /* 0 for none */
    uint64_t digest;
    unsigned frames;   /* since the digest was taken */
    unsigned patience; /* frames before another place may take over */
};

/* What running ahead has shown, which lasts from one loop to the next. */
struct key_lookahead {
    uint16_t first_site, last_site; /* of the last loop that did not give up; or 0 */
    unsigned rest, interval;        /* in frames; they grow, as running ahead is costly */
    bool is_copy;
};

/* A loop of machine code that may only be waiting for a key. */
struct code_key_wait {
    unsigned looks;    /* in this frame */
    bool beyond_break; /* one of them could see other keys than BREAK */
    unsigned unlooked; /* frames since the last */

    /* For the loop that changes nothing. */
    bool repeats;
    bool sampling;              /* the CPU is to stop after this instruction */
    unsigned rest;              /* frames before the next comparison */
    unsigned interval;          /* the last such rest; it grows while the program is busy */
    unsigned tries;             /* looks left at which to find the same registers */
    uint64_t registers, memory; /* digests */

    /* For the loop that counts. */
    unsigned still_frames;
    unsigned settled_frames; /* with a look, since a key was last down */
    uint64_t pictures[2];
    uint16_t site; /* of the last look to be sampled */
    bool gives_up;
    struct key_lookahead ahead;
};

#define TYPIST_SITES 32

struct spectrum_typist {
    bool pending; /* `code` has yet to be asked for */
    uint8_t code;
    uint8_t frames;       /* since its keys went down or came up */
    uint8_t quiet_frames; /* since the program last looked */
    bool flag_is_read;    /* machine code looks at FLAGS for the key, and will clear it there */

    /* The places in the program that have looked since then. */
    uint8_t site_count;
    uint32_t sites[TYPIST_SITES];
};

#define CASSETTE_SAVED_LIMIT (512 << 10)

struct spectrum_cassette {
    uint32_t reel_size, saved_size;
    uint32_t replay; /* the offset of the saved data block whose header was just loaded; or 0 */
    bool rewound;    /* in this search for a header */
    unsigned taken_errors;              /* of statements that use the tape, by the 2068's ON ERR */
    uint16_t loaded_start, loaded_size; /* of the last block to be loaded, but for a program */
};

/* A loader of the program's own, which listens to the tape's signal. */
struct spectrum_loader {
    bool listening;  /* as the last trial showed */
    uint16_t pc;     /* at that trial */
    unsigned trust;  /* frames for which its result still stands, while the CPU stays near there */
    unsigned grace;  /* frames for which a loader may ignore the tape and still be loading */
    unsigned unfed;  /* frames for which it has listened to a tape that has run out */
    uint32_t judged; /* the parts of the reel before this one have had their check byte judged */
};

/* The whole machine, as one block of plain data. */
struct spectrum {
    struct spectrum_board board;
    struct spectrum_firmware firmware;
    struct spectrum_watch watch;
    struct z80_jumps jumps;
    struct overwritten_stack stack;
    struct other_machines other;
    struct basic_key_wait basic_wait;
    struct code_key_wait code_wait;
    struct spectrum_typist typist;
    struct spectrum_cassette cassette;
    struct spectrum_loader loader;
    uint8_t tapes[]; /* the media's reel, then what the program has saved, as a TAP file */
};

static inline uint16_t spectrum_address(const struct spectrum *zx, enum spectrum_place place)
{
    return spectrum_place_address(zx->firmware.kind, place);
}

/* run.c */

enum spectrum_event {
    EVENT_FRAME,
    EVENT_STATEMENT, /* a BASIC statement is about to run; `watch` says which */
};

/* Runs to the next event. The same output must be given until the frame ends. */
enum spectrum_event spectrum_advance(struct spectrum *zx, const struct frame_output *output);

/* Each runs the CPU alone, as z80_run does. The second also follows it, for machine code. */
bool spectrum_run_cpu(struct spectrum *zx, uint32_t until);
bool spectrum_run_program(struct spectrum *zx, uint32_t until);

/* Does an OUT, and notes what it shows of the program. */
void spectrum_watch_out(struct spectrum *zx, uint16_t port, uint8_t value, uint32_t now);

/* For `struct family`. */
void spectrum_run_frame(struct machine *machine, const struct frame_output *output);
void spectrum_state(const struct machine *machine, struct bytes parts[STATE_PARTS]);
void spectrum_status(const struct machine *machine, struct machine_status *status);
void spectrum_read_screen(const struct machine *machine, struct screen *screen);

/* watch.c */

/* Does what is due where the CPU has stopped. Returns whether a statement starts there. */
bool spectrum_watch_place(struct spectrum *zx);
void spectrum_watch_end_frame(struct spectrum *zx);

/* Whether the last statement to start is LOAD, VERIFY or MERGE. */
bool spectrum_reads_tape(const struct spectrum_watch *watch);

/* Ends the program for a reason of the player's, unless it is over already. */
PRINTF_LIKE(4, 5)
void spectrum_stop(struct spectrum *zx, enum activity activity, int report, const char *format,
                   ...);

/* crash.c */

/* Ends the program, unless it is over already. `address` is the Z80's. */
PRINTF_LIKE(3, 4)
void spectrum_crash(struct spectrum *zx, uint16_t address, const char *format, ...);

/* Whether something other than the program may be to blame if it goes wrong; and what. */
bool spectrum_doubt(const struct spectrum *zx, char *text, size_t size);

/* The same, and ends the program as beyond this machine if so. `fault` is what went wrong. */
bool spectrum_excuse(struct spectrum *zx, const char *fault);

/* The CPU has stopped at a reset or NEW; at USR; at an address of RAM that has not run before. */
void spectrum_check_reset(struct spectrum *zx);
void spectrum_check_usr(struct spectrum *zx);
void spectrum_check_first_run(struct spectrum *zx);

/* The CPU has just passed from the program into the ROM, or the other way. */
void spectrum_enter_rom(struct spectrum *zx);
void spectrum_leave_rom(struct spectrum *zx);

/* A block is about to be loaded; a statement starts; BASIC ends with no error; a frame ends. */
void spectrum_stack_check_load(struct spectrum *zx, uint16_t start, const uint8_t *bytes,
                               unsigned size);
void spectrum_stack_statement(struct spectrum *zx);
void spectrum_stack_clean_end(struct spectrum *zx);
void spectrum_stack_end_frame(struct spectrum *zx);

/* other_machines.c */

/* Each looks at one thing that the program does. */
void other_machines_check_report(struct spectrum *zx);
void other_machines_check_usr(struct spectrum *zx);
void other_machines_check_call(struct spectrum *zx, uint16_t address);
void other_machines_check_instruction(struct spectrum *zx);
void other_machines_check_out(struct spectrum *zx, uint16_t port, uint8_t value);
void other_machines_check_load(struct spectrum *zx, uint16_t start, unsigned size);
void other_machines_check_missing(struct spectrum *zx, const uint8_t *name);

/* The tape has given a hint, which is to excuse a crash. */
void other_machines_note_timex_code(struct spectrum *zx);

/* Whether a statement, or a function, that the 2068's editor would take starts at this address. */
bool timex_has_statement_at(const struct spectrum_board *board, uint16_t address);
bool timex_has_function_at(const struct spectrum_board *board, uint16_t address);

/* Whether it is one of the routines that programs call most, in the 48K's ROM or the 2068's. */
bool spectrum_is_common_routine(uint16_t address, bool is_timex);

/* For a tape that has no header of the Spectrum's: the words that follow "it is for"; or NULL. */
const char *other_machines_for_tape(const struct tape *tape);

void other_machines_end_frame(struct spectrum *zx);

/* Whether there is a clue; and what it is, with what to do. */
bool other_machines_doubt(const struct spectrum *zx, char *text, size_t size);

/* free_2068.c. The first five are for FIRMWARE_OPENSE_2068 alone. */

/* The program calls this address of Timex's firmware. Returns where the routine is. */
uint16_t free_2068_call(struct spectrum *zx, uint16_t address);

/* Each is for its place in the firmware. */
bool free_2068_take_error(struct spectrum *zx); /* whether ON ERR has, and the program goes on */
void free_2068_peek(struct spectrum *zx);
void free_2068_use_channel(struct spectrum *zx);
void free_2068_end_usr(struct spectrum *zx);

/* An address of RAM is about to run. Returns whether it is one of Timex's routines there. */
bool free_2068_enter_routines(struct spectrum *zx);

/* A block is loaded or saved; a frame ends. */
void free_2068_check_tape(struct spectrum *zx);
void free_2068_end_frame(struct spectrum *zx);

/* key_wait.c */

/* A place in a BASIC program looks at the keys; or at something else, such as the time. */
void basic_wait_poll(struct spectrum *zx, uint32_t site);
void basic_wait_forget(struct spectrum *zx);

/* The program reads a system variable, or the port with this high byte. */
void code_wait_read(struct spectrum *zx, uint16_t address);
void code_wait_port(struct spectrum *zx, uint8_t rows);

/* It has called one of the ROM's routines for the keys, and the CPU has stopped there. */
void code_wait_call(struct spectrum *zx);

/* The CPU has stopped as `sampling` asked. */
void code_wait_sample(struct spectrum *zx);

void spectrum_wait_end_frame(struct spectrum *zx);
bool spectrum_waits_for_key(const struct spectrum *zx);

/* typist.c */

void spectrum_typist_start(struct spectrum *zx, uint8_t code);
bool spectrum_typist_is_busy(const struct spectrum *zx);

/* The firmware waits for LAST_K. */
void spectrum_typist_serve(struct spectrum *zx);

/* The firmware waits for the key matrix, or for its interrupt to see a key there. */
void spectrum_typist_wait(struct spectrum *zx);

/* A place in a BASIC program looks at the matrix. */
void spectrum_typist_poll(struct spectrum *zx, uint32_t site);

/* Something looks that may need a few frames to see a key: machine code, or PEEK. */
void spectrum_typist_poll_slowly(struct spectrum *zx);

void spectrum_typist_end_frame(struct spectrum *zx);

/* cassette.c */

/* Each is for its place in the firmware. */
void spectrum_load_block(struct spectrum *zx);
void spectrum_save_block(struct spectrum *zx);

/* Whether the media goes on with a block that has no header, which only machine code can load. */
bool spectrum_has_bare_block_ahead(const struct spectrum *zx);
struct bytes spectrum_saved(const struct spectrum *zx);

/* Starts or stops the tape. Call it once the board has ended its frame. */
void spectrum_loader_end_frame(struct spectrum *zx);

#endif
