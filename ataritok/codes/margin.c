/*
 * The intake knows a line by the number at its start. So the codes are taken off the page first,
 * and put back once the rows have been joined; errata and --clean then see them like any text.
 *
 * A wrapped row may look as if it had a code. It is known by what follows the number:
 *
 *     KD 40 IF A THEN FOR I=1      has one: the grammar takes the rest
 *     TO 20 STEP 2:? I             has none: it does not, and 20 is out of order
 *     6W 5O IP A=1 THEN 40         has one, for all its slips: 5O is in order
 */
#include "ataritok/codes/codes.h"

#define LONGEST_CODE 3
#define LONGEST_NUMBER 6
#define CONVINCING_LENGTH 16 /* of what the grammar takes, if it does not take the whole row */
#define MOST_UNCODED 4       /* lines for each that has a code, on a page that counts as coded */
#define MOST_ROWS_OF_A_LINE 8
#define CLEAR_LEAD 20 /* lines that fit one scheme, over those that fit the other */

/* With the blanks after it. Either the code or the number may be damaged, but not both. */
static size_t code_length(const char *line, size_t len)
{
    size_t end = 0;
    while (end < len && listing_skip_blanks(line, end, len) == end && end <= LONGEST_CODE)
        end++;
    size_t next = listing_skip_blanks(line, end, len);
    bool is_sound = len > 2 && is_capital(line[0]) && is_capital(line[1]);
    if (end <= LONGEST_CODE && next < len && line[0] != '#' && (uint8_t)line[0] < 0x80 &&
        (is_digit(line[next]) || (is_sound && end == 2)))
        return next;
    return is_sound && is_digit(line[2]) ? 2 : 0;
}

size_t ataritok_code_length(void *context, const char *line, size_t len)
{
    const struct page_codes *codes = context;
    return codes->printed.count > 0 ? code_length(line, len) : 0;
}

struct line_code ataritok_read_code(const struct page_codes *codes, const char *line, size_t len)
{
    struct line_code code = { .scheme = codes->scheme };
    for (size_t i = 0; i < MIN(len, LONGEST_CODE) && line[i] > ' ' && line[i] <= '~'; i++)
        code.letters.text[i] = (char)to_upper(line[i]);
    return code;
}

/* What follows a code, if the row seems to have one; or else an empty row. */
static struct row after_code(const struct row *row)
{
    struct row rest = *row;
    size_t len = code_length(row_body(row), row_body_len(row));
    rest.first = len > 0 ? rest.first + (uint32_t)len : rest.len;
    return rest;
}

/* Whether a statement follows the word that stands for the number. */
static bool has_statement(const struct row *rest)
{
    size_t len = row_body_len(rest), end = strspn(row_body(rest), "0123456789");
    size_t word = strcspn(row_body(rest), " \n");
    if (word < MIN(len, LONGEST_NUMBER) && (end == 0 || row_likely_number(rest) >= 0))
        end = word;
    if (end == 0 || end >= len || strcspn(row_body(rest), "0123456789") >= end)
        return false;
    struct typed_line typed = { 0 };
    struct atari_names names = { 0 };
    struct atari_line line;
    ataritok_type(&typed, row_body(rest) + end, len - end);
    ataritok_tokenize(buf_bytes(&typed.codes), &names, &line);
    atari_names_free(&names);
    ataritok_free_typed(&typed);
    return line.number == ATARI_DIRECT_LINE &&
           (line.verdict == ATARI_LINE_TAKEN || line.reached >= CONVINCING_LENGTH);
}

/* With a slip in the statement, the code has its two places, and a blank follows the number. */
static bool may_be_line(const struct row *row, const struct row *rest)
{
    size_t word = strcspn(row_body(rest), " \n");
    return strcspn(row_body(row), " \n") == 2 && (word < MIN(row_body_len(rest), LONGEST_NUMBER) ||
                                                  row_opens_line(rest) || row_is_only_number(rest));
}

enum code_mark {
    HAS_NO_CODE,
    MAY_HAVE_CODE,
    HAS_CODE,
};

