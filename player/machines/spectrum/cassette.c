#include "player/machines/spectrum/cassette.h"

#include <string.h>

#include "player/machines/spectrum/report.h"
#include "player/machines/spectrum/spectrum.h"

enum {
    SIZE_FIELD = 2,
    FLAG_AND_CHECK = 2,
    ANY_NAME = 0xFF,
};

struct bytes cassette_saved(const struct spectrum *zx)
{
    return (struct bytes){ zx->tapes + zx->cassette.reel_size, zx->cassette.saved_size };
}

static struct bytes saved_block(const struct spectrum *zx, uint32_t offset)
{
    const uint8_t *start = cassette_saved(zx).data + offset;
    return (struct bytes){ start + SIZE_FIELD, get_le16(start) };
}

void cassette_save(struct spectrum *zx)
{
    struct z80 *cpu = &zx->cpu;
    struct cassette *cassette = &zx->cassette;
    size_t size = cpu->de + FLAG_AND_CHECK;
    if (cpu->de > TAPE_PAYLOAD_LIMIT ||
        cassette->saved_size + SIZE_FIELD + size > CASSETTE_SAVED_LIMIT) {
        watch_stop(zx, ACTIVITY_BEYOND, -1, "the program has saved more than the tape can hold");
    } else {
        uint8_t *block = zx->tapes + cassette->reel_size + cassette->saved_size + SIZE_FIELD;
        put_le16(block - SIZE_FIELD, size);
        block[0] = cpu->a;
        for (size_t i = 1; i < size - 1; i++)
            block[i] = zx->memory[cpu->ix++];
        block[size - 1] = tape_parity((struct bytes){ block, size - 1 });
        cassette->saved_size += SIZE_FIELD + size;
    }
    if (zx->watch.activity == ACTIVITY_PAGING)
        zx->watch.activity = ACTIVITY_RUNNING;
    cpu->ix++; /* the routine counts the check byte too */
    cpu->de = 0xFFFF;
    cpu->pc = firmware_address(zx, PLACE_TAPE_EXIT);
}

bool cassette_has_bare_block_ahead(const struct spectrum *zx)
{
    struct tape_deck deck = zx->cassette.deck;
    struct bytes block;
    struct tape_header header;
    enum tape_ahead ahead = tape_deck_take(&deck, zx->tapes, &block);
    return ahead == TAPE_AHEAD_SIGNAL ||
           (ahead == TAPE_AHEAD_BLOCK && !tape_header_read(block, &header));
}

void cassette_skip_gap(struct spectrum *zx)
{
    zx->cpu.bc = 0x0100 | (zx->cpu.bc & 0xFF);
}

/* When BASIC looks for a header, the one that it wants lies just below where it is loading. */
static bool find_wanted(const struct spectrum *zx, struct tape_header *wanted)
{
    const struct z80 *cpu = &zx->cpu;
    if (!watch_reads_tape(&zx->watch) || cpu->af_alt >> 8 != TAPE_FLAG_HEADER ||
        cpu->de != TAPE_HEADER_SIZE)
        return false;
    uint16_t address = cpu->ix - TAPE_HEADER_SIZE;
    wanted->type = zx->memory[address++];
    for (size_t i = 0; i < TAPE_NAME_SIZE; i++)
        wanted->name[i] = zx->memory[address++];
    return true;
}

/* Takes the last header that the program saved and that will do, and winds to its data. */
static bool replay_header(struct spectrum *zx, const struct tape_header *wanted,
                          struct bytes *block)
{
    bool found = false;
    for (uint32_t offset = 0; offset < zx->cassette.saved_size;) {
        struct bytes saved = saved_block(zx, offset);
        struct tape_header header;
        offset += SIZE_FIELD + saved.len;
        if (tape_header_read(saved, &header) && header.type == wanted->type &&
            (wanted->name[0] == ANY_NAME ||
             memcmp(header.name, wanted->name, TAPE_NAME_SIZE) == 0)) {
            *block = saved;
            zx->cassette.replay = offset;
            found = true;
        }
    }
    return found;
}

/*
 * A named file comes from what the program has saved, or else from anywhere on the media.
 * LOAD "" takes the media's next file, and only when there is none the last one saved.
 */
static enum tape_ahead find_header(struct spectrum *zx, const struct tape_header *wanted,
                                   struct bytes *block)
{
    struct cassette *cassette = &zx->cassette;
    bool named = wanted->name[0] != ANY_NAME;
    if ((named || zx->watch.keyword == TOKEN_VERIFY) && replay_header(zx, wanted, block))
        return TAPE_AHEAD_BLOCK;
    enum tape_ahead ahead = tape_deck_take(&cassette->deck, zx->tapes, block);
    if (ahead != TAPE_AHEAD_END)
        return ahead;
    if (!named)
        return replay_header(zx, wanted, block) ? TAPE_AHEAD_BLOCK : TAPE_AHEAD_END;
    if (cassette->rewound)
        return TAPE_AHEAD_END;
    cassette->rewound = true;
    cassette->deck = (struct tape_deck){ 0 };
    return tape_deck_take(&cassette->deck, zx->tapes, block);
}

