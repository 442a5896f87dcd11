/*
 * The areas of RAM lie end to end: program, display file, variables, work space, the calculator's
 * stack. When one grows, all above it move up, with the system variables that point at them.
 */
#include "player/machines/zx81/firmware/basic.h"

/* As for zx81_need_room(). */
#define DEPTH_OF_NUMBER 10
#define DEPTH_OF_STRING 14
#define DEPTH_OF_OLD_STRING 20
#define DEPTH_OF_SLICE 12

/* NULL unless all the bytes are in RAM, in one piece. */
static uint8_t *in_ram(struct zx81 *m, unsigned address, unsigned size)
{
    bool is_inside =
        address >= ZX81_RAM && address - ZX81_RAM + size <= m->base.board.ram_mask + 1U;
    return is_inside ? &m->base.board.ram[address - ZX81_RAM] : NULL;
}

void zx81_move(struct zx81 *m, unsigned to, unsigned from, unsigned size)
{
    uint8_t *target = in_ram(m, to, size);
    const uint8_t *source = in_ram(m, from, size);
    spend(m, COST_BYTE_MOVED, size);
    if (target != NULL && source != NULL) {
        memmove(target, source, size);
        return;
    }
    for (unsigned i = 0; i < size; i++) {
        unsigned offset = to > from ? size - 1 - i : i;
        zx81_poke(m, to + offset, zx81_peek(m, from + offset));
    }
}

void zx81_fill(struct zx81 *m, unsigned address, unsigned code, unsigned size)
{
    uint8_t *target = in_ram(m, address, size);
    if (target != NULL)
        memset(target, (int)code, size);
    for (unsigned i = 0; target == NULL && i < size; i++)
        zx81_poke(m, address + i, code);
}

static void move_pointers(struct zx81 *m, unsigned above, unsigned distance)
{
    for (unsigned pointer = ZX81_D_FILE; pointer <= ZX81_STKEND; pointer += 2) {
        if (zx81_word(m, pointer) > above) {
            zx81_set_word(m, pointer, zx81_word(m, pointer) + distance);
            spend(m, COST_POINTER_MOVED, 1);
        }
    }
}

void zx81_insert(struct zx81 *m, unsigned address, unsigned size, unsigned depth)
{
    zx81_need_room(m, size, depth);
    zx81_open_gap(m, address, size);
}

void zx81_open_gap(struct zx81 *m, unsigned address, unsigned size)
{
    spend(m, COST_INSERT, 1);
    zx81_move(m, address + size, address, (uint16_t)(zx81_word(m, ZX81_STKEND) + 1 - address));
    move_pointers(m, address, size);
}

void zx81_remove(struct zx81 *m, unsigned address, unsigned size)
{
    spend(m, COST_REMOVE, 1);
    spend(m, COST_BYTE_MOVED, size);
    zx81_move(m, address, address + size,
              (uint16_t)(zx81_word(m, ZX81_STKEND) + 1 - address - size));
    move_pointers(m, address, -size);
}

/* The gap opens before the last byte, which is then put back, so that STKBOT moves. */
unsigned zx81_reserve(struct zx81 *m, unsigned size, unsigned depth)
{
    unsigned line = zx81_word(m, ZX81_E_LINE);
    unsigned end = zx81_word(m, ZX81_STKBOT);
    spend(m, COST_RESERVE, 1);
    zx81_insert(m, (uint16_t)(end - 1), size, depth);
    zx81_set_word(m, ZX81_E_LINE, line);
    return end;
}

void zx81_clear_work_space(struct zx81 *m, unsigned address)
{
    zx81_set_word(m, ZX81_STKBOT, address);
    zx81_set_word(m, ZX81_STKEND, address);
}

struct zx81_found_line zx81_seek_line(struct zx81 *m, unsigned number)
{
    struct zx81_found_line found = { ZX81_PROGRAM, ZX81_PROGRAM };
    for (unsigned i = 0; i < ADDRESS_SPACE; i++) {
        unsigned here = zx81_line_number(m, found.address);
        if (here >= number || !zx80_is_line_number(here))
            break;
        spend(m, here >> 8 == number >> 8 ? COST_NEAR_LINE_PASSED : COST_LINE_PASSED, 1);
        found = (struct zx81_found_line){ zx81_line_after(m, found.address), found.address };
    }
    return found;
}

/* Variables */

