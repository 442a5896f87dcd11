/* Reads a folder's manifest: rows of KIND [FILE] [KEY=VALUE]... */
#include <string.h>

#include "common/base/path.h"
#include "common/host/file.h"
#include "common/host/output.h"
#include "common/media/tape.h"
#include "zxtap/commands/folder.h"
#include "zxtap/intake/load.h"
#include "zxtap/listing/entry.h"
#include "zxtap/listing/variables.h"
#include "zxtap/tape/files.h"

enum kind {
    KIND_TZX,
    KIND_PROGRAM,
    KIND_CODE,
    KIND_DATA,
    KIND_BLOCK,
    KIND_RAW,
};

static const char *const kind_names[] = { "tzx", "program", "code", "data", "block", "raw", NULL };

enum key {
    KEY_MAJOR,
    KEY_MINOR,
    KEY_TYPE,
    KEY_FLAG,
    KEY_CHECK,
    KEY_ADDRESS, /* from here on, two bytes */
    KEY_PARAM1,
    KEY_PARAM2,
    KEY_HEADER_PAUSE,
    KEY_PAUSE,
    KEY_NAME,
};

static const char *const key_names[] = { "major",        "minor",   "type",   "flag",
                                         "check",        "address", "param1", "param2",
                                         "header-pause", "pause",   "name",   NULL };

#define PAUSE_KEYS (1U << KEY_HEADER_PAUSE | 1U << KEY_PAUSE)

static const unsigned keys_of_kind[] = {
    [KIND_TZX] = 1U << KEY_MAJOR | 1U << KEY_MINOR,
    [KIND_PROGRAM] = PAUSE_KEYS,
    [KIND_CODE] =
        1U << KEY_NAME | 1U << KEY_ADDRESS | 1U << KEY_PARAM2 | 1U << KEY_TYPE | PAUSE_KEYS,
    [KIND_DATA] = 1U << KEY_NAME | 1U << KEY_PARAM1 | 1U << KEY_PARAM2 | PAUSE_KEYS,
    [KIND_BLOCK] = 1U << KEY_FLAG | 1U << KEY_CHECK | 1U << KEY_PAUSE,
    [KIND_RAW] = 0,
};

struct part {
    struct span span;
    enum kind kind;
    const char *path;
    long values[KEY_NAME]; /* or UNSET */
    bool has_name;
    uint8_t name[TAPE_NAME_SIZE];
};

struct assembler {
    struct tool *tool;
    struct buf *out;
    bool is_tzx;
};

/* The next word of a row, with spaces only inside quotes. Empty at the end or at a comment. */
static struct span next_word(struct span *row)
{
    const char *text = span_text(*row);
    uint32_t start = (uint32_t)skip_gaps(text, 0, row->len);
    uint32_t end = start;
    for (bool quoted = false;
         end < row->len && text[start] != '#' && (quoted || !is_blank(text[end])); end++)
        quoted ^= text[end] == '"';
    struct span word = { row->source, row->start + start, end - start };
    *row = (struct span){ row->source, row->start + end, row->len - end };
    return word;
}

static bool read_field(struct part *part, struct span word, struct diag *diag)
{
    const char *text = span_text(word);
    const char *equals = memchr(text, '=', word.len);
    int key = equals != NULL ? choice_find(key_names, text, (size_t)(equals - text)) : -1;
    if (key < 0 || (keys_of_kind[part->kind] & 1U << key) == 0) {
        diag_error(diag, word, "'%s' takes no such field", kind_names[part->kind]);
        return false;
    }
    size_t len = word.len - (size_t)(equals + 1 - text);
    if (key == KEY_NAME) {
        part->has_name = quoted_name_read(equals + 1, len, part->name, word, diag);
        return part->has_name;
    }
    long most = key < KEY_ADDRESS ? UINT8_MAX : UINT16_MAX;
    long *value = &part->values[key];
    bool ok = parse_number(equals + 1, len, value) && *value <= most;
    if (!ok)
        diag_error(diag, word, "%s takes a number from 0 to %ld", key_names[key], most);
    return ok;
}

static bool read_path(struct tool *tool, struct part *part, struct span word)
{
    const char *text = span_text(word);
    bool quoted = word.len > 2 && text[0] == '"' && text[word.len - 1] == '"';
    if (word.len == 0) {
        diag_error(&tool->diag, word, "expected the name of a file");
        return false;
    }
    const char *name = arena_copy(&tool->arena, text + quoted, word.len - 2U * quoted);
    part->path = path_beside(&tool->arena, word.source->name, name);
    return true;
}

/* False for a row with nothing in it, or with an error. */
static bool read_part(struct tool *tool, struct span row, struct part *part)
{
    *part = (struct part){ .span = next_word(&row) };
    for (size_t i = 0; i < COUNT_OF(part->values); i++)
        part->values[i] = UNSET;
    int kind = choice_find(kind_names, span_text(part->span), part->span.len);
    if (kind < 0 && part->span.len > 0)
        diag_error(&tool->diag, part->span, "expected %s", choice_list(&tool->arena, kind_names));
    if (kind < 0)
        return false;
    part->kind = (enum kind)kind;
    bool ok = kind == KIND_TZX || read_path(tool, part, next_word(&row));
    for (struct span word; (word = next_word(&row)).len > 0;)
        ok = read_field(part, word, &tool->diag) && ok;
    return ok;
}

