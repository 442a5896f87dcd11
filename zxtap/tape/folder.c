/*
 * Takes a tape apart into files, and puts it together again. The manifest, tape.txt, has a row for
 * each part, of the form KIND [FILE] [KEY=VALUE]...
 *
 *     program 01-chess.bas
 *     code 02-title.scr name="title" address=16384
 *     block 03.bin flag=255 check=7
 *
 * A part is written in the most readable form that gives its bytes back, so even a damaged tape is
 * rebuilt exactly. Fields that have their usual values are left out.
 */
#include <string.h>

#include "common/base/path.h"
#include "common/media/tape_recording.h"
#include "zxtap/detokenize/detokenize.h"
#include "zxtap/intake/intake.h"
#include "zxtap/tape/files.h"

struct extractor {
    struct arena *arena;
    struct diag *diag;
    const char *name;
    struct bytes file;
    struct tape tape;
    struct buf manifest;
    struct zxtap_parts *parts;
};

/* Only letters and digits of the tape's name are used, so it cannot lead out of the folder. */
static const char *part_name(struct extractor *x, const struct tape_header *header,
                             const char *ending)
{
    char stem[TAPE_NAME_SIZE + 2] = "";
    size_t len = 0;
    for (size_t i = 0; header != NULL && i < TAPE_NAME_SIZE; i++) {
        if (!is_alnum(header->name[i]))
            continue;
        if (len == 0)
            stem[len++] = '-';
        stem[len++] = (char)header->name[i];
    }
    return arena_printf(x->arena, "%02zu%s%s", x->parts->count + 1, stem, ending);
}

static void keep_part(struct extractor *x, const char *name, struct bytes contents)
{
    contents.data = arena_copy(x->arena, contents.data, contents.len);
    VEC_PUSH(x->parts, (struct zxtap_part){ name, contents });
}

/* Keeps a part, and starts its row of the manifest. */
static void extract_part(struct extractor *x, const char *kind, const char *name,
                         struct bytes contents)
{
    buf_printf(&x->manifest, "%s %s", kind, name);
    keep_part(x, name, contents);
}

static void add_pause(struct extractor *x, const char *key, const struct tape_block *block)
{
    if (x->tape.format == TAPE_TZX && get_le16(block->body.data) != TZX_USUAL_PAUSE_MS)
        buf_printf(&x->manifest, " %s=%u", key, get_le16(block->body.data));
}

static void add_header_fields(struct extractor *x, const struct tape_header *header,
                              const char *param1_key, unsigned usual_param1)
{
    buf_add_str(&x->manifest, " name=");
    zxtap_spell_padded(&x->manifest, (struct bytes){ header->name, TAPE_NAME_SIZE });
    if (header->param1 != usual_param1)
        buf_printf(&x->manifest, " %s=%u", param1_key, header->param1);
    if (header->param2 != UNUSED_PARAMETER)
        buf_printf(&x->manifest, " param2=%u", header->param2);
}

static void extract_file(struct extractor *x, const struct tape_file *file)
{
    const struct tape_header *header = &file->header;
    struct buf text = { 0 };
    if (header->type == TAPE_PROGRAM) {
        zxtap_list_program(&text, header, file->contents, UNSET);
        extract_part(x, "program", part_name(x, header, ".bas"), buf_bytes(&text));
    } else if (header->type < TAPE_CODE && zxtap_spell_array_file(file, &text)) {
        extract_part(x, "data", part_name(x, header, ".txt"), buf_bytes(&text));
        add_header_fields(x, header, "param1", zxtap_array_first_byte(header) << 8);
    } else {
        bool is_screen = header->param1 == SCREEN_ADDRESS && header->length == SCREEN_SIZE;
        extract_part(x, "code", part_name(x, header, is_screen ? ".scr" : ".bin"), file->contents);
        add_header_fields(x, header, "address", UINT16_MAX + 1U);
        if (header->type != TAPE_CODE)
            buf_printf(&x->manifest, " type=%u", header->type);
    }
    buf_free(&text);
}

