/*
 * From a .p file back to a listing that rebuilds it, whatever bytes it holds. Every line is written
 * in the plainest style and read again. One that gives other bytes gets the next style, and at last
 * becomes bare bytes. How a line is read depends on the names that the others set, so this is
 * repeated until no line changes.
 *
 * A line that the editor could not have put where it stands is written as a "#!line".
 */
#include "zx80tok/zx81/zx81.h"

#define STYLE_BYTES (ZX81_STYLE_HEX + 1)

/* A line, or some bytes that are none. */
struct program_piece {
    struct zx81_line line;
    bool is_typed;
    int style;
    size_t start, end; /* of the line's body in the listing */
};

struct program_pieces {
    struct program_piece *items;
    size_t count, capacity;
};

static bool is_statement(struct bytes body)
{
    struct buf stored = { 0 };
    bool is_same = body.len > 0 &&
                   zx80tok_zx81_basic.check(body.data, body.len, &stored).problem == ZX80_FINE &&
                   bytes_equal(buf_bytes(&stored), body);
    buf_free(&stored);
    return is_same;
}

/* Takes the bytes up to the next NEWLINE that a good line follows. */
static struct bytes take_junk(struct bytes *rest)
{
    struct bytes junk = { rest->data, 0 };
    for (struct zx81_line line; rest->len > 0;) {
        *rest = (struct bytes){ rest->data + 1, rest->len - 1 };
        struct bytes after = *rest;
        if (junk.data[junk.len++] == ZX81_NEWLINE && zx81_take_line(&after, &line) &&
            is_statement(line.text))
            break;
    }
    return junk;
}

static void split_program(struct bytes rest, struct program_pieces *pieces)
{
    for (unsigned previous = 0; rest.len > 0;) {
        struct program_piece piece = { 0 };
        const struct zx81_line *line = &piece.line;
        if (zx81_take_line(&rest, &piece.line)) {
            piece.is_typed = (line->number > previous || pieces->count == 0) &&
                             zx80tok_may_number(&zx80tok_zx81_basic, line->number, line->text) &&
                             is_statement(line->text);
        } else {
            piece = (struct program_piece){ .line.whole = take_junk(&rest), .style = STYLE_BYTES };
        }
        previous = piece.is_typed ? line->number : previous;
        VEC_PUSH(pieces, piece);
    }
}

static void add_piece(struct program_piece *piece, struct buf *out)
{
    if (piece->style == STYLE_BYTES) {
        directive_write_hex(out, "bytes", piece->line.whole, true, NULL);
        return;
    }
    buf_printf(out, "%s%u", piece->is_typed ? "" : "#!line ", piece->line.number);
    piece->start = out->len;
    buf_add_str(out, piece->line.text.len > 0 ? " " : "");
    zx80tok_spell_zx81_line(piece->line.text, (enum zx81_style)piece->style, out);
    piece->end = out->len;
    buf_add_byte(out, '\n');
}

static bool reads_back(const struct zx80_dialect *dialect, const struct program_piece *piece,
                       const char *listing)
{
    struct lexed_line lexed = { 0 };
    struct buf stored = { 0 };
    zx80tok_lex_line(dialect, listing + piece->start, piece->end - piece->start, &lexed);
    zx80tok_store_line(dialect->basic, piece->line.number, buf_bytes(&lexed.codes), &stored);
    bool is_same = lexed.fault == LEX_FINE && bytes_equal(buf_bytes(&stored), piece->line.whole);
    zx80tok_free_line(&lexed);
    buf_free(&stored);
    return is_same;
}

static void list_program(struct bytes program, struct buf *out)
{
    struct program_pieces pieces = { 0 };
    struct zx80_dialect dialect = { &zx80tok_zx81_basic, .knows_labels = true };
    size_t start = out->len;
    split_program(program, &pieces);
    if (pieces.count > 0 && zx80tok_runs_first_remark(program))
        pieces.items[0].style = ZX81_STYLE_HEX;
    for (bool has_changed = true; has_changed;) {
        out->len = start;
        for (size_t i = 0; i < pieces.count; i++)
            add_piece(&pieces.items[i], out);
        const char *listing = buf_str(out);
        dialect_survey(&dialect, listing + start);
        has_changed = false;
        for (size_t i = 0; i < pieces.count; i++) {
            struct program_piece *piece = &pieces.items[i];
            bool is_wrong = piece->style != STYLE_BYTES && !reads_back(&dialect, piece, listing);
            piece->style += is_wrong;
            has_changed |= is_wrong;
        }
    }
    multiset_free(&dialect.names);
    VEC_FREE(&pieces);
}

static void list_variables(struct bytes variables, struct buf *out)
{
    struct bytes rest = { variables.data, variables.len - 1 };
    struct buf comment = { 0 };
    for (struct sinclair_variable variable;
         sinclair_take_variable(&zx81_variables, &rest, &variable); comment.len = 0) {
        sinclair_describe_variables(&zx81_variables, variable.whole, &comment);
        comment.len -= comment.len > 0; /* the row's end */
        directive_write_hex(out, "variables", variable.whole, true,
                            comment.len > 0 ? buf_str(&comment) : NULL);
    }
    buf_free(&comment);
    directive_write_hex(out, "variables", rest, true, NULL);
    if (rest.data[rest.len] != ZX81_VARIABLES_END)
        directive_write_hex(out, "end", (struct bytes){ rest.data + rest.len, 1 }, true, NULL);
}

