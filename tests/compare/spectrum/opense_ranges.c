/*
 * opense_ranges 48.ROM OPENSE.ROM: prints the rows of the table in
 * player/machines/spectrum/firmware/opense_addresses.c.
 * opense_ranges TIMEX-HOME.ROM 48.ROM: prints those of the table in timex_addresses.c.
 *
 * A range is a stretch of the first ROM that the second, adapted if it is OpenSE, has too, there or
 * elsewhere. The two may differ in the addresses that their instructions hold, as each points into
 * its own ROM.
 */

#include "common/host/diag_printer.h"
#include "common/host/file.h"
#include "player/machines/spectrum/firmware/firmware.h"

/* In bytes. The further that a match may lie, the more places chance has to choose from. */
enum {
    SHORTEST_IN_PLACE = 14,
    SHORTEST_NEAR = 9,
    SHORTEST_FAR = 18,
    NEAR = 64,
};

static bool is_jump(uint8_t opcode)
{
    uint8_t kind = opcode & 0xC7;
    return opcode == 0xC3 || opcode == 0xCD || kind == 0xC2 || kind == 0xC4;
}

static bool takes_address(uint8_t opcode)
{
    return is_jump(opcode) || opcode == 0x11 || opcode == 0x21;
}

static unsigned match(const uint8_t *original, unsigned start, unsigned end, const uint8_t *opense,
                      unsigned other)
{
    unsigned size = 0;
    while (start + size < end && other + size < ROM_GLYPHS) {
        const uint8_t *a = original + start + size, *b = opense + other + size;
        if (a[0] != b[0])
            break;
        bool skips = takes_address(a[0]) && MAX(get_le16(a + 1), get_le16(b + 1)) < ROM_GLYPHS;
        size += skips ? 3 : 1;
    }
    return size;
}

/* For each address of the first ROM, the second's; or 0. */
static uint16_t by_range[ROM_GLYPHS], by_call[ROM_GLYPHS];

/* Where matching code calls or jumps, the two routines do the same for it. */
static void note_range(const uint8_t *a, unsigned start, const uint8_t *b, unsigned other,
                       unsigned size)
{
    printf("{ 0x%04X, %u, 0x%04X },\n", start, size, other);
    for (unsigned i = 0; i < size; i++) {
        by_range[start + i] = other + i;
        uint16_t target = get_le16(a + start + i + 1), twin = get_le16(b + other + i + 1);
        if (is_jump(a[start + i]) && a[start + i] == b[other + i] && MAX(target, twin) < ROM_GLYPHS)
            by_call[target] = twin;
    }
}

static void print_ranges(const uint8_t *original, const uint8_t *opense, unsigned end)
{
    for (unsigned start = 0; start < end;) {
        unsigned best = start, size = match(original, start, end, opense, start);
        bool in_place = size >= SHORTEST_IN_PLACE;
        for (unsigned other = 0; other < ROM_GLYPHS && !in_place; other++) {
            unsigned moved = match(original, start, end, opense, other);
            bool is_near = abs((int)other - (int)start) <= NEAR;
            if (moved > size && moved >= (is_near ? SHORTEST_NEAR : SHORTEST_FAR)) {
                best = other;
                size = moved;
            }
        }
        bool found = in_place || best != start;
        if (found)
            note_range(original, start, opense, best, size);
        start += found ? size : 1;
    }
    puts("/* Entries outside those: */");
    for (unsigned address = 0; address < end; address++) {
        if (by_call[address] != 0 && by_range[address] == 0)
            printf("{ 0x%04X, 0x%04X },\n", address, by_call[address]);
    }
}

int main(int argc, char **argv)
{
    struct diag diag = DIAG_PRINTED(.stream = stderr);
    struct buf original = { 0 }, opense = { 0 };
    struct spectrum_board *board = memory_alloc(sizeof *board);
    struct spectrum_firmware firmware = { 0 };
    bool ok = argc == 3 && file_read(argv[1], &original, &diag) &&
              file_read(argv[2], &opense, &diag) && original.len == SPECTRUM_ROM_SIZE;
    ok = ok &&
         spectrum_install_rom(board, &firmware, (struct named_bytes){ argv[2], buf_bytes(&opense) },
                              false, &diag);
    if (ok)
        print_ranges(original.data, board->memory,
                     firmware.kind == FIRMWARE_OPENSE ? ROM_SPARE : ROM_GLYPHS);
    else
        fputs("usage: opense_ranges ROM ROM\n", stderr);
    free(board);
    buf_free(&original);
    buf_free(&opense);
    return ok ? 0 : 2;
}
