#include "zxtap/listing/notation.h"

#include <string.h>

#include "zxtap/basic/foreign.h"
#include "zxtap/listing/entry.h"

const char *const zxtap_notations[] = { "plain", "bas2tap", "basin", NULL };

/* The first sign of each kind; one with no source was not seen. */
struct signs {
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

static size_t read_backslash(struct signs *signs, const struct text *text, size_t at, size_t end)
{
    struct foreign_codes foreign;
    struct spectrum_codes plain;
    /* It joins two rows, or is half of an escape that was cut at a column. */
    if (at + 1 == end)
        note(&signs->backslash, text, at, 1);
    size_t size = spectrum_read_one(text_chars(text) + at, end - at, &plain);
    if (size > 0) {
        note(&signs->backslash, text, at, size);
        if (text_chars(text)[at + 1] == '{')
            note(&signs->plain, text, at, size);
        return size;
    }
    size = basin_escape(text_chars(text) + at, end - at, &foreign);
    if (size > 0)
        note(&signs->basin, text, at, size);
    return size > 0 ? size : 1 + (text_chars(text)[at + 1] == '{');
}

static size_t read_brace(struct signs *signs, const struct text *text, size_t at, size_t end)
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
        note(&signs->run, text, at, 2 * size);
    note(could_be_text ? &signs->maybe_braces : &signs->bas2tap, text, at, size);
    return size;
}

/* Only the rows that hold a backslash or a brace are read. */
static struct signs find_signs(const struct text *text, struct span basin_row)
{
    struct signs signs = { 0 };
    for (size_t special = strcspn(text_chars(text), "\\{"); special < text_len(text);) {
        size_t row = special;
        while (row > 0 && text_chars(text)[row - 1] != '\n')
            row--;
        struct entry entry = entry_read(text_chars(text), text_len(text), row);
        for (; special < entry.end; special += strcspn(text_chars(text) + special, "\\{")) {
            if (entry.kind == ENTRY_NOTHING)
                special++;
            else if (text_chars(text)[special] == '\\')
                special += read_backslash(&signs, text, special, entry.end);
            else
                special += read_brace(&signs, text, special, entry.end);
        }
    }
    if (basin_row.source != NULL &&
        (signs.basin.source == NULL || basin_row.start < signs.basin.start))
        signs.basin = basin_row;
    return signs;
}

/* A program that draws its own characters means them when it writes {A}. */
static bool defines_graphics(const struct text *text)
{
    return strstr(text_chars(text), "USR \"") != NULL || strstr(text_chars(text), "USR\"") != NULL;
}

enum notation notation_detect(const struct text *text, struct span basin_row, struct diag *diag)
{
    struct signs signs = find_signs(text, basin_row);
    if (signs.basin.source != NULL) {
        if (signs.plain.source != NULL) {
            diag_warn(diag, W_NOTATION, signs.plain,
                      "this is a zmakebas escape in a listing that looks like BASin's; both are "
                      "read, and --notation basin or plain settles it");
            diag_note(diag, signs.basin, "this is BASin's");
        }
        return NOTATION_BASIN;
    }
    bool has_backslash = signs.backslash.source != NULL;
    struct span braces = signs.bas2tap.source != NULL ? signs.bas2tap : signs.maybe_braces;
    if (braces.source == NULL)
        return NOTATION_PLAIN;
    if (signs.run.source != NULL
            ? signs.plain.source == NULL
            : !has_backslash && (signs.bas2tap.source != NULL || defines_graphics(text)))
        return NOTATION_BAS2TAP;
    diag_error(diag, braces,
               "'%.*s' may be a bas2tap escape, or may stand for itself; say which with --notation "
               "bas2tap or plain, or a #!notation row",
               (int)braces.len, span_text(braces));
    return NOTATION_PLAIN;
}
