/* Makes the .p file of a program, and reads the directives for what only that file has. */
#include "zx80tok/zx81/zx81.h"

enum zx81_directive {
    DIRECTIVE_AUTOSTART = COMMON_DIRECTIVES,
    DIRECTIVE_FAST,
    DIRECTIVE_COLLAPSE,
    DIRECTIVE_SCREEN,
    DIRECTIVE_DISPLAY,
    DIRECTIVE_NAME,
};

const char *const zx80tok_zx81_directives[] = {
    COMMON_DIRECTIVE_NAMES, "autostart", "fast", "collapse", "screen", "display", "name", NULL,
};

/* Replaces `out` with the codes of a text in quotes. Any quote within it is an escape. */
static void read_quoted(struct directive_reader *d, struct buf *out, size_t limit,
                        unsigned barred_bit)
{
    const char *text = text_chars(d->text);
    size_t open = listing_skip_blanks(text, d->at, d->end);
    const char *close =
        open < d->end && text[open] == '"' ? memchr(text + open + 1, '"', d->end - open - 1) : NULL;
    size_t len = close != NULL ? (size_t)(close - text) - open - 1 : 0;
    out->len = 0;
    bool ok = close != NULL && zx81_charset.read(text + open + 1, len, out) == len;
    for (size_t i = 0; i < out->len; i++)
        ok &= (out->data[i] & barred_bit) == 0;
    d->at = open + len + 2;
    if (ok && out->len <= limit)
        directive_read_end(d);
    else
        diag_error(d->diag, text_span(d->text, open, d->end - open),
                   "expected at most %zu of the ZX81's characters, in quotes", limit);
}

static void read_screen(struct zx81_extras *extras, struct directive_reader *d)
{
    size_t start = d->at;
    unsigned row;
    if (!directive_read_number(d, &row))
        return;
    if (row < ZX81_ROWS)
        read_quoted(d, &extras->rows[row], ZX81_COLUMNS, ZX80_GLYPH_COUNT);
    else
        diag_error(d->diag, text_span(d->text, start, d->at - start),
                   "the screen's rows run from 0 to %d", ZX81_ROWS - 1);
}

void zx80tok_read_zx81_directive(struct zx80_program *program, int index,
                                 struct directive_reader *d)
{
    struct zx81_extras *extras = &program->zx81;
    switch ((enum zx81_directive)index) {
    case DIRECTIVE_AUTOSTART:
        extras->autostart = text_chars(d->text) + d->at;
        extras->autostart_len = strcspn(extras->autostart, " \t\n");
        extras->autostart_place = text_span(d->text, d->at, extras->autostart_len);
        d->at += extras->autostart_len;
        directive_read_end(d);
        break;
    case DIRECTIVE_FAST:
        extras->is_fast = directive_read_end(d);
        break;
    case DIRECTIVE_COLLAPSE:
        extras->is_collapsed = directive_read_end(d);
        break;
    case DIRECTIVE_SCREEN:
        read_screen(extras, d);
        break;
    case DIRECTIVE_DISPLAY:
        extras->has_display = true;
        directive_read_hex(d, &extras->display, SIZE_MAX);
        break;
    case DIRECTIVE_NAME:
        read_quoted(d, &extras->name, ZX81_LONGEST_NAME, ZX81_INVERSE);
        break;
    }
}

static void add_display(const struct zx81_extras *extras, struct buf *file)
{
    if (extras->has_display) {
        buf_add(file, extras->display.data, extras->display.len);
        return;
    }
    buf_add_byte(file, ZX81_NEWLINE);
    for (const struct buf *row = extras->rows; row < extras->rows + ZX81_ROWS; row++) {
        buf_add(file, row->data, row->len);
        if (!extras->is_collapsed && row->len < ZX81_COLUMNS)
            buf_fill(file, ZX81_SPACE, ZX81_COLUMNS - row->len);
        buf_add_byte(file, ZX81_NEWLINE);
    }
}

