#include "actionc/front/strict.h"

#include <string.h>

/* All of these were measured on the cartridge, as it is set up when switched on. */
#define NAME_LIMIT 256
#define NAME_TABLE_BYTES 2047
#define GAP_BEFORE_LOCALS 32
#define NESTING_BYTES 512

static unsigned entry_bytes(const struct symbol *symbol)
{
    unsigned bytes = (unsigned)strlen(symbol->name) + 2;
    if (symbol->kind == SYMBOL_DEFINE)
        return bytes + symbol->size;
    if (symbol->kind == SYMBOL_ROUTINE)
        return bytes + 3 + symbol->routine->parameter_count;
    return bytes + 2;
}

void strict_count_name(struct strict *strict, const struct symbol *symbol)
{
    if (!strict->report->strict || symbol->in_library || strict->names_full)
        return;
    bool local = symbol->owner != NULL;
    unsigned count = local ? ++strict->locals : ++strict->globals;
    *(local ? &strict->local_bytes : &strict->global_bytes) += entry_bytes(symbol);
    strict->names_full = true;
    if (count > NAME_LIMIT)
        report_extension(strict->report, local ? REFUSE_LOCALS : REFUSE_GLOBALS, symbol->span,
                         local ? "more than 256 local names" : "more than 256 global names");
    else if (strict->global_bytes + (local ? GAP_BEFORE_LOCALS + strict->local_bytes : 0) >
             NAME_TABLE_BYTES)
        report_extension(strict->report, REFUSE_NAME_SPACE, symbol->span,
                         "more names than its table of 2K holds");
    else
        strict->names_full = false;
}

void strict_end_routine(struct strict *strict)
{
    strict->locals = strict->local_bytes = 0;
}

static unsigned frame_bytes(enum token_kind word)
{
    switch (word) {
    case TOKEN_IF:
        return 7;
    case TOKEN_DO:
    case TOKEN_WHILE:
        return 8;
    case TOKEN_FOR:
        return 23;
    default:
        return 0;
    }
}

void strict_enter_statement(struct strict *strict, const struct token *word)
{
    bool fitted = strict->nesting_bytes <= NESTING_BYTES;
    strict->nesting_bytes += frame_bytes(word->kind);
    if (fitted && strict->nesting_bytes > NESTING_BYTES)
        report_extension(strict->report, REFUSE_NESTING, word->span, "nesting as deep as this");
}

void strict_leave_statement(struct strict *strict, enum token_kind word)
{
    strict->nesting_bytes -= frame_bytes(word);
}
