/*
 * From a program back to a listing that rebuilds it, whatever bytes it holds. Each line is written
 * in the plainest style, and lexed again. If other bytes come back, the next style is tried:
 *
 *     10 PRINT TO              the variable TO may be read as the keyword,
 *     10 PRINT \39O            so its first letter is escaped
 *
 * A line that the editor could not have put where it stands is written as a "#!line".
 */
#include "zx80tok/zx80/zx80.h"

enum spelling_style {
    STYLE_PLAIN,
    STYLE_GUARDED, /* an escape starts each name, which may be spelled like a keyword */
    STYLE_HEX,
};

static void add_escape(struct buf *out, unsigned code)
{
    buf_printf(out, "\\%02X", code);
}

/* Whether one character, or "%" and one, reads back as this code. */
static bool has_character(unsigned code)
{
    return zx80_is_sign(code) || (zx80_is_glyph(code) && zx80_typed_code(code) == code);
}

static void add_character(struct buf *out, unsigned code)
{
    if (zx80_is_sign(code))
        buf_add_str(out, zx80_token_text(code));
    else if (has_character(code))
        zx80_write_character(code, out);
    else
        add_escape(out, code);
}

/* Machine code is clearer as hex throughout than with letters scattered through it. */
static void add_remark(struct buf *out, const uint8_t *codes, size_t len)
{
    bool is_text = true;
    for (size_t i = 0; i < len; i++)
        is_text = is_text && (has_character(codes[i]) || zx80_priority(codes[i]) > 0 ||
                              codes[i] == ZX80_THEN || codes[i] == ZX80_TO || codes[i] == ZX80_NOT);
    for (size_t i = 0; i < len; i++) {
        if (!is_text || (i + 1 == len && codes[i] == ZX80_SPACE))
            add_escape(out, codes[i]);
        else
            add_character(out, codes[i]);
    }
}

static void add_keyword(struct buf *out, unsigned code, bool is_last)
{
    if (out->data[out->len - 1] != ' ' && (code != ZX80_NOT || is_letter(out->data[out->len - 1])))
        buf_add_byte(out, ' ');
    buf_add_str(out, zx80_token_text(code));
    if (!is_last)
        buf_add_byte(out, ' ');
}

/* `out` ends with the space after the line's number. */
static void add_body(struct buf *out, struct bytes body, enum spelling_style style)
{
    bool in_string = false;
    for (size_t i = 0; i < body.len; i++) {
        unsigned code = body.data[i];
        bool starts_name = zx80_is_letter(code) && (i == 0 || !zx80_is_letter(body.data[i - 1]));
        bool is_hidden = code == ZX80_SPACE || (style == STYLE_GUARDED && starts_name);
        if (style == STYLE_HEX || (is_hidden && !in_string))
            add_escape(out, code);
        else if (in_string || !(zx80_is_keyword(code) || code == ZX80_POWER))
            add_character(out, code);
        else if (code == ZX80_POWER)
            buf_add_str(out, "**");
        else
            add_keyword(out, code, i + 1 == body.len);
        in_string ^= code == ZX80_QUOTE;
        if (code == ZX80_REM && !in_string && style != STYLE_HEX) {
            add_remark(out, body.data + i + 1, body.len - i - 1);
            break;
        }
    }
}

/* The text must give the body back whether or not another line makes TO and its like names. */
static bool reads_back(const char *text, size_t len, struct bytes body)
{
    struct zx80_dialect dialect = { &zx80tok_zx80_basic, .knows_labels = true };
    struct lexed_line lexed = { 0 };
    bool same = true;
    for (size_t i = 0; same && i < 2; i++) {
        dialect_survey(&dialect, i == 0 ? "" : "LET THEN= LET TO= LET AND= LET OR=");
        zx80tok_lex_line(&dialect, text, len, &lexed);
        same = lexed.fault == LEX_FINE && bytes_equal(buf_bytes(&lexed.codes), body);
    }
    zx80tok_free_line(&lexed);
    multiset_free(&dialect.names);
    return same;
}

static void add_line(struct buf *out, const char *prefix, unsigned number, struct bytes body)
{
    buf_printf(out, "%s%u%s", prefix, number, body.len > 0 ? " " : "");
    size_t start = out->len;
    for (enum spelling_style style = STYLE_PLAIN; style <= STYLE_HEX; style++) {
        out->len = start;
        add_body(out, body, style);
        if (reads_back((const char *)out->data + start, out->len - start, body))
            break;
    }
    buf_add_byte(out, '\n');
}

