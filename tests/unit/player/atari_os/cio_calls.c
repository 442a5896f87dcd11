/*
 * Generates sequences of CIO calls, each from a machine that has just started, and writes down the
 * answers. There are four kinds: misuse of channels, drawing, printing, and typing a line.
 */
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "tests/unit/player/atari_os/transcript.h"

enum {
    BRKKEY = 0x11,
    LMARGN = 0x52,
    RMARGN = 0x53,
    TXTROW = 0x0290,
    NOCLIK = 0x02DB,
    CRSINH = 0x02F0,
    ATACHR = 0x02FB,
    FILDAT = 0x02FD,
    DSPFLG = 0x02FE,
    LOWEST_SCREEN = 0xA000,
    RAM_END = 0xC000,
    READ_WRITE = 12,
    CASSETTE_ID = 3,
    SHOWN_BYTES = 120,
    STEPS = 8,
    LONGEST_CALL_FRAMES = 6000,
};

/* Key codes, but for BREAK, which has none. */
enum {
    KEY_RETURN = 0x0C,
    KEY_END_OF_FILE = 0x9A,
    KEY_BREAK = 0xFE,
    NO_KEY = 0xFF,
};

struct sequence {
    const struct machine *fresh;
    struct machine *machine;
    uint32_t dice;
    struct buf *out;
    struct buf data, keys; /* for the next call */
};

static unsigned roll(struct sequence *s, unsigned limit)
{
    return dice_roll(&s->dice, limit);
}

/* Printable ASCII stands for itself, and a run is counted: A*38. */
static void write_bytes(const struct buf *bytes, struct buf *out)
{
    for (size_t i = 0, run; i < bytes->len; i += run) {
        unsigned byte = bytes->data[i];

        for (run = 1; i + run < bytes->len && bytes->data[i + run] == byte;)
            run++;
        buf_printf(out, byte > ' ' && byte <= 'z' ? " %c" : " %02X", byte);
        if (run > 1)
            buf_printf(out, "*%zu", run);
    }
}

/* Gives a key whenever the call waits for one: those of the sequence, and then RETURN. */
static bool finishes_with_keys(struct sequence *s)
{
    for (size_t typed = 0, frame = 0; os_is_busy(s->machine); frame++) {
        if (frame == LONGEST_CALL_FRAMES)
            return false;
        os_run(s->machine, 1);
        if (!activity_is_waiting(machine_status(s->machine).activity) ||
            os_peek(s->machine, CH) != NO_KEY)
            continue;

        unsigned key = typed < s->keys.len ? s->keys.data[typed++] : KEY_RETURN;
        os_poke(s->machine, key == KEY_BREAK ? BRKKEY : CH, key == KEY_BREAK ? 0 : key);
    }
    return true;
}

static void write_screen(struct sequence *s)
{
    uint8_t memory[RAM_END - LOWEST_SCREEN];

    for (unsigned i = 0; i < sizeof memory; i++)
        memory[i] = (uint8_t)os_peek(s->machine, LOWEST_SCREEN + i);
    buf_printf(s->out, " cursor %u,%u window %u,%u screen %08lX\n",
               machine_peek_word(s->machine, COLCRS), os_peek(s->machine, ROWCRS),
               os_peek(s->machine, TXTROW + 1), os_peek(s->machine, TXTROW),
               crc32(0, memory, sizeof memory));
}

static void call(struct sequence *s, unsigned channel, unsigned command, size_t length)
{
    unsigned iocb = IOCB + IOCB_SIZE * channel;
    bool reads = (command & ~3U) == (CIO_GET_LINE & ~3U);

    buf_printf(s->out, "#%u command %u length %zu", channel, command, length);
    write_bytes(&s->data, s->out);
    if (s->keys.len > 0)
        buf_add_str(s->out, " keys");
    write_bytes(&s->keys, s->out);
    for (unsigned i = 0; i < s->data.len; i++)
        os_poke(s->machine, BUFFER + i, s->data.data[i]);
    os_begin_cio(s->machine, channel, command, length, 'Z');
    if (!finishes_with_keys(s)) {
        buf_add_str(s->out, " -> no return\n");
        s->data.len = s->keys.len = 0;
        memcpy(s->machine, s->fresh, s->fresh->size);
        return;
    }

    struct registers after = os_finish(s->machine);
    buf_printf(s->out, " -> %u%s X %02X block", after.y, after.negative ? "!" : "", after.x);
    transcribe_memory(s->machine, iocb, ICPTL, s->out);
    transcribe_memory(s->machine, iocb + ICBLL, 4, s->out);
    s->data.len = s->keys.len = 0;
    if (reads && length == 0 && !after.negative)
        buf_add_byte(&s->data, after.a);
    for (unsigned i = 0; reads && i < MIN(os_moved(s->machine, channel), SHOWN_BYTES); i++)
        buf_add_byte(&s->data, os_peek(s->machine, BUFFER + i));
    write_bytes(&s->data, s->out);
    s->data.len = 0;
    write_screen(s);
}

