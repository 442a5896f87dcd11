/*
 * The three ways in which listings spell what a keyboard lacks. This file reads each into cells,
 * and tells which one a listing uses from the escapes that only one of them has.
 *
 *                      plain (zmakebas)    bas2tap     BASin
 *     a graphic        \a                  {A}         \a
 *     a colour code    \{16}\{2}           {INK 2}     \{i2}
 *     any byte         \{127}              {7F}        \#127
 *
 * "{A}" may also be three ordinary characters. With no other clue, that is an error.
 */
#include <string.h>

#include "common/base/utf8.h"
#include "common/text/text.h"
#include "zxtap/basic/tokenizer.h"
#include "zxtap/zxtap.h"

#define FOREIGN_CODE_LIMIT 64
#define BAS2TAP_LONGEST 16
#define LONGEST_ANNOTATION 64
#define BLOCK_SIZE 16

const char *const zxtap_notations[] = { "plain", "bas2tap", "basin", NULL };

static bool has_at(const char *text, size_t at, size_t end, const char *word)
{
    return has_prefix(text + at, end - at, word);
}

/* BASin starts a file with rows such as "Check 1A2B3C4D", "Auto 10" and "Var a: Num = 1". */
static bool is_basin_header(const char *text, size_t at, size_t end)
{
    if (has_at(text, at, end, "Var ")) {
        const char *colon = memchr(text + at, ':', end - at);
        size_t type =
            colon != NULL ? listing_skip_blanks(text, (size_t)(colon - text) + 1, end) : end;
        return has_at(text, type, end, "Num") || has_at(text, type, end, "Str");
    }
    bool is_check = has_at(text, at, end, "Check ");
    if (!is_check && !has_at(text, at, end, "Auto "))
        return false;
    size_t first =
        listing_skip_blanks(text, at + (is_check ? strlen("Check") : strlen("Auto")), end);
    if (!is_check && first < end && text[first] == '@')
        return true;
    for (at = first; at < end && (is_check ? hex_value(text[at]) >= 0 : is_digit(text[at]));)
        at++;
    return (is_check ? at - first == 8 : at > first) && listing_skip_blanks(text, at, end) == end;
}

const struct listing_rules zxtap_rules = {
    .first_number = 1,
    .last_number = ZXTAP_LAST_LINE,
    .largest_number = UINT16_MAX,
    .follows_zmakebas = true,
    .spelled_space = "\\{32}",
    .separator = "program",
    .is_bare_directive = is_basin_header,
    .missing_advice = "-l numbers a listing that has none",
    .overflow_advice = "try -s 1 -i 1",
    .range_advice = "with a #!verbatim row, any is stored",
};

/* What one escape of BASin or bas2tap stands for. */
struct foreign_codes {
    uint8_t codes[FOREIGN_CODE_LIMIT];
    size_t count;
};

static size_t one_code(struct foreign_codes *out, int code, size_t size)
{
    out->codes[0] = (uint8_t)code;
    out->count = 1;
    return size;
}

/* Up to three digits; -1 if there are none or they exceed a byte. */
static int decimal_byte(const char *text, size_t len, size_t *at)
{
    size_t start = *at;
    int value = 0;
    for (; *at < len && *at < start + 3 && is_digit(text[*at]); ++*at)
        value = value * 10 + text[*at] - '0';
    return *at > start && value <= UINT8_MAX ? value : -1;
}

/* One of a group's items: i2, p7, f1, b1, o1, vi, vn, a1,2 or t5. */
static bool basin_item(const char *text, size_t len, size_t *at, struct foreign_codes *out)
{
    static const char letters[] = "IPFBVOAT"; /* in the order of their codes */
    const char *letter = memchr(letters, to_upper(text[(*at)++]), sizeof letters - 1);
    if (letter == NULL || *at == len || out->count + 3 > FOREIGN_CODE_LIMIT)
        return false;
    uint8_t code = (uint8_t)(SPECTRUM_INK + (letter - letters));
    int operands[2] = { 0, 0 };
    if (code == SPECTRUM_INVERSE) {
        int state = to_upper(text[(*at)++]);
        operands[0] = state == 'I' || state == 'N' ? state == 'I' : -1;
    } else {
        operands[0] = decimal_byte(text, len, at);
    }
    if (code >= SPECTRUM_AT && *at < len && text[*at] == ',') {
        ++*at;
        operands[1] = decimal_byte(text, len, at);
    } else if (code == SPECTRUM_AT) {
        return false;
    }
    out->codes[out->count++] = code;
    out->codes[out->count++] = (uint8_t)operands[0];
    if (code >= SPECTRUM_AT)
        out->codes[out->count++] = (uint8_t)operands[1];
    return operands[0] >= 0 && operands[1] >= 0;
}

