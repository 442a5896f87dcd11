/*
 * opense_ranges 48.ROM OPENSE.ROM: prints the rows of the table in
 * player/machines/spectrum/firmware/opense_addresses.c.
 *
 * A range is a stretch of Sinclair's ROM that the adapted OpenSE has too, there or elsewhere. The
 * two may differ in the addresses that their instructions hold, as each points into its own ROM.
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

static bool takes_address(uint8_t opcode)
{
    uint8_t kind = opcode & 0xC7;
    return opcode == 0xC3 || opcode == 0xCD || kind == 0xC2 || kind == 0xC4 || opcode == 0x11 ||
           opcode == 0x21;
}

static unsigned match(const uint8_t *original, unsigned start, const uint8_t *opense,
                      unsigned other)
{
    unsigned size = 0;
    while (start + size < ROM_SPARE && other + size < ROM_GLYPHS) {
        const uint8_t *a = original + start + size, *b = opense + other + size;
        if (a[0] != b[0])
            break;
        bool skips = takes_address(a[0]) && MAX(get_le16(a + 1), get_le16(b + 1)) < ROM_GLYPHS;
        size += skips ? 3 : 1;
    }
    return size;
}

static void print_ranges(const uint8_t *original, const uint8_t *opense)
{
    for (unsigned start = 0; start < ROM_SPARE;) {
        unsigned best = start, size = match(original, start, opense, start);
        bool in_place = size >= SHORTEST_IN_PLACE;
        for (unsigned other = 0; other < ROM_GLYPHS && !in_place; other++) {
            unsigned moved = match(original, start, opense, other);
            bool is_near = abs((int)other - (int)start) <= NEAR;
            if (moved > size && moved >= (is_near ? SHORTEST_NEAR : SHORTEST_FAR)) {
                best = other;
                size = moved;
            }
        }
        bool found = in_place || best != start;
        if (found)
            printf("{ 0x%04X, %u, 0x%04X },\n", start, size, best);
        start += found ? size : 1;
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
    struct machine_setup setup = { .model = "48k", .rom = { "opense", buf_bytes(&opense) } };
    ok = ok && spectrum_install_rom(board, &firmware, &setup, &diag) &&
         firmware.kind == FIRMWARE_OPENSE;
    if (ok)
        print_ranges(original.data, board->memory);
    else
        fputs("usage: opense_ranges 48.ROM OPENSE.ROM\n", stderr);
    free(board);
    buf_free(&original);
    buf_free(&opense);
    return ok ? 0 : 2;
}
