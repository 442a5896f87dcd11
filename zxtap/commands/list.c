/* Finds the programs on a tape, and lists them. */
#include "common/media/tape_deck.h"
#include "zxtap/commands/inspect.h"
#include "zxtap/list/lister.h"
#include "zxtap/tape/files.h"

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
    size_t next = next_data_block(tape, index);
    if (fault == NULL && next < tape->blocks.count && tape->blocks.items[next].fault != NULL) {
        index = next;
        fault = tape->blocks.items[next].fault;
    }
    if (fault == NULL)
        fault = find_file(&tool->arena, tape, index, &file);
    if (fault == NULL) {
        index = next;
        fault = block_fault(&tool->arena, &tape->blocks.items[index]);
        VEC_PUSH(found, file);
    }
    if (fault != NULL && (tape->rest.len == 0 || index + 1 < tape->blocks.count))
        diag_file_error(&tool->diag, STATUS_BAD_INPUT, name, "block %zu: %s",
                        tape->blocks.items[index].number, fault);
    return index;
}

static void find_programs(struct tool *tool, const char *name, const struct tape *tape,
                          struct found *found)
{
    bool follows_header = false;
    for (size_t i = 0; i < tape->blocks.count; i++) {
        const struct tape_block *block = &tape->blocks.items[i];
        if (tape_starts_program(block)) {
            i = take_program(tool, name, tape, i, found);
            follows_header = false;
            continue;
        }
        const char *fault = tape_has_rom_timing(block) ? block_fault(&tool->arena, block) : NULL;
        /* What could not be heard may be a program's header, unless another header has claimed it.
         */
        bool may_be_program =
            tape_is_misheard(block) && !follows_header &&
            (!block->heard->has_bad_check || block->data.len <= TAPE_HEADER_SIZE + 3);
        if (fault != NULL && may_be_program)
            diag_file_error(&tool->diag, STATUS_BAD_INPUT, name, "block %zu: %s", block->number,
                            fault);
        else if (fault != NULL)
            diag_file_warn(&tool->diag, W_DAMAGED_TAPE, name, "block %zu: %s", block->number,
                           fault);
        struct tape_header header;
        if (block->data.data != NULL)
            follows_header = fault == NULL && tape_header_read(block->data, &header);
    }
}

void tape_list(struct tool *tool, const char *name, const struct tape *tape, int machine,
               struct buf *out)
{
    struct found found = { 0 };
    tape_report_rest(tape, true, name, &tool->diag);
    find_programs(tool, name, tape, &found);
    for (size_t i = 0; i < found.count; i++) {
        if (found.count > 1)
            buf_add_str(out, i > 0 ? "\n#!program\n" : "#!program\n");
        list_program(out, &found.items[i].header, found.items[i].contents, machine);
    }
    if (found.count == 0 && tool->diag.errors == 0)
        diag_file_error(&tool->diag, STATUS_BAD_INPUT, name,
                        "there is no BASIC program on this tape; --info shows its blocks");
    VEC_FREE(&found);
}
