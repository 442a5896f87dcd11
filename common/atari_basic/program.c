#include "common/atari_basic/program.h"

/* The words count from the start of BASIC's memory, where a page is kept for tokenizing. */
#define FIRST_TABLE 0x100
#define HEX_CONSTANT 0x0D /* an item of the later dialects */

enum word {
    WORD_NAMES = 1,
    WORD_NAMES_END,
    WORD_VALUES,
    WORD_LINES,
    WORD_CURRENT_LINE,
    WORD_END,
};

static size_t word_at(struct bytes file, int word)
{
    return get_le16(file.data + 2 * word);
}

static size_t offset_of(struct bytes file, int word)
{
    return word_at(file, word) - word_at(file, WORD_NAMES) + ATARI_SAVE_HEADER;
}

static struct bytes table(struct bytes file, int first, int end)
{
    return (struct bytes){ file.data + offset_of(file, first),
                           word_at(file, end) - word_at(file, first) };
}

bool atari_program_is_recognised(struct bytes file)
{
    if (file.len < ATARI_SAVE_HEADER || word_at(file, 0) != 0 ||
        word_at(file, WORD_NAMES) < FIRST_TABLE)
        return false;
    for (int word = WORD_NAMES; word < WORD_END; word++) {
        if (word_at(file, word) > word_at(file, word + 1))
            return false;
    }
    return word_at(file, WORD_VALUES) > word_at(file, WORD_NAMES_END) &&
           (word_at(file, WORD_LINES) - word_at(file, WORD_VALUES)) % ATARI_VALUE_SIZE == 0;
}

int atari_foreign_token(struct bytes line)
{
    for (struct atari_statement s = { 0 }; atari_next_statement(line, &s);) {
        if (s.token >= STMT_COUNT)
            return s.token;
        for (struct bytes item; !atari_holds_text(s.token) && atari_next_item(&s.items, &item);) {
            int token = item.data[0];
            if (token <= HEX_CONSTANT || (token >= ITEM_COUNT && token < ITEM_VARIABLE))
                return token;
        }
    }
    return -1;
}

bool atari_program_read(struct atari_program *program, const char *name, struct bytes file,
                        struct diag *diag)
{
    if (!atari_program_is_recognised(file)) {
        diag_file_error(diag, STATUS_BAD_INPUT, name, "this is no program that Atari BASIC saved");
        return false;
    }
    /* LOAD reads this much even where the tables start later, as revision B leaves them. */
    size_t size = word_at(file, WORD_END) - FIRST_TABLE;
    if (file.len < ATARI_SAVE_HEADER + size) {
        diag_file_error(diag, STATUS_BAD_INPUT, name,
                        "the program is cut short: the file has %zu bytes of %zu", file.len,
                        ATARI_SAVE_HEADER + size);
        return false;
    }
    *program = (struct atari_program){
        .names = table(file, WORD_NAMES, WORD_NAMES_END),
        .values = table(file, WORD_VALUES, WORD_LINES),
        .lines = table(file, WORD_LINES, WORD_END),
        .size = size,
    };
    struct bytes rest = program->lines;
    for (struct bytes line; !atari_is_past_last_line(rest) && atari_next_line(&rest, &line);) {
        int token = atari_foreign_token(line);
        if (token >= 0) {
            diag_file_error(diag, STATUS_HOST, name,
                            "line %u has the token $%02X, which Atari BASIC lacks: this is "
                            "Turbo-BASIC XL, BASIC XL or their like",
                            get_le16(line.data), token);
            return false;
        }
    }
    program->lines.len -= rest.len;
    program->hidden = (struct bytes){ rest.data, atari_is_past_last_line(rest) ? 0 : rest.len };
    return true;
}

void atari_program_write(const struct atari_names *names, struct bytes lines, struct buf *out)
{
    /* SAVE stores the command that called it, and BASIC hangs without one. This one is CSAVE. */
    static const uint8_t direct[] = { 0x00, 0x80, 6, 6, STMT_CSAVE, ITEM_END_OF_LINE };
    const size_t sizes[] = {
        0,         FIRST_TABLE,  names->table.len, 1, names->count * ATARI_VALUE_SIZE,
        lines.len, sizeof direct
    };
    for (size_t i = 0, word = 0; i < COUNT_OF(sizes); i++) {
        word += sizes[i];
        buf_add_le16(out, (unsigned)word);
    }
    buf_add(out, names->table.data, names->table.len);
    buf_add_byte(out, 0);
    for (size_t i = 0; i < names->count; i++) {
        buf_add_byte(out, atari_names_type(names, i));
        buf_add_byte(out, (unsigned)i);
        buf_fill(out, 0, ATARI_VALUE_SIZE - 2);
    }
    buf_add(out, lines.data, lines.len);
    buf_add(out, direct, sizeof direct);
}
