/* Numbers that cannot be right: arguments out of range, and addresses at which there is nothing. */
#include <string.h>

#include "actionc/proof/proofread.h"
#include "common/proof/atari.h"

static const struct argument_limit {
    const char *routine;
    unsigned argument, max;
    const char *what;
} limits[] = {
    { "Poke", 1, UINT8_MAX, "the value of a Poke" },
    { "Plot", 0, 319, "a column" },
    { "Plot", 1, 191, "a row" },
    { "DrawTo", 0, 319, "a column" },
    { "DrawTo", 1, 191, "a row" },
    { "Locate", 0, 319, "a column" },
    { "Locate", 1, 191, "a row" },
    { "Position", 0, 319, "a column" },
    { "Position", 1, 191, "a row" },
    { "SetColor", 0, 4, "a colour register" },
    { "SetColor", 1, 15, "a hue" },
    { "SetColor", 2, 15, "a luminance" },
    { "Sound", 0, 3, "a voice" },
    { "Sound", 1, UINT8_MAX, "a pitch" },
};

enum memory_access {
    ACCESS_NONE,
    ACCESS_READ,
    ACCESS_WRITE,
};

struct number_use {
    const struct expr *expr;
    enum memory_access access;
};

struct constant_checker {
    struct proof *proof;
    const struct program *program;
    VEC(struct number_use) numbers;
};

static bool calls(const struct expr *call, const char *name)
{
    return is_word(call->symbol->name, strlen(call->symbol->name), name);
}

/* False for a number that a DEFINE gave, or that was worked out from others. */
static bool find_literal(const struct constant_checker *c, const struct expr *expr,
                         struct edit *place)
{
    long value;
    return proof_find(c->proof, expr->span, place) &&
           parse_number(proof_text(c->proof, place->at), place->len, &value) &&
           value == expr->ref.offset;
}

static void check_limits(struct constant_checker *c, const struct expr *call)
{
    for (const struct argument_limit *limit = limits; limit < limits + COUNT_OF(limits); limit++) {
        const struct expr *argument =
            calls(call, limit->routine) ? call_argument(call, limit->argument) : NULL;
        struct edit place;
        if (argument != NULL && expr_is_number(argument) && argument->ref.offset > limit->max &&
            find_literal(c, argument, &place))
            proof_warn(c->proof, W_OUT_OF_RANGE, place, "%s runs from 0 to %u", limit->what,
                       limit->max);
    }
}

/* The address may have an index added, as in Poke(53248+PLAYER,X). */
static void mark_address(struct constant_checker *c, const struct expr *address,
                         enum memory_access access)
{
    while (address->kind == EXPR_BINARY && address->op == OP_ADD)
        address = address->left;
    for (size_t i = c->numbers.count; expr_is_number(address) && i-- > 0;) {
        if (c->numbers.items[i].expr == address) {
            c->numbers.items[i].access = access;
            break;
        }
    }
}

static void visit(void *context, const struct expr *expr)
{
    struct constant_checker *c = context;
    if (expr_is_number(expr))
        VEC_PUSH(&c->numbers, (struct number_use){ expr, ACCESS_NONE });
    if (expr->kind != EXPR_CALL || !expr->symbol->in_library || expr->left == NULL)
        return;
    check_limits(c, expr);
    if (calls(expr, "Poke") || calls(expr, "PokeC"))
        mark_address(c, expr->left, ACCESS_WRITE);
    else if (calls(expr, "Peek") || calls(expr, "PeekC"))
        mark_address(c, expr->left, ACCESS_READ);
}

/* A misprint tends to be repeated, so one Peek says nothing for another, nor a Poke for a Poke. */
static bool is_in_use(const struct constant_checker *c, const struct number_use *own)
{
    long address = own->expr->ref.offset;
    for (size_t i = 0; i < c->numbers.count; i++) {
        const struct number_use *other = &c->numbers.items[i];
        if (other->access != own->access && address_is_near(address, other->expr->ref.offset))
            return true;
    }
    for (size_t i = 0; i < c->program->variables.count; i++) {
        const struct symbol *symbol = c->program->variables.items[i];
        if (address_is_near(address, symbol->address.offset) ||
            address_is_near(address, symbol->elements.offset) ||
            address_is_near(address, symbol->initial))
            return true;
    }
    return false;
}

static void check_accesses(struct constant_checker *c)
{
    for (size_t i = 0, strays = 0; i < c->numbers.count && strays < MOST_STRAYS; i++) {
        const struct number_use *number = &c->numbers.items[i];
        if (number->access == ACCESS_NONE)
            continue;
        unsigned address = number->expr->ref.offset;
        const char *why = atari_address_fault(address, number->access == ACCESS_WRITE);
        bool is_free = address >= DOS_END && address < SCREEN_START;
        strays += why != NULL || is_free;
        if (is_free && !is_in_use(c, number))
            why = ADDRESS_UNUSED;
        struct edit place;
        if (why != NULL && find_literal(c, number->expr, &place))
            proof_check_address(c->proof, atari_known_addresses, place, why);
    }
}

/* BYTE CONSOL=53279 is how ACTION! usually peeks and pokes. */
static void check_declarations(struct constant_checker *c)
{
    for (size_t i = 0, strays = 0; i < c->program->variables.count && strays < MOST_STRAYS; i++) {
        const struct symbol *symbol = c->program->variables.items[i];
        const char *why = symbol->kind == SYMBOL_VARIABLE && symbol->address.label == NULL
                              ? atari_address_fault(symbol->address.offset, symbol->changed)
                              : NULL;
        struct edit place;
        strays += why != NULL;
        if (why == NULL || !proof_find(c->proof, symbol->span, &place))
            continue;
        place.at += place.len;
        place.at += strspn(proof_text(c->proof, place.at), " =");
        place.len = strspn(proof_text(c->proof, place.at), "$0123456789ABCDEFabcdef");
        long value;
        if (parse_number(proof_text(c->proof, place.at), place.len, &value) &&
            value == symbol->address.offset)
            proof_check_address(c->proof, atari_known_addresses, place, why);
    }
}

void actionc_check_constants(struct proof *proof, const struct program *program)
{
    struct constant_checker checker = { proof, program, .numbers.count = 0 };
    check_declarations(&checker);
    for (size_t i = 0; i < program->routines.count; i++)
        statements_walk(program->routines.items[i]->body,
                        &(struct tree_visitor){ &checker, .expr = visit });
    check_accesses(&checker);
    VEC_FREE(&checker.numbers);
}
