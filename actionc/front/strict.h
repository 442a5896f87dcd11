/* The limits of the cartridge's tables and stacks, which only --strict enforces. */
#ifndef ACTIONC_FRONT_STRICT_H
#define ACTIONC_FRONT_STRICT_H

#include "actionc/base/report.h"
#include "actionc/front/token.h"

struct strict {
    struct report *report;
    unsigned globals, locals;
    unsigned global_bytes, local_bytes; /* of the name table */
    unsigned nesting_bytes;
    bool names_full;
};

void strict_count_name(struct strict *strict, const struct symbol *symbol);

/* Forgets the locals. */
void strict_end_routine(struct strict *strict);

void strict_enter_statement(struct strict *strict, const struct token *word);
void strict_leave_statement(struct strict *strict, enum token_kind word);

/* A whole expression, and where it is stored (or NULL). */
void strict_check_expr(struct strict *strict, const struct expr *target, const struct expr *value);
void strict_check_range(struct strict *strict, const struct statement *loop);
void strict_check_until(struct strict *strict, const struct statement *loop);

#endif
