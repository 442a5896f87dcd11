/*
 * Writes a saved program as text that builds to the same names and statements.
 *
 * Each line is written as LIST shows it, and then tokenized again. One that does not come back the
 * same, such as a string with a quote POKEd into it, is written as bytes. Protection is undone:
 * spoilt names are replaced, and a line whose size was spoilt is measured by its statements.
 */
#include "ataritok/ataritok.h"

#include "ataritok/basic/program.h"
#include "ataritok/codes/codes.h"
#include "common/atari_basic/program.h"
#include "common/charset/atari.h"

#define NAMES_ROW_WIDTH 72

struct program_lister {
    const char *path;
    const struct ataritok_list_options *options;
    struct diag *diag;
    struct atari_names names;
    bool has_new_names;
    size_t names_used; /* how many the lines so far would have entered, in the table's order */
    bool needs_names;  /* they would enter them in another order */
    long last_number;
    struct buf listed, out;
};

/* The value's type decides, since that is what runs. */
static const char *ending_of(const struct atari_program *program, size_t index)
{
    unsigned type = program->values.data[index * ATARI_VALUE_SIZE];
    return type & ATARI_STRING ? "$" : type & ATARI_ARRAY ? "(" : "";
}

static bool enter_new(struct atari_names *names, const struct buf *name)
{
    size_t count = names->count;
    atari_names_enter(names, buf_bytes(name));
    return names->count > count;
}

/* If any name is spoilt, none can be trusted to belong to its value. */
static void read_names(struct program_lister *l, const struct atari_program *program)
{
    size_t count = MIN(program->values.len / ATARI_VALUE_SIZE, ATARI_NAME_LIMIT);
    struct atari_names stored = { 0 };
    struct buf name = { 0 };
    atari_names_read(&stored, program->names);
    for (size_t i = 0; i < count && !l->has_new_names; i++) {
        name.len = 0;
        atari_names_spell(&stored, i, &name);
        l->has_new_names =
            !ataritok_is_name(buf_bytes(&name)) || name.len > ATARI_ENTERED_LIMIT ||
            strcmp(buf_str(&name) + strcspn(buf_str(&name), "$("), ending_of(program, i)) != 0 ||
            !enter_new(&l->names, &name);
    }
    if (l->has_new_names)
        atari_names_keep(&l->names, 0);
    for (size_t i = 0; i < count && l->has_new_names; i++) {
        name.len = 0;
        buf_printf(&name, "V%zu%s", i, ending_of(program, i));
        enter_new(&l->names, &name);
    }
    atari_names_free(&stored);
    buf_free(&name);
}

static void write_names(const struct atari_names *names, struct buf *out)
{
    for (size_t i = 0; i < names->count; buf_add_byte(out, '\n')) {
        size_t start = out->len;
        buf_add_str(out, "#!names");
        for (; i < names->count && out->len - start < NAMES_ROW_WIDTH; i++) {
            buf_add_byte(out, ' ');
            atari_names_spell(names, i, out);
        }
    }
}

static bool comes_back(struct program_lister *l, struct bytes line)
{
    size_t count = l->names.count;
    struct atari_line again;
    ataritok_tokenize(buf_bytes(&l->listed), &l->names, &again);
    bool has_same_names = l->names.count == count;
    atari_names_keep(&l->names, count);
    return again.verdict == ATARI_LINE_TAKEN && has_same_names &&
           bytes_equal(line, (struct bytes){ again.bytes, again.size });
}

/* Follows the order of the names. Returns whether the line ends with the text of a statement. */
static bool follow_statements(struct program_lister *l, struct bytes line)
{
    bool ends_in_text = false;
    for (struct atari_statement s = { 0 }; atari_next_statement(line, &s);) {
        ends_in_text = atari_holds_text(s.token) && s.items.len > 1;
        for (struct bytes item; !atari_holds_text(s.token) && atari_next_item(&s.items, &item);) {
            l->needs_names |= item.data[0] > ITEM_VARIABLE + l->names_used;
            l->names_used += item.data[0] == ITEM_VARIABLE + l->names_used;
        }
    }
    return ends_in_text;
}