/* The line that a number or an @label names; or -1. */
static long autostart_number(const struct zx80_program *program)
{
    const char *text = program->zx81.autostart;
    size_t len = program->zx81.autostart_len;
    long number;
    if (text[0] != '@')
        return parse_number(text, len, &number) ? number : -1;
    const struct line_label *label = line_labels_find(&program->listing.labels, text + 1, len - 1);
    return label != NULL && label->len == len - 1 ? (long)label->number : -1;
}

/* NXTLIN holds the address of the line, which is found as GOTO finds one. */
static void set_autostart(const struct zx80_program *program, struct bytes lines, uint8_t *system)
{
    const struct zx81_extras *extras = &program->zx81;
    long number = autostart_number(program);
    const uint8_t *line = number >= 0 ? zx81_find_line(lines, (unsigned)number) : NULL;
    if (line != NULL)
        put_le16(system + ZX81_OFFSET(ZX81_NXTLIN), ZX81_PROGRAM + (unsigned)(line - lines.data));
    else if (program->listing.diag->errors == 0)
        diag_error(program->listing.diag, extras->autostart_place,
                   number < 0 ? "autostart needs a line's number or a label, not '%.*s'"
                              : "the program cannot start at line %.*s, as it ends before that",
                   (int)extras->autostart_len, extras->autostart);
}

/* The ROM's listing goes round for ever if it starts at a REM that is longer than the screen. */
static void place_listing(const struct zx80_program *program, uint8_t *system)
{
    const struct basic_listing *listing = &program->listing;
    unsigned top = 0, last = 0;
    for (size_t i = 0; i < listing->lines.count; i++) {
        const struct listing_line *line = &listing->lines.items[i];
        last = line->number;
        if (line->row == NULL && i + 1 < listing->lines.count)
            top = line[1].number;
    }
    put_le16(system + ZX81_OFFSET(ZX81_S_TOP), top);
    put_le16(system + ZX81_OFFSET(ZX81_E_PPC), last);
}

/* Machine code can be so short that the file ends among the system variables. */
static bool is_only_system(const struct zx80_program *program)
{
    const struct buf *system = &program->system;
    return system->len >= ZX81_OFFSET(ZX81_CH_ADD) && program->listing.lines.count == 0 &&
           ZX81_OFFSET(get_le16(system->data + ZX81_OFFSET(ZX81_E_LINE))) == system->len;
}

static void add_image(struct zx80_program *program, struct buf *file)
{
    size_t start = file->len;
    buf_fill(file, 0, ZX81_SYSTEM_SIZE);
    zx80tok_add_lines(program, file);
    size_t display = file->len - start;
    add_display(&program->zx81, file);
    size_t variables = file->len - start;
    zx80tok_add_variables(program, file);
    size_t size = file->len - start;

    uint8_t *system = file->data + start;
    if (program->system.len == ZX81_SYSTEM_SIZE) {
        memcpy(system, program->system.data, ZX81_SYSTEM_SIZE);
        zx81_image_resize(system, display, variables, size);
    } else {
        if (program->system.len > 0)
            diag_error(program->listing.diag, NO_SPAN, "#!system has %zu bytes, and needs all %d",
                       program->system.len, ZX81_SYSTEM_SIZE);
        zx81_image_system(system, display - ZX81_SYSTEM_SIZE, variables - display,
                          size - variables);
        place_listing(program, system);
        put_le16(system + ZX81_OFFSET(ZX81_SEED), program->seed);
    }
    if (program->zx81.is_fast)
        system[ZX81_OFFSET(ZX81_CDFLAG)] = 0;
    if (program->zx81.autostart != NULL)
        set_autostart(program,
                      (struct bytes){ system + ZX81_SYSTEM_SIZE, display - ZX81_SYSTEM_SIZE },
                      system);
}

size_t zx80tok_link_zx81(struct zx80_program *program, struct buf *file)
{
    size_t start = file->len;
    if (is_only_system(program))
        buf_add(file, program->system.data, program->system.len);
    else
        add_image(program, file);
    size_t size = file->len - start;
    buf_add(file, program->excess.data, program->excess.len);
    return size;
}
