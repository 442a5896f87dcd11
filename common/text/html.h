/* A saved web page as the rows that a browser would show. */
#ifndef COMMON_TEXT_HTML_H
#define COMMON_TEXT_HTML_H

#include "common/text/text.h"

bool html_is_page(const struct source *source);
void html_to_text(const struct source *source, struct text *out);

#endif
