/*
 * BASIC's areas of RAM, which lie end to end and slide as things are added and taken away:
 *
 *     system variables | program | VARS: variables | E_LINE: work space | D_FILE: screen ... stack
 */
#include <string.h>

#include "player/machines/zx80/firmware/basic.h"

/* As for zx80_fits(). */
#define DEPTH_OF_NEW 8
#define DEPTH_OF_REPLACEMENT 10

#define LAST_OF_NAME 0x80

bool zx80_has_room(struct zx80 *m, unsigned size, unsigned depth)
{
    return zx80_fits(m, zx80_word(m, ZX80_DF_END) + size, zx80_byte(m, ZX80_ROW), depth);
}

/* Whether the bytes are all in RAM itself, not in the ROM or an echo. */
static bool is_plain_ram(const struct zx80 *m, unsigned address, unsigned size)
{
    return address >= ZX80_RAM && address + size <= ZX80_RAM + m->board.ram_mask + 1U;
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
        memmove(&m->board.ram[to - ZX80_RAM], &m->board.ram[from - ZX80_RAM], size);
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
        const uint8_t *start = &m->board.ram[address - ZX80_RAM];
        const uint8_t *found =
            memchr(start, (int)code, ZX80_RAM + m->board.ram_mask + 1U - address);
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

static unsigned first_byte(const struct zx80 *m, unsigned name, enum zx80_variable_kind kind)
{
    return kind | (zx80_peek(m, name) & ZX80_LETTER_MASK);
}

static enum zx80_variable_kind kind_of_name(const struct zx80 *m, unsigned name)
{
    unsigned second = zx80_peek(m, name + 1);
    if (zx80_is_alphanumeric(second))
        return ZX80_KIND_LONG_NAME;
    if (second == ZX80_DOLLAR)
        return ZX80_KIND_STRING;
    return second == ZX80_OPEN ? ZX80_KIND_ARRAY : ZX80_KIND_NUMBER;
}

static unsigned name_length(const struct zx80 *m, unsigned name)
{
    unsigned len = 1;
    while (zx80_is_alphanumeric(zx80_peek(m, name + len)))
        len++;
    return len;
}

/* The offset of the value in a variable with a long name. */
static unsigned stored_name_length(const struct zx80 *m, unsigned address)
{
    unsigned len = 1;
    while (zx80_peek(m, address + len) < LAST_OF_NAME)
        len++;
    return len + 1;
}

static unsigned variable_size(struct zx80 *m, unsigned address, unsigned first)
{
    switch (first & ZX80_KIND_MASK) {
    case ZX80_KIND_NUMBER:
        return ZX80_NUMBER_SIZE;
    case ZX80_KIND_LOOP:
        return ZX80_LOOP_SIZE;
    case ZX80_KIND_ARRAY:
        return zx80_array_size(zx80_peek(m, address + 1));
    case ZX80_KIND_STRING: {
        unsigned size = 1 + zx80_distance_to(m, address + 1, ZX80_QUOTE) + 1;
        spend(m, COST_BYTE_PASSED, size);
        return size;
    }
    case ZX80_KIND_LONG_NAME:
    case ZX80_KIND_LONG_NAME | 0x80:
        return stored_name_length(m, address) + 2;
    default:
        /* Stray bytes are passed over as a line would be. */
        return zx80_line_size(m, address);
    }
}

/* Where the value is if the rest of the long name matches; or 0. */
static unsigned match_long_name(const struct zx80 *m, unsigned name, unsigned address)
{
    unsigned len = name_length(m, name);
    for (unsigned i = 1; i < len; i++) {
        if (zx80_peek(m, address + i) !=
            (zx80_peek(m, name + i) | (i + 1 == len ? LAST_OF_NAME : 0)))
            return 0;
    }
    return address + len;
}

unsigned zx80_find_variable(struct zx80 *m, unsigned name)
{
    enum zx80_variable_kind kind = kind_of_name(m, name);
    unsigned wanted = first_byte(m, name, kind);
    unsigned also = kind == ZX80_KIND_NUMBER ? first_byte(m, name, ZX80_KIND_LOOP) : wanted;
    spend(m, COST_LOOK_UP, 1);
    for (unsigned address = zx80_word(m, ZX80_VARS); address < ADDRESS_SPACE;) {
        unsigned first = zx80_peek(m, address);
        if (first % ZX80_VARIABLES_END == 0)
            break;
        if (first == wanted || first == also) {
            unsigned value =
                kind == ZX80_KIND_LONG_NAME ? match_long_name(m, name, address) : address + 1;
            if (value != 0)
                return value;
        }
        address += variable_size(m, address, first);
        spend(m, COST_VARIABLE_PASSED, 1);
    }
    return 0;
}

unsigned zx80_find_element(struct zx80 *m, unsigned name, unsigned subscript)
{
    /* Any earlier error in the line is reported as this one. */
    if (has_failed(m)) {
        zx80_set_byte(m, ZX80_ERR_NR, REPORT_SUBSCRIPT - 1);
        return 0;
    }
    unsigned array = zx80_find_variable(m, name);
    if (array != 0 && subscript <= zx80_peek(m, array))
        return array + 1 + 2 * subscript;
    set_report(m, array == 0 ? REPORT_UNKNOWN_VARIABLE : REPORT_SUBSCRIPT);
    return 0;
}

/* Makes a variable at the end of the area, and returns its address or 0. The edit line moves. */
static unsigned add_variable(struct zx80 *m, unsigned first, unsigned size, unsigned depth)
{
    if (!zx80_has_room(m, size, depth))
        return 0;
    unsigned address = (uint16_t)(zx80_word(m, ZX80_E_LINE) - 1);
    zx80_insert(m, address, size);
    zx80_poke(m, address, first);
    /* The original builds it in the work space, and so moves the display file twice. */
    spend(m, COST_MOVE, 1);
    spend(m, COST_BYTE_MOVED, (uint16_t)(zx80_word(m, ZX80_DF_END) - address));
    return address;
}

/* Copies from text that may have slid up to make way for the new variable. */
static void copy_into(struct zx80 *m, unsigned variable, unsigned size, unsigned text, unsigned len)
{
    unsigned from = text > variable ? text + size : text;
    for (unsigned i = 0; i < len; i++)
        zx80_poke(m, variable + 1 + i, zx80_peek(m, from + i));
}

unsigned zx80_assign_number(struct zx80 *m, unsigned name, unsigned value, unsigned depth)
{
    unsigned address = zx80_find_variable(m, name);
    if (address == 0) {
        unsigned len = name_length(m, name);
        if (zx80_peek(m, name + len) == ZX80_OPEN) { /* LET RND(1)=0 */
            set_report(m, REPORT_UNKNOWN_VARIABLE);
            return 0;
        }
        unsigned first = first_byte(m, name, len > 1 ? ZX80_KIND_LONG_NAME : ZX80_KIND_NUMBER);
        unsigned variable = add_variable(m, first, len + 2, depth);
        if (variable == 0)
            return 0;
        copy_into(m, variable, len + 2, name + 1, len - 1);
        address = variable + len;
        if (len > 1)
            zx80_poke(m, address - 1, zx80_peek(m, address - 1) | LAST_OF_NAME);
    }
    zx80_poke_word(m, address, value);
    return address;
}

void zx80_assign_string(struct zx80 *m, unsigned name, unsigned text)
{
    unsigned old = zx80_find_variable(m, name);
    unsigned len = zx80_distance_to(m, text, ZX80_QUOTE) + 1;
    unsigned variable = add_variable(m, first_byte(m, name, ZX80_KIND_STRING), 1 + len,
                                     old != 0 ? DEPTH_OF_REPLACEMENT : DEPTH_OF_NEW);
    spend(m, COST_STRING_BYTE, len);
    if (variable != 0)
        copy_into(m, variable, 1 + len, text, len);
    /* The old one goes even when there was no room for the new. */
    if (old != 0)
        zx80_remove(m, old - 1, variable_size(m, old - 1, zx80_peek(m, old - 1)));
}

bool zx80_is_loop(const struct zx80 *m, unsigned value)
{
    return (zx80_peek(m, value - 1) & ZX80_KIND_MASK) == ZX80_KIND_LOOP;
}

void zx80_make_loop(struct zx80 *m, unsigned value)
{
    if (zx80_is_loop(m, value))
        return;
    zx80_poke(m, value - 1, zx80_peek(m, value - 1) | ZX80_KIND_LOOP);
    /* The original does not test for room here. */
    zx80_insert(m, value + LOOP_LIMIT, ZX80_LOOP_SIZE - ZX80_NUMBER_SIZE);
}

void zx80_make_array(struct zx80 *m, unsigned name, unsigned top)
{
    if (top > 0xFF) {
        set_report(m, REPORT_SUBSCRIPT);
        return;
    }
    unsigned size = zx80_array_size(top);
    unsigned array = add_variable(m, first_byte(m, name, ZX80_KIND_ARRAY), size, DEPTH_OF_NEW);
    for (unsigned i = 1; array != 0 && i < size; i++)
        zx80_poke(m, array + i, i == 1 ? top : 0);
    spend(m, COST_BYTE_MOVED, size);
}

void zx80_clear_variables(struct zx80 *m)
{
    unsigned start = zx80_word(m, ZX80_VARS);
    zx80_remove(m, start, (uint16_t)(zx80_word(m, ZX80_E_LINE) - 1 - start));
}
