/* A parsed program: names resolved, every expression typed. All of it lives in one arena. */
#ifndef ACTIONC_TREE_TREE_H
#define ACTIONC_TREE_TREE_H

#include "actionc/base/places.h"
#include "actionc/tree/item.h"
#include "common/base/memory.h"

/* In order of rank. */
enum type {
    TYPE_BYTE,
    TYPE_INT,
    TYPE_CARD,
};

enum symbol_kind {
    SYMBOL_UNDECLARED, /* reported once, and then taken for anything */
    SYMBOL_VARIABLE,
    SYMBOL_SMALL_ARRAY, /* the address is the elements' */
    SYMBOL_POINTER,     /* or any other array: the address is the pointer's */
    SYMBOL_RECORD,
    SYMBOL_RECORD_POINTER,
    SYMBOL_ROUTINE,
    SYMBOL_TYPE,
    SYMBOL_FIELD,
    SYMBOL_DEFINE,
};

struct symbol {
    struct symbol *next_in_bucket;
    const char *name;
    struct span span;
    enum symbol_kind kind;
    enum type type;        /* of the value or the elements */
    struct ref address;    /* of a TYPE, its size; of a field, its offset */
    unsigned index;        /* in program.variables */
    struct routine *owner; /* NULL for a global */
    struct routine *routine;
    const char *text; /* of a DEFINE */

    unsigned size; /* bytes of the value, a DEFINE's text, or an array's room; or 0 */
    bool is_array;
    bool sized;          /* an array declared with a dimension */
    bool may_be_pointer; /* small, but not on the cartridge: using its pointer makes it one */
    struct ref elements; /* where a pointer starts out, if that is known */
    bool changed;        /* assigned, or its address taken */
    bool address_taken;
    bool has_initialiser; /* an address or a first value */
    bool in_library;
    bool in_page_zero; /* by the SETs that lead up to it; only the linker knows for sure */
    uint16_t initial;  /* of a variable, if a list gave a number; or else 0 */
};

enum operation {
    OP_ADD,
    OP_SUBTRACT,
    OP_AND,
    OP_OR,
    OP_XOR,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER,
    OP_SHIFT_LEFT,
    OP_SHIFT_RIGHT,
    OP_EQUAL,
    OP_UNEQUAL,
    OP_LESS,
    OP_GREATER_EQUAL,
    OP_GREATER,
    OP_LESS_EQUAL,
};

enum expr_kind {
    EXPR_ERROR,
    EXPR_CONSTANT, /* `ref` */
    EXPR_STRING,   /* `bytes`, to be stored at `ref` */
    EXPR_ARRAY,    /* the name of `symbol`, which may yet become a pointer */
    EXPR_VARIABLE, /* at `ref` */
    EXPR_ELEMENT,  /* `symbol`(`left`); `symbol`^ has no `left` */
    EXPR_FIELD,    /* `ref` bytes past where the pointer `symbol` leads */
    EXPR_ADDRESS,  /* of the element or field `left` */
    EXPR_TARGET,   /* the left side of `==`, which is worked out only once */
    EXPR_BINARY,
    EXPR_CALL, /* of `symbol`; the arguments start at `left` */

    /* Conditions. As values they are the BYTEs 1 and 0. */
    EXPR_COMPARE,
    EXPR_LOGICAL, /* OP_AND or OP_OR of two conditions, cut short */
};

struct expr {
    enum expr_kind kind;
    enum type type;
    enum operation op;
    struct span span;
    struct ref ref;
    struct bytes bytes;
    struct symbol *symbol;
    struct expr *left, *right;
    struct expr *next; /* argument */
    unsigned height;
    bool has_call;
    bool parenthesised;
    bool is_literal;
};

/* IF, ELSEIF, or ELSE without a condition. */
struct arm {
    struct arm *next;
    struct span span;
    struct expr *condition;
    struct statement *body;
};

enum statement_kind {
    STATEMENT_EMPTY,
    STATEMENT_ASSIGN, /* `target` = `value` */
    STATEMENT_CALL,   /* `value` */
    STATEMENT_IF,
    STATEMENT_LOOP, /* with WHILE, `value` is its condition */
    STATEMENT_FOR,  /* `target` = `value` TO `limit` STEP `step` */
    STATEMENT_EXIT,
    STATEMENT_RETURN, /* `value`, in a FUNC */
    STATEMENT_BLOCK,
};

struct statement {
    struct statement *next;
    enum statement_kind kind;
    struct span span, end_span; /* the first word, and a loop's UNTIL or OD */
    struct items before;        /* from SET */
    struct items block;
    struct expr *target, *value, *limit, *step, *until;
    struct arm *arms;
    struct statement *body;
};

struct routine {
    struct symbol *symbol; /* NULL for statements outside any routine */
    struct span span;
    unsigned index; /* in program.routines, unless it is the library's */
    struct ref entry;
    bool addressed; /* declared with =, so it has no entry code and no room for parameters */
    bool has_jump;  /* the entry is a JMP, which assignment rewrites */
    bool is_function;
    bool faulty; /* its parameters had an error, so calls are not checked against them */
    struct symbol *parameters[PARAMETER_LIMIT];
    unsigned parameter_count, argument_bytes;
    struct statement *body;
};

struct program {
    struct items items;
    struct ref start;
    VEC(struct routine *) routines;
    VEC(struct symbol *) variables;
    VEC(struct symbol *) late_arrays; /* sized, with no data: the large ones follow the program */
};

static inline unsigned type_width(enum type type)
{
    return type == TYPE_BYTE ? 1 : 2;
}

static inline bool symbol_is_pointer(const struct symbol *symbol)
{
    return symbol->kind == SYMBOL_POINTER || symbol->kind == SYMBOL_RECORD_POINTER;
}

/* The type of what is stored at a variable's address. */
static inline enum type symbol_cell_type(const struct symbol *symbol)
{
    return symbol_is_pointer(symbol) ? TYPE_CARD : symbol->type;
}

static inline bool expr_is_condition(const struct expr *expr)
{
    return expr->kind == EXPR_COMPARE || expr->kind == EXPR_LOGICAL;
}

static inline bool expr_is_number(const struct expr *expr)
{
    return expr->kind == EXPR_CONSTANT && expr->ref.label == NULL;
}

static inline void program_free(struct program *program)
{
    VEC_FREE(&program->routines);
    VEC_FREE(&program->variables);
    VEC_FREE(&program->late_arrays);
}

static inline unsigned parameter_width(const struct routine *routine, unsigned parameter)
{
    return type_width(symbol_cell_type(routine->parameters[parameter]));
}

#endif
