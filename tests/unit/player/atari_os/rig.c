#include "tests/unit/player/atari_os/rig.h"

#include <stdlib.h>
#include <string.h>

#include "common/disk/image.h"
#include "common/host/diag_printer.h"

extern const unsigned char tests_unit_player_atari_os_caller[];
extern const size_t tests_unit_player_atari_os_caller_size;

enum {
    PENDING = 0x0600,
    REG_A,
    REG_X,
    REG_Y,
    REG_P,
    TARGET
};
enum {
    LONGEST_CALL_FRAMES = 600,
    COLUMNS = 40,
    ROWS = 24
};

struct machine *os_start(struct named_bytes rom)
{
    struct diag diag = DIAG_PRINTED(.stream = stderr);
    struct disk disk = { 0 };
    struct buf blank = { 0 };

    disk_new(&disk, (struct disk_geometry){ 128, DISK_STANDARD_SECTORS });
    disk_write_atr(disk.geometry, disk.data.data, false, &blank);
    disk_free(&disk);

    struct machine_setup setup = {
        .model = atari_family.models[0],
        .seed = -1,
        .media = { "caller.xex",
                   { tests_unit_player_atari_os_caller, tests_unit_player_atari_os_caller_size } },
        .rom = rom,
        .drives = { { "blank.atr", buf_bytes(&blank) } },
    };

    struct machine *machine = atari_family.start(&setup, &diag);
    buf_free(&blank);
    return machine;
}

int os_setup(void **state)
{
    *state = os_start((struct named_bytes){ 0 });
    return *state == NULL;
}

int os_teardown(void **state)
{
    free(*state);
    return 0;
}

unsigned os_peek(const struct machine *machine, unsigned address)
{
    return atari_family.peek(machine, (uint16_t)address);
}

void os_poke(struct machine *machine, unsigned address, unsigned value)
{
    atari_family.poke(machine, (uint16_t)address, (uint8_t)value);
}

void os_poke_word(struct machine *machine, unsigned address, unsigned value)
{
    os_poke(machine, address, value);
    os_poke(machine, address + 1, value >> 8);
}

void os_poke_text(struct machine *machine, unsigned address, const char *text)
{
    for (; *text != '\0'; text++)
        os_poke(machine, address++, *text == '\n' ? EOL : (uint8_t)*text);
}

void os_run(struct machine *machine, unsigned frames)
{
    while (frames-- > 0)
        machine_step(machine, NULL);
}

void os_hold_key(struct machine *machine, const char *name, unsigned frames)
{
    int key = atari_family.find_key(name);

    assert_true(key >= 0);
    inputs_press(&machine->inputs, key);
    os_run(machine, frames);
    machine->inputs = (struct inputs){ 0 };
    os_run(machine, 1);
}

void os_begin(struct machine *machine, unsigned address, struct registers in)
{
    os_poke(machine, REG_A, in.a);
    os_poke(machine, REG_X, in.x);
    os_poke(machine, REG_Y, in.y);
    os_poke_word(machine, TARGET, address);
    os_poke(machine, PENDING, 1);
}

bool os_is_busy(const struct machine *machine)
{
    return os_peek(machine, PENDING) != 0;
}

struct registers os_finish(struct machine *machine)
{
    for (unsigned frame = 0; os_is_busy(machine); frame++) {
        if (frame == LONGEST_CALL_FRAMES)
            fail_msg("no return from $%04X. %s", machine_peek_word(machine, TARGET),
                     machine_status(machine).message);
        os_run(machine, 1);
    }
    return (struct registers){ os_peek(machine, REG_A), os_peek(machine, REG_X),
                               os_peek(machine, REG_Y), os_peek(machine, REG_P) & 0x01,
                               os_peek(machine, REG_P) & 0x80 };
}

struct registers os_call(struct machine *machine, unsigned address, struct registers in)
{
    os_begin(machine, address, in);
    return os_finish(machine);
}

void os_begin_cio(struct machine *machine, unsigned channel, unsigned command, size_t length,
                  unsigned a)
{
    unsigned iocb = IOCB + IOCB_SIZE * channel;

    os_poke(machine, iocb + ICCOM, command);
    os_poke_word(machine, iocb + ICBAL, BUFFER);
    os_poke_word(machine, iocb + ICBLL, (unsigned)length);
    os_begin(machine, CIOV, (struct registers){ .a = a, .x = IOCB_SIZE * channel });
}

unsigned os_cio(struct machine *machine, unsigned channel, unsigned command, const char *text)
{
    os_poke_text(machine, BUFFER, text);
    os_begin_cio(machine, channel, command, strlen(text), 0);

    struct registers out = os_finish(machine);
    assert_int_equal(out.x, IOCB_SIZE * channel);
    assert_int_equal(out.negative, out.y >= 128);
    return out.y;
}

unsigned os_open(struct machine *machine, unsigned channel, const char *name, unsigned aux1)
{
    os_poke(machine, IOCB + IOCB_SIZE * channel + ICAX1, aux1);
    return os_cio(machine, channel, CIO_OPEN, name);
}

unsigned os_graphics(struct machine *machine, unsigned mode)
{
    os_cio(machine, SCREEN_CHANNEL, CIO_CLOSE, "");
    os_poke(machine, IOCB + IOCB_SIZE * SCREEN_CHANNEL + ICAX2, mode & 15);
    return os_open(machine, SCREEN_CHANNEL, "S:\n", ((mode & 48) ^ FULL_SCREEN) | 12);
}

unsigned os_moved(const struct machine *machine, unsigned channel)
{
    return machine_peek_word(machine, IOCB + IOCB_SIZE * channel + ICBLL);
}

static char cell_text(unsigned code)
{
    if (code < 64)
        return (char)(code + ' ');
    if (code >= 'a' && code <= 'z')
        return (char)code;
    return code == 0x80 ? '_' : '~';
}

const char *os_text(const struct machine *machine, unsigned address, unsigned rows)
{
    static char text[ROWS * (COLUMNS + 1) + 1];
    size_t len = 0;

    for (unsigned row = 0; row < rows; row++) {
        for (unsigned column = 0; column < COLUMNS; column++)
            text[len++] = cell_text(os_peek(machine, address++));
        while (len > 0 && text[len - 1] == ' ')
            len--;
        text[len++] = '|';
    }
    while (len > 0 && text[len - 1] == '|')
        len--;
    text[len] = '\0';
    return text;
}