static void write_line(struct program_lister *l, bool ends_in_text)
{
    struct bytes codes = buf_bytes(&l->listed);
    bool ends_in_blank = codes.data[codes.len - 1] == ' ';
    if (l->options->codes < CODES_NONE) {
        codes.len -= ends_in_blank && !ends_in_text; /* nobody types the one after a keyword */
        buf_printf(
            &l->out, "%s ",
            ataritok_letters(l->options->codes, ataritok_sum(l->options->codes, codes)).text);
    }
    if (l->options->is_native) {
        buf_add(&l->out, codes.data, codes.len);
        buf_add_byte(&l->out, ATARI_EOL);
        return;
    }
    /* An editor might drop a blank that ends a remark. */
    bool spells_blank = ends_in_blank && ends_in_text;
    atari_charset.write(codes.data, codes.len - spells_blank, &l->out);
    buf_add_str(&l->out, spells_blank ? "\\{$20}\n" : "\n");
}

/* ENTER is stricter than we are: it knows no ERROR- lines, and reads only so far. */
static bool can_be_entered(const struct program_lister *l, struct bytes line)
{
    return l->listed.len <= ATARI_ENTERED_LIMIT && line.data[ATARI_LINE_HEADER + 1] != STMT_ERROR &&
           memchr(l->listed.data, ATARI_EOL, l->listed.len) == NULL;
}

static void list_line(struct program_lister *l, struct bytes line)
{
    long number = get_le16(line.data);
    l->listed.len = 0;
    atari_list_line(line, &l->names, &l->listed);
    bool is_typable = number > l->last_number && comes_back(l, line);
    if (l->options->is_native && !(is_typable && can_be_entered(l, line))) {
        diag_file_error(l->diag, STATUS_BAD_INPUT, l->path,
                        "ENTER would not give line %ld back as it is%s; keep the program in a "
                        ".bas file",
                        number,
                        l->listed.len > ATARI_ENTERED_LIMIT ? ", since it lists too long" : "");
    } else if (is_typable) {
        write_line(l, follow_statements(l, line));
        l->last_number = number;
    } else {
        buf_add_str(&l->out, "# Typing cannot give this: ");
        atari_charset.write(l->listed.data, l->listed.len, &l->out);
        buf_add_byte(&l->out, '\n');
        directive_write_hex(&l->out, "bytes", line, true, NULL);
        l->last_number = MAX(l->last_number, 0); /* a line 0 would go before these bytes */
        l->needs_names = true;
    }
}

/* The size that the statements at the front of `rest` add up to; 0 if they make no line. */
static size_t true_size(struct bytes rest)
{
    rest.len = MIN(rest.len, ATARI_LINE_LIMIT);
    for (struct atari_statement s = { 0 }; atari_next_statement(rest, &s);) {
        if (atari_holds_text(s.token) || rest.data[s.end - 1] == ITEM_END_OF_LINE)
            return s.end;
    }
    return 0;
}

static void list_lines(struct program_lister *l, const struct atari_program *program)
{
    struct bytes rest = { program->lines.data, program->lines.len + program->hidden.len };
    while (!atari_is_past_last_line(rest)) {
        uint8_t mended[ATARI_LINE_LIMIT];
        struct bytes line;
        if (!atari_next_line(&rest, &line)) {
            line = (struct bytes){ mended, true_size(rest) };
            if (line.len == 0)
                break;
            memcpy(mended, rest.data, line.len);
            mended[2] = (uint8_t)line.len;
            rest = (struct bytes){ rest.data + line.len, rest.len - line.len };
        }
        list_line(l, line);
    }
    if (atari_is_past_last_line(rest))
        return;
    if (l->options->is_native)
        diag_file_error(l->diag, STATUS_BAD_INPUT, l->path,
                        "the program's last %zu bytes are no lines, so ENTER cannot take them",
                        rest.len);
    else
        directive_write_hex(&l->out, "bytes", rest, true, "no line can be made of these");
    l->needs_names = true;
}

bool ataritok_list(const char *name, struct bytes file, const struct ataritok_list_options *options,
                   struct buf *out, struct diag *diag)
{
    struct atari_program program;
    if (!atari_program_read(&program, name, file, diag))
        return false;
    unsigned errors = diag->errors;
    struct program_lister l = { name, options, diag, .last_number = -1 };
    read_names(&l, &program);
    list_lines(&l, &program);
    if (l.has_new_names && !options->is_native)
        buf_add_str(out, "# The program's own names are spoilt, so these are made up.\n");
    if ((l.needs_names || l.names_used < l.names.count) && !options->is_native)
        write_names(&l.names, out);
    buf_add(out, l.out.data, l.out.len);
    atari_names_free(&l.names);
    buf_free(&l.listed);
    buf_free(&l.out);
    return diag->errors == errors;
}
