/* What is written about a linked program besides its bytes: the map, the sizes and the listing. */
#include "actionc/link/link.h"
#include "common/base/json.h"
#include "common/base/path.h"
#include "common/base/utf8.h"
#include "common/charset/atari.h"
#include "common/charset/charset.h"

#define BYTES_IN_A_ROW 8

static void map_variable(const struct symbol *symbol, struct srcmap *map)
{
    static const enum srcmap_type types[] = {
        [TYPE_BYTE] = SRCMAP_BYTE,
        [TYPE_INT] = SRCMAP_INT,
        [TYPE_CARD] = SRCMAP_CARD,
    };
    const struct routine *owner = symbol->owner;
    struct srcmap_variable variable = {
        .name = symbol->name,
        .routine = owner != NULL && owner->symbol != NULL ? owner->symbol->name : NULL,
        .address = ref_address(symbol->address),
        .type = types[symbol->type],
        .size = (uint16_t)symbol->size,
    };
    if (symbol->kind == SYMBOL_RECORD || symbol->kind == SYMBOL_RECORD_POINTER)
        variable.type = SRCMAP_RECORD;
    if (symbol->kind == SYMBOL_SMALL_ARRAY)
        variable.shape = SRCMAP_ARRAY;
    else if (symbol_is_pointer(symbol))
        variable.shape = symbol->is_array ? SRCMAP_INDIRECT_ARRAY : SRCMAP_POINTER;

    /* The optimiser leaves some variables no place, and some arrays no pointer. */
    if (!ref_is_placed(symbol->address)) {
        if (!symbol->is_array || symbol->changed || !ref_is_placed(symbol->elements) ||
            ref_address(symbol->elements) == 0)
            return;
        variable.shape = SRCMAP_ARRAY;
        variable.address = ref_address(symbol->elements);
    }
    VEC_PUSH(&map->variables, variable);
}

static bool is_heading(const struct chunk *chunk)
{
    struct span heading = chunk->routine->span;
    return chunk->span.source == heading.source && chunk->span.start == heading.start;
}

static void map_code(const struct chunk *chunk, const struct chunk *before, struct srcmap *map)
{
    bool adjoins = before != NULL && before->address + before->size == chunk->address;
    bool starts = chunk->starts_statement && !is_heading(chunk);
    if (adjoins && !starts && before->span.source == chunk->span.source &&
        before->span.start == chunk->span.start)
        map->code.items[map->code.count - 1].size += chunk->size;
    else
        VEC_PUSH(&map->code, (struct srcmap_code){ (uint16_t)chunk->address, (uint16_t)chunk->size,
                                                   srcmap_place(map, chunk->span), !starts });
    if (chunk->routine->symbol == NULL)
        return;
    if (adjoins && before->routine == chunk->routine)
        map->routines.items[map->routines.count - 1].size += chunk->size;
    else
        VEC_PUSH(&map->routines,
                 (struct srcmap_routine){ chunk->routine->symbol->name, (uint16_t)chunk->address,
                                          (uint16_t)chunk->size });
}

static bool is_constant(const struct expr *expr)
{
    if (expr == NULL || expr->kind == EXPR_CONSTANT)
        return true;
    return (expr->kind == EXPR_BINARY || expr->kind == EXPR_COMPARE) && is_constant(expr->left) &&
           is_constant(expr->right);
}

static bool contains(const struct statement *statement, bool (*matches)(const struct statement *))
{
    for (; statement != NULL; statement = statement->next) {
        if (matches(statement) || contains(statement->body, matches))
            return true;
        for (const struct arm *arm = statement->arms; arm != NULL; arm = arm->next) {
            if (contains(arm->body, matches))
                return true;
        }
    }
    return false;
}

static bool leaves_or_loops(const struct statement *statement)
{
    return statement->kind == STATEMENT_EXIT || statement->kind == STATEMENT_RETURN ||
           statement->kind == STATEMENT_LOOP;
}

static bool is_final_loop(const struct statement *statement)
{
    return statement->kind == STATEMENT_LOOP && is_constant(statement->value) &&
           is_constant(statement->until) && !contains(statement->body, leaves_or_loops);
}

