/* Naming what was given in place of a listing. */
#ifndef COMMON_TEXT_FOREIGN_H
#define COMMON_TEXT_FOREIGN_H

#include "common/base/diag.h"
#include "common/text/text.h"

/* What a file's first bytes show it to be, such as "a PDF document"; NULL if it may be text. */
const char *foreign_by_signature(struct bytes file);

/* The same for a file that is surely not text, and has no signature. Never NULL. */
const char *foreign_binary(const char *name, struct bytes file);

/* Adds a note if the text looks like a language that this builder does not take. */
bool foreign_note_language(const struct text *text, const char *builder, struct diag *diag);

#endif
