/* Numbers that cannot be right: arguments out of range, and addresses at which there is nothing. */
#include <string.h>

#include "actionc/proof/proofread.h"
#include "common/proof/lookalike.h"

/* The OS variables and chip registers that listings use, the commonest first. */
static const struct known_address atari_known_addresses[] = {
    { 559, 1, "SDMCTL (display DMA)" },
    { 764, 1, "CH (the last key)" },
    { 752, 1, "CRSINH (the cursor)" },
    { 756, 1, "CHBAS (the font)" },
    { 708, 5, "a playfield colour" },
    { 704, 4, "a player's colour" },
    { 623, 1, "GPRIOR (priority)" },
    { 560, 2, "SDLSTL (the display list)" },
    { 512, 2, "VDSLST (the display list interrupt)" },
    { 632, 4, "a joystick" },
    { 644, 4, "a joystick's button" },
    { 0xD01F, 1, "CONSOL (the console keys)" },
    { 0xD20A, 1, "RANDOM" },
    { 0xD01D, 1, "GRACTL (players on)" },
    { 0xD407, 1, "PMBASE" },
    { 0xD40A, 1, "WSYNC" },
    { 0xD40B, 1, "VCOUNT" },
    { 0xD40E, 1, "NMIEN" },
    { 0xD01E, 1, "HITCLR (collisions)" },
    { 0xD000, 8, "a position or collision register" },
    { 0xD008, 8, "a size or collision register" },
    { 0xD010, 2, "a trigger" },
    { 0xD012, 9, "a colour register" },
    { 0xD01B, 1, "PRIOR" },
    { 0xD200, 8, "a sound register" },
    { 0xD208, 1, "AUDCTL" },
    { 0xD20E, 1, "IRQEN" },
    { 0xD20F, 1, "SKCTL" },
    { 0xD300, 4, "a PIA register" },
    { 0xD400, 1, "DMACTL" },
    { 0xD404, 2, "a scroll register" },
    { 0xD409, 1, "CHBASE" },
    { 0 },
};

#define MIRROR "is only a mirror of a register"

static const struct unused_region {
    uint16_t first, last;
    bool may_be_read;
    const char *why;
} regions[] = {
    { 0x0180, 0x01FF, false, "is in the stack" },
    { 0x0250, 0x0269, false, "is in the OS's work space" },
    { 0x03C0, 0x03E7, false, "is in the printer's buffer" },
    { 0xC000, 0xCBFF, false, ADDRESS_IN_ROM },
    { 0xCC00, 0xCFFF, true, ADDRESS_IN_ROM }, /* a font */
    { 0xD020, 0xD0FF, false, MIRROR },
    { 0xD100, 0xD1FE, false, "is connected to nothing" },
    { 0xD220, 0xD2FF, false, MIRROR }, /* a second POKEY may come before this */
    { 0xD304, 0xD3FF, false, MIRROR },
    { 0xD410, 0xD4FF, false, MIRROR },
    { 0xD600, 0xD7FF, false, "is connected to nothing" },
    { 0xD800, 0xDFFF, false, ADDRESS_IN_ROM },
    { 0xE000, 0xE4FF, true, ADDRESS_IN_ROM }, /* a font and the vectors */
    { 0xE500, 0xFBFF, false, ADDRESS_IN_ROM },
    { 0xFC00, 0xFFF9, true, ADDRESS_IN_ROM }, /* the bytes that tell one OS from another */
};

/* Why no program would use the address, whatever else it does; or NULL. */
static const char *atari_address_fault(unsigned address, bool is_write)
{
    for (const struct unused_region *r = regions; r < regions + COUNT_OF(regions); r++) {
        if (address >= r->first && address <= r->last)
            return is_write || !r->may_be_read ? r->why : NULL;
    }
    return NULL;
}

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