static size_t basin_group(const char *text, size_t len, struct foreign_codes *out)
{
    size_t at = 2;
    out->count = 0;
    while (at < len && text[at] != '}') {
        if (!basin_item(text, len, &at, out))
            return 0;
    }
    return at < len && out->count > 0 ? at + 1 : 0;
}

/* Returns the length of the escape that starts the text, or 0 if there is none. */
static size_t basin_escape(const char *text, size_t len, struct foreign_codes *out)
{
    if (len < 2 || text[0] != '\\')
        return 0;
    if (text[1] == '`')
        return one_code(out, SPECTRUM_POUND, 2);
    if (text[1] == '{')
        return basin_group(text, len, out);
    if (text[1] != '#')
        return 0;
    if (len >= 6 && is_word(text + 2, 2, "0x") && hex_pair(text + 4) >= 0)
        return one_code(out, hex_pair(text + 4), 6);
    size_t at = 2;
    int value = decimal_byte(text, len, &at);
    return value >= 0 ? one_code(out, value, at) : 0;
}

/* The code for what stands between the braces, or -1. */
static int bas2tap_code(const char *text, size_t len)
{
    if (len == 1 && to_upper(text[0]) >= 'A' && to_upper(text[0]) <= 'U')
        return SPECTRUM_FIRST_UDG + to_upper(text[0]) - 'A';
    if (len == 2 && (text[0] == '-' || text[0] == '+') && text[1] >= '1' && text[1] <= '8') {
        int unshifted = (text[1] - '0') % 8;
        return SPECTRUM_FIRST_BLOCK + (text[0] == '-' ? unshifted : 15 - unshifted);
    }
    if (len == 2)
        return hex_pair(text);
    if (is_word(text, len, "(C)"))
        return SPECTRUM_COPYRIGHT;
    if (is_word(text, len, "CODE"))
        return TOKEN_CODE;
    return is_word(text, len, "CAT") ? TOKEN_CAT : -1;
}

static size_t bas2tap_escape(const char *text, size_t len, struct foreign_codes *out)
{
    const char *close = text[0] == '{' ? memchr(text, '}', MIN(len, BAS2TAP_LONGEST)) : NULL;
    if (close == NULL)
        return 0;
    size_t inside = (size_t)(close - text) - 1;
    int code = bas2tap_code(text + 1, inside);
    if (code >= 0)
        return one_code(out, code, inside + 2);
    struct spectrum_codes control;
    if (!spectrum_read_control(text + 1, inside, &control))
        return 0;
    memcpy(out->codes, control.codes, control.count);
    out->count = control.count;
    return inside + 2;
}

static void add(struct line_cells *cells, unsigned value, size_t offset)
{
    cells->items[cells->count] = (cell)value;
    cells->offsets[cells->count++] = (uint32_t)offset;
}

static void add_codes(struct line_cells *cells, const uint8_t *codes, size_t count, size_t offset)
{
    for (size_t i = 0; i < count; i++)
        add(cells, CELL_RAW | codes[i], offset);
}

/* Takes all of an annotation or a faulty \{...}, so that a message can show it. */
static size_t read_braced(struct line_cells *cells, const char *text, size_t len, size_t offset)
{
    const char *close = memchr(text, '}', MIN(len, LONGEST_ANNOTATION));
    if (len < 2 || text[1] != '{' || close == NULL) {
        add(cells, CELL_BAD, offset);
        return len > 1 && text[1] > ' ' && text[1] <= '~' && text[1] != '"' ? 2 : 1;
    }
    if (has_prefix(text, len, NUMBER_ANNOTATION))
        add(cells, CELL_NUMBER, offset);
    else if (has_prefix(text, len, UNCHECKED_ANNOTATION))
        add(cells, CELL_UNCHECKED, offset);
    else
        add(cells, has_prefix(text, len, NO_ENTER_ANNOTATION) ? CELL_NO_ENTER : CELL_BAD, offset);
    return (size_t)(close - text) + 1;
}

