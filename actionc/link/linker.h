/*
 * Gives everything its address, and makes the bytes. Like an assembler, it passes over the whole
 * stream until no label moves.
 */
#ifndef ACTIONC_LINK_LINKER_H
#define ACTIONC_LINK_LINKER_H

#include "actionc/back/code.h"
#include "actionc/link/image.h"
#include "actionc/link/library.h"

enum row_kind {
    ROW_LABEL,
    ROW_INSTRUCTION,
    ROW_BLOCK,
    ROW_DATA,
    ROW_SPACE,
    ROW_LIBRARY,    /* one piece */
    ROW_LATE_ARRAY, /* elements after the program, which are not in the file */
};

/* What lies at some addresses, and why: for checks, the listing and the map. */
struct row {
    enum row_kind kind;
    uint32_t address, size;
    struct span span;
    const struct routine *routine; /* whose code it is in, or NULL */
    const char *name;              /* of a label, a piece or an array; or of an operand */
    uint16_t name_offset;
    bool starts_statement;
};

struct linker {
    struct arena *arena;
    struct report *report;
    const struct program *program;
    uint16_t origin;
    struct code *code; /* for each routine; what is empty gets plain code when first reached */

    struct image *image;
    struct library library;
    VEC(struct row) rows;
    uint32_t library_start;
    bool library_displaced; /* it cannot follow the code, and goes where there is room */
    uint16_t start;         /* of the XEX */

    struct span span;
    const struct routine *routine;
    bool statement_is_due; /* the next code is a statement's first */
    bool unsettled;
    bool final_pass; /* only this one reports */
};

/* The first five fields must be set. The results stay until linker_free(), which frees `code`. */
void link_program(struct linker *linker);
void linker_free(struct linker *linker);

/* The sum of the rows of one kind; and of all those that the cartridge counts. */
unsigned linked_bytes(const struct linker *linker, enum row_kind kind);
unsigned linked_program_bytes(const struct linker *linker);

/* place.c: items. `kind` is what their bytes count as. */
void place_item(struct linker *linker, const struct item *item, enum row_kind kind);
void place_label(struct linker *linker, struct label *label);
void place_row(struct linker *linker, enum row_kind kind, unsigned size, struct ref named);
void place_value(struct linker *linker, uint16_t value, unsigned size, bool symbolic);

/* The address so far. One in the cartridge that the library has is the library's. */
uint16_t linker_resolve(struct linker *linker, struct ref ref);

/* The piece that stands for this address in the cartridge, now marked as used; or NULL. */
const struct piece *linker_use_entry(struct linker *linker, uint16_t cartridge);

/* assemble.c */
void assemble_routine(struct linker *linker, const struct routine *routine);

/* cartridge_calls.c: sends calls into the cartridge to the library, and reports the others. */
void link_cartridge_calls(struct linker *linker);

/* fit.c: reports what would load where it must not. */
void check_fit(const struct linker *linker);

#endif
