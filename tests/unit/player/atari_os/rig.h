/* Calls the routines of our Atari OS on a running machine. The names are those of os.inc. */
#ifndef TESTS_UNIT_PLAYER_ATARI_OS_RIG_H
#define TESTS_UNIT_PLAYER_ATARI_OS_RIG_H

#include "player/machine/machine.h"
#include "tests/unit/support/unit.h"

enum {
    CRITIC = 0x42,
    ROWCRS = 0x54,
    COLCRS = 0x55,
    DINDEX = 0x57,
    SAVMSC = 0x58,
    RAMTOP = 0x6A,
    SDMCTL = 0x022F,
    CH = 0x02FC,
    IOCB = 0x0340,
    CIOV = 0xE456,

    /* The screen of GRAPHICS 0, and the text window of the other modes. */
    TEXT = 0xBC40,
    WINDOW = 0xBF60,

    /* In caller.s. */
    TIMER_ROUTINE = 0x0680,
    BLANK_ROUTINE = 0x0690,
    IRQ_ROUTINE = 0x06A0,
    TIMER_CALLS = 0x06F0,
    BLANK_CALLS = 0x06F1,
    IRQ_CALLS = 0x06F2,

    BUFFER = 0x4000,
    EOL = 0x9B,
    SCREEN_CHANNEL = 6,
    FULL_SCREEN = 16,
    KEEP_PIXELS = 32,
};

/* Offsets in a channel's block. */
enum {
    ICHID = 0,
    ICDNO = 1,
    ICCOM = 2,
    ICSTA = 3,
    ICBAL = 4,
    ICPTL = 6,
    ICBLL = 8,
    ICAX1 = 10,
    ICAX2 = 11,
    IOCB_SIZE = 16,
};

enum cio_command {
    CIO_OPEN = 3,
    CIO_GET_LINE = 5,
    CIO_GET_BYTES = 7,
    CIO_PUT_LINE = 9,
    CIO_PUT_BYTES = 11,
    CIO_CLOSE = 12,
    CIO_STATUS = 13,
    CIO_DRAW = 17,
    CIO_FILL = 18,
};

struct registers {
    uint8_t a, x, y;
    bool carry, negative;
};

/* A machine with a blank disk in drive 2. A ROM with no name is ours. */
struct machine *os_start(struct named_bytes rom);

/* A cmocka fixture whose state is such a machine. */
int os_setup(void **state);
int os_teardown(void **state);
#define os_test(name) cmocka_unit_test_setup_teardown(name, os_setup, os_teardown)

unsigned os_peek(const struct machine *machine, unsigned address);
void os_poke(struct machine *machine, unsigned address, unsigned value);
void os_poke_word(struct machine *machine, unsigned address, unsigned value);
void os_poke_text(struct machine *machine, unsigned address, const char *text);
void os_run(struct machine *machine, unsigned frames);
void os_hold_key(struct machine *machine, const char *name, unsigned frames);

/* A call in two halves, for a test that acts in between, or in one. */
void os_begin(struct machine *machine, unsigned address, struct registers in);
bool os_is_busy(const struct machine *machine);
struct registers os_finish(struct machine *machine);
struct registers os_call(struct machine *machine, unsigned address, struct registers in);

/* Starts a CIO command on BUFFER. With a length of 0, `a` is the byte to put. */
void os_begin_cio(struct machine *machine, unsigned channel, unsigned command, size_t length,
                  unsigned a);

/* These return the status. */
unsigned os_cio(struct machine *machine, unsigned channel, unsigned command, const char *text);
unsigned os_open(struct machine *machine, unsigned channel, const char *name, unsigned aux1);
unsigned os_graphics(struct machine *machine, unsigned mode);

/* How many bytes the channel's last command moved. */
unsigned os_moved(const struct machine *machine, unsigned channel);

/*
 * Rows of 40 screen codes as text: '|' between rows, '_' for the cursor on a blank, '~' for any
 * other that is not ASCII, and no blanks at the end of a row or of all. Valid until the next call.
 */
const char *os_text(const struct machine *machine, unsigned address, unsigned rows);

#endif
