/*
 * A command's report: compact JSON with the commas looked after, and printing it. A name is NULL
 * for an item of an array.
 */
#ifndef ATRTOOL_JSON_H
#define ATRTOOL_JSON_H

#include "common/base/memory.h"

/* `bracket` is '{' or '['; the caller adds the closing one. */
void json_open(struct buf *out, const char *name, char bracket);

/* NULL gives null. */
void json_text(struct buf *out, const char *name, const char *text);
void json_number(struct buf *out, const char *name, size_t number);
void json_flag(struct buf *out, const char *name, bool flag);

/* Writes a report, JSON or not, to standard output, and frees it. */
void print_report(struct buf *out);

#endif