/* The optimiser drops tests that never hold, so a hang may look like a deliberate DO OD. */
static bool never_parks(const struct linker *linker)
{
    bool is_optimised = false;
    for (size_t i = 0; i < linker->program->routines.count; i++) {
        if (contains(linker->program->routines.items[i]->body, is_final_loop))
            return false;
        is_optimised |= linker->code[i].is_optimised;
    }
    return is_optimised;
}

void linker_describe_map(const struct linker *linker, struct srcmap *map)
{
    const struct chunk *before = NULL;
    map->never_parks = never_parks(linker);
    for (size_t i = 0; i < linker->chunks.count; i++) {
        const struct chunk *chunk = &linker->chunks.items[i];
        if (chunk->kind == CHUNK_LIBRARY) {
            VEC_PUSH(&map->routines, (struct srcmap_routine){ chunk->name, (uint16_t)chunk->address,
                                                              (uint16_t)chunk->size });
        } else if (chunk->routine != NULL && chunk->size > 0 && chunk->span.source != NULL) {
            map_code(chunk, before, map);
            before = chunk;
        }
    }
    for (size_t i = 0; i < linker->program->variables.count; i++)
        map_variable(linker->program->variables.items[i], map);
}

void linker_describe_stats(const struct linker *linker, struct buf *out)
{
    struct json json = { out, .is_spaced = true };
    json_object(&json, NULL);
    json_number(&json, "program_bytes", linked_program_bytes(linker));
    json_number(&json, "runtime_bytes", linked_bytes(linker, CHUNK_LIBRARY));
    json_number(&json, "array_bytes", linked_bytes(linker, CHUNK_LATE_ARRAY));
    json_end(&json);
}

/* How far each file has been shown. */
struct file_progress {
    const struct source *source;
    uint32_t row;
};

struct code_listing {
    struct buf *out;
    const uint8_t *memory;
    VEC(struct file_progress) files;
    const struct source *source;
    uint32_t row;
};

static void show_source_row(struct code_listing *listing, const struct source *source, uint32_t row)
{
    struct span span = source_row(source, row);
    buf_printf(listing->out, ";%5u |%s", row, span.len > 0 ? " " : "");
    for (size_t at = 0, len; at < span.len; at += len) {
        uint32_t character;
        len = utf8_read(span_text(span) + at, span.len - at, &character);
        uint8_t code = (uint8_t)character;
        if (character - code == NATIVE_BYTE_BASE)
            atari_charset.write(&code, 1, listing->out);
        else
            escape_terminal(listing->out, span_text(span) + at, len);
    }
    buf_add_byte(listing->out, '\n');
}

static struct file_progress *progress_of(struct code_listing *listing, const struct source *source,
                                         uint32_t row)
{
    for (size_t i = listing->files.count; i-- > 0;) {
        if (listing->files.items[i].source == source)
            return &listing->files.items[i];
    }
    VEC_PUSH(&listing->files, (struct file_progress){ source, row - 1 });
    return &listing->files.items[listing->files.count - 1];
}

/* Rows that made no code are shown before the next that did. */
static void show_source(struct code_listing *listing, struct span span)
{
    if (span.source == NULL)
        return;
    uint32_t row = span_position(span).row;
    struct file_progress *progress = progress_of(listing, span.source, row);
    if (span.source != listing->source)
        buf_printf(listing->out, "; %s\n", path_name(span.source->name));
    if (row <= progress->row && (span.source != listing->source || row != listing->row))
        show_source_row(listing, span.source, row);
    while (progress->row < row)
        show_source_row(listing, span.source, ++progress->row);
    listing->source = span.source;
    listing->row = row;
}

