#include "common/atari_basic/line.h"
#include "common/atari_basic/number.h"
#include "common/charset/atari.h"

static void list_item(struct bytes item, const struct atari_names *names, struct buf *out)
{
    unsigned token = item.data[0];
    if (token >= ITEM_VARIABLE) {
        atari_names_spell(names, token - ITEM_VARIABLE, out);
    } else if (token == ITEM_NUMBER) {
        char text[ATARI_NUMBER_TEXT_SIZE];
        buf_add(out, text, atari_number_write(item.data + 1, text));
    } else if (token == ITEM_STRING) {
        buf_add_byte(out, '"');
        buf_add(out, item.data + 2, item.len - 2);
        buf_add_byte(out, '"');
    } else if (token < ITEM_COUNT && atari_item_names[token] != NULL) {
        const char *name = atari_item_names[token];
        if (token < ITEM_STR && is_letter(name[0]))
            buf_printf(out, " %s ", name);
        else
            buf_add_str(out, name);
    }
}

void atari_list_line(struct bytes line, const struct atari_names *names, struct buf *out)
{
    buf_printf(out, "%u ", get_le16(line.data));
    for (struct atari_statement s = { 0 }; atari_next_statement(line, &s);) {
        if (s.token < STMT_COUNT && s.token != STMT_IMPLIED_LET) {
            buf_add_str(out, atari_statement_names[s.token]);
            buf_add_byte(out, ' ');
        }
        if (atari_holds_text(s.token)) {
            bool has_end = s.items.len > 0 && s.items.data[s.items.len - 1] == ATARI_EOL;
            buf_add(out, s.items.data, s.items.len - has_end);
            continue;
        }
        for (struct bytes item; atari_next_item(&s.items, &item);)
            list_item(item, names, out);
    }
}
