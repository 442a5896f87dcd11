/* Says why a line is refused, and what the ZX80 has in place of a habit from another BASIC. */
#ifndef ZX80TOK_BASIC_EXPLAIN_H
#define ZX80TOK_BASIC_EXPLAIN_H

#include "common/zx80/syntax.h"
#include "zx80tok/basic/lexer.h"

/* Appends the message, and returns the index of the code that it is about. */
size_t explain_verdict(const struct zx80_verdict *verdict, struct bytes codes, struct buf *message);

/* Appends the message for the lexer's fault in `text`. */
void explain_fault(const struct lexed_line *line, const char *text, struct buf *message);

#endif