static void poke(struct sequence *s, unsigned address, unsigned value)
{
    buf_printf(s->out, "poke %u,%u ", address, value);
    os_poke(s->machine, address, value);
}

static void position(struct sequence *s, unsigned column, unsigned row)
{
    buf_printf(s->out, "position %u,%u ", column, row);
    os_poke_word(s->machine, COLCRS, column);
    os_poke(s->machine, ROWCRS, row);
}

static void put(struct sequence *s, unsigned channel, const char *text)
{
    buf_add_str(&s->data, text);
    call(s, channel, CIO_PUT_BYTES, s->data.len);
}

static void graphics(struct sequence *s, unsigned mode)
{
    os_cio(s->machine, SCREEN_CHANNEL, CIO_CLOSE, "");
    poke(s, IOCB + IOCB_SIZE * SCREEN_CHANNEL + ICAX1, ((mode & 48) ^ FULL_SCREEN) | READ_WRITE);
    poke(s, IOCB + IOCB_SIZE * SCREEN_CHANNEL + ICAX2, mode & 15);
    buf_add_str(&s->data, "S:\x9B");
    call(s, SCREEN_CHANNEL, CIO_OPEN, 0);
}

static void call_bad_channel(struct sequence *s)
{
    unsigned x = roll(s, 2) == 0 ? roll(s, 256) | 1 : 128 + 16 * roll(s, 8);

    buf_printf(s->out, "X %02X -> %u\n", x,
               os_call(s->machine, CIOV, (struct registers){ .x = (uint8_t)x }).y);
}

/* A tape would wait for its recorder, so C: is opened only in the modes that it refuses. */
static void misuse_channels(struct sequence *s)
{
    static const char *const names[] = { "E:", "S:", "K:",  "K:", "P:", "P3:", "K2:", "K0:",
                                         "K9", "K",  " K:", "e:", "Q:", "Q3:", "",    "C:" };
    static const char *const texts[] = { "AB", "AB\x9B..", "\x9B", "ABCDEF" };
    static const uint8_t commands[] = { 3, 3, 3, 3, 5, 5, 7, 7, 9, 9, 11, 11, 12, 13, 17 };
    static const uint8_t channels[] = { 1, 1, 1, 1, 1, 0, 2, 7 }, modes[] = { 4, 8, 12, 12, 13, 0 };
    static const uint8_t keys[] = { 0x3F, 0x15, 0x21, 0x1F, 0x7F, KEY_END_OF_FILE, KEY_BREAK };

    for (unsigned step = 0; step < STEPS; step++) {
        unsigned channel = DICE_PICK(&s->dice, channels), mode = DICE_PICK(&s->dice, modes);
        unsigned limit = roll(s, 2) == 0 ? 16 : 256;
        unsigned command = roll(s, 5) == 0 ? roll(s, limit) : DICE_PICK(&s->dice, commands);
        bool transfers = command > CIO_OPEN && command < CIO_CLOSE;
        const char *text = transfers ? DICE_PICK(&s->dice, texts) : DICE_PICK(&s->dice, names);

        if (os_peek(s->machine, IOCB + IOCB_SIZE * channel + ICHID) == CASSETTE_ID) {
            command = CIO_CLOSE;
        } else if (text[0] == 'C') {
            command = CIO_OPEN;
            mode = READ_WRITE;
        }
        if (command == CIO_OPEN || roll(s, 3) == 0)
            poke(s, IOCB + IOCB_SIZE * channel + ICAX1, mode);
        buf_printf(&s->data, "%s\x9B", text);
        for (unsigned count = transfers ? roll(s, 4) : 0; count > 0; count--)
            buf_add_byte(&s->keys, DICE_PICK(&s->dice, keys));
        call(s, channel, command, roll(s, (unsigned)strlen(text) + 1));
    }
    call_bad_channel(s);
}

static void position_anywhere(struct sequence *s)
{
    static const uint16_t widths[] = { 20, 20, 40, 80, 160, 320 };
    static const uint8_t heights[] = { 10, 12, 24, 48, 96, 192 };
    unsigned width = DICE_PICK(&s->dice, widths), height = DICE_PICK(&s->dice, heights);
    unsigned column = roll(s, 4) == 0 ? width - roll(s, 2) : roll(s, width);

    position(s, column, roll(s, 4) == 0 ? height - roll(s, 2) : roll(s, height));
}

static void draw(struct sequence *s)
{
    static const uint8_t cells[] = { 1, 2, 3, 'A', 'a', 0xC1, EOL, 0x7D };

    graphics(s, roll(s, 64));
    for (unsigned step = 0; step < STEPS; step++) {
        unsigned kind = roll(s, 16);

        if (roll(s, 2) == 0)
            position_anywhere(s);
        if (kind < 5) {
            unsigned count = kind == 0 ? 25 : 1;

            buf_fill(&s->data, DICE_PICK(&s->dice, cells), count);
            put(s, SCREEN_CHANNEL, "");
        } else if (kind < 8) {
            call(s, SCREEN_CHANNEL, CIO_GET_BYTES, roll(s, 4));
        } else if (kind < 13) {
            poke(s, ATACHR, 1 + 2 * roll(s, 3));
            poke(s, FILDAT, 1 + 2 * roll(s, 2));
            /* A fill of the text screen is left out: there Atari's wraps as typing does. */
            call(s, SCREEN_CHANNEL,
                 kind < 11 || os_peek(s->machine, DINDEX) == 0 ? CIO_DRAW : CIO_FILL, 0);
        } else if (kind < 15) {
            put(s, 0, kind == 13 ? "HI" : "HI\x9B");
        } else {
            graphics(s, roll(s, 64));
        }
    }
}

