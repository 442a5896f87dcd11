/*
 * Programs call the cartridge's library by number, above all from code blocks, as in `[$20 $6C
 * $A4]`. Such calls are redirected to our library. A block may also be data, so it is followed as
 * the 6502 would run it, and an unknown target is an error only in a block that is known to run.
 */
#include "actionc/link/link.h"

struct block_scan {
    uint32_t start, end;
    const struct chunk *chunks;
    size_t chunk_count;
    bool runs;
    bool *visited;
    VEC(uint32_t) waiting;
};

static void link_call(struct linker *linker, uint32_t address, struct span span, bool runs)
{
    struct memory_image *image = linker->image;
    uint16_t target = get_le16(image->bytes + address + 1);
    if (target < CARTRIDGE_START || target >= CARTRIDGE_END ||
        (image->cells[address + 1] & CELL_SYMBOLIC))
        return;
    /* A program that merely grew over an entry still means the entry. */
    if ((image->cells[target] & CELL_PROGRAM) &&
        (image->pointer_set || library_at(&linker->library, target) == NULL))
        return;
    const struct piece *piece = linker_use_entry(linker, target);
    if (piece != NULL)
        put_le16(image->bytes + address + 1, piece->address);
    else if (runs && linker->final_pass)
        reporter_error(linker->report, ERR_UNNUMBERED, span,
                       "$%04X is inside the ACTION! cartridge but is no entry of its library, so a "
                       "stand-alone program cannot call it",
                       target);
}

static void reach(struct block_scan *block, uint32_t address)
{
    if (address >= block->start && address < block->end &&
        !block->visited[address - block->start]) {
        block->visited[address - block->start] = true;
        VEC_PUSH(&block->waiting, address);
    }
}

static struct span span_at(const struct block_scan *block, uint32_t address)
{
    size_t i = 0;
    while (i + 1 < block->chunk_count && block->chunks[i + 1].address <= address)
        i++;
    return block->chunks[i].span;
}

static void scan_instruction(struct linker *linker, struct block_scan *block, uint32_t address)
{
    const uint8_t *bytes = linker->image->bytes + address;
    enum mnemonic mnemonic;
    enum address_mode mode;
    if (!opcode_decode(bytes[0], &mnemonic, &mode) || address + mode_size(mode) > block->end)
        return;
    uint32_t next = address + mode_size(mode);
    if (mode == MODE_RELATIVE)
        reach(block, next + (int8_t)bytes[1]);
    if (mode == MODE_ABSOLUTE && (mnemonic == JSR || mnemonic == JMP)) {
        reach(block, get_le16(bytes + 1));
        linker->image->called[get_le16(bytes + 1)] |= block->runs;
        link_call(linker, address, span_at(block, address), block->runs);
    }
    if (mnemonic != JMP && mnemonic != RTS && mnemonic != RTI && mnemonic != BRK)
        reach(block, next);
}

static bool is_known_to_run(const struct linker *linker, const struct routine *routine)
{
    for (const struct statement *statement = routine->body; statement != NULL;
         statement = statement->next) {
        if (statement->kind != STATEMENT_BLOCK && statement->kind != STATEMENT_RETURN)
            return true;
    }
    return linker->image->called[ref_address(routine->entry)];
}

static void link_block(struct linker *linker, const struct chunk *chunks, size_t count)
{
    struct block_scan block = { .start = chunks[0].address,
                                .chunks = chunks,
                                .chunk_count = count };
    block.end = MIN(chunks[count - 1].address + chunks[count - 1].size, MEMORY_SIZE);
    if (block.start >= block.end)
        return;
    block.runs = is_known_to_run(linker, chunks[0].routine);
    block.visited = memory_alloc(block.end - block.start);
    reach(&block, block.start);
    while (block.waiting.count > 0)
        scan_instruction(linker, &block, block.waiting.items[--block.waiting.count]);
    free(block.visited);
    VEC_FREE(&block.waiting);
}

static bool continues(const struct chunk *chunk, const struct chunk *before)
{
    return chunk->kind == CHUNK_BLOCK && before->kind == CHUNK_BLOCK &&
           chunk->routine == before->routine && chunk->address == before->address + before->size;
}

/* A named entry of the library has been linked already. */
static bool is_unlinked_call(const struct linker *linker, const struct chunk *chunk)
{
    if (chunk->address + chunk->size > MEMORY_SIZE)
        return false;
    const uint8_t *bytes = linker->image->bytes + chunk->address;
    if (bytes[0] != opcode_encode(JSR, MODE_ABSOLUTE))
        return false;
    uint16_t target = get_le16(bytes + 1);
    return target < linker->library_start || target >= linker->library_start + linker->library.size;
}

static void check_start(struct linker *linker)
{
    const struct program *program = linker->program;
    const struct label *label = program->start.label;
    if (!linker->final_pass || label == NULL || label->cartridge == 0 ||
        library_at(&linker->library, label->cartridge) != NULL ||
        (linker->image->cells[label->cartridge] & CELL_PROGRAM))
        return;
    reporter_error(linker->report, ERR_UNNUMBERED,
                   program->routines.items[program->routines.count - 1]->span,
                   "the program starts at its last routine, which is inside the ACTION! cartridge");
}

/* Backwards, for a routine can call only those before it. */
void link_cartridge_calls(struct linker *linker)
{
    const struct chunk *chunks = linker->chunks.items;
    for (size_t end = linker->chunks.count, start; end > 0; end = start) {
        start = end - 1;
        while (start > 0 && continues(&chunks[start], &chunks[start - 1]))
            start--;
        if (chunks[start].kind == CHUNK_BLOCK)
            link_block(linker, chunks + start, end - start);
        else if (chunks[start].kind == CHUNK_INSTRUCTION &&
                 is_unlinked_call(linker, &chunks[start]))
            link_call(linker, chunks[start].address, chunks[start].span, true);
    }
    check_start(linker);
}
