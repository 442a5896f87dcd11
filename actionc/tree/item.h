/*
 * The code stream. ACTION! lays everything out in the order of the source, and programs rely on
 * it. The parser keeps that order as items with symbolic addresses; the linker gives the numbers.
 */
#ifndef ACTIONC_TREE_ITEM_H
#define ACTIONC_TREE_ITEM_H

#include "common/base/source.h"

struct label {
    const char *name;   /* for the listing; may be NULL */
    uint16_t cartridge; /* if not 0, the label is this address in the cartridge */
    uint16_t address;
    bool placed;
    bool in_library; /* it is the library's routine `name` */

    /* The optimiser's notes. */
    struct storage *storage;
    struct basic_block *block;
};

/* A label plus a number. Without a label it is a plain number. */
struct ref {
    struct label *label;
    uint16_t offset;
};

enum term_kind {
    TERM_ADD,
    TERM_SUBTRACT,
    TERM_FETCH, /* replaces the sum so far by the word at that address */
};

/* One step of a compile-time constant, which starts from 0. */
struct term {
    struct term *next;
    enum term_kind kind;
    struct ref ref;
};

enum item_kind {
    ITEM_LABEL,   /* `label` is here */
    ITEM_STAR,    /* the same, for a `*` */
    ITEM_EQUATE,  /* `label` is `value` */
    ITEM_BYTES,   /* `bytes` */
    ITEM_VALUE,   /* `value` in `size` bytes; with no size, in as few as hold it */
    ITEM_SPACE,   /* `size` bytes that keep what is there */
    ITEM_SET,     /* stores `value` at `target` */
    ITEM_ARRAY,   /* the array or pointer `symbol`, with its elements at `value` if there is one */
    ITEM_ROUTINE, /* the code of `routine` */
    ITEM_END,     /* the end of the code: the last RTS, and the run-time library */
};

struct item {
    struct item *next;
    enum item_kind kind;
    struct span span;
    struct label *label;
    const struct term *value, *target;
    struct bytes bytes;
    unsigned size;
    struct symbol *symbol;
    struct routine *routine;
};

struct items {
    struct item *first, *last;
};

static inline struct ref ref_plus(struct ref ref, unsigned offset)
{
    return (struct ref){ ref.label, (uint16_t)(ref.offset + offset) };
}

static inline bool ref_equal(struct ref a, struct ref b)
{
    return a.label == b.label && a.offset == b.offset;
}

/* As far as the linker has got. */
static inline uint16_t ref_address(struct ref ref)
{
    return (uint16_t)((ref.label != NULL ? ref.label->address : 0) + ref.offset);
}

bool ref_in_page_zero(struct ref ref);
struct ref ref_new_label(struct arena *arena, const char *name);

/* The address of code: a number in the cartridge becomes a label, for the linker to translate. */
struct ref ref_as_code(struct arena *arena, struct ref ref);

/* Whether a constant is no more than a label plus a number, and if so which. */
bool term_as_ref(const struct term *term, struct ref *ref);
bool term_as_number(const struct term *term, uint16_t *number);

struct item *items_add(struct items *items, struct arena *arena, struct item item);

/* Moves all of `from` to the end of `to`. */
void items_move(struct items *to, struct items *from);

#endif