/* The offset after the NEWLINE of the line at `at`, or 0 if no whole line stands there. */
static size_t line_end(struct bytes program, size_t at)
{
    if (program.len - at <= ZX80_LINE_NUMBER_SIZE)
        return 0;
    const uint8_t *body = program.data + at + ZX80_LINE_NUMBER_SIZE;
    const uint8_t *newline = memchr(body, ZX80_NEWLINE, program.len - at - ZX80_LINE_NUMBER_SIZE);
    return newline != NULL ? (size_t)(newline - program.data) + 1 : 0;
}

static struct bytes line_body(struct bytes program, size_t at, size_t end)
{
    return (struct bytes){ program.data + at + ZX80_LINE_NUMBER_SIZE,
                           end - at - ZX80_LINE_NUMBER_SIZE - 1 };
}

/* Its first code that is not a space, or NEWLINE. */
static unsigned first_code(struct bytes body)
{
    for (size_t i = 0; i < body.len; i++) {
        if (body.data[i] != ZX80_SPACE)
            return body.data[i];
    }
    return ZX80_NEWLINE;
}

/* Whether the editor could have put the line at `at` after line `previous`. */
static bool is_typable(struct bytes program, size_t at, unsigned previous)
{
    size_t end = line_end(program, at);
    if (end == 0)
        return false;
    unsigned number = get_be16(program.data + at);
    struct bytes body = line_body(program, at, end);
    return number > previous && number <= ZX80_LAST_LINE && first_code(body) != ZX80_NEWLINE &&
           zx80_check_statement(body.data, body.len).problem == ZX80_FINE;
}

/* A 76h in machine code splits a REM. It really ends where something like a line starts. */
static size_t remark_end(struct bytes program, size_t end)
{
    while (end < program.len && !is_typable(program, end, 0)) {
        const uint8_t *newline = memchr(program.data + end, ZX80_NEWLINE, program.len - end);
        if (newline == NULL)
            break;
        end = (size_t)(newline - program.data) + 1;
    }
    return end;
}

static void list_program(struct bytes program, struct buf *out)
{
    unsigned previous = 0;
    size_t at = 0;
    for (size_t end;
         (end = line_end(program, at)) != 0 && zx80_is_line_number(get_be16(program.data + at));
         at = end) {
        unsigned number = get_be16(program.data + at);
        bool is_typed = is_typable(program, at, previous);
        if (first_code(line_body(program, at, end)) == ZX80_REM) {
            end = remark_end(program, end);
            is_typed = is_typed && end == line_end(program, at);
        }
        add_line(out, is_typed ? "" : "#!line ", number, line_body(program, at, end));
        if (is_typed)
            previous = number;
    }
    directive_write_hex(out, "bytes", (struct bytes){ program.data + at, program.len - at }, true,
                        NULL);
}

static void list_variables(struct bytes variables, struct buf *out)
{
    struct bytes rest = { variables.data, variables.len - 1 };
    struct buf comment = { 0 };
    for (struct bytes variable; zx80_take_variable(&rest, &variable); comment.len = 0) {
        zx80_describe_variable(variable, &comment);
        directive_write_hex(out, "variables", variable, true, buf_str(&comment));
    }
    buf_free(&comment);
    directive_write_hex(out, "variables", rest, true, NULL);
    if (rest.data[rest.len] != ZX80_VARIABLES_END)
        directive_write_hex(out, "end", (struct bytes){ rest.data + rest.len, 1 }, true, NULL);
}

bool zx80tok_list_zx80(const char *name, struct bytes file, bool exact, struct buf *out,
                       struct diag *diag)
{
    struct zx80_image image;
    if (!zx80_image_read(&image, name, file, diag))
        return false;
    list_program(image.program, out);
    list_variables(image.variables, out);
    unsigned seed = get_le16(image.system.data + (ZX80_SEED - ZX80_RAM));
    if (exact) {
        directive_write_hex(out, "system", image.system, true, NULL);
        directive_write_hex(out, "excess", image.excess, true, NULL);
    } else if (seed != 0) {
        buf_printf(out, "#!seed %u\n", seed);
    }
    return true;
}
