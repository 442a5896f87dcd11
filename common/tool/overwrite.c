#include "common/tool/overwrite.h"

#include <regex.h>
#include <string.h>
#include <zlib.h>

#include "common/base/file.h"
#include "common/base/path.h"
#include "common/media/kind.h"

#define MARK_NAME "user.typein"
#define MARK_SIZE 32

/* How much of a text is searched for the rows of a listing. */
#define SEARCHED_SIZE (256U << 10)

static void make_mark(char mark[MARK_SIZE], enum file_role role, struct bytes contents)
{
    snprintf(mark, MARK_SIZE, "%s %08lX", role == FILE_EDITABLE ? "editable" : "generated",
             crc32(0, contents.data, (uInt)contents.len));
}

static bool is_untouched(const char *path, enum file_role role, struct bytes old)
{
    char found[MARK_SIZE];
    char wanted[MARK_SIZE];
    make_mark(wanted, role, old);
    return file_get_attribute(path, MARK_NAME, found, sizeof found) && strcmp(found, wanted) == 0;
}

/* The endings of media and reports. Nobody keeps other work under them, so they go unread. */
static bool has_generated_ending(const char *path)
{
    static const char *const endings[] = { ".o",    ".80",     ".tap", ".tzx", ".xex",
                                           ".atr",  ".xfd",    ".map", ".d",   ".xml",
                                           ".json", ".screen", NULL };
    return path_has_any_ending(path, endings);
}

/* For a text whose name says nothing: what its rows show it to be, or NULL. */
static const char *kind_of_text(struct bytes text)
{
    static const struct {
        const char *row, *kind;
    } signs[] = {
        { "^(expect|press|type) ", "a script" },
        { "^[ \t]*([0-9]{1,4} ?)?(REM|PRINT|LET|FOR|IF|GO ?TO|GO ?SUB|INPUT|POKE|DIM|CLS|CLEAR|"
          "LOAD|RANDOMI[SZ]E|DATA|BORDER)([^A-Z]|$)|^[ \t]*(PROC|MODULE|(BYTE|CARD|INT) FUNC)[ \t]",
          "a listing" },
        { "^- .*\n\\+", "an errata file" },
    };
    struct buf start = { 0 };
    for (size_t i = 0; i < MIN(text.len, SEARCHED_SIZE); i++) {
        uint8_t byte = text.data[i];
        /* Dropping zeros makes UTF-16 readable; 0x9B ends the Atari's lines. */
        if (byte != 0)
            buf_add_byte(&start, byte == '\r' || byte == 0x9B ? '\n' : byte);
    }
    const char *kind = NULL;
    for (size_t i = 0; i < COUNT_OF(signs) && kind == NULL; i++) {
        regex_t pattern;
        if (regcomp(&pattern, signs[i].row, REG_EXTENDED | REG_ICASE | REG_NEWLINE | REG_NOSUB) !=
            0)
            continue;
        if (regexec(&pattern, buf_str(&start), 0, NULL, 0) == 0)
            kind = signs[i].kind;
        regfree(&pattern);
    }
    buf_free(&start);
    return kind;
}

static bool have_same_bytes(struct bytes a, struct bytes b, size_t start, size_t end)
{
    return a.len >= end && b.len >= end && memcmp(a.data + start, b.data + start, end - start) == 0;
}

/*
 * Pictures and sound are both written and brought by the user. An earlier output has the format of
 * the new one, which a scan or a digitised cassette hardly has: a PNG's or a GIF's width, and a
 * WAV's rate and sample size.
 */
static bool has_same_format(struct bytes old, struct bytes new)
{
    const char *start = (const char *)old.data;
    if (has_prefix(start, old.len, "RIFF"))
        return have_same_bytes(old, new, 8, 40);
    return have_same_bytes(old, new, 0, has_prefix(start, old.len, "GIF8") ? 8 : 20);
}

static const char *generated_would_lose(const char *path, struct bytes old, struct bytes new)
{
    if (kind_is_picture(old) || kind_is_sound(old)) {
        if (has_same_format(old, new))
            return NULL;
        return kind_is_sound(old) ? "a recording" : "a scan or another picture";
    }
    return kind_by_source_ending(path) != NULL ? kind_by_source_ending(path) : kind_of_text(old);
}

const char *overwrite_would_lose(const char *path, enum file_role role, struct bytes contents)
{
    if ((role == FILE_GENERATED && has_generated_ending(path)) || path_is_standard(path) ||
        !file_is_regular(path) || file_is_standard_stream(path))
        return NULL;
    struct buf file = { 0 };
    struct diag quiet = { 0 };
    struct bytes old;
    bool is_large = file_map_large(path, &old);
    if (!is_large)
        old = file_read(path, &file, &quiet) ? buf_bytes(&file) : (struct bytes){ 0 };
    const char *lost = NULL;
    if (old.len > 0 && !is_untouched(path, role, old) &&
        !(old.len == contents.len && have_same_bytes(old, contents, 0, old.len)))
        lost = role == FILE_EDITABLE ? "someone's work" : generated_would_lose(path, old, contents);
    if (is_large)
        file_unmap(old);
    buf_free(&file);
    return lost;
}

void overwrite_mark(const char *path, enum file_role role, struct bytes contents)
{
    if ((role == FILE_GENERATED && has_generated_ending(path)) || path_is_standard(path) ||
        file_is_standard_stream(path))
        return;
    char mark[MARK_SIZE];
    make_mark(mark, role, contents);
    file_set_attribute(path, MARK_NAME, mark);
}
