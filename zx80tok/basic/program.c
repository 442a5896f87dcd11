#include "zx80tok/basic/program.h"

#include <string.h>

#include "common/charset/zx80.h"

void add_stored_line(struct buf *out, unsigned number, struct bytes body)
{
    buf_add_be16(out, number);
    buf_add(out, body.data, body.len);
    buf_add_byte(out, ZX80_NEWLINE);
}

void program_reserve(struct program *program, size_t lines, size_t bytes)
{
    program->parts.items =
        memory_grow(program->parts.items, &program->parts.capacity, lines, sizeof(struct part));
    buf_reserve(&program->stored, bytes);
}

/* Takes the stored bytes from `part.start` on. */
static void add_part(struct program *program, struct part part)
{
    part.number = program->last_typed;
    part.order = program->parts.count;
    part.branch = program->branches.count;
    part.len = program->stored.len - part.start;
    VEC_PUSH(&program->parts, part);
}

void program_type_line(struct program *program, unsigned number, struct bytes body,
                       bool is_empty_remark, struct span span)
{
    size_t start = program->stored.len;
    if (body.len > 0)
        add_stored_line(&program->stored, number, body);
    program->last_typed = number;
    add_part(program, (struct part){ .is_typed = true,
                                     .is_empty_remark = is_empty_remark,
                                     .start = start,
                                     .span = span });
}

void program_add_branch(struct program *program, struct span span)
{
    VEC_PUSH(&program->branches, span);
    program->parts.items[program->parts.count - 1].branch_count++;
}

void program_add_bytes(struct program *program, struct bytes bytes, struct span span)
{
    size_t start = program->stored.len;
    buf_add(&program->stored, bytes.data, bytes.len);
    add_part(program, (struct part){ .start = start, .span = span });
}

bool program_has_line(const struct program *program, unsigned number)
{
    for (size_t i = 0; i < program->parts.count; i++) {
        if (program->parts.items[i].is_typed && program->parts.items[i].number == number)
            return true;
    }
    return false;
}

static int compare_parts(const void *a, const void *b)
{
    const struct part *left = a;
    const struct part *right = b;
    if (left->number != right->number)
        return left->number < right->number ? -1 : 1;
    if (left->is_typed != right->is_typed)
        return left->is_typed ? -1 : 1;
    return left->order < right->order ? -1 : 1;
}

/* Sorts the parts, and drops the lines that were replaced or deleted. */
static void settle(struct program *program, struct diag *diag)
{
    struct part *parts = program->parts.items;
    size_t count = program->parts.count;
    size_t in_order = 1;
    while (in_order < count && compare_parts(&parts[in_order - 1], &parts[in_order]) < 0)
        in_order++;
    if (in_order < count)
        qsort(parts, count, sizeof *parts, compare_parts);
    program->parts.count = 0;
    for (size_t i = 0; i < count; i++) {
        const struct part *next = &parts[i + 1];
        if (i + 1 < count && next->is_typed && next->number == parts[i].number) {
            diag_warn(diag, W_REPEATED_LINE, next->span, "this %s an earlier line %u",
                      next->len > 0 ? "replaces" : "deletes", next->number);
            diag_note(diag, parts[i].span, "the earlier one is here");
        } else if (parts[i].len > 0) {
            parts[program->parts.count++] = parts[i];
        }
    }
}

static void warn_of_empty_remarks(const struct program *program, struct diag *diag)
{
    for (size_t i = 0; i + 1 < program->parts.count; i++) {
        const struct part *part = &program->parts.items[i];
        if (part->is_empty_remark) {
            diag_warn(diag, W_EMPTY_REM, part->span,
                      "a REM with no text makes the ZX80 skip the next line");
            diag_note(diag, part[1].span, "this line is skipped; give the REM a character");
        }
    }
}

static bool has_opcode(const uint8_t *codes, size_t len)
{
    size_t at = 0;
    /* Eight at a time, while none has bit 6 without bit 7. */
    for (uint64_t word; len - at >= sizeof word; at += sizeof word) {
        memcpy(&word, codes + at, sizeof word);
        if ((word & ~(word >> 1) & 0x4040404040404040U) != 0)
            break;
    }
    while (at < len && !zx80_is_opcode(codes[at]))
        at++;
    return at < len;
}

/* The listing that follows LOAD starts below any machine code, which would crash the display. */
static void place_listing(const struct program *program, uint8_t *system)
{
    unsigned top = 0;
    for (size_t i = 0; i < program->parts.count; i++) {
        const struct part *part = &program->parts.items[i];
        if (part->is_typed && has_opcode(program->stored.data + part->start + ZX80_LINE_NUMBER_SIZE,
                                         part->len - ZX80_LINE_NUMBER_SIZE - 1))
            top = part->number + 1;
    }
    put_le16(system + (ZX80_S_TOP - ZX80_RAM), top);
    put_le16(system + (ZX80_E_PPC - ZX80_RAM), MAX(top, program->last_typed));
}

static void map_line(const struct program *program, const struct part *part, struct srcmap *map)
{
    for (size_t i = 0; i <= MIN(part->branch_count, UINT8_MAX - 1); i++) {
        struct span span = i == 0 ? part->span : program->branches.items[part->branch + i - 1];
        VEC_PUSH(&map->statements,
                 (struct srcmap_statement){ (uint16_t)part->number, (uint16_t)(i + 1),
                                            srcmap_place(map, span) });
    }
}

size_t program_link(struct program *program, struct buf *file, struct srcmap *map,
                    struct diag *diag)
{
    settle(program, diag);
    warn_of_empty_remarks(program, diag);
    if (program->parts.count == 0 && program->variables.len == 0 && diag->errors == 0)
        diag_warn(diag, W_EMPTY_PROGRAM, NO_SPAN, "the listing has no lines");

    buf_reserve(file, ZX80_SYSTEM_SIZE + program->stored.len + 1);
    buf_fill(file, 0, ZX80_SYSTEM_SIZE);
    for (size_t i = 0; i < program->parts.count; i++) {
        const struct part *part = &program->parts.items[i];
        buf_add(file, program->stored.data + part->start, part->len);
        if (map != NULL && part->is_typed && part->span.source != NULL)
            map_line(program, part, map);
    }
    size_t program_len = file->len - ZX80_SYSTEM_SIZE;
    buf_add(file, program->variables.data, program->variables.len);
    buf_add_byte(file, program->end.len > 0 ? program->end.data[0] : ZX80_VARIABLES_END);
    size_t size = file->len;

    zx80_image_system(file->data, program_len, program->variables.len + 1);
    place_listing(program, file->data);
    put_le16(file->data + (ZX80_SEED - ZX80_RAM), program->seed);
    /* VARS and E_LINE follow from the program, so that it can still be edited. */
    for (size_t i = 0; i < MIN(program->system.len, ZX80_SYSTEM_SIZE); i++) {
        if (ZX80_RAM + i < ZX80_VARS || ZX80_RAM + i >= ZX80_D_FILE)
            file->data[i] = program->system.data[i];
    }
    buf_add(file, program->excess.data, program->excess.len);
    return size;
}

void zx80_program_free(struct program *program)
{
    VEC_FREE(&program->parts);
    VEC_FREE(&program->branches);
    buf_free(&program->stored);
    buf_free(&program->variables);
    buf_free(&program->end);
    buf_free(&program->system);
    buf_free(&program->excess);
}
