/*
 * Reads code blocks as 6502 code, without knowing their addresses, to learn which bytes of page
 * zero they use and how they end.
 *
 *     [$A5 $90 $60]      LDA $90, RTS: $90 is given up, and control does not pass the block's end
 */
#include "actionc/opt/analysis/analysis.h"

#define UNKNOWN (-1)
#define RELATIVE (-2) /* part of an address that is worked out from `*` */

/* An index may take an instruction this far past the address that it names. */
#define INDEXED_REACH 15

struct block_bytes {
    VEC(int) bytes;
    bool after_star; /* the next value is worked out from it */
};

static bool decode(const struct block_bytes *code, size_t at, enum mnemonic *mnemonic,
                   enum address_mode *mode)
{
    return at < code->bytes.count && code->bytes.items[at] >= 0 &&
           opcode_decode((uint8_t)code->bytes.items[at], mnemonic, mode);
}

static void add_value(struct block_bytes *code, const struct item *item)
{
    uint16_t number = 0;
    bool known = term_as_number(item->value, &number);
    unsigned size = item->size != 0 ? item->size : known && number <= UINT8_MAX ? 1 : 2;
    enum mnemonic mnemonic;
    enum address_mode mode;
    /* A name is one byte if it is in page zero, which only the opcode before it can tell. */
    if (!known && item->size == 0 && decode(code, code->bytes.count - 1, &mnemonic, &mode) &&
        mode_size(mode) == 2)
        size = 1;
    for (unsigned byte = 0; byte < size; byte++)
        VEC_PUSH(&code->bytes, known              ? number >> 8 * byte & 0xFF
                               : code->after_star ? RELATIVE
                                                  : UNKNOWN);
    code->after_star = false;
}

static void read_items(struct block_bytes *code, const struct item *item, const struct item *last)
{
    for (; item != NULL; item = item == last ? NULL : item->next) {
        if (item->kind == ITEM_VALUE)
            add_value(code, item);
        else if (item->kind == ITEM_STAR)
            code->after_star = true;
        for (size_t i = 0; i < item->bytes.len; i++)
            VEC_PUSH(&code->bytes, item->bytes.data[i]);
    }
}

/* Any byte may be an opcode, for there is no telling where code starts among data. */
static void give_up_page_zero(struct optimiser *opt, const struct block_bytes *code)
{
    const int *bytes = code->bytes.items;
    for (size_t at = 0; at + 1 < code->bytes.count; at++) {
        enum mnemonic mnemonic;
        enum address_mode mode;
        if (bytes[at + 1] < 0 || !decode(code, at, &mnemonic, &mode) || mode == MODE_RELATIVE ||
            mode <= MODE_IMMEDIATE ||
            (mode_size(mode) == 3 && (at + 2 == code->bytes.count || bytes[at + 2] != 0)))
            continue;
        unsigned address = (unsigned)bytes[at + 1];
        unsigned reach = mode == MODE_ZERO_PAGE || mode == MODE_ABSOLUTE    ? 0
                         : mode == MODE_INDIRECT_Y || mode == MODE_INDIRECT ? 1
                                                                            : INDEXED_REACH;
        opt->page_zero &= ~page_set_of(address, address + reach);
    }
}

static void read_data(struct optimiser *opt, const struct item *first, const struct item *last)
{
    struct block_bytes code = { 0 };
    read_items(&code, first, last);
    give_up_page_zero(opt, &code);
    VEC_FREE(&code.bytes);
}

static void read_string(void *context, const struct expr *expr)
{
    struct item item = { .kind = ITEM_BYTES, .bytes = expr->bytes };
    if (expr->kind == EXPR_STRING)
        read_data(context, &item, &item);
}

