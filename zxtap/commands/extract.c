/* Takes a tape apart into a folder, and writes the manifest. */
#include "common/base/path.h"
#include "common/host/file.h"
#include "common/media/tape.h"
#include "common/media/tape_recording.h"
#include "zxtap/commands/folder.h"
#include "zxtap/commands/inspect.h"
#include "zxtap/list/lister.h"
#include "zxtap/list/spell.h"
#include "zxtap/tape/files.h"

struct part {
    const char *path;
    struct bytes contents;
};

struct extractor {
    struct tool *tool;
    const char *name, *folder;
    struct bytes file;
    struct tape tape;
    struct buf manifest;
    VEC(struct part) parts;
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
    return arena_printf(&x->tool->arena, "%02zu%s%s", x->parts.count + 1, stem, ending);
}

static void plan_file(struct extractor *x, const char *name, struct bytes contents)
{
    struct arena *arena = &x->tool->arena;
    VEC_PUSH(&x->parts,
             (struct part){ path_join(arena, x->folder, name),
                            { arena_copy(arena, contents.data, contents.len), contents.len } });
}

/* The user named the folder and not its files, so a link among them must not lead elsewhere. */
static bool may_write(struct tool *tool, const struct part *part)
{
    if (!file_is_link(part->path) && (!file_exists(part->path) || file_is_regular(part->path)))
        return tool_may_write(tool, part->path, FILE_EDITABLE, part->contents);
    diag_file_error(&tool->diag, STATUS_BAD_INPUT, part->path, "%s is in the way",
                    file_is_link(part->path) ? "a symbolic link" : "a folder, a device or a pipe");
    return false;
}

/* All or nothing, so that the folder never holds parts of two tapes under one manifest. */
static void write_parts(struct extractor *x)
{
    bool ok = x->tool->diag.errors == 0;
    for (size_t i = 0; i < x->parts.count; i++)
        ok = may_write(x->tool, &x->parts.items[i]) && ok;
    ok = ok && file_make_folder(x->folder, &x->tool->diag);
    for (size_t i = 0; ok && i < x->parts.count; i++)
        ok = tool_write_editable(x->tool, x->parts.items[i].path, x->parts.items[i].contents);
}

/* Plans a part, and starts its row of the manifest. */
static void add_part(struct extractor *x, const char *kind, const char *name, struct bytes contents)
{
    buf_printf(&x->manifest, "%s %s", kind, name);
    plan_file(x, name, contents);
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
    spell_padded(&x->manifest, (struct bytes){ header->name, TAPE_NAME_SIZE });
    if (header->param1 != usual_param1)
        buf_printf(&x->manifest, " %s=%u", param1_key, header->param1);
    if (header->param2 != UNUSED_PARAMETER)
        buf_printf(&x->manifest, " param2=%u", header->param2);
}

static void add_file(struct extractor *x, const struct tape_file *file)
{
    const struct tape_header *header = &file->header;
    struct buf text = { 0 };
    if (header->type == TAPE_PROGRAM) {
        list_program(&text, header, file->contents, UNSET);
        add_part(x, "program", part_name(x, header, ".bas"), buf_bytes(&text));
    } else if (header->type < TAPE_CODE && tape_file_spell_array(file, &text)) {
        add_part(x, "data", part_name(x, header, ".txt"), buf_bytes(&text));
        add_header_fields(x, header, "param1", array_first_byte(header) << 8);
    } else {
        bool is_screen = header->param1 == SCREEN_ADDRESS && header->length == SCREEN_SIZE;
        add_part(x, "code", part_name(x, header, is_screen ? ".scr" : ".bin"), file->contents);
        add_header_fields(x, header, "address", UINT16_MAX + 1U);
        if (header->type != TAPE_CODE)
            buf_printf(&x->manifest, " type=%u", header->type);
    }
    buf_free(&text);
}

static bool is_sound(const struct tape_block *block)
{
    return block->id == TZX_STANDARD && block->data.len >= 2 && tape_parity(block->data) == 0;
}