static void position_in_text(struct sequence *s)
{
    static const uint8_t rows[] = { 0, 1, 2, 3, 11, 22, 23, 23, 24 };
    unsigned column = roll(s, 4) == 0 ? 39 + roll(s, 4) / 3 : 2 + roll(s, 38);

    position(s, column, DICE_PICK(&s->dice, rows));
}

static void start_text(struct sequence *s)
{
    static const uint8_t windowed[] = { 1, 2, 8 };

    if (roll(s, 5) == 0)
        graphics(s, DICE_PICK(&s->dice, windowed));
    put(s, 0, "READY\x9B");
}

static void print(struct sequence *s)
{
    static const uint8_t controls[] = { 0x1B, 0x1C, 0x1D, 0x1E, 0x1F, 0x7D, 0x7E, 0x7F,
                                        EOL,  EOL,  0x9C, 0x9D, 0x9E, 0x9F, 0xFE, 0xFF };
    static const uint8_t lengths[] = { 1, 1, 3, 20, 38, 45 };
    static const struct {
        unsigned address, least, span;
    } settings[] = { { LMARGN, 0, 8 }, { RMARGN, 25, 17 }, { CRSINH, 0, 2 }, { DSPFLG, 0, 2 } };

    start_text(s);
    for (unsigned step = 0; step < STEPS; step++) {
        unsigned kind = roll(s, 40);

        if (kind < COUNT_OF(settings))
            poke(s, settings[kind].address, settings[kind].least + roll(s, settings[kind].span));
        else if (kind < 14)
            position_in_text(s);
        for (unsigned count = 1 + roll(s, 5); count > 0; count--) {
            unsigned length = DICE_PICK(&s->dice, lengths);

            if (roll(s, 2) == 0)
                buf_add_byte(&s->data, DICE_PICK(&s->dice, controls));
            else
                buf_fill(&s->data, (uint8_t)('A' + roll(s, 26)), length);
        }
        put(s, 0, "");
    }
}

static void type_lines(struct sequence *s)
{
    static const char *const prompts[] = { "?", "NAME? ", "HELLO\x9B",
                                           "A PROMPT THAT FILLS ITS ROW, OR NEARLY" };
    static const uint8_t letters[] = { 0x3F, 0x15, 0x21, 0x1F, 0x7F }, lengths[] = { 1, 1, 3, 40 };
    /* The arrows, and the keys that delete, insert, clear, tab, escape and change the locks. */
    static const uint8_t edits[] = { 0x8E,
                                     0x8F,
                                     0x86,
                                     0x87,
                                     0x34,
                                     0x74,
                                     0xB4,
                                     0x77,
                                     0xB7,
                                     0x76,
                                     0x2C,
                                     0x6C,
                                     0xAC,
                                     0x1C,
                                     0x27,
                                     0x3C,
                                     0x7C,
                                     0xBC,
                                     KEY_END_OF_FILE,
                                     KEY_BREAK };

    start_text(s);
    for (unsigned step = 0; step < STEPS / 2; step++) {
        if (roll(s, 4) == 0)
            position_in_text(s);
        put(s, 0, DICE_PICK(&s->dice, prompts));
        if (roll(s, 5) == 0)
            poke(s, IOCB + ICAX1, READ_WRITE + roll(s, 2));
        for (unsigned count = roll(s, 6); count > 0; count--) {
            unsigned length = DICE_PICK(&s->dice, lengths);

            if (roll(s, 2) == 0)
                buf_add_byte(&s->keys, DICE_PICK(&s->dice, edits));
            else
                buf_fill(&s->keys, DICE_PICK(&s->dice, letters), length);
        }
        call(s, 0, CIO_GET_LINE, roll(s, 3) == 0 ? 3 : 200);
    }
}

void transcribe_cio(struct machine *machine, unsigned count, struct buf *out)
{
    static void (*const kinds[])(struct sequence *) = { misuse_channels, draw, print, type_lines };
    struct sequence s = { .fresh = machine, .out = out };

    os_poke(machine, NOCLIK, 1);
    for (unsigned i = 0; i < count; i++) {
        buf_printf(out, "sequence %u\n", i);
        s.machine = machine_copy(machine);
        s.dice = i * 2654435761U;
        kinds[i % COUNT_OF(kinds)](&s);
        free(s.machine);
    }
    buf_free(&s.data);
    buf_free(&s.keys);
}
