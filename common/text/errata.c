/*
 * Applies errata: corrections that are kept beside a transcription. docs/listings.md has the
 * format. An entry either replaces text that occurs exactly once, or gives a whole BASIC line:
 *
 *     line 50
 *     - 19396
 *     + 16396
 *
 *     + 70 GO TO 40        replaces line 70, or a damaged "7O GO TO 4O", or goes in between others
 *
 * The search for text is loosened step by step, and stops at the first step that finds any match.
 */
#include <string.h>

#include "common/base/utf8.h"
#include "common/text/intake.h"
#include "common/text/rows.h"
#include "common/text/text.h"

/* Each entry searches and copies the whole listing. This many bytes of that take about a second. */
#define MOST_WORK (256U << 20)
#define LEAST_WORK 4096
#define SHORT_FALSE_START 16

struct erratum {
    struct span line_row, old_row, new_row; /* the first of each kind; no source if there is none */
    long line;
    struct text old_text, new_text;
    bool broken;
};

struct errata_editor {
    struct text *listing;
    const struct language *language;
    struct diag *diag;
    size_t work;
};

/* Text to look for. Curly quotes and the like always match their plain forms. */
struct quotation {
    const char *chars;
    size_t len;
    bool in_any_case;
    bool in_any_spacing; /* blanks and line ends inside it match any, or none */
};

struct errata_matches {
    size_t count;
    struct text_range found[2];
};

static bool is_over_budget(const struct errata_editor *editor)
{
    return editor->work > MOST_WORK;
}

/* Its rows, each with its body starting after any line code. */
static struct rows lines_of(const struct errata_editor *editor, const struct text *text)
{
    const struct language *language = editor->language;
    struct rows rows = rows_of(text);
    for (size_t i = 0; i < rows.count && language->code_length != NULL; i++) {
        struct row *row = &rows.items[i];
        row->first += language->code_length(language->context, row_body(row), row_body_len(row));
    }
    return rows;
}

static bool can_afford(struct errata_editor *editor, struct span entry)
{
    if (is_over_budget(editor))
        return false;
    editor->work += MAX(text_len(editor->listing), LEAST_WORK) +
                    editor->listing->pieces.count * sizeof(struct text_piece) * 4;
    if (is_over_budget(editor))
        diag_error(editor->diag, entry, "there are too many errata for a listing of this size");
    return !is_over_budget(editor);
}

static void replace(struct text *listing, struct text_range range, const struct text *with,
                    size_t len)
{
    struct text result = { 0 };
    text_add_text(&result, listing, 0, range.start);
    text_add_text(&result, with, 0, len);
    text_add_text(&result, listing, range.end, text_len(listing) - range.end);
    text_free(listing);
    *listing = result;
}

/* Moves `at` past what it has compared, match or not. */
static bool compare(const char *chars, size_t *at, size_t end, struct quotation wanted)
{
    if (*at < end && utf8_is_continuation(chars[*at]))
        return false;
    for (size_t i = 0; i < wanted.len;) {
        if (wanted.in_any_spacing) {
            *at += i > 0 ? MIN(strspn(chars + *at, " \t\n"), end - *at) : 0;
            i += strspn(wanted.chars + i, " \t\n");
        }
        uint32_t a;
        uint32_t b;
        if (*at == end)
            return false;
        *at += utf8_read(chars + *at, end - *at, &a);
        i += utf8_read(wanted.chars + i, wanted.len - i, &b);
        if (a != b && plain_punctuation(a) != plain_punctuation(b) &&
            !(wanted.in_any_case && to_upper((int)a) == to_upper((int)b)))
            return false;
    }
    return true;
}

bool errata_would_match(const char *chars, size_t at, size_t end, const char *quoted, size_t len)
{
    return compare(chars, &at, end, (struct quotation){ quoted, .len = len });
}

void errata_write_rows(struct buf *out, const char *prefix, char sign, const char *text, size_t len)
{
    for (size_t at = 0, row_len; at <= len; at += row_len + 1) {
        row_len = MIN(strcspn(text + at, "\n"), len - at);
        buf_printf(out, "%s%c%s%.*s\n", prefix, sign, row_len > 0 ? " " : "", (int)row_len,
                   text + at);
    }
}

