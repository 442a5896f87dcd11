#include "player/machines/zx80/firmware/store.h"

#include <string.h>

bool zx80_has_room(struct zx80 *m, unsigned size, unsigned depth)
{
    return zx80_fits(m, zx80_word(m, ZX80_DF_END) + size, zx80_byte(m, ZX80_ROW), depth);
}

/* Whether the bytes are all in RAM itself, not in the ROM or an echo. */
static bool is_plain_ram(const struct zx80 *m, unsigned address, unsigned size)
{
    return address >= ZX80_RAM && address + size <= ZX80_RAM + m->ram_mask + 1U;
}

/* Moves everything from `from` to the end of the display file, and the pointers beyond `fixed`. */
static void slide(struct zx80 *m, uint16_t from, uint16_t to, uint16_t fixed)
{
    unsigned size = (uint16_t)(zx80_word(m, ZX80_DF_END) + 1 - from);
    for (enum zx80_address pointer = ZX80_VARS; pointer <= ZX80_DF_END; pointer += 2) {
        if (zx80_word(m, pointer) > fixed)
            zx80_set_word(m, pointer, zx80_word(m, pointer) + to - from);
    }
    if (is_plain_ram(m, from, size) && is_plain_ram(m, to, size)) {
        memmove(&m->ram[to - ZX80_RAM], &m->ram[from - ZX80_RAM], size);
    } else {
        for (unsigned i = 0; i < size; i++) {
            unsigned offset = to > from ? size - 1 - i : i;
            zx80_poke(m, to + offset, zx80_peek(m, from + offset));
        }
    }
    spend(m, COST_MOVE, 1);
    spend(m, COST_BYTE_MOVED, size);
}

void zx80_insert(struct zx80 *m, unsigned address, unsigned size)
{
    slide(m, address, address + size, address);
}

void zx80_remove(struct zx80 *m, unsigned address, unsigned size)
{
    slide(m, address + size, address, address);
}

unsigned zx80_reserve(struct zx80 *m, unsigned size, unsigned depth)
{
    unsigned address = zx80_word(m, ZX80_D_FILE);
    if (!zx80_has_room(m, size, depth))
        return 0;
    zx80_insert(m, address, size);
    zx80_set_word(m, ZX80_D_FILE, address + size);
    return address;
}

void zx80_clear_work_space(struct zx80 *m)
{
    unsigned start = zx80_word(m, ZX80_E_LINE);
    unsigned size = (uint16_t)(zx80_word(m, ZX80_D_FILE) - start);
    if (size > 0) {
        zx80_remove(m, start, size);
    } else {
        /* The original copies the display file onto itself, so a full screen slows each line. */
        spend(m, COST_MOVE, 1);
        spend(m, COST_BYTE_MOVED, (uint16_t)(zx80_word(m, ZX80_DF_END) + 1 - start));
    }
}

unsigned zx80_distance_to(const struct zx80 *m, unsigned address, unsigned code)
{
    if (is_plain_ram(m, address, 1)) {
        const uint8_t *start = &m->ram[address - ZX80_RAM];
        const uint8_t *found = memchr(start, (int)code, ZX80_RAM + m->ram_mask + 1U - address);
        if (found != NULL)
            return (unsigned)(found - start);
    }
    unsigned distance = 0;
    while (distance < ADDRESS_SPACE - 1 && zx80_peek(m, address + distance) != code)
        distance++;
    return distance;
}

unsigned zx80_line_size(const struct zx80 *m, unsigned address)
{
    unsigned body = address + ZX80_LINE_NUMBER_SIZE;
    return ZX80_LINE_NUMBER_SIZE + zx80_distance_to(m, body, ZX80_NEWLINE) + 1;
}

struct zx80_found_line zx80_find_line(struct zx80 *m, unsigned number)
{
    unsigned address = ZX80_PROGRAM;
    unsigned previous = address;
    while (zx80_line_number(m, address) < number && address < ADDRESS_SPACE) {
        previous = address;
        address += zx80_line_size(m, address);
        spend(m, COST_LINE_PASSED, 1);
    }
    spend(m, COST_BYTE_PASSED, address - ZX80_PROGRAM);
    return (struct zx80_found_line){ (uint16_t)address, (uint16_t)previous };
}