static unsigned value_or(const struct part *part, enum key key, unsigned usual)
{
    return part->values[key] != UNSET ? (unsigned)part->values[key] : usual;
}

/* In a TZX, a standard block is its id and pause, and then the same as in a TAP. */
static void start_block(struct assembler *a, const struct part *part, enum key pause)
{
    if (a->is_tzx) {
        buf_add_byte(a->out, TZX_STANDARD);
        buf_add_le16(a->out, value_or(part, pause, TZX_USUAL_PAUSE_MS));
    }
}

static void add_file(struct assembler *a, const struct part *part, struct tape_file file)
{
    struct tape_header *header = &file.header;
    if (part->has_name)
        memcpy(header->name, part->name, TAPE_NAME_SIZE);
    header->type = (uint8_t)value_or(part, KEY_TYPE, header->type);
    header->param1 =
        (uint16_t)value_or(part, KEY_ADDRESS, value_or(part, KEY_PARAM1, header->param1));
    header->param2 = (uint16_t)value_or(part, KEY_PARAM2, header->param2);
    start_block(a, part, KEY_HEADER_PAUSE);
    tap_add_header(a->out, header);
    start_block(a, part, KEY_PAUSE);
    tap_add_block(a->out, TAPE_FLAG_DATA, file.contents);
}

static void add_programs(struct assembler *a, const struct part *part)
{
    struct build_request request = { part->path, .silenced = a->tool->diag.silenced,
                                     .warnings_are_errors = a->tool->diag.warnings_are_errors };
    struct build_result result;
    struct build build = build_start(&request, &a->tool->reader, &result);
    const struct source *source = build_read_text(&build, part->path);
    struct programs programs = { 0 };
    if (source != NULL && listing_load(&build, source, &zxtap_defaults, &programs, NULL)) {
        for (size_t i = 0; i < programs.count; i++)
            add_file(a, part,
                     (struct tape_file){ programs.items[i].header,
                                         buf_bytes(&programs.items[i].bytes) });
    }
    intake_take_result(a->tool, &(struct intake_options){ 0 }, &result);
    programs_free(&programs);
    build_result_free(&result);
}

static void add_block(struct assembler *a, const struct part *part)
{
    struct build build = tool_as_build(a->tool);
    struct tape_file file;
    if (!tape_file_from_code(&build, part->path, 0, &file))
        return;
    start_block(a, part, KEY_PAUSE);
    tap_add_block(a->out, (uint8_t)value_or(part, KEY_FLAG, TAPE_FLAG_DATA), file.contents);
    uint8_t *check = &a->out->data[a->out->len - 1];
    *check = (uint8_t)value_or(part, KEY_CHECK, *check);
}

static void add_part(struct assembler *a, const struct part *part)
{
    struct build build = tool_as_build(a->tool);
    struct tape_file file;
    switch (part->kind) {
    case KIND_TZX:
        if (a->out->len > 0)
            diag_error(&a->tool->diag, part->span, "'tzx' can only be the first row");
        a->is_tzx = true;
        tzx_add_header(a->out, (uint8_t)value_or(part, KEY_MAJOR, TZX_MAJOR),
                       (uint8_t)value_or(part, KEY_MINOR, TZX_MINOR));
        break;
    case KIND_PROGRAM:
        add_programs(a, part);
        break;
    case KIND_CODE:
        /* Real tapes hold code that wraps past the end of memory, so the address is not judged. */
        if (part->values[KEY_ADDRESS] == UNSET)
            diag_error(&a->tool->diag, part->span, "'code' needs address=N");
        else if (tape_file_from_code(&build, part->path, 0, &file))
            add_file(a, part, file);
        break;
    case KIND_DATA:
        if (tape_file_from_array(&build, part->path, &file))
            add_file(a, part, file);
        break;
    case KIND_BLOCK:
        add_block(a, part);
        break;
    case KIND_RAW:
        if (tool_read(a->tool, part->path, &file.contents))
            buf_add(a->out, file.contents.data, file.contents.len);
        break;
    }
}

bool folder_build(struct tool *tool, const char *folder, struct buf *out)
{
    const struct source *source =
        tool_read_text(tool, path_join(&tool->arena, folder, MANIFEST_NAME));
    struct assembler a = { tool, out, false };
    for (uint32_t row = 1; source != NULL && row <= source->row_count; row++) {
        struct part part;
        if (read_part(tool, source_row(source, row), &part))
            add_part(&a, &part);
        if (out->len > FILE_SIZE_LIMIT) {
            diag_error(&tool->diag, part.span, "the tape is over the limit of %u MiB",
                       FILE_SIZE_LIMIT >> 20);
            break;
        }
    }
    if (source != NULL && out->len == 0 && tool->diag.errors == 0)
        diag_file_error(&tool->diag, STATUS_BAD_INPUT, source->name, "it names no parts");
    return tool->diag.errors == 0;
}