void analyse_data(struct optimiser *opt)
{
    for (size_t i = 0; i < opt->storage.count; i++) {
        const struct storage *storage = opt->storage.items[i];
        if (storage->escapes || storage->sharing != SHARING_NONE)
            read_data(opt, storage->first, storage->last);
    }
    bool runs_outside_code = false;
    for (size_t i = 0; i < opt->proc_count; i++) {
        const struct procedure *proc = &opt->procs[i];
        runs_outside_code |= proc->is_exposed || (proc->is_reached && proc->routine->addressed);
    }
    for (size_t i = 0; runs_outside_code && i < opt->proc_count; i++)
        statements_walk(opt->procs[i].routine->body,
                        &(struct tree_visitor){ opt, .expr = read_string });
}

struct block_effects {
    bool passes_end, leaves, reads_stack;
    int pushed;
};

static void follow(const struct block_bytes *code, size_t at, bool *visited,
                   struct block_effects *effects)
{
    const int *bytes = code->bytes.items;
    enum mnemonic mnemonic;
    enum address_mode mode;
    for (; at < code->bytes.count && bytes[at] >= 0; at += mode_size(mode)) {
        if (visited[at] || !decode(code, at, &mnemonic, &mode) || mnemonic == BRK)
            return;
        visited[at] = true;
        if (at + mode_size(mode) > code->bytes.count)
            break;
        effects->reads_stack |= mnemonic == TSX || mnemonic == TXS;
        effects->pushed +=
            (mnemonic == PHA || mnemonic == PHP) - (mnemonic == PLA || mnemonic == PLP);
        if (mode == MODE_RELATIVE)
            follow(code, bytes[at + 1] < 0 ? SIZE_MAX : at + 2 + (size_t)(int8_t)bytes[at + 1],
                   visited, effects);
        if (mnemonic == JMP && bytes[at + 1] == RELATIVE)
            break;
        if (mnemonic == JMP || mnemonic == RTS || mnemonic == RTI) {
            effects->leaves = true;
            return;
        }
    }
    effects->passes_end = true;
}

struct routine_blocks {
    struct optimiser *opt;
    struct procedure *proc;
    const struct statement *last; /* of the routine */
    int pushed;
};

static void read_block(struct routine_blocks *blocks, const struct statement *statement)
{
    struct procedure *proc = blocks->proc;
    struct block_bytes code = { 0 };
    struct block_effects effects = { 0 };
    read_items(&code, statement->block.first, statement->block.last);
    give_up_page_zero(blocks->opt, &code);
    bool *visited = memory_alloc(code.bytes.count + 1);
    follow(&code, 0, visited, &effects);
    free(visited);
    VEC_FREE(&code.bytes);

    proc->has_block = true;
    for (const struct item *item = statement->block.first; item != NULL; item = item->next)
        proc->has_set |= item->kind == ITEM_SET;
    proc->moves_stack |= effects.reads_stack;
    blocks->pushed += effects.pushed;
    if (statement == proc->routine->body)
        proc->is_data = !effects.passes_end && !effects.leaves;
    if (statement == blocks->last)
        proc->falls_through = effects.passes_end;
}

static void read_statement(void *context, const struct statement *statement)
{
    struct routine_blocks *blocks = context;
    blocks->proc->has_set |= statement->before.first != NULL;
    if (statement->kind == STATEMENT_BLOCK)
        read_block(blocks, statement);
    else if (statement->kind != STATEMENT_RETURN)
        blocks->proc->has_statements = true;
}

void analyse_code_blocks(struct optimiser *opt, struct procedure *proc)
{
    struct routine_blocks blocks = { opt, proc, proc->routine->body, 0 };
    while (blocks.last != NULL && blocks.last->next != NULL)
        blocks.last = blocks.last->next;
    proc->falls_through = blocks.last == NULL || blocks.last->kind != STATEMENT_RETURN;
    statements_walk(proc->routine->body,
                    &(struct tree_visitor){ &blocks, .enter = read_statement });
    proc->moves_stack |= blocks.pushed != 0;
    proc->is_data &= !proc->has_statements;
}