static unsigned kind_at(const struct zx81 *m, unsigned variable)
{
    return zx81_peek(m, variable) & ~SINCLAIR_LETTER_MASK;
}

static unsigned variable_after(struct zx81 *m, unsigned variable)
{
    unsigned last = variable + 1;
    switch (kind_at(m, variable)) {
    case SINCLAIR_SHORT_NAME:
        spend(m, COST_NUMBER_PASSED, 1);
        return last + SINCLAIR_NUMBER_SIZE;
    case SINCLAIR_LOOP:
        spend(m, COST_LOOP_PASSED, 1);
        return last + 3 * SINCLAIR_NUMBER_SIZE + 2;
    case SINCLAIR_LONG_NAME:
        while (zx81_peek(m, last) < SINCLAIR_NAME_END)
            last++;
        spend(m, COST_LONG_NAME_PASSED, 1);
        spend(m, COST_NAME_CODE_PASSED, last - variable);
        return last + 1 + SINCLAIR_NUMBER_SIZE;
    default:
        spend(m,
              kind_at(m, variable) == SINCLAIR_NUMBER_ARRAY ? COST_ARRAY_PASSED
                                                            : COST_STRING_PASSED,
              1);
        return last + 2 + zx81_peek_word(m, last);
    }
}

static unsigned next_in_name(const struct zx81 *m, unsigned at)
{
    while (zx81_peek(m, ++at) == ZX81_SPACE)
        continue;
    return at;
}

/* The address of the variable's last letter if its long name is the one in the line; else 0. */
static unsigned match_name(struct zx81 *m, unsigned variable, unsigned name)
{
    unsigned code;
    spend(m, COST_NAME_COMPARED, 1);
    do {
        name = next_in_name(m, name);
        code = zx81_peek(m, ++variable);
        spend(m, COST_NAME_CODE_COMPARED, 1);
        if (code % SINCLAIR_NAME_END != zx81_peek(m, name))
            return 0;
    } while (code < SINCLAIR_NAME_END);
    return zx80_is_alphanumeric(zx81_peek(m, next_in_name(m, name))) ? 0 : variable;
}

/* The top bit tells a loop from a number, and an array of strings from a string. */
static unsigned find_variable(struct zx81 *m, unsigned name, enum sinclair_variable_kind kind)
{
    unsigned wanted = (kind | (zx81_peek(m, name) & SINCLAIR_LETTER_MASK)) & 0x7F;
    unsigned at = zx81_word(m, ZX81_VARS);
    for (; at < ADDRESS_SPACE && (zx81_peek(m, at) & 0x7F) != 0; at = variable_after(m, at)) {
        if ((zx81_peek(m, at) & 0x7F) != wanted)
            continue;
        unsigned found = kind == SINCLAIR_LONG_NAME ? match_name(m, at, name) : at;
        if (found != 0)
            return found;
    }
    spend(m, COST_NOT_FOUND, 1);
    return 0;
}

struct zx81_name zx81_take_name(struct zx81 *m)
{
    if (!zx80_is_letter(code_here(m)))
        zx81_fail(m, REPORT_NONSENSE);
    struct zx81_name name = { SINCLAIR_SHORT_NAME, zx81_word(m, ZX81_CH_ADD), 0 };
    pass_code(m);
    if (take_code(m, ZX81_DOLLAR))
        name.kind = SINCLAIR_STRING;
    else if (code_here(m) == ZX81_OPEN)
        name.kind = SINCLAIR_NUMBER_ARRAY;
    for (; name.kind >= SINCLAIR_SHORT_NAME && zx80_is_alphanumeric(code_here(m)); pass_code(m)) {
        name.kind = SINCLAIR_LONG_NAME;
        spend(m, COST_NAME_CODE, 1);
    }
    spend(m,
          name.kind == SINCLAIR_SHORT_NAME ? COST_SHORT_NAME
          : name.kind == SINCLAIR_STRING   ? COST_STRING_NAME
                                           : COST_OTHER_NAME,
          1);
    name.variable = (uint16_t)find_variable(m, name.address, name.kind);
    return name;
}

unsigned zx81_add_variable(struct zx81 *m, unsigned size, unsigned depth)
{
    unsigned end = (uint16_t)(zx81_word(m, ZX81_E_LINE) - 1);
    zx81_insert(m, end, size, depth);
    return end;
}

