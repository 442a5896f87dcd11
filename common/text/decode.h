/* Text files as people save them, turned into UTF-8 with LF line ends. */
#ifndef COMMON_TEXT_DECODE_H
#define COMMON_TEXT_DECODE_H

#include "common/base/diag.h"

/* Far above any listing or article, and small enough for 32-bit offsets and quick searches. */
#define TEXT_SIZE_LIMIT (8U << 20)

/*
 * Takes UTF-8, UTF-16, Windows-1252 or ATASCII (see NATIVE_BYTE_BASE), with any line ends.
 * Reports a file that is not text, and returns NULL.
 */
const struct source *text_decode(struct arena *arena, const char *name, struct bytes contents,
                                 struct diag *diag);

/* What a file's first bytes show it to be, such as "a PDF document"; NULL if it may be text. */
const char *detect_binary_format(struct bytes file);

/*
 * The ASCII that a word processor replaced: a space, quote or minus sign for its typographic
 * form; any other character unchanged. Lexers apply it outside strings and remarks.
 */
uint32_t plain_punctuation(uint32_t character);

#endif