static void add_block(struct extractor *x, size_t index)
{
    const struct tape_block *block = &x->tape.blocks.items[index];
    struct bytes data = block->data;
    if (block->id == TZX_STANDARD && !is_sound(block))
        diag_file_warn(&x->tool->diag, W_DAMAGED_TAPE, x->name, "block %zu: %s", block->number,
                       block_fault(&x->tool->arena, block));
    if (block->id != TZX_STANDARD || data.len < 2) {
        size_t size = (size_t)(block->body.data - x->file.data) + block->body.len - block->offset;
        add_part(x, "raw", part_name(x, NULL, ".raw"),
                 (struct bytes){ x->file.data + block->offset, size });
        buf_printf(&x->manifest, "  # %s", tzx_block_name(block->id));
        return;
    }
    add_part(x, "block", part_name(x, NULL, ".bin"), (struct bytes){ data.data + 1, data.len - 2 });
    buf_printf(&x->manifest, " flag=%u", data.data[0]);
    if (!is_sound(block))
        buf_printf(&x->manifest, " check=%u", data.data[data.len - 1]);
    add_pause(x, "pause", block);
}

/* The tape is built again from its pulses, so what is heard in them is only for reading. */
static void add_heard(struct extractor *x, size_t index)
{
    const struct tape_block *block = &x->tape.blocks.items[index];
    size_t next = next_data_block(&x->tape, index);
    struct tape_file file;
    if (block->fault != NULL)
        diag_file_warn(&x->tool->diag, W_DAMAGED_TAPE, x->name, "block %zu: %s", block->number,
                       block->fault);
    if (block->fault != NULL || !tape_header_read(block->data, &file.header) ||
        find_file(&x->tool->arena, &x->tape, index, &file) != NULL ||
        block_fault(&x->tool->arena, &x->tape.blocks.items[next]) != NULL)
        return;
    buf_add_str(&x->manifest, "# Heard in the pulses, and not used in building: ");
    add_file(x, &file);
    buf_add_byte(&x->manifest, '\n');
}

static void add_blocks(struct extractor *x)
{
    const struct tape_block *blocks = x->tape.blocks.items;
    for (size_t i = 0; i < x->tape.blocks.count; i++) {
        struct tape_file file;
        if (blocks[i].heard != NULL) {
            add_heard(x, i);
            continue;
        }
        if (i + 1 < x->tape.blocks.count && is_sound(&blocks[i]) && is_sound(&blocks[i + 1]) &&
            tape_header_read(blocks[i].data, &file.header) &&
            find_file(&x->tool->arena, &x->tape, i, &file) == NULL) {
            add_file(x, &file);
            add_pause(x, "header-pause", &blocks[i]);
            add_pause(x, "pause", &blocks[++i]);
        } else {
            add_block(x, i);
        }
        buf_add_byte(&x->manifest, '\n');
    }
}

void folder_extract(struct tool *tool, const char *name, struct bytes file, const char *folder)
{
    struct extractor x = { .tool = tool, .name = name, .folder = folder, .file = file };
    struct diag silent = { 0 };
    if (!tape_read(&x.tape, name, file, &silent) && x.tape.blocks.count == 0) {
        tape_free(&x.tape);
        tape_read(&x.tape, name, file, &tool->diag);
        tape_free(&x.tape);
        return;
    }
    tape_hear_pulses(&x.tape);
    buf_add_str(&x.manifest, "# The parts of a tape, in order. zxtap FOLDER puts them together.\n");
    if (x.tape.format == TAPE_TZX)
        buf_printf(&x.manifest, "tzx major=%u minor=%u\n", file.data[TZX_SIGNATURE_SIZE],
                   file.data[TZX_SIGNATURE_SIZE + 1]);
    add_blocks(&x);
    if (x.tape.rest.len > 0) {
        diag_file_warn(&tool->diag, W_DAMAGED_TAPE, name, "%s; those bytes are kept as they are",
                       x.tape.rest_fault != NULL ? x.tape.rest_fault
                                                 : "the tape has too many blocks");
        add_part(&x, "raw", part_name(&x, NULL, ".raw"), x.tape.rest);
        buf_add_str(&x.manifest, "  # not a whole block\n");
    }
    plan_file(&x, MANIFEST_NAME, buf_bytes(&x.manifest));
    write_parts(&x);
    VEC_FREE(&x.parts);
    buf_free(&x.manifest);
    tape_free(&x.tape);
}