/* DEST points at its name in the line. Returns the address for its value. */
static unsigned make_number(struct zx81 *m, unsigned depth)
{
    unsigned len = 0;
    for (unsigned at = zx81_word(m, ZX81_DEST); zx80_is_alphanumeric(zx81_peek(m, at)); len++)
        at = next_in_name(m, at);
    spend(m, COST_NEW_NUMBER, 1);
    spend(m, COST_NEW_NAME_CODE, len);
    unsigned variable = zx81_add_variable(m, len + SINCLAIR_NUMBER_SIZE, depth + DEPTH_OF_NUMBER);
    unsigned name = zx81_word(m, ZX81_DEST);
    zx81_poke(m, variable,
              (len > 1 ? SINCLAIR_LONG_NAME : SINCLAIR_SHORT_NAME) |
                  (zx81_peek(m, name) & SINCLAIR_LETTER_MASK));
    for (unsigned i = 1; i < len; i++) {
        name = next_in_name(m, name);
        zx81_poke(m, variable + i, zx81_peek(m, name) | (i + 1 == len ? SINCLAIR_NAME_END : 0));
    }
    return variable + len;
}

/* The new one is made before the old one goes, since its text may come from that. */
static void replace_string(struct zx81 *m, unsigned depth)
{
    struct zx81_string text = zx81_pop_string(m);
    bool is_new = has_bit(m, ZX81_FLAGX, FLAGX_NEW_VARIABLE);
    unsigned old = (uint16_t)(zx81_word(m, ZX81_DEST) - (is_new ? 0 : SINCLAIR_VARIABLE_HEAD_SIZE));
    unsigned letter = zx81_peek(m, old) & SINCLAIR_LETTER_MASK;
    spend(m, is_new ? COST_NEW_STRING : COST_REPLACE_STRING, 1);

    /* The text may move, and DEST with it. */
    zx81_set_word(m, ZX81_DEST, (uint16_t)(text.address + text.len));
    unsigned size = SINCLAIR_VARIABLE_HEAD_SIZE + text.len;
    unsigned variable =
        zx81_add_variable(m, size, depth + (is_new ? DEPTH_OF_STRING : DEPTH_OF_OLD_STRING));
    zx81_move(m, variable + SINCLAIR_VARIABLE_HEAD_SIZE,
              (uint16_t)(zx81_word(m, ZX81_DEST) - text.len), text.len);
    zx81_poke(m, variable, SINCLAIR_STRING | letter);
    zx81_poke_word(m, variable + 1, text.len);
    if (!is_new)
        zx81_remove(m, old, SINCLAIR_VARIABLE_HEAD_SIZE + zx81_word(m, ZX81_STRLEN));
}

/* The text is padded or cut in the work space, since it may overlap its target. */
static void overwrite_string(struct zx81 *m, unsigned depth)
{
    unsigned len = zx81_word(m, ZX81_STRLEN);
    if (len == 0)
        return;
    spend(m, COST_OVERWRITE_STRING, 1);
    spend(m, COST_BYTE_MOVED, len);
    unsigned copy = zx81_reserve(m, len, depth + DEPTH_OF_SLICE);
    struct zx81_string text = zx81_pop_string(m);
    zx81_fill(m, copy, ZX81_SPACE, len);
    zx81_move(m, copy, text.address, MIN(text.len, len));
    zx81_move(m, zx81_word(m, ZX81_DEST), copy, len);
}

unsigned zx81_assign(struct zx81 *m, unsigned depth)
{
    bool is_new = has_bit(m, ZX81_FLAGX, FLAGX_NEW_VARIABLE);
    if (has_bit(m, ZX81_FLAGS, ZX81_FLAG_NUMBER)) {
        unsigned value = is_new ? make_number(m, depth) : zx81_word(m, ZX81_DEST) + 1U;
        spend(m, COST_ASSIGN_NUMBER, 1);
        zx81_move(m, value, zx81_drop(m), SINCLAIR_NUMBER_SIZE);
        return value;
    }
    if (is_new || has_bit(m, ZX81_FLAGX, FLAGX_WHOLE_STRING))
        replace_string(m, depth);
    else
        overwrite_string(m, depth);
    return 0;
}

void zx81_clear_variables(struct zx81 *m)
{
    unsigned start = zx81_word(m, ZX81_VARS);
    zx81_poke(m, start, ZX81_VARIABLES_END);
    zx81_set_word(m, ZX81_E_LINE, start + 1);
    zx81_clear_work_space(m, start + 1);
}
