/*
 * The optimiser's three-address code. All arithmetic is on 16 bits: a byte is widened with zeros,
 * and a result is cut to the step's width. Reads and writes of memory are never repeated or moved.
 */
#ifndef ACTIONC_OPT_MODEL_STEP_H
#define ACTIONC_OPT_MODEL_STEP_H

#include "actionc/opt/model/range.h"

enum value_kind {
    VALUE_NONE,
    VALUE_CONSTANT, /* `ref` */
    VALUE_REG,      /* `reg` */
    VALUE_MEMORY, /* at `ref`, plus the word `reg` and the low byte of `index`, unless they are 0 */
};

/* With `reg`, memory has either an index or a small number in `ref`, and that fits in Y. */
struct value {
    enum value_kind kind;
    unsigned width;
    unsigned reg, index;
    struct ref ref;
    struct range range; /* from ranges_find(): of a reg, or of memory's index */
};

enum step_kind {
    STEP_MOVE,   /* `result` = `left` */
    STEP_BINARY, /* `result` = `left` `op` `right` */
    STEP_PAGE,   /* the high byte of `result` = that of `left` + that of `right` */
    STEP_CALL,
    STEP_DELAY,  /* `statement`, in plain code */
    STEP_TEST,   /* `left` `op` `right`, with OP_EQUAL or OP_LESS; it closes a block */
    STEP_RETURN, /* with `left` from a FUNC; it closes a block */
};

struct step {
    enum step_kind kind;
    enum operation op;
    unsigned width;
    bool is_signed;         /* a test goes by the top bit of the difference */
    bool is_exact;          /* from ranges_find(): cutting the result to its width loses nothing */
    struct range range;     /* likewise: of the result */
    unsigned element_width; /* as imported: a sum is the address of an element this wide */
    struct value result, left, right;
    unsigned remainder; /* a reg for the MOD that comes with a division; or 0 */
    struct span span;

    struct value *arguments;
    unsigned argument_count;
    const struct routine *callee;
    struct unit *unit; /* of the callee, unless that is the library's */
    const struct statement *statement;
};

#define STEP_VALUE_LIMIT (3 + PARAMETER_LIMIT)

/* The result and then the inputs. Some may be VALUE_NONE. */
size_t step_values(struct step *step, struct value **values);

static inline struct value value_constant(struct ref ref)
{
    unsigned width = ref.label == NULL && ref.offset <= UINT8_MAX ? 1 : 2;
    return (struct value){ VALUE_CONSTANT, width, .ref = ref };
}

static inline struct value value_number(unsigned number)
{
    return value_constant((struct ref){ NULL, (uint16_t)number });
}

static inline struct value value_reg(unsigned reg, unsigned width)
{
    return (struct value){ VALUE_REG, width, reg, .range = range_full(width) };
}

static inline bool value_is_number(struct value value)
{
    return value.kind == VALUE_CONSTANT && value.ref.label == NULL;
}

static inline bool value_is(struct value value, unsigned number)
{
    return value_is_number(value) && value.ref.offset == number;
}

/* No wider than `width`. */
struct value value_cut(struct value value, unsigned width);
struct range value_range(struct value value);
bool value_equal(struct value a, struct value b);

/* Whether a read of it may be a read of the hardware, which must happen. */
static inline bool value_may_be_hardware(struct value value)
{
    return value.kind == VALUE_MEMORY && value.ref.label == NULL;
}

static inline bool step_reads_hardware(const struct step *step)
{
    return value_may_be_hardware(step->left) || value_may_be_hardware(step->right);
}

static inline bool step_computes(const struct step *step)
{
    return step->kind == STEP_MOVE || step->kind == STEP_BINARY;
}

/* It computes a reg, from regs and constants. */
static inline bool step_is_pure(const struct step *step)
{
    return step_computes(step) && step->result.kind == VALUE_REG && step->remainder == 0 &&
           step->left.kind != VALUE_MEMORY && step->right.kind != VALUE_MEMORY;
}

static inline bool step_is(const struct step *step, enum operation op)
{
    return step->kind == STEP_BINARY && step->op == op;
}

/* It stores a word that may overlap what it reads, so the order of its bytes shows. */
bool step_is_ordered(const struct step *step);

/* Whether the low byte of its result depends only on low bytes. */
bool step_works_upwards(const struct step *step);

struct step step_move(struct value result, struct value value, struct span span);
void step_become_move(struct step *step, struct value value);
struct step step_binary(enum operation op, struct value result, struct value left,
                        struct value right, struct span span);

/* The power of two that a number is, or -1. */
int value_power(struct value value);

#endif
