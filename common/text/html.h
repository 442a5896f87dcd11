/* A saved web page as the rows that a browser would show. */
#ifndef COMMON_TEXT_HTML_H
#define COMMON_TEXT_HTML_H

#include "common/text/text.h"

bool html_is_page(const struct source *source);

/* The span must end at the end of the source, or before a tag. */
void html_to_text(struct span span, struct text *out);

#endif
