/*
 * An Atari BASIC listing, and after a form feed the damage that is done to it as it starts: pairs
 * of a place and a byte. The places are BASIC's cells in page zero, and then its tables. The
 * interpreter is C, so a fault in it would be the player's own.
 */
#include "common/atari_basic/program.h"
#include "common/charset/atari.h"
#include "player/machine/machine.h"
#include "player/machines/atari/firmware/basic/basic.h"
#include "tests/fuzz/support/fuzz.h"

#define FRAMES 30
#define CELLS 0x50

static const uint8_t first_line[] = { 0, 0, 6, 6, STMT_REM, ATARI_EOL };

static void save(struct bytes listing, struct buf *file)
{
    struct atari_names names = { 0 };
    struct buf lines = { 0 };
    long last = 0;

    buf_add(&lines, first_line, sizeof first_line);
    for (size_t start = 0, end; start < listing.len; start = end + 1) {
        struct atari_line line;

        for (end = start; end < listing.len && listing.data[end] != '\n';)
            end++;
        atari_tokenize((struct bytes){ listing.data + start, end - start }, &names, &line);
        if (line.verdict <= ATARI_LINE_REFUSED && line.number > last &&
            line.number <= ATARI_LAST_LINE) {
            buf_add(&lines, line.bytes, line.size);
            last = line.number;
        }
    }
    atari_program_write(&names, buf_bytes(&lines), file);
    atari_names_free(&names);
    buf_free(&lines);
}

static void damage(struct machine *machine, struct bytes pairs)
{
    unsigned tables = machine_peek_word(machine, VNTP);

    for (size_t i = 0; i + 1 < pairs.len; i += 2) {
        unsigned place = pairs.data[i];

        atari_family.poke(machine,
                          (uint16_t)(place < CELLS ? LOMEM + place : tables + place - CELLS),
                          pairs.data[i + 1]);
    }
}

/* Booting takes far longer than a run, so one machine waits at the line that all programs share. */
static struct machine *at_first_line(void)
{
    static struct machine *fresh;
    struct buf file = { 0 };

    if (fresh == NULL) {
        save((struct bytes){ 0 }, &file);
        fresh = atari_family.start(
            &(struct machine_setup){ .seed = -1, .media = { "game.bas", buf_bytes(&file) } },
            &(struct diag){ 0 });
        buf_free(&file);
    }
    require(fresh != NULL, "the machine starts");
    return machine_copy(fresh);
}

static void poke_word(struct machine *machine, unsigned address, unsigned value)
{
    atari_family.poke(machine, (uint16_t)address, (uint8_t)value);
    atari_family.poke(machine, (uint16_t)(address + 1), (uint8_t)(value >> 8));
}

static void load(struct machine *machine, struct bytes file)
{
    unsigned base = machine_peek_word(machine, LOMEM), tables = machine_peek_word(machine, VNTP);

    for (unsigned pointer = VNTP; pointer <= MEMTOP; pointer += 2)
        poke_word(machine, pointer, base + get_le16(file.data + MIN(pointer, STARP) - LOMEM));
    poke_word(machine, STMCUR, machine_peek_word(machine, STMTAB));
    for (size_t i = ATARI_SAVE_HEADER; i < file.len; i++)
        atari_family.poke(machine, (uint16_t)tables++, file.data[i]);
}

void fuzz(struct bytes input)
{
    struct machine *machine = at_first_line();
    struct buf file = { 0 }, text = { 0 };

    save(take_part(&input), &file);
    load(machine, buf_bytes(&file));
    damage(machine, input);
    for (unsigned frame = 0; frame < FRAMES; frame++) {
        struct machine_status status = machine_status(machine);

        if (activity_is_over(status.activity))
            break;
        if (activity_is_waiting(status.activity) && !atari_family.is_typing(machine))
            atari_family.type(machine, frame % 3 == 0 ? TYPE_ENTER : '1');
        machine_step(machine, &(struct frame_output){ .printed = &text });
    }
    atari_family.variables(machine, &text);

    struct loaded_program program = loaded_program_read(machine);
    loaded_program_free(&program);
    free(machine);
    buf_free(&file);
    buf_free(&text);
}
