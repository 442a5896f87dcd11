/*
 * The tables, which lie end to end from LOMEM. To grow one is to move all that follows it:
 *
 *     256 spare bytes | names | values | lines | direct line | strings, arrays | stack | free
 */
#include "player/machines/atari/firmware/basic/interpreter.h"

void xl_set_bytes(struct interpreter *in, unsigned address, struct bytes bytes)
{
    for (unsigned i = 0; i < bytes.len; i++)
        set_byte(in, address + i, bytes.data[i]);
}

struct bcd xl_load_number(const struct interpreter *in, unsigned address)
{
    struct bcd number;

    for (unsigned i = 0; i < sizeof number.bytes; i++)
        number.bytes[i] = byte_at(in, address + i);
    return number;
}

void xl_store_number(struct interpreter *in, unsigned address, struct bcd number)
{
    xl_set_bytes(in, address, (struct bytes){ number.bytes, sizeof number.bytes });
}

/* APPMHI keeps the screen out of the tables. */
static void move_pointers(struct interpreter *in, enum basic_zero_page first, int distance)
{
    for (unsigned pointer = first; pointer <= MEMTOP; pointer += 2)
        set_word(in, pointer, (unsigned)(word_at(in, pointer) + distance));
    set_word(in, APPMHI, word_at(in, MEMTOP));
}

void xl_make_room(struct interpreter *in, enum basic_zero_page first, uint16_t at, uint16_t size)
{
    uint16_t top = word_at(in, MEMTOP), count = (uint16_t)(top - at);

    if ((uint16_t)(top + size) >= word_at(in, HIMEM))
        raise_error(in, ERROR_MEMORY);
    if (has_failed(in))
        return;
    spend_each(&in->meter, COST_MOVE, count != 0);
    spend_each(&in->meter, COST_MOVE_BYTE, count);
    move_pointers(in, first, size);
    while (count-- > 0)
        set_byte(in, at + size + count, byte_at(in, at + count));
}

static void shorten_lines(struct interpreter *in, uint16_t at, uint16_t size)
{
    uint16_t count = (uint16_t)(word_at(in, MEMTOP) - at - size);

    spend_each(&in->meter, COST_MOVE_BYTE, count);
    move_pointers(in, STARP, -size);
    for (unsigned i = 0; i < count; i++)
        set_byte(in, at + i, byte_at(in, at + size + i));
}

uint16_t xl_find_line(struct interpreter *in, unsigned number)
{
    uint16_t line = word_at(in, STMTAB);
    unsigned passed = 0, near = 0;

    /* A protected program has a line of size 0, which cannot be passed. */
    for (unsigned found; (found = word_at(in, line)) < number; line = line_after(in, line)) {
        near += found >> 8 == number >> 8;
        if (++passed > UINT16_MAX) {
            raise_error(in, ERROR_ENDLESS);
            break;
        }
    }
    spend_each(&in->meter, COST_PASS_LINE, passed);
    spend_each(&in->meter, COST_PASS_NEAR_LINE, near);
    return line;
}

uint16_t xl_store_line(struct interpreter *in, unsigned number, struct bytes line)
{
    uint16_t address = xl_find_line(in, number);
    size_t old_size = word_at(in, address) == number ? byte_at(in, address + 2) : 0;

    if (has_failed(in))
        return address;
    if (line.len > old_size)
        xl_make_room(in, STARP, address, (uint16_t)(line.len - old_size));
    else if (line.len < old_size)
        shorten_lines(in, address, (uint16_t)(old_size - line.len));
    if (!has_failed(in))
        xl_set_bytes(in, address, line);
    return address;
}

struct atari_names xl_names(const struct interpreter *in)
{
    struct atari_names names = { 0 };
    uint16_t start = word_at(in, VNTP);

    atari_names_read(&names, bytes_at(in, start, (uint16_t)(word_at(in, VNTD) - start)));
    return names;
}

void xl_add_names(struct interpreter *in, const struct atari_names *names, size_t first)
{
    for (size_t i = first; i < names->count; i++) {
        struct bytes name = { names->table.data + names->starts[i],
                              names->starts[i + 1] - names->starts[i] };
        const uint8_t value[ATARI_VALUE_SIZE] = { atari_names_type(names, i), (uint8_t)i };
        uint16_t at = word_at(in, VNTD);

        if (word_at(in, MEMTOP) + name.len + sizeof value >= word_at(in, HIMEM)) {
            raise_error(in, ERROR_MEMORY);
            return;
        }
        xl_make_room(in, VNTD, at, (uint16_t)name.len);
        xl_set_bytes(in, at, name);
        at = word_at(in, STMTAB);
        xl_make_room(in, STMTAB, at, sizeof value);
        xl_set_bytes(in, at, (struct bytes){ value, sizeof value });
    }
}

void xl_empty_tables(struct interpreter *in)
{
    /* The end of the names, and a direct line with nothing in it. */
    static const uint8_t tables[] = { 0, 0, ATARI_DIRECT_LINE >> 8, ATARI_LINE_HEADER };
    unsigned start = word_at(in, MEMLO) + SPARE_BYTES;

    set_word(in, LOMEM, word_at(in, MEMLO));
    for (unsigned pointer = VNTP; pointer <= MEMTOP; pointer += 2)
        set_word(in, pointer, start);
    move_pointers(in, VVTP, 1);
    move_pointers(in, STARP, ATARI_LINE_HEADER);
    xl_set_bytes(in, start, (struct bytes){ tables, sizeof tables });
}

void xl_clr(struct interpreter *in)
{
    for (unsigned at = word_at(in, VVTP); at < word_at(in, STMTAB); at += ATARI_VALUE_SIZE) {
        charge(in, COST_CLEAR_VARIABLE);
        set_byte(in, at, byte_at(in, at) & ~DIMENSIONED);
        xl_store_number(in, at + VARIABLE_NUMBER, BCD_ZERO);
    }
    set_word(in, RUNSTK, word_at(in, STARP));
    set_word(in, MEMTOP, word_at(in, STARP));
    set_word(in, APPMHI, word_at(in, STARP));
    set_word(in, DATALN, 0);
    set_byte(in, DATAD, 0);
}