static void search(struct errata_editor *editor, struct text_range range, struct quotation wanted,
                   struct errata_matches *matches)
{
    const char *chars = text_chars(editor->listing);
    int first = to_upper((uint8_t)wanted.chars[0]);
    bool is_plain = first >= '\n' && first <= '~';
    for (size_t at = range.start; at < range.end && matches->count < 2; at++) {
        if (chars[at] >= '\n' && chars[at] <= '~' && to_upper(chars[at]) != first && is_plain)
            continue;
        size_t end = at;
        if (compare(chars, &end, range.end, wanted))
            matches->found[matches->count++] = (struct text_range){ at, end };
        /* can_afford() allows for short false starts, but not for a text that repeats itself. */
        editor->work += end - at > SHORT_FALSE_START ? end - at : 0;
        if (is_over_budget(editor))
            return;
    }
}

/* `line` gets the place of the BASIC line that the entry names, if there is one. */
static struct errata_matches find(struct errata_editor *editor, const struct erratum *entry,
                                  struct quotation wanted, struct span *line)
{
    const struct text *listing = editor->listing;
    struct errata_matches matches = { 0 };
    if (entry->line_row.source == NULL) {
        search(editor, (struct text_range){ 0, text_len(listing) }, wanted, &matches);
        return matches;
    }
    struct rows rows = lines_of(editor, listing);
    for (size_t i = 0; i < rows.count; i++) {
        const struct row *row = &rows.items[i];
        if (row_number(row, NULL) != entry->line && row_likely_number(row) != entry->line)
            continue;
        *line = row_span(listing, row);
        search(editor, (struct text_range){ row->offset, row->offset + row->len }, wanted,
               &matches);
    }
    VEC_FREE(&rows);
    return matches;
}

/* Without the blanks at its end. */
static size_t trimmed_len(const struct text *text)
{
    size_t start = text_line_start(text, text_len(text));
    struct row row = row_at_offset(text, start);
    return start + (row_is_blank(&row) ? 0 : row.last);
}

static void report_matches(const struct errata_editor *editor, const struct erratum *entry,
                           const struct errata_matches *matches, struct span line)
{
    struct diag *diag = editor->diag;
    char where[32] = "the listing";
    if (entry->line_row.source != NULL)
        snprintf(where, sizeof where, "line %ld", entry->line);
    if (entry->line_row.source != NULL && line.source == NULL) {
        diag_error(diag, entry->line_row, "the listing has no %s", where);
    } else if (matches->count == 0) {
        diag_error(diag, entry->old_row, "this text is not in %s", where);
        if (line.source != NULL)
            diag_note(diag, line, "%s is here", where);
    } else {
        diag_error(diag, entry->old_row, "this text is in %s more than once; quote more of it",
                   where);
        for (size_t i = 0; i < matches->count; i++) {
            struct text_range found = matches->found[i];
            diag_note(diag, text_span(editor->listing, found.start, found.end - found.start),
                      i == 0 ? "it is here" : "and here");
        }
    }
}

static void change_text(struct errata_editor *editor, const struct erratum *entry)
{
    struct span line = NO_SPAN;
    size_t new_len = text_len(&entry->new_text);
    struct quotation wanted = { text_chars(&entry->old_text), .len = text_len(&entry->old_text) };
    struct errata_matches matches = find(editor, entry, wanted, &line);
    if (matches.count == 0) {
        /* Blanks at the ends of the rows may be an editor's doing. */
        new_len =
            trimmed_len(&entry->old_text) < wanted.len ? trimmed_len(&entry->new_text) : new_len;
        wanted.len = trimmed_len(&entry->old_text);
        matches = find(editor, entry, wanted, &line);
    }
    wanted.in_any_case = true;
    if (matches.count == 0)
        matches = find(editor, entry, wanted, &line);
    /* The text may be quoted as it stands on the page, with its rows and their indents. */
    size_t indent = strspn(wanted.chars, " \t\n");
    if (matches.count == 0 && indent < wanted.len)
        matches = find(editor, entry,
                       (struct quotation){ wanted.chars + indent, wanted.len - indent, true, true },
                       &line);
    if (is_over_budget(editor))
        diag_error(editor->diag, entry->old_row, "the search for this text takes too long");
    else if (matches.count == 1)
        replace(editor->listing, matches.found[0], &entry->new_text, new_len);
    else
        report_matches(editor, entry, &matches, line);
}