static size_t read_plain(struct line_cells *cells, const char *text, size_t len, size_t offset)
{
    struct spectrum_codes one;
    size_t size = spectrum_read_one(text, len, &one);
    if (size > 0) {
        add_codes(cells, one.codes, one.count, offset);
        return size;
    }
    if (text[0] == '\\')
        return read_braced(cells, text, len, offset);
    uint32_t character;
    size = utf8_read(text, len, &character);
    uint32_t plain = plain_punctuation(character);
    add(cells, plain != character ? CELL_FOLDED | plain : CELL_BAD, offset);
    return size;
}

static size_t read_special(struct line_cells *cells, const char *text, size_t len, size_t offset,
                           enum zxtap_notation notation)
{
    struct foreign_codes foreign;
    size_t size = 0;
    if (notation == NOTATION_BASIN)
        size = basin_escape(text, len, &foreign);
    else if (notation == NOTATION_BAS2TAP)
        size = bas2tap_escape(text, len, &foreign);
    if (size > 0) {
        add_codes(cells, foreign.codes, foreign.count, offset);
        return size;
    }
    if (text[0] == '{' || (text[0] == '\\' && notation == NOTATION_BAS2TAP)) {
        add(cells, (unsigned)text[0], offset);
        return 1;
    }
    return read_plain(cells, text, len, offset);
}

static bool is_special(uint8_t c)
{
    return ((uint8_t)(c - ' ') >= '{' - ' ') | (c == '\\');
}

/* Returns whether all were ordinary. Its fixed count lets the compiler use vector instructions. */
static bool read_block(cell *restrict items, uint32_t *restrict offsets,
                       const uint8_t *restrict run, uint32_t offset)
{
    uint8_t specials[BLOCK_SIZE];
    for (uint32_t i = 0; i < BLOCK_SIZE; i++) {
        specials[i] = is_special(run[i]);
        items[i] = run[i];
        offsets[i] = offset + i;
    }
    return memcmp(specials, (const uint8_t[BLOCK_SIZE]){ 0 }, BLOCK_SIZE) == 0;
}

/* Takes a run of characters that stand for themselves, and returns where it ends. */
static size_t read_ordinary(struct line_cells *cells, const char *text, size_t start, size_t len)
{
    cell *items = cells->items + cells->count;
    uint32_t *offsets = cells->offsets + cells->count;
    const uint8_t *run = (const uint8_t *)text + start;
    size_t count = 0, most = len - start;
    while (count < most && most >= BLOCK_SIZE) {
        size_t at = MIN(count, most - BLOCK_SIZE); /* the last block overlaps the one before */
        if (!read_block(items + at, offsets + at, run + at, (uint32_t)(start + at)))
            break;
        count = at + BLOCK_SIZE;
    }
    for (; count < most && !is_special(run[count]); count++) {
        items[count] = run[count];
        offsets[count] = (uint32_t)(start + count);
    }
    cells->count += count;
    return start + count;
}

void zxtap_read_cells(struct line_cells *cells, const char *text, size_t len,
                      enum zxtap_notation notation)
{
    /* No escape stands for more codes than it has characters. */
    if (len + 1 > cells->capacity) {
        cells->items = memory_grow(cells->items, &cells->capacity, len + 1, sizeof *cells->items);
        cells->offsets = memory_resize(cells->offsets, cells->capacity * sizeof *cells->offsets);
    }
    cells->count = 0;
    for (size_t at = 0; at < len;) {
        at = read_ordinary(cells, text, at, len);
        if (at < len)
            at += read_special(cells, text + at, len - at, at, notation);
    }
    add(cells, CELL_END, len);
}

void zxtap_free_cells(struct line_cells *cells)
{
    free(cells->items);
    free(cells->offsets);
    *cells = (struct line_cells){ 0 };
}

/* The first escape of each kind in a listing. One that has no source was not seen. */
struct notation_clues {
    struct span basin;
    struct span plain;        /* \{16}, which BASin lacks */
    struct span backslash;    /* any escape, all of which bas2tap lacks */
    struct span bas2tap;      /* {INK 2} or {-3}: hardly text */
    struct span run;          /* {01}{2A}: bytes, whatever else the listing holds */
    struct span maybe_braces; /* {A} or {7F}: it could be text */
};

static void note(struct span *sign, const struct text *text, size_t at, size_t len)
{
    if (sign->source == NULL)
        *sign = text_span(text, at, len);
}

