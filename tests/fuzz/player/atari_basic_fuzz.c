/*
 * An Atari BASIC listing, and after a form feed the damage that is done to it as it starts: pairs
 * of a place and a byte. The places are BASIC's cells in page zero, and then its tables. The
 * interpreter is C, so a fault in it would be the player's own.
 */
#include "common/atari_basic/program.h"
#include "player/machine/machine.h"
#include "player/machines/atari/firmware/basic/basic.h"
#include "tests/fuzz/support/fuzz.h"

#define FRAMES 60
#define CELLS 0x50

static void save(struct bytes listing, struct buf *file)
{
    struct atari_names names = { 0 };
    struct buf lines = { 0 };
    long last = -1;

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

void fuzz(struct bytes input)
{
    struct buf file = { 0 }, text = { 0 };

    save(take_part(&input), &file);

    const struct machine_setup setup = { .seed = -1, .media = { "game.bas", buf_bytes(&file) } };
    struct machine *machine = atari_family.start(&setup, &(struct diag){ 0 });
    if (machine != NULL) {
        damage(machine, input);
        for (unsigned frame = 0; frame < FRAMES; frame++) {
            if (activity_is_waiting(machine_status(machine).activity) &&
                !atari_family.is_typing(machine))
                atari_family.type(machine, frame % 3 == 0 ? TYPE_ENTER : '1');
            machine_step(machine, &(struct frame_output){ .printed = &text });
        }
        atari_family.variables(machine, &text);

        struct loaded_program program = loaded_program_read(machine);
        loaded_program_free(&program);
    }
    free(machine);
    buf_free(&file);
    buf_free(&text);
}