/* First marks the rows that surely have a code. False if they are too few. */
static bool mark_rows(const struct rows *rows, uint8_t *marks)
{
    size_t coded = 0, uncoded = 0;
    for (size_t i = 0; i < rows->count; i++) {
        const struct row *row = &rows->items[i];
        struct row rest = after_code(row);
        bool is_sure = !row_is_blank(&rest) && is_capital(row_body(row)[0]) &&
                       is_capital(row_body(row)[1]) &&
                       (has_statement(&rest) || (i == 0 && row_opens_line(&rest)));
        marks[i] = is_sure ? HAS_CODE : row_is_blank(&rest) ? HAS_NO_CODE : MAY_HAVE_CODE;
        coded += is_sure;
        uncoded += marks[i] == HAS_NO_CODE && row_opens_line(row);
    }
    if (coded == 0 || uncoded > coded * MOST_UNCODED)
        return false;
    long before = -1;
    for (size_t i = 0, next = 0; i < rows->count; i++) {
        while (next < rows->count && (next <= i || marks[next] != HAS_CODE))
            next++;
        struct row rest = after_code(&rows->items[i]);
        struct row later = next < rows->count ? after_code(&rows->items[next]) : rest;
        long number = marks[i] != HAS_NO_CODE ? row_likely_number(&rest) : -1;
        bool is_in_order =
            number > before && (next == rows->count || number < row_likely_number(&later));
        if (marks[i] == MAY_HAVE_CODE)
            marks[i] = (is_in_order && may_be_line(&rows->items[i], &rest)) || has_statement(&rest)
                           ? HAS_CODE
                           : HAS_NO_CODE;
        before = marks[i] == HAS_CODE ? number : before;
    }
    return true;
}

/*
 * Blanks take the codes' place, to keep the rows as wide as they were. But where the codes stand
 * out beyond a line's other rows, as they do once the indents are lost, nothing must.
 */
static bool do_codes_stand_out(const struct language *language, const struct rows *rows,
                               const uint8_t *marks)
{
    size_t widest[2] = { 0 }; /* of the full rows without a code, and with one */
    for (size_t i = 0, since = SIZE_MAX / 2; i + 1 < rows->count; i++) {
        since = marks[i] == HAS_CODE ? 0 : row_is_blank(&rows->items[i]) ? SIZE_MAX / 2 : since + 1;
        if (since < MOST_ROWS_OF_A_LINE && marks[i + 1] != HAS_CODE &&
            !row_is_blank(&rows->items[i + 1]))
            widest[since == 0] = MAX(widest[since == 0], language->count_cells(rows->items[i].chars,
                                                                               rows->items[i].len));
    }
    return widest[0] > 0 && widest[0] + 1 < widest[1];
}

/*
 * The scheme that fits more lines, with their rows simply put together. That loses only blanks,
 * which Compute!'s does not count. It also has no letter after P.
 */
static enum line_code_scheme find_scheme(const struct page_codes *codes, const struct rows *rows,
                                         const uint8_t *marks)
{
    long lead = 0; /* of TYPO II */
    size_t lines = 0;
    bool has_late_letter = false;
    struct buf line = { 0 };
    for (size_t i = 0; i < rows->count; i++) {
        const struct row *row = &rows->items[i];
        if (marks[i] != HAS_CODE)
            continue;
        struct row rest = after_code(row);
        struct line_code code = ataritok_read_code(codes, row_body(row), rest.first - row->first);
        has_late_letter |= code.letters.text[0] > 'P' || code.letters.text[1] > 'P';
        lines++;
        line.len = 0;
        buf_add(&line, row_body(&rest), row_body_len(&rest));
        for (size_t n = i + 1; n < MIN(rows->count, i + MOST_ROWS_OF_A_LINE) &&
                               marks[n] != HAS_CODE && !row_is_blank(&rows->items[n]);
             n++)
            buf_add(&line, row_body(&rows->items[n]), row_body_len(&rows->items[n]));
        for (code.scheme = CODES_TYPO2; code.scheme < CODES_NONE && labs(lead) < CLEAR_LEAD;
             code.scheme++) {
            if (ataritok_text_fits(&code, buf_str(&line), line.len))
                lead += code.scheme == CODES_TYPO2 ? 1 : -1;
        }
    }
    buf_free(&line);
    return lead > 0 || (lead == 0 && (has_late_letter || lines > 1)) ? CODES_TYPO2 : CODES_COMPUTE;
}