static bool is_intact(const struct tape_block *block)
{
    return block->id == TZX_STANDARD && block->data.len >= 2 && tape_parity(block->data) == 0;
}

static void extract_block(struct extractor *x, size_t index)
{
    const struct tape_block *block = &x->tape.blocks.items[index];
    struct bytes data = block->data;
    if (block->id == TZX_STANDARD && !is_intact(block))
        diag_file_warn(x->diag, W_DAMAGED_TAPE, x->name, "block %zu: %s", block->number,
                       zxtap_block_fault(x->arena, block));
    if (block->id != TZX_STANDARD || data.len < 2) {
        size_t size = (size_t)(block->body.data - x->file.data) + block->body.len - block->offset;
        extract_part(x, "raw", part_name(x, NULL, ".raw"),
                     (struct bytes){ x->file.data + block->offset, size });
        buf_printf(&x->manifest, "  # %s", tzx_block_name(block->id));
        return;
    }
    extract_part(x, "block", part_name(x, NULL, ".bin"),
                 (struct bytes){ data.data + 1, data.len - 2 });
    buf_printf(&x->manifest, " flag=%u", data.data[0]);
    if (!is_intact(block))
        buf_printf(&x->manifest, " check=%u", data.data[data.len - 1]);
    add_pause(x, "pause", block);
}

/* The tape is built again from its pulses, so what is heard in them is only for reading. */
static void extract_heard(struct extractor *x, size_t index)
{
    const struct tape_block *block = &x->tape.blocks.items[index];
    size_t next = zxtap_next_data_block(&x->tape, index);
    struct tape_file file;
    if (block->fault != NULL)
        diag_file_warn(x->diag, W_DAMAGED_TAPE, x->name, "block %zu: %s", block->number,
                       block->fault);
    if (block->fault != NULL || !tape_header_read(block->data, &file.header) ||
        zxtap_find_file(x->arena, &x->tape, index, &file) != NULL ||
        zxtap_block_fault(x->arena, &x->tape.blocks.items[next]) != NULL)
        return;
    buf_add_str(&x->manifest, "# Heard in the pulses, and not used in building: ");
    extract_file(x, &file);
    buf_add_byte(&x->manifest, '\n');
}

static void extract_blocks(struct extractor *x)
{
    const struct tape_block *blocks = x->tape.blocks.items;
    for (size_t i = 0; i < x->tape.blocks.count; i++) {
        struct tape_file file;
        if (blocks[i].heard != NULL) {
            extract_heard(x, i);
            continue;
        }
        if (i + 1 < x->tape.blocks.count && is_intact(&blocks[i]) && is_intact(&blocks[i + 1]) &&
            tape_header_read(blocks[i].data, &file.header) &&
            zxtap_find_file(x->arena, &x->tape, i, &file) == NULL) {
            extract_file(x, &file);
            add_pause(x, "header-pause", &blocks[i]);
            add_pause(x, "pause", &blocks[++i]);
        } else {
            extract_block(x, i);
        }
        buf_add_byte(&x->manifest, '\n');
    }
}