static void show_instruction(struct code_listing *listing, const struct chunk *chunk)
{
    static const char *const forms[MODE_COUNT][2] = {
        [MODE_IMMEDIATE] = { "#", "" },     [MODE_ZERO_PAGE] = { "", "" },
        [MODE_ZERO_PAGE_X] = { "", ",x" },  [MODE_ZERO_PAGE_Y] = { "", ",y" },
        [MODE_ABSOLUTE] = { "", "" },       [MODE_ABSOLUTE_X] = { "", ",x" },
        [MODE_ABSOLUTE_Y] = { "", ",y" },   [MODE_INDIRECT_X] = { "(", ",x)" },
        [MODE_INDIRECT_Y] = { "(", "),y" }, [MODE_INDIRECT] = { "(", ")" },
        [MODE_RELATIVE] = { "", "" },
    };
    struct buf *out = listing->out;
    const uint8_t *bytes = listing->memory + chunk->address;
    enum mnemonic mnemonic;
    enum address_mode mode;
    bool known = opcode_decode(bytes[0], &mnemonic, &mode) && mode_size(mode) == chunk->size;
    buf_printf(out, "%04X ", chunk->address);
    for (unsigned i = 0; i < chunk->size; i++)
        buf_printf(out, " %02X", bytes[i]);
    if (known)
        buf_printf(out, "%*s%s", (int)(11 - 3 * chunk->size), "", mnemonic_name(mnemonic));
    if (known && mode != MODE_IMPLIED) {
        unsigned operand = chunk->size == 3 ? get_le16(bytes + 1) : bytes[1];
        if (mode == MODE_RELATIVE)
            operand = chunk->address + chunk->size + (unsigned)(int8_t)operand;
        buf_printf(out, " %s$%0*X%s", forms[mode][0],
                   chunk->size == 3 || mode == MODE_RELATIVE ? 4 : 2, operand, forms[mode][1]);
    }
    if (chunk->name != NULL)
        buf_printf(out, "  ; %s", chunk->name);
    if (chunk->name != NULL && chunk->name_offset != 0)
        buf_printf(out, "%+d", (int16_t)chunk->name_offset);
    buf_add_byte(out, '\n');
}

static void show_data(struct code_listing *listing, const struct chunk *chunk)
{
    for (uint32_t at = 0; at < chunk->size; at++) {
        if (at % BYTES_IN_A_ROW == 0)
            buf_printf(listing->out, "%04X %11s.byte ", chunk->address + at, "");
        bool last = at + 1 == chunk->size || (at + 1) % BYTES_IN_A_ROW == 0;
        buf_printf(listing->out, "$%02X%c", listing->memory[chunk->address + at],
                   last ? '\n' : ',');
    }
}

static void show_chunk(struct code_listing *listing, const struct chunk *chunk)
{
    switch (chunk->kind) {
    case CHUNK_LABEL:
        buf_printf(listing->out, "%04X  %s:\n", chunk->address, chunk->name);
        break;
    case CHUNK_INSTRUCTION:
        show_instruction(listing, chunk);
        break;
    case CHUNK_BLOCK:
    case CHUNK_DATA:
        show_data(listing, chunk);
        break;
    case CHUNK_SPACE:
        buf_printf(listing->out, "%04X %11s.res %u\n", chunk->address, "", chunk->size);
        break;
    case CHUNK_LIBRARY:
    case CHUNK_LATE_ARRAY:
        buf_printf(listing->out, "%04X  %s: %u bytes of %s\n", chunk->address, chunk->name,
                   chunk->size,
                   chunk->kind == CHUNK_LIBRARY ? "the library" : "elements, not in the file");
        break;
    }
}

void linker_describe_listing(const struct linker *linker, struct buf *out)
{
    struct code_listing listing = { .out = out, .memory = linker->image->bytes };
    const struct chunk *chunks = linker->chunks.items;
    for (size_t i = 0; i < linker->chunks.count; i++) {
        size_t owner = i;
        while (chunks[owner].kind == CHUNK_LABEL && owner + 1 < linker->chunks.count)
            owner++;
        if (chunks[owner].kind != CHUNK_LATE_ARRAY)
            show_source(&listing, chunks[owner].span);
        const struct routine *routine = chunks[i].routine;
        if (routine != NULL && (i == 0 || chunks[i - 1].routine != routine) &&
            linker->code[routine->index].why_plain != NULL)
            buf_printf(out, "; not optimised: %s\n", linker->code[routine->index].why_plain);
        show_chunk(&listing, &chunks[i]);
    }
    VEC_FREE(&listing.files);
}
