/* An article in plain text, Markdown or a forum's markup, without what is laid over its rows. */
#ifndef COMMON_TEXT_MARKUP_H
#define COMMON_TEXT_MARKUP_H

#include "common/text/text.h"

/* Drops the > of quotations, reads <pre> as HTML, and makes fences of [code] and {{{. */
void markup_to_text(const struct source *source, struct text *out);

#endif