bool zxtap_extract(const char *name, struct bytes file, struct zxtap_parts *parts,
                   struct arena *arena, struct diag *diag)
{
    struct extractor x = { arena, diag, name, file, .parts = parts };
    struct diag silent = { 0 };
    if (!tape_read(&x.tape, name, file, &silent) && x.tape.blocks.count == 0) {
        /* Damage is kept in silence, but a file with no block at all is read again for its error.
         */
        tape_free(&x.tape);
        tape_read(&x.tape, name, file, diag);
        tape_free(&x.tape);
        return false;
    }
    tape_hear_pulses(&x.tape);
    buf_add_str(&x.manifest, "# The parts of a tape, in order. zxtap FOLDER puts them together.\n");
    if (x.tape.format == TAPE_TZX)
        buf_printf(&x.manifest, "tzx major=%u minor=%u\n", file.data[TZX_SIGNATURE_SIZE],
                   file.data[TZX_SIGNATURE_SIZE + 1]);
    extract_blocks(&x);
    if (x.tape.rest.len > 0) {
        diag_file_warn(diag, W_DAMAGED_TAPE, name, "%s; those bytes are kept as they are",
                       x.tape.rest_fault != NULL ? x.tape.rest_fault
                                                 : "the tape has too many blocks");
        extract_part(&x, "raw", part_name(&x, NULL, ".raw"), x.tape.rest);
        buf_add_str(&x.manifest, "  # not a whole block\n");
    }
    keep_part(&x, ZXTAP_MANIFEST, buf_bytes(&x.manifest));
    buf_free(&x.manifest);
    tape_free(&x.tape);
    return true;
}

/* The way back, from the manifest to the tape. */

enum part_kind {
    KIND_TZX,
    KIND_PROGRAM,
    KIND_CODE,
    KIND_DATA,
    KIND_BLOCK,
    KIND_RAW,
};

static const char *const kind_names[] = { "tzx", "program", "code", "data", "block", "raw", NULL };

enum manifest_key {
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

struct manifest_row {
    struct span span;
    enum part_kind kind;
    const char *path;
    long values[KEY_NAME]; /* or UNSET */
    bool has_name;
    uint8_t name[TAPE_NAME_SIZE];
};

struct tape_assembler {
    struct build *build;
    struct buf *out;
    bool is_tzx;
};

/* The next word of a row, with spaces only inside quotes. Empty at the end or at a comment. */
static struct span next_word(struct span *row)
{
    const char *text = span_text(*row);
    uint32_t start = (uint32_t)listing_skip_blanks(text, 0, row->len);
    uint32_t end = start;
    for (bool quoted = false;
         end < row->len && text[start] != '#' && (quoted || !is_blank(text[end])); end++)
        quoted ^= text[end] == '"';
    struct span word = { row->source, row->start + start, end - start };
    *row = (struct span){ row->source, row->start + end, row->len - end };
    return word;
}

static bool read_field(struct manifest_row *part, struct span word, struct diag *diag)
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
        part->has_name = zxtap_read_name(equals + 1, len, part->name, word, diag);
        return part->has_name;
    }
    long most = key < KEY_ADDRESS ? UINT8_MAX : UINT16_MAX;
    long *value = &part->values[key];
    bool ok = parse_number(equals + 1, len, value) && *value <= most;
    if (!ok)
        diag_error(diag, word, "%s takes a number from 0 to %ld", key_names[key], most);
    return ok;
}

static bool read_path(struct build *build, struct manifest_row *part, struct span word)
{
    const char *text = span_text(word);
    bool quoted = word.len > 2 && text[0] == '"' && text[word.len - 1] == '"';
    if (word.len == 0) {
        diag_error(build->diag, word, "expected the name of a file");
        return false;
    }
    const char *name = arena_copy(build->arena, text + quoted, word.len - 2U * quoted);
    part->path = path_beside(build->arena, word.source->name, name);
    return true;
}

/* False for a row with nothing in it, or with an error. */
static bool read_part(struct build *build, struct span row, struct manifest_row *part)
{
    *part = (struct manifest_row){ .span = next_word(&row) };
    for (size_t i = 0; i < COUNT_OF(part->values); i++)
        part->values[i] = UNSET;
    int kind = choice_find(kind_names, span_text(part->span), part->span.len);
    if (kind < 0 && part->span.len > 0)
        diag_error(build->diag, part->span, "expected %s", choice_list(build->arena, kind_names));
    if (kind < 0)
        return false;
    part->kind = (enum part_kind)kind;
    bool ok = kind == KIND_TZX || read_path(build, part, next_word(&row));
    for (struct span word; (word = next_word(&row)).len > 0;)
        ok = read_field(part, word, build->diag) && ok;
    return ok;
}