static void clear_row(struct page_codes *codes, const struct text *page, const struct row *row,
                      bool keeps_width, struct text *out)
{
    struct row rest = after_code(row);
    struct line_code code = ataritok_read_code(codes, row_body(row), rest.first - row->first);
    size_t len = strlen(code.letters.text);
    struct span place = text_span(page, row->offset + row->first, len);
    VEC_PUSH(&codes->printed,
             (struct printed_code){ code, place, text_span(page, row->offset + rest.first, 1).start,
                                    row_likely_number(&rest), false });
    text_add_text(out, page, row->offset, row->first);
    if (keeps_width)
        text_add_as(out, place, &"   "[LONGEST_CODE - len]);
    row_copy(page, row, keeps_width ? row->first + len : rest.first, out);
}

bool ataritok_clear_codes(void *context, const struct text *page, struct text *out)
{
    struct page_codes *codes = context;
    struct rows rows = rows_of(page);
    uint8_t *marks = memory_alloc(rows.count);
    bool has_codes = mark_rows(&rows, marks);
    if (has_codes) {
        bool keeps_width = !do_codes_stand_out(codes->language, &rows, marks);
        codes->scheme = codes->stated < CODES_NONE ? (enum line_code_scheme)codes->stated
                                                   : find_scheme(codes, &rows, marks);
        for (size_t i = 0; i < rows.count; i++) {
            if (marks[i] == HAS_CODE)
                clear_row(codes, page, &rows.items[i], keeps_width, out);
            else
                row_copy(page, &rows.items[i], 0, out);
        }
    }
    free(marks);
    VEC_FREE(&rows);
    return has_codes;
}

static int compare_starts(const void *start, const void *code)
{
    uint32_t a = *(const uint32_t *)start, b = ((const struct printed_code *)code)->line_start;
    return (a > b) - (a < b);
}

struct printed_code *ataritok_code_before(const struct page_codes *codes, const struct text *text,
                                          const struct row *row)
{
    struct span start = text_span(text, row->offset + row->first, 1);
    if (row_is_blank(row) || start.source == NULL)
        return NULL;
    return bsearch(&start.start, codes->printed.items, codes->printed.count,
                   sizeof *codes->printed.items, compare_starts);
}

/* Blanks at a line's end were never typed, unless the code says that they were. */
static void put_back(const struct page_codes *codes, const struct text *lines, struct text *out)
{
    struct rows rows = rows_of(lines);
    for (size_t i = 0; i < rows.count; i++) {
        struct row *row = &rows.items[i];
        struct printed_code *printed = ataritok_code_before(codes, lines, row);
        if (printed != NULL) {
            const struct line_code *code = &printed->code;
            bool fits_trimmed = ataritok_text_fits(code, row_body(row), row_body_len(row));
            printed->is_confirmed =
                fits_trimmed || ataritok_text_fits(code, row_body(row), row->len - row->first);
            row->len = fits_trimmed || !printed->is_confirmed ? row->last : row->len;
            text_add_as(out, printed->place, code->letters.text);
            text_add_char(out, ' ');
        }
        row_copy(lines, row, printed != NULL ? row->first : 0, out);
    }
    VEC_FREE(&rows);
}

bool ataritok_unwrap(void *context, const struct text *text, struct unwrapping *job,
                     struct text *out)
{
    struct page_codes *codes = context;
    if (codes->stated == CODES_NONE)
        VEC_FREE(&codes->printed);
    if (codes->printed.count == 0)
        return ataritok_join_any_rows(text, codes->language, job, out);
    struct text lines = { 0 };
    bool is_joined = true;
    if (codes->scheme == CODES_TYPO2 && !job->stated.is_stated)
        ataritok_join_coded_rows(codes, text, job, &lines);
    else
        is_joined = ataritok_join_any_rows(text, codes->language, job, &lines);
    put_back(codes, is_joined ? &lines : text, out);
    text_free(&lines);
    return true;
}