static void add_quoted(struct buf *out, struct bytes codes, unsigned mask)
{
    buf_add_byte(out, '"');
    for (size_t i = 0; i < codes.len; i++) {
        unsigned code = codes.data[i] & mask;
        if (code % ZX81_INVERSE == ZX81_QUOTE)
            buf_printf(out, "\\%02X", code);
        else
            zx81_write_character(code, out);
    }
    buf_add_str(out, "\"\n");
}

/* False unless the display file is just its rows of glyphs. */
static bool split_display(struct bytes display, struct bytes rows[ZX81_ROWS])
{
    size_t at = 0;
    for (int row = 0; row < ZX81_ROWS; row++) {
        if (at == display.len || display.data[at++] != ZX81_NEWLINE)
            return false;
        rows[row] = (struct bytes){ display.data + at, 0 };
        for (; at < display.len && zx80_is_glyph(display.data[at]) && rows[row].len < ZX81_COLUMNS;
             at++)
            rows[row].len++;
    }
    return at + 1 == display.len && display.data[at] == ZX81_NEWLINE;
}

static void list_display(struct bytes display, bool has_rows, struct buf *out)
{
    struct bytes rows[ZX81_ROWS];
    if (!split_display(display, rows)) {
        buf_add_str(out, display.len == 0 ? "#!display\n" : "");
        directive_write_hex(out, "display", display, true, NULL);
        return;
    }
    bool is_full = display.len == ZX81_FULL_DISPLAY_SIZE;
    buf_add_str(out, is_full ? "" : "#!collapse\n");
    for (int row = 0; has_rows && row < ZX81_ROWS; row++) {
        while (is_full && rows[row].len > 0 && rows[row].data[rows[row].len - 1] == ZX81_SPACE)
            rows[row].len--;
        if (rows[row].len > 0) {
            buf_printf(out, "#!screen %d ", row);
            add_quoted(out, rows[row], UINT8_MAX);
        }
    }
}

static unsigned system_word(const struct zx81_image *image, enum zx81_address address)
{
    return get_le16(image->system.data + ZX81_OFFSET(address));
}

/* Whether LOAD goes on to run it. NXTLIN may point anywhere in the file. */
static bool starts_itself(const struct zx81_image *image)
{
    size_t next = ZX81_OFFSET(system_word(image, ZX81_NXTLIN));
    return next < zx81_image_size(image) && image->system.data[next] < ZX81_LINE_LIMIT >> 8;
}

/* The number that "#!autostart" would turn into this NXTLIN; or -1. */
static long autostart_number(const struct zx81_image *image)
{
    size_t next = (size_t)system_word(image, ZX81_NXTLIN) - ZX81_PROGRAM;
    if (next >= image->program.len)
        return -1;
    const uint8_t *line = image->program.data + next;
    return zx81_find_line(image->program, get_be16(line)) == line ? get_be16(line) : -1;
}

/* Whether the program may depend on system variables that have no directive of their own. */
static bool needs_system(const struct zx81_image *image)
{
    static const uint8_t empty[ZX81_COLUMNS];
    const uint8_t *system = image->system.data;
    bool is_at_home = system_word(image, ZX81_COLUMN) == (ZX81_ROWS << 8 | (ZX81_COLUMNS + 1)) &&
                      system[ZX81_OFFSET(ZX81_DF_SZ)] == 2;
    return (starts_itself(image) && (autostart_number(image) < 0 || !is_at_home)) ||
           memcmp(system + ZX81_OFFSET(ZX81_PRBUFF), empty, sizeof empty) != 0 ||
           zx81_image_size(image) > zx80tok_zx81_basic.size_limit(ZX81_MAX_RAM);
}

static void list_system(const struct zx81_image *image, bool is_whole, struct buf *out)
{
    uint8_t system[ZX81_SYSTEM_SIZE];
    memcpy(system, image->system.data, sizeof system);
    if (autostart_number(image) >= 0) {
        buf_printf(out, "#!autostart %ld\n", autostart_number(image));
        /* So that deleting that row is enough. */
        put_le16(system + ZX81_OFFSET(ZX81_NXTLIN), system_word(image, ZX81_D_FILE));
    }
    if (is_whole) {
        directive_write_hex(out, "system", (struct bytes){ system, sizeof system }, true, NULL);
        return;
    }
    if ((system[ZX81_OFFSET(ZX81_CDFLAG)] & ZX81_SLOW_WANTED) == 0)
        buf_add_str(out, "#!fast\n");
    if (system_word(image, ZX81_SEED) != 0)
        buf_printf(out, "#!seed %u\n", system_word(image, ZX81_SEED));
}

bool zx80tok_list_zx81(const char *name, struct bytes file, bool exact, struct buf *out,
                       struct diag *diag)
{
    struct zx81_image image;
    if (!zx81_image_read(&image, name, file, diag))
        return false;
    list_program(image.program, out);
    if (image.name.len > 0) {
        buf_add_str(out, "#!name ");
        add_quoted(out, image.name, ZX81_INVERSE - 1);
    }
    if (image.variables.len == 0) {
        directive_write_hex(out, "system", image.system, true, NULL);
    } else {
        /* Any command clears the screen, so only a program that starts itself can show this one. */
        list_display(image.display, exact || starts_itself(&image), out);
        list_variables(image.variables, out);
        list_system(&image, exact || needs_system(&image), out);
    }
    if (exact)
        directive_write_hex(out, "excess", image.excess, true, NULL);
    return true;
}
