#include "common/atari_basic/line.h"
#include "common/charset/atari.h"

#define LAST 0x80 /* marks the last byte of a name */

void atari_names_read(struct atari_names *names, struct bytes table)
{
    buf_add(&names->table, table.data, table.len);
    for (size_t at = 0; at < table.len && names->count < ATARI_NAME_LIMIT; at++) {
        if (table.data[at] & LAST)
            names->starts[++names->count] = (uint32_t)at + 1;
    }
    atari_names_keep(names, names->count);
}

int atari_names_enter(struct atari_names *names, struct bytes name)
{
    size_t last = name.len - 1;
    uint8_t marked = name.data[last] | LAST;
    for (size_t i = 0; i < names->count; i++) {
        const uint8_t *end = names->table.data + names->starts[i + 1] - 1;
        if (*end == marked && names->starts[i + 1] - names->starts[i] == name.len &&
            memcmp(end - last, name.data, last) == 0)
            return (int)i;
    }
    if (names->count == ATARI_NAME_LIMIT)
        return -1;
    buf_add(&names->table, name.data, last);
    buf_add_byte(&names->table, marked);
    names->starts[names->count + 1] = (uint32_t)names->table.len;
    return (int)names->count++;
}

void atari_names_spell(const struct atari_names *names, size_t index, struct buf *out)
{
    if (index >= names->count)
        return;
    for (size_t at = names->starts[index]; at < names->starts[index + 1]; at++) {
        uint8_t code = names->table.data[at];

        /* LIST keeps an end of line as it is, and protection fills the table with them. */
        buf_add_byte(out, code == ATARI_EOL ? code : code & ~LAST);
    }
}

enum atari_type atari_names_type(const struct atari_names *names, size_t index)
{
    int last = names->table.data[names->starts[index + 1] - 1] & ~LAST;
    return last == '$' ? ATARI_STRING : last == '(' ? ATARI_ARRAY : ATARI_SCALAR;
}

void atari_names_keep(struct atari_names *names, size_t count)
{
    names->count = count;
    names->table.len = names->starts[count];
}

void atari_names_free(struct atari_names *names)
{
    buf_free(&names->table);
    names->count = 0;
}