static enum tape_ahead next_block(struct spectrum *zx, struct bytes *block)
{
    struct cassette *cassette = &zx->cassette;
    struct tape_header wanted;
    uint32_t replay = cassette->replay;
    cassette->replay = 0;
    if (find_wanted(zx, &wanted))
        return find_header(zx, &wanted, block);
    cassette->rewound = false;
    if (replay == 0 || replay == cassette->saved_size)
        return tape_deck_take(&cassette->deck, zx->tapes, block);
    *block = saved_block(zx, replay);
    return TAPE_AHEAD_BLOCK;
}

enum fault {
    FAULT_NONE,
    FAULT_KIND,
    FAULT_DIFFERS,
    FAULT_SHORT,
    FAULT_LONG,
    FAULT_CHECK,
};

static const char *const fault_texts[] = {
    [FAULT_NONE] = "",
    [FAULT_KIND] = "the next block is of another kind",
    [FAULT_DIFFERS] = "the block differs from what is in memory",
    [FAULT_SHORT] = "the block is too short",
    [FAULT_LONG] = "the block is too long",
    [FAULT_CHECK] = "the block's check byte is wrong",
};

static void check_target(struct spectrum *zx, const uint8_t *bytes, unsigned size)
{
    uint16_t start = zx->cpu.ix;
    stack_check_load(zx, start, bytes, size);
    other_machines_check_load(zx, start, size);
    if (zx->cpu.af_alt >> 8 != TAPE_FLAG_HEADER && start != spectrum_word(zx, SYS_PROG)) {
        zx->code.loaded_start = start;
        zx->code.loaded_size = size;
    }
}

/* Does what the firmware's loop would. */
static enum fault transfer(struct spectrum *zx, struct bytes block)
{
    struct z80 *cpu = &zx->cpu;
    bool loading = cpu->af_alt & Z80_C;
    size_t done = 0;

    /* Z' is set when the flag byte is to be stored like the rest. */
    if (!(cpu->af_alt & Z80_Z) && (block.len == 0 || block.data[done++] != cpu->af_alt >> 8))
        return FAULT_KIND;
    if (loading)
        check_target(zx, block.data + done, MIN(cpu->de, block.len - done));
    for (; cpu->de > 0 && done < block.len; cpu->de--, cpu->ix++, done++) {
        if (loading)
            machine_code_load(zx, cpu->ix, block.data[done]);
        else if (zx->memory[cpu->ix] != block.data[done])
            return FAULT_DIFFERS;
    }
    if (done == block.len)
        return FAULT_SHORT;
    cpu->a = tape_parity((struct bytes){ block.data, done + 1 });
    cpu->hl = cpu->a << 8 | block.data[done];
    cpu->bc = 0xB001;
    if (cpu->a == 0)
        return FAULT_NONE;
    return done + 1 < block.len ? FAULT_LONG : FAULT_CHECK;
}

/*
 * Machine code that calls the firmware's loader often ignores its answer. It may pass over a block,
 * take only the start of one, or offer the rest of memory for one of unknown length; but it cannot
 * mean to take a damaged block, or to be given less than a size that it knows.
 */
static bool spoils_machine_code(const struct z80 *cpu, enum fault fault, struct bytes block)
{
    enum {
        LAST_PAGE = 0xFF00
    };
    if (fault != FAULT_SHORT)
        return fault == FAULT_CHECK;
    return tape_parity(block) != 0 || (cpu->de > 0 && cpu->ix + cpu->de < LAST_PAGE);
}

void cassette_load(struct spectrum *zx)
{
    struct bytes block;
    enum tape_ahead ahead = next_block(zx, &block);
    if (ahead == TAPE_AHEAD_SIGNAL)
        return;
    zx->cassette.playing = false;
    if (ahead == TAPE_AHEAD_END) {
        struct tape_header wanted;
        if (find_wanted(zx, &wanted))
            other_machines_check_missing(zx, wanted.name);
        /* The real machine would wait for ever, as this one now does. */
        watch_stop(zx, ACTIVITY_FAILED, REPORT_TAPE, "the tape ended before the file was found");
        return;
    }
    enum fault fault = transfer(zx, block);
    if (!watch_reads_tape(&zx->watch) && spoils_machine_code(&zx->cpu, fault, block))
        watch_stop(zx, ACTIVITY_FAILED, REPORT_TAPE, "%s", fault_texts[fault]);
    else if (!zx->watch.stopped)
        snprintf(zx->watch.detail, sizeof zx->watch.detail, "%s", fault_texts[fault]);
    zx->cpu.f = fault != FAULT_NONE ? 0 : Z80_S | Z80_H | Z80_N | Z80_C;
    zx->cpu.pc = spectrum_pop(zx);
}
