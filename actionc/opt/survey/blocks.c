/* What can be told of a code block without knowing its addresses. */
#include "actionc/opt/survey/survey.h"
#include "actionc/tree/walk.h"

#define UNKNOWN (-1)
#define RELATIVE (-2) /* part of an address that is worked out from `*` */

/* An index may take an instruction this far past the address that it names. */
#define INDEXED_REACH 15

struct machine_code {
    VEC(int) bytes;
    bool after_star; /* the next value is worked out from it */
};

static bool decode(const struct machine_code *code, size_t at, enum mnemonic *mnemonic,
                   enum mode *mode)
{
    return at < code->bytes.count && code->bytes.items[at] >= 0 &&
           opcode_decode((uint8_t)code->bytes.items[at], mnemonic, mode);
}

static void add_value(struct machine_code *code, const struct item *item)
{
    uint16_t number = 0;
    bool known = term_as_number(item->value, &number);
    unsigned size = item->size != 0 ? item->size : known && number <= UINT8_MAX ? 1 : 2;
    enum mnemonic mnemonic;
    enum mode mode;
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

static void read_items(struct machine_code *code, const struct item *item, const struct item *last)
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
static void give_up_page_zero(struct plan *plan, const struct machine_code *code)
{
    const int *bytes = code->bytes.items;
    for (size_t at = 0; at + 1 < code->bytes.count; at++) {
        enum mnemonic mnemonic;
        enum mode mode;
        if (bytes[at + 1] < 0 || !decode(code, at, &mnemonic, &mode) || mode == MODE_RELATIVE ||
            mode <= MODE_IMMEDIATE ||
            (mode_size(mode) == 3 && (at + 2 == code->bytes.count || bytes[at + 2] != 0)))
            continue;
        unsigned address = (unsigned)bytes[at + 1];
        unsigned reach = mode == MODE_ZERO_PAGE || mode == MODE_ABSOLUTE    ? 0
                         : mode == MODE_INDIRECT_Y || mode == MODE_INDIRECT ? 1
                                                                            : INDEXED_REACH;
        plan->page_zero &= ~page_set_of(address, address + reach);
    }
}

static void read_data(struct plan *plan, const struct item *first, const struct item *last)
{
    struct machine_code code = { 0 };
    read_items(&code, first, last);
    give_up_page_zero(plan, &code);
    VEC_FREE(&code.bytes);
}

static void read_string(void *context, const struct expr *expr)
{
    struct item item = { .kind = ITEM_BYTES, .bytes = expr->bytes };
    if (expr->kind == EXPR_STRING)
        read_data(context, &item, &item);
}

void survey_data(struct plan *plan)
{
    for (size_t i = 0; i < plan->storage.count; i++) {
        const struct storage *storage = plan->storage.items[i];
        if (storage->escapes || storage->sharing != SHARING_NONE)
            read_data(plan, storage->first, storage->last);
    }
    bool runs_outside_code = false;
    for (size_t i = 0; i < plan->unit_count; i++) {
        const struct unit *unit = &plan->units[i];
        runs_outside_code |= unit->is_exposed || (unit->is_reached && unit->routine->addressed);
    }
    for (size_t i = 0; runs_outside_code && i < plan->unit_count; i++)
        walk_statements(plan->units[i].routine->body,
                        &(struct visitor){ plan, .expr = read_string });
}

struct trace {
    bool passes_end, leaves, reads_stack;
    int pushed;
};

static void follow(const struct machine_code *code, size_t at, bool *visited, struct trace *trace)
{
    const int *bytes = code->bytes.items;
    enum mnemonic mnemonic;
    enum mode mode;
    for (; at < code->bytes.count && bytes[at] >= 0; at += mode_size(mode)) {
        if (visited[at] || !decode(code, at, &mnemonic, &mode) || mnemonic == BRK)
            return;
        visited[at] = true;
        if (at + mode_size(mode) > code->bytes.count)
            break;
        trace->reads_stack |= mnemonic == TSX || mnemonic == TXS;
        trace->pushed +=
            (mnemonic == PHA || mnemonic == PHP) - (mnemonic == PLA || mnemonic == PLP);
        if (mode == MODE_RELATIVE)
            follow(code, bytes[at + 1] < 0 ? SIZE_MAX : at + 2 + (size_t)(int8_t)bytes[at + 1],
                   visited, trace);
        if (mnemonic == JMP && bytes[at + 1] == RELATIVE)
            break;
        if (mnemonic == JMP || mnemonic == RTS || mnemonic == RTI) {
            trace->leaves = true;
            return;
        }
    }
    trace->passes_end = true;
}

struct reading {
    struct plan *plan;
    struct unit *unit;
    const struct statement *last; /* of the routine */
    int pushed;
};

static void read_block(struct reading *reading, const struct statement *statement)
{
    struct unit *unit = reading->unit;
    struct machine_code code = { 0 };
    struct trace trace = { 0 };
    read_items(&code, statement->block.first, statement->block.last);
    give_up_page_zero(reading->plan, &code);
    bool *visited = memory_alloc(code.bytes.count + 1);
    follow(&code, 0, visited, &trace);
    free(visited);
    VEC_FREE(&code.bytes);

    unit->has_block = true;
    for (const struct item *item = statement->block.first; item != NULL; item = item->next)
        unit->has_set |= item->kind == ITEM_SET;
    unit->moves_stack |= trace.reads_stack;
    reading->pushed += trace.pushed;
    if (statement == unit->routine->body)
        unit->is_data = !trace.passes_end && !trace.leaves;
    if (statement == reading->last)
        unit->runs_on = trace.passes_end;
}

static void read_statement(void *context, const struct statement *statement)
{
    struct reading *reading = context;
    reading->unit->has_set |= statement->before.first != NULL;
    if (statement->kind == STATEMENT_BLOCK)
        read_block(reading, statement);
    else if (statement->kind != STATEMENT_RETURN)
        reading->unit->has_statements = true;
}

void survey_blocks(struct plan *plan, struct unit *unit)
{
    struct reading reading = { plan, unit, unit->routine->body, 0 };
    while (reading.last != NULL && reading.last->next != NULL)
        reading.last = reading.last->next;
    unit->runs_on = reading.last == NULL || reading.last->kind != STATEMENT_RETURN;
    walk_statements(unit->routine->body, &(struct visitor){ &reading, .enter = read_statement });
    unit->moves_stack |= reading.pushed != 0;
    unit->is_data &= !unit->has_statements;
}
