/* A routine's instructions, into the image. */
#include "actionc/link/linker.h"

#define BRANCH_SIZE 2
#define JUMP_SIZE 3

static void put(struct linker *linker, enum mnemonic mnemonic, enum mode mode, uint16_t operand,
                struct ref named)
{
    bool symbolic = named.label != NULL && named.label->cartridge == 0;
    place_row(linker, ROW_INSTRUCTION, mode_size(mode), named);
    place_value(linker, (uint16_t)opcode_encode(mnemonic, mode), 1, false);
    place_value(linker, operand, mode_size(mode) - 1, symbolic);
}

static enum mode shortest_mode(const struct line *line)
{
    enum mode mode = line->mode;
    if (mode < MODE_ABSOLUTE || mode > MODE_ABSOLUTE_Y || line->keeps_mode ||
        !ref_in_page_zero(line->ref))
        return mode;
    enum mode shorter = mode - MODE_ABSOLUTE + MODE_ZERO_PAGE;
    return opcode_encode(line->mnemonic, shorter) >= 0 ? shorter : mode;
}

static void put_branch(struct linker *linker, const struct line *line)
{
    uint16_t target = linker_resolve(linker, line->ref);
    if (line->far) {
        if (!line->always)
            put(linker, branch_opposite(line->mnemonic), MODE_RELATIVE, JUMP_SIZE,
                (struct ref){ 0 });
        put(linker, JMP, MODE_ABSOLUTE, target, line->ref);
    } else {
        put(linker, line->mnemonic, MODE_RELATIVE, target - line->address - BRANCH_SIZE, line->ref);
    }
}

static void put_instruction(struct linker *linker, const struct line *line)
{
    if (line->mode == MODE_RELATIVE) {
        put_branch(linker, line);
        return;
    }
    struct span statement = linker->span;
    uint16_t operand = linker_resolve(linker, line->ref);
    if (line->mnemonic == JSR) {
        linker->image->called[operand] = true;
        linker->span = line->span;
    }
    put(linker, line->mnemonic, shortest_mode(line), line->high ? operand >> 8 : operand,
        line->ref);
    linker->span = statement;
}

/* A program with a run-time of its own has SET these vectors. */
static void put_helper(struct linker *linker, uint16_t vector)
{
    struct image *image = linker->image;
    struct label helper = { .address = get_le16(image->bytes + vector) };
    const struct piece *piece = NULL;
    if (!(image->cells[vector] & CELL_SYMBOLIC)) {
        helper.cartridge = helper.address;
        piece = linker_use_entry(linker, helper.address);
    }
    if (piece != NULL)
        helper = (struct label){ .name = piece->name, .address = piece->address };
    image->called[helper.address] = true;
    put(linker, JSR, MODE_ABSOLUTE, helper.address, (struct ref){ &helper, 0 });
}

static unsigned size_up_to(const struct line *line, struct ref end)
{
    unsigned size = 0;
    for (; line->kind != LINE_LABEL || line->ref.label != end.label; line++) {
        if (line->kind == LINE_INSTRUCTION)
            size += mode_size(shortest_mode(line));
        for (const struct item *item = line->items; item != NULL; item = item->next)
            size += item->size;
    }
    return size;
}

static void keep_in_one_page(struct linker *linker, const struct line *line)
{
    unsigned room = PAGE_SIZE - line->address % PAGE_SIZE;
    if (size_up_to(line, line->ref) <= room)
        return;
    if (room > JUMP_SIZE) {
        struct label page = { .address = (uint16_t)(line->address + room) };
        put(linker, JMP, MODE_ABSOLUTE, page.address, (struct ref){ &page, 0 });
        place_item(linker, &(struct item){ .kind = ITEM_SPACE, .size = room - JUMP_SIZE },
                   ROW_DATA);
        return;
    }
    while (room-- > 0)
        put(linker, NOP, MODE_IMPLIED, 0, (struct ref){ 0 });
}

static void put_line(struct linker *linker, struct line *line)
{
    struct span statement = linker->span;
    line->address = (uint16_t)image_here(linker->image);
    switch (line->kind) {
    case LINE_INSTRUCTION:
        put_instruction(linker, line);
        break;
    case LINE_HELPER:
        put_helper(linker, line->ref.offset);
        break;
    case LINE_LABEL:
        place_label(linker, line->ref.label);
        break;
    case LINE_SOURCE:
        linker->span = line->span;
        linker->statement_is_due = line->span.len > 0;
        break;
    case LINE_ITEMS:
    case LINE_BLOCK:
        for (const struct item *item = line->items; item != NULL; item = item->next)
            place_item(linker, item, line->kind == LINE_BLOCK ? ROW_BLOCK : ROW_DATA);
        linker->span = statement;
        break;
    case LINE_ONE_PAGE:
        keep_in_one_page(linker, line);
        break;
    }
}

/* A branch that has once been too long stays long, so that the passes come to an end. */
static void lengthen_branches(struct linker *linker, struct code *code)
{
    for (size_t i = 0; i < code->lines.count; i++) {
        struct line *line = &code->lines.items[i];
        if (line->kind != LINE_INSTRUCTION || line->mode != MODE_RELATIVE || line->far)
            continue;
        int distance = (int16_t)(ref_address(line->ref) - line->address - BRANCH_SIZE);
        if (distance >= INT8_MIN && distance <= INT8_MAX)
            continue;
        if (line->fallback.label != NULL)
            line->ref = line->fallback;
        else
            line->far = true;
        line->fallback.label = NULL;
        linker->unsettled = true;
    }
}

void assemble_routine(struct linker *linker, const struct routine *routine)
{
    struct code *code = &linker->code[routine->index];
    if (code->lines.count == 0)
        code_generate(linker->arena, linker->report, routine, code);
    linker->routine = routine;
    for (size_t i = 0; i < code->lines.count; i++)
        put_line(linker, &code->lines.items[i]);
    linker->routine = NULL;
    linker->statement_is_due = false;
    lengthen_branches(linker, code);
}
