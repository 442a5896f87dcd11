/* Users' text stays text wherever it is shown: each function makes it inert for one format. */
#ifndef COMMON_BASE_ESCAPE_H
#define COMMON_BASE_ESCAPE_H

#include "common/base/memory.h"

/* A JSON string, with its quotes. */
void escape_json(struct buf *out, const char *text, size_t len);

/* XML character data or an attribute's value. */
void escape_xml(struct buf *out, const char *text, size_t len);

/* One character for each of the text's, with nothing that a terminal would obey. */
void escape_terminal(struct buf *out, const char *text, size_t len);

/* The message of a GitHub Actions workflow command, or one of its properties. */
void escape_github(struct buf *out, const char *text, size_t len, bool property);

#endif
