/* Finds the programs on a tape, and lists them. */
#include "common/media/tzx.h"
#include "zxtap/list/lister.h"
#include "zxtap/tape/files.h"
#include "zxtap/tape/inspect.h"

struct found {
    struct tape_file *items;
    size_t count, capacity;
};

/* Takes the program whose header is at `index`; returns the index of its last block. */
static size_t take_program(struct tool *tool, const char *name, const struct tape *tape,
                           size_t index, struct found *found)
{
    struct tape_file file;
    const char *fault = block_fault(&tool->arena, &tape->blocks.items[index]);
    if (fault == NULL)
        fault = find_file(&tool->arena, tape, index, &file);
    if (fault == NULL) {
        index = next_data_block(tape, index);
        fault = block_fault(&tool->arena, &tape->blocks.items[index]);
        VEC_PUSH(found, file);
    }
    if (fault != NULL && (tape->rest.len == 0 || index + 1 < tape->blocks.count))
        diag_file_error(&tool->diag, STATUS_BAD_INPUT, name, "block %zu: %s", index + 1, fault);
    return index;
}

static void find_programs(struct tool *tool, const char *name, const struct tape *tape,
                          struct found *found)
{
    for (size_t i = 0; i < tape->blocks.count; i++) {
        const struct tape_block *block = &tape->blocks.items[i];
        struct tape_header header;
        if (tape_header_read(block->data, &header) && header.type == TAPE_PROGRAM) {
            i = take_program(tool, name, tape, i, found);
            continue;
        }
        const char *fault = block->id == TZX_STANDARD ? block_fault(&tool->arena, block) : NULL;
        if (fault != NULL)
            diag_file_warn(&tool->diag, W_DAMAGED_TAPE, name, "block %zu: %s", i + 1, fault);
    }
}

void tape_list(struct tool *tool, const char *name, struct bytes file, int machine, struct buf *out)
{
    struct tape tape;
    struct found found = { 0 };
    tape_read(&tape, name, file, &tool->diag);
    find_programs(tool, name, &tape, &found);
    for (size_t i = 0; i < found.count; i++) {
        if (found.count > 1)
            buf_add_str(out, i > 0 ? "\n#!program\n" : "#!program\n");
        list_program(out, &found.items[i].header, found.items[i].contents, machine);
    }
    if (found.count == 0 && tool->diag.errors == 0)
        diag_file_error(&tool->diag, STATUS_BAD_INPUT, name,
                        "there is no BASIC program on this tape; --info shows its blocks");
    VEC_FREE(&found);
    tape_free(&tape);
}
