/* From a clean listing to a program. */
#ifndef ZX80TOK_BASIC_PARSE_H
#define ZX80TOK_BASIC_PARSE_H

#include "common/proof/proof.h"
#include "zx80tok/basic/lexer.h"
#include "zx80tok/basic/program.h"

/* Reports every line that the machine would refuse, and finds the labels. `proof` may be NULL. */
void parse_listing(struct program *program, struct dialect *dialect, const struct text *listing,
                   struct proof *proof, struct diag *diag);

/* The functions of `struct language`; the context is a `struct dialect`. */
bool parse_try_line(void *context, const char *text, size_t len, struct buf *stored,
                    size_t *reached);
bool parse_is_aside(void *context, const char *text, size_t len);
bool parse_is_keyword(const char *word, size_t len);
const char *parse_keyword_at(size_t index);

#endif
