#include "actionc/link/describe.h"
#include "common/base/escape.h"
#include "common/base/path.h"
#include "common/base/utf8.h"
#include "common/charset/atari.h"
#include "common/charset/charset.h"

#define BYTES_IN_A_ROW 8

/* How far each file has been shown. */
struct progress {
    const struct source *source;
    uint32_t row;
};

struct listing {
    struct buf *out;
    const uint8_t *memory;
    VEC(struct progress) files;
    const struct source *source;
    uint32_t row;
};

static void show_source_row(struct listing *listing, const struct source *source, uint32_t row)
{
    struct span span = source_row(source, row);
    buf_printf(listing->out, ";%5u |%s", row, span.len > 0 ? " " : "");
    for (size_t at = 0, len; at < span.len; at += len) {
        uint32_t character;
        len = utf8_read(span_text(span) + at, span.len - at, &character);
        uint8_t code = (uint8_t)character;
        if (character - code == NATIVE_BYTE_BASE)
            atari_charset.write(&code, 1, listing->out);
        else
            escape_terminal(listing->out, span_text(span) + at, len);
    }
    buf_add_byte(listing->out, '\n');
}

static struct progress *progress_of(struct listing *listing, const struct source *source,
                                    uint32_t row)
{
    for (size_t i = listing->files.count; i-- > 0;) {
        if (listing->files.items[i].source == source)
            return &listing->files.items[i];
    }
    VEC_PUSH(&listing->files, (struct progress){ source, row - 1 });
    return &listing->files.items[listing->files.count - 1];
}

/* Rows that made no code are shown before the next that did. */
static void show_source(struct listing *listing, struct span span)
{
    if (span.source == NULL)
        return;
    uint32_t row = span_position(span).row;
    struct progress *progress = progress_of(listing, span.source, row);
    if (span.source != listing->source)
        buf_printf(listing->out, "; %s\n", path_name(span.source->name));
    if (row <= progress->row && (span.source != listing->source || row != listing->row))
        show_source_row(listing, span.source, row);
    while (progress->row < row)
        show_source_row(listing, span.source, ++progress->row);
    listing->source = span.source;
    listing->row = row;
}

static void show_instruction(struct listing *listing, const struct row *row)
{
    static const char *const forms[MODE_COUNT][2] = {
        [MODE_IMMEDIATE] = { "#", "" },     [MODE_ZERO_PAGE] = { "", "" },
        [MODE_ZERO_PAGE_X] = { "", ",x" },  [MODE_ZERO_PAGE_Y] = { "", ",y" },
        [MODE_ABSOLUTE] = { "", "" },       [MODE_ABSOLUTE_X] = { "", ",x" },
        [MODE_ABSOLUTE_Y] = { "", ",y" },   [MODE_INDIRECT_X] = { "(", ",x)" },
        [MODE_INDIRECT_Y] = { "(", "),y" }, [MODE_INDIRECT] = { "(", ")" },
        [MODE_RELATIVE] = { "", "" },
    };
    struct buf *out = listing->out;
    const uint8_t *bytes = listing->memory + row->address;
    enum mnemonic mnemonic;
    enum mode mode;
    bool known = opcode_decode(bytes[0], &mnemonic, &mode) && mode_size(mode) == row->size;
    buf_printf(out, "%04X ", row->address);
    for (unsigned i = 0; i < row->size; i++)
        buf_printf(out, " %02X", bytes[i]);
    if (known)
        buf_printf(out, "%*s%s", (int)(11 - 3 * row->size), "", mnemonic_name(mnemonic));
    if (known && mode != MODE_IMPLIED) {
        unsigned operand = row->size == 3 ? get_le16(bytes + 1) : bytes[1];
        if (mode == MODE_RELATIVE)
            operand = row->address + row->size + (unsigned)(int8_t)operand;
        buf_printf(out, " %s$%0*X%s", forms[mode][0],
                   row->size == 3 || mode == MODE_RELATIVE ? 4 : 2, operand, forms[mode][1]);
    }
    if (row->name != NULL)
        buf_printf(out, "  ; %s", row->name);
    if (row->name != NULL && row->name_offset != 0)
        buf_printf(out, "%+d", (int16_t)row->name_offset);
    buf_add_byte(out, '\n');
}

static void show_data(struct listing *listing, const struct row *row)
{
    for (uint32_t at = 0; at < row->size; at++) {
        if (at % BYTES_IN_A_ROW == 0)
            buf_printf(listing->out, "%04X %11s.byte ", row->address + at, "");
        bool last = at + 1 == row->size || (at + 1) % BYTES_IN_A_ROW == 0;
        buf_printf(listing->out, "$%02X%c", listing->memory[row->address + at], last ? '\n' : ',');
    }
}

static void show_row(struct listing *listing, const struct row *row)
{
    switch (row->kind) {
    case ROW_LABEL:
        buf_printf(listing->out, "%04X  %s:\n", row->address, row->name);
        break;
    case ROW_INSTRUCTION:
        show_instruction(listing, row);
        break;
    case ROW_BLOCK:
    case ROW_DATA:
        show_data(listing, row);
        break;
    case ROW_SPACE:
        buf_printf(listing->out, "%04X %11s.res %u\n", row->address, "", row->size);
        break;
    case ROW_LIBRARY:
    case ROW_LATE_ARRAY:
        buf_printf(listing->out, "%04X  %s: %u bytes of %s\n", row->address, row->name, row->size,
                   row->kind == ROW_LIBRARY ? "the library" : "elements, not in the file");
        break;
    }
}

void describe_listing(const struct linker *linker, struct buf *out)
{
    struct listing listing = { .out = out, .memory = linker->image->bytes };
    const struct row *rows = linker->rows.items;
    for (size_t i = 0; i < linker->rows.count; i++) {
        size_t owner = i;
        while (rows[owner].kind == ROW_LABEL && owner + 1 < linker->rows.count)
            owner++;
        if (rows[owner].kind != ROW_LATE_ARRAY)
            show_source(&listing, rows[owner].span);
        const struct routine *routine = rows[i].routine;
        if (routine != NULL && (i == 0 || rows[i - 1].routine != routine) &&
            linker->code[routine->index].why_plain != NULL)
            buf_printf(out, "; not optimised: %s\n", linker->code[routine->index].why_plain);
        show_row(&listing, &rows[i]);
    }
    VEC_FREE(&listing.files);
}