static bool is_same_but_for_number(const struct row *row, const struct row *line)
{
    size_t at = row_skip_blanks(row, row->first + strcspn(row_body(row), " \t\n"));
    size_t start;
    row_number(line, &start);
    start = row_skip_blanks(line, start);
    struct quotation body = { line->chars + start, line->last - MIN(start, line->last),
                              .in_any_case = true };
    size_t whole = row->first;
    return body.len > 0 && ((compare(row->chars, &at, row->last, body) && at == row->last) ||
                            (compare(row->chars, &whole, row->last, body) && whole == row->last));
}

/* 70 is a sound number; 7O, 7# and "7 0" are not. */
static bool has_sound_number(const struct row *row)
{
    return row_opens_line(row) && row_likely_number(row) == row_number(row, NULL);
}

static bool ends_with_row(const struct row *line, const struct row *row)
{
    size_t len = row_body_len(row);
    return !row_is_blank(row) && len + line->first < line->last &&
           memcmp(line->chars + line->last - len, row_body(row), len) == 0;
}

/* Whether the row may be the wanted line, with its number damaged or lost. */
static bool is_damaged_form_of(const struct row *row, const struct row *line, long number)
{
    size_t len = strcspn(row_body(row), " \t\n");
    size_t digits;
    row_number(line, &digits);
    digits -= line->first;
    bool is_near = len == digits && strcspn(row_body(row), "0123456789\n") < len &&
                   edit_distance(row_body(row), len, line->chars + line->first, digits) == 1;
    return row_likely_number(row) == number || is_near || is_same_but_for_number(row, line);
}

/* The rows that `line` replaces; or else the empty place where it belongs. */
static struct text_range place_of_line(const struct errata_editor *editor, const struct row *line,
                                       long number)
{
    const struct text *listing = editor->listing;
    struct rows rows = lines_of(editor, listing);
    size_t found = SIZE_MAX;
    size_t next = rows.count; /* the first line with a higher number */
    for (size_t i = rows.count; i-- > 0 && found == SIZE_MAX;) {
        long own = has_sound_number(&rows.items[i]) ? row_number(&rows.items[i], NULL) : -1;
        next = own > number ? i : next;
        found = own == number ? i : found;
    }
    for (size_t i = next; found == SIZE_MAX && i-- > 0 && !has_sound_number(&rows.items[i]);) {
        if (!row_is_blank(&rows.items[i]) && is_damaged_form_of(&rows.items[i], line, number))
            found = i;
    }
    for (size_t i = rows.count; found == SIZE_MAX && i-- > 0;) {
        if (row_likely_number(&rows.items[i]) == number)
            found = i;
    }
    size_t first = found != SIZE_MAX ? found : next;
    size_t end = first + (found != SIZE_MAX);
    /* A row that could not be joined to the line goes with it, if the new line ends so. */
    if (found != SIZE_MAX && end < rows.count && ends_with_row(line, &rows.items[end]))
        end++;
    struct text_range place = { first < rows.count ? rows.items[first].offset : text_len(listing),
                                end < rows.count ? rows.items[end].offset : text_len(listing) };
    VEC_FREE(&rows);
    return place;
}

static void change_line(const struct errata_editor *editor, const struct erratum *entry,
                        const struct row *row)
{
    long number = row_number(row, NULL);
    if (number < 0) {
        diag_error(editor->diag, row_span(&entry->new_text, row),
                   "a '+' row with no '-' row must be a whole line, with its number");
        return;
    }
    if (entry->line_row.source != NULL && number != entry->line) {
        diag_error(editor->diag, row_span(&entry->new_text, row), "this is not line %ld",
                   entry->line);
        return;
    }
    struct text *listing = editor->listing;
    if (text_len(listing) > 0 && text_chars(listing)[text_len(listing) - 1] != '\n')
        text_add_char(listing, '\n');
    struct text_range place = place_of_line(editor, row, number);
    struct text line = { 0 };
    if (!row_is_only_number(row))
        row_copy(&entry->new_text, row, 0, &line);
    else if (place.start == place.end)
        diag_error(editor->diag, row_span(&entry->new_text, row), "there is no line %ld to delete",
                   number);
    replace(listing, place, &line, text_len(&line));
    text_free(&line);
}

static void change_lines(struct errata_editor *editor, const struct erratum *entry)
{
    struct rows rows = lines_of(editor, &entry->new_text);
    if (rows.count == 0)
        diag_error(editor->diag, entry->new_row, "this '+' row adds nothing");
    for (size_t i = 0; i < rows.count && can_afford(editor, entry->new_row); i++)
        change_line(editor, entry, &rows.items[i]);
    VEC_FREE(&rows);
}