static size_t read_backslash(struct notation_clues *clues, const struct text *text, size_t at,
                             size_t end)
{
    struct foreign_codes foreign;
    struct spectrum_codes plain;
    /* A backslash at the end joins two rows, or is half of an escape that was cut at a column. */
    if (at + 1 == end)
        note(&clues->backslash, text, at, 1);
    size_t size = spectrum_read_one(text_chars(text) + at, end - at, &plain);
    if (size > 0) {
        note(&clues->backslash, text, at, size);
        if (text_chars(text)[at + 1] == '{')
            note(&clues->plain, text, at, size);
        return size;
    }
    size = basin_escape(text_chars(text) + at, end - at, &foreign);
    if (size > 0)
        note(&clues->basin, text, at, size);
    return size > 0 ? size : 1 + (text_chars(text)[at + 1] == '{');
}

static size_t read_brace(struct notation_clues *clues, const struct text *text, size_t at,
                         size_t end)
{
    struct foreign_codes foreign;
    size_t size = bas2tap_escape(text_chars(text) + at, end - at, &foreign);
    size_t before = at;
    while (before > 0 && strchr(" \n", text_chars(text)[before - 1]) != NULL)
        before--;
    bool ends_cut_escape =
        before > 0 && text_chars(text)[before - 1] == '\\' && text_chars(text)[before] == '\n';
    if (size == 0 || ends_cut_escape)
        return 1;
    bool could_be_text = true;
    for (size_t i = 1; i + 1 < size; i++)
        could_be_text &= is_alnum(text_chars(text)[at + i]);
    if (size == strlen("{00}") && could_be_text &&
        bas2tap_escape(text_chars(text) + at + size, end - at - size, &foreign) == size)
        note(&clues->run, text, at, 2 * size);
    note(could_be_text ? &clues->maybe_braces : &clues->bas2tap, text, at, size);
    return size;
}

/* Only the rows that hold a backslash or a brace are read. */
static struct notation_clues find_clues(const struct text *text, struct span basin_row)
{
    struct notation_clues clues = { 0 };
    for (size_t special = strcspn(text_chars(text), "\\{"); special < text_len(text);) {
        size_t row = special;
        while (row > 0 && text_chars(text)[row - 1] != '\n')
            row--;
        struct listing_row read =
            listing_read_row(&zxtap_rules, text_chars(text), text_len(text), row);
        for (; special < read.end; special += strcspn(text_chars(text) + special, "\\{")) {
            if (read.kind == LISTING_BLANK)
                special++;
            else if (text_chars(text)[special] == '\\')
                special += read_backslash(&clues, text, special, read.end);
            else
                special += read_brace(&clues, text, special, read.end);
        }
    }
    if (basin_row.source != NULL &&
        (clues.basin.source == NULL || basin_row.start < clues.basin.start))
        clues.basin = basin_row;
    return clues;
}

/* A program that draws its own characters means them when it writes {A}. */
static bool defines_graphics(const struct text *text)
{
    return strstr(text_chars(text), "USR \"") != NULL || strstr(text_chars(text), "USR\"") != NULL;
}

enum zxtap_notation zxtap_detect_notation(const struct text *text, struct span basin_row,
                                          struct diag *diag)
{
    struct notation_clues clues = find_clues(text, basin_row);
    if (clues.basin.source != NULL) {
        if (clues.plain.source != NULL) {
            diag_warn(diag, W_NOTATION, clues.plain,
                      "this is a zmakebas escape in a listing that looks like BASin's; both are "
                      "read, and --notation basin or plain settles it");
            diag_note(diag, clues.basin, "this is BASin's");
        }
        return NOTATION_BASIN;
    }
    bool has_backslash = clues.backslash.source != NULL;
    struct span braces = clues.bas2tap.source != NULL ? clues.bas2tap : clues.maybe_braces;
    if (braces.source == NULL)
        return NOTATION_PLAIN;
    if (clues.run.source != NULL
            ? clues.plain.source == NULL
            : !has_backslash && (clues.bas2tap.source != NULL || defines_graphics(text)))
        return NOTATION_BAS2TAP;
    diag_error(diag, braces,
               "'%.*s' may be a bas2tap escape, or may stand for itself; say which with --notation "
               "bas2tap or plain, or a #!notation row",
               (int)braces.len, span_text(braces));
    return NOTATION_PLAIN;
}