static unsigned value_or(const struct manifest_row *part, enum manifest_key key, unsigned usual)
{
    return part->values[key] != UNSET ? (unsigned)part->values[key] : usual;
}

/* In a TZX, a standard block is its id and pause, and then the same as in a TAP. */
static void start_block(struct tape_assembler *a, const struct manifest_row *part,
                        enum manifest_key pause)
{
    if (a->is_tzx) {
        buf_add_byte(a->out, TZX_STANDARD);
        buf_add_le16(a->out, value_or(part, pause, TZX_USUAL_PAUSE_MS));
    }
}

static void add_file(struct tape_assembler *a, const struct manifest_row *part,
                     struct tape_file file)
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

static void add_programs(struct tape_assembler *a, const struct manifest_row *part)
{
    struct build_request request = { .name = part->path };
    struct build build = *a->build;
    struct buf tap = { 0 };
    build.request = &request;
    const struct source *source = build_read_text(&build, part->path);
    if (source != NULL)
        zxtap_add_programs(&build, source, &zxtap_defaults, NULL, &tap);
    for (size_t at = 0, count = 0, size; at < tap.len; at += size, count++) {
        size = 2U + get_le16(tap.data + at);
        start_block(a, part, count % 2 == 0 ? KEY_HEADER_PAUSE : KEY_PAUSE);
        buf_add(a->out, tap.data + at, size);
    }
    buf_free(&tap);
}

static bool read_code(struct tape_assembler *a, const struct manifest_row *part,
                      struct tape_file *file)
{
    return build_read(a->build, part->path, &file->contents) &&
           zxtap_add_code_header(a->build, part->path, 0, file);
}

static void add_block(struct tape_assembler *a, const struct manifest_row *part)
{
    struct tape_file file;
    if (!read_code(a, part, &file))
        return;
    start_block(a, part, KEY_PAUSE);
    tap_add_block(a->out, (uint8_t)value_or(part, KEY_FLAG, TAPE_FLAG_DATA), file.contents);
    uint8_t *check = &a->out->data[a->out->len - 1];
    *check = (uint8_t)value_or(part, KEY_CHECK, *check);
}

static void add_part(struct tape_assembler *a, const struct manifest_row *part)
{
    struct tape_file file;
    switch (part->kind) {
    case KIND_TZX:
        if (a->out->len > 0)
            diag_error(a->build->diag, part->span, "'tzx' can only be the first row");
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
            diag_error(a->build->diag, part->span, "'code' needs address=N");
        else if (read_code(a, part, &file))
            add_file(a, part, file);
        break;
    case KIND_DATA:
        if (zxtap_read_array_file(a->build, part->path, &file))
            add_file(a, part, file);
        break;
    case KIND_BLOCK:
        add_block(a, part);
        break;
    case KIND_RAW:
        if (build_read(a->build, part->path, &file.contents))
            buf_add(a->out, file.contents.data, file.contents.len);
        break;
    }
}

bool zxtap_assemble(const struct build_request *request, const struct file_reader *reader,
                    struct build_result *result)
{
    struct build build = build_start(request, reader, result);
    const struct source *source = build_decode(&build);
    struct tape_assembler a = { &build, &result->media, false };
    for (uint32_t row = 1; source != NULL && row <= source->row_count; row++) {
        struct manifest_row part;
        if (read_part(&build, source_row(source, row), &part))
            add_part(&a, &part);
        if (a.out->len > FILE_SIZE_LIMIT) {
            diag_error(build.diag, part.span, "the tape is over the limit of %u MiB",
                       FILE_SIZE_LIMIT >> 20);
            break;
        }
    }
    if (a.out->len == 0 && build.diag->errors == 0)
        diag_file_error(build.diag, STATUS_BAD_INPUT, request->name, "it names no parts");
    return build_finish(&build);
}