static void apply(struct errata_editor *editor, const struct erratum *entry)
{
    struct diag *diag = editor->diag;
    bool has_line = entry->line_row.source != NULL;
    bool has_old = entry->old_row.source != NULL;
    bool has_new = entry->new_row.source != NULL;
    if (entry->broken || !(has_line || has_old || has_new))
        return;
    if (editor->language->layout == LAYOUT_FREE && (has_line || !has_old))
        diag_error(diag, has_line ? entry->line_row : entry->new_row,
                   "this listing has no line numbers; find the place with a '-' row alone");
    else if (!has_new)
        diag_error(diag, has_old ? entry->old_row : entry->line_row,
                   "this entry has no '+' row; an empty one removes the text");
    else if (has_old && trimmed_len(&entry->old_text) == 0)
        diag_error(diag, entry->old_row, "this '-' row has no text to look for");
    else if (!has_old)
        change_lines(editor, entry);
    else if (can_afford(editor, entry->old_row))
        change_text(editor, entry);
}

static void finish_entry(struct errata_editor *editor, struct erratum *entry)
{
    apply(editor, entry);
    text_free(&entry->old_text);
    text_free(&entry->new_text);
    *entry = (struct erratum){ 0 };
}

/* Several rows of one kind are one text with line ends in it. */
static void add_row(struct span text, struct span *first, struct text *to)
{
    if (first->source != NULL)
        text_add_char(to, '\n');
    else
        *first = text;
    text_add_span(to, text);
}

/* What follows the sign and its one blank. */
static struct span after_sign(const struct source *source, const struct row *row, uint32_t *sign)
{
    size_t at = row->first + utf8_read(row_body(row), row->len - row->first, sign);
    *sign = plain_punctuation(*sign);
    uint32_t blank = 0;
    size_t size = at < row->len ? utf8_read(row->chars + at, row->len - at, &blank) : 0;
    at += plain_punctuation(blank) == ' ' ? size : 0;
    return (struct span){ source, row->offset + (uint32_t)at, row->len - (uint32_t)at };
}

/* "line" number */
static bool read_line_row(const struct row *row, long *number)
{
    if (!has_prefix(row_body(row), row_body_len(row), "line"))
        return false;
    size_t at = row_skip_blanks(row, row->first + strlen("line"));
    return at < row->last && parse_number(row->chars + at, row->last - at, number);
}

static void read_row(struct errata_editor *editor, const struct source *source,
                     const struct row *row, struct erratum *entry)
{
    struct span whole = { source, row->offset + row->first, row_body_len(row) };
    uint32_t sign;
    struct span text = after_sign(source, row, &sign);
    long line;
    bool names_line = read_line_row(row, &line);
    /* The blank row between two entries is easily left out, and its place is plain. */
    if (entry->new_row.source != NULL && (names_line || sign == '-'))
        finish_entry(editor, entry);

    if (sign == '-') {
        add_row(text, &entry->old_row, &entry->old_text);
    } else if (sign == '+' || row_is_only_number(row)) {
        add_row(sign == '+' ? text : whole, &entry->new_row, &entry->new_text);
    } else if (names_line && entry->line_row.source == NULL) {
        entry->line_row = whole;
        entry->line = line;
    } else if (sign != '#') {
        diag_error(editor->diag, whole,
                   "expected '- OLD TEXT', '+ NEW TEXT', one 'line NUMBER' or a '#' comment");
        entry->broken = true;
    }
}

void errata_apply(const struct source *errata, const struct language *language,
                  struct text *listing, struct diag *diag)
{
    struct errata_editor editor = { listing, language, diag, 0 };
    struct text whole = text_of_source(errata);
    struct rows rows = rows_of(&whole);
    struct erratum entry = { 0 };
    for (size_t i = 0; i < rows.count && !is_over_budget(&editor); i++) {
        if (!row_is_blank(&rows.items[i]))
            read_row(&editor, errata, &rows.items[i], &entry);
        else if (entry.new_row.source != NULL || entry.broken)
            finish_entry(&editor, &entry);
    }
    finish_entry(&editor, &entry);
    VEC_FREE(&rows);
    text_free(&whole);
}
